# yaml-language-server: $schema=config.schema.json
#
# A continent with rivers, towns that roads and bridges join, caves in its mountains, and enemies
# that get harder with the walk from the start. Try --set params.danger=2 or
# --set parameters.size=[200,120].
params: {danger: 1}
max_attempts: 100 # A seed whose land has no room for the towns tries again.

stages:
  - {use: parameters, size: [144, 96], enemy_start: [], player_start: []}

  - {id: height, use: noise, layer: height, scale: 27, scale_unit: percent, octaves: 4, gain: 0.45, island: 0.72}
  - {id: moisture, use: noise, layer: moisture, scale: 20, octaves: 2, gain: 0.4}
  - use: biomes
    by: rank
    biomes:
      - {tile: deep_water, max: {height: 260}, cost: 12}
      - {tile: water, max: {height: 370}, cost: 4}
      - {tile: sand, max: {height: 415}, cost: 4}
      - {tile: mountain, min: {height: 915}, cost: 8}
      - {tile: hill, min: {height: 875}, cost: 6}
      - {tile: forest, min: {height: 480, moisture: 680}, cost: 4}
      - {tile: grass, cost: 2}
  - {use: river, spacing: 17, width: [1, 2], min_length: 16}

  # Each mountain is hollowed out behind a wall of rock, and `connect` then digs the way in.
  - id: caves
    use: group
    each: inside(mountain, 2)
    min_size: 8
    stages:
      - {id: rock, use: paint, tile: cave_wall}
      - {use: cellular, mode: dig, fill: 0.4}
  - id: land
    use: connect
    min_area: 14
    dig: {water: sand, deep_water: sand, mountain: cave_floor, cave_wall: cave_floor, river: sand}
  - {id: start, use: spawns, count: {enemy_start: 0, player_start: 1}, on: [sand]}
  - use: free_cells

  - id: sites
    use: scatter
    regions: sites
    points: towns
    size: [14, 12]
    count: 4 + map.area / 20000
    spacing: 22
    where: grass or forest or hill or sand
    names: [Alderford, Brackwater, Coldharbour, Dunmere, Eastwick, Fennhollow, Greyhaven, Highcombe,
            Ivelby, Kestrel Cross, Larkmoor, Millstead]

  - {id: road, use: road_astar, from: towns, to: towns, waypoints: 0, turn_cost: 2, bridge: [river]}

  - id: town
    use: group
    each: sites
    stages:
      - {id: clearing, use: paint, tile: grass}
      - id: houses
        use: wfc
        sample: samples/village.txt
        symmetry: mirror
        edge: grass
        legend: {h: house, w: well, F: field}
        weights: {H: 8, h: 8, _: 5, F: 1.5}

  - {id: level, use: field, layer: level, value: "walk(player_start) * danger * 400 / (map.width + map.height)"}
  - id: enemies
    use: scatter
    tile: none
    points: enemies
    spacing: 9
    where: level > 30 and not near(sites, 2) and not near(road, 1)
    table:
      - {properties: {kind: rat, level: 1}, where: level <= 80}
      - {properties: {kind: wolf, level: 2}, where: level > 80 and level <= 130}
      - {properties: {kind: bandit, level: 3}, where: level > 130 and level <= 180}
      - {properties: {kind: troll, level: 4}, where: level > 180}

  - {id: treasure, use: scatter, tile: chest, points: chests, where: "cave_floor and near(cave_wall, 1)", spacing: 14}
  - {id: crystals, use: scatter, tile: crystal, where: cave_floor, spacing: 5, chance: 0.6}
  - {id: trees, use: scatter, tile: tree, where: "grass and near(forest, 3)", spacing: 2.5, chance: 0.6}
  - {id: flowers, use: scatter, tile: flower, where: grass, spacing: 5, chance: 0.5}
  - {id: stones, use: scatter, tile: stone, variants: 3, where: hill, spacing: 6, chance: 0.6}
