# yaml-language-server: $schema=config.schema.json
#
# A continent with rivers, towns that roads and bridges join, caves in its mountains, and enemies
# that get harder with the walk from the start. Try --set params.danger=2 or
# --set parameters.size=[200,120].
params: {danger: 1}
max_attempts: 100 # A seed whose land has no room for the towns tries again.

stages:
  - {use: parameters, size: [128, 84], enemy_start: [], player_start: []}

  # Broad noise shapes the coast, and finer noise the mountains on the land.
  - {id: coast, use: noise, layer: coast, scale: 42, scale_unit: percent, octaves: 4, gain: 0.45, island: 0.55}
  - {id: ridges, use: noise, layer: ridges, scale: 34, octaves: 2, gain: 0.3}
  - {id: moisture, use: noise, layer: moisture, scale: 20, octaves: 2, gain: 0.4}
  - id: height
    use: field
    layer: height
    value: "coast + ridges / 8 - 40 * max(0, 8 - min(min(x, map.width - 1 - x), min(y, map.height - 1 - y)))"
  - use: biomes
    by: rank
    biomes:
      - {tile: deep_water, max: {height: 230}, cost: 12}
      - {tile: water, max: {height: 330}, cost: 4}
      - {tile: sand, max: {height: 385}, cost: 4}
      - {tile: mountain, min: {height: 900}, cost: 8}
      - {tile: hill, min: {height: 850}, cost: 6}
      - {tile: forest, min: {height: 450, moisture: 680}, cost: 4}
      - {tile: grass, cost: 2}
  - {use: river, spacing: 11, width: [1, 2], min_length: 14}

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
    size: [15, 13]
    count: [4, 4 + map.area / 6000]
    spacing: 26
    where: grass or forest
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
        sample: samples/town.txt
        symmetry: all
        edge: grass
        legend: {h: house, K: house, k: house, "-": plaza, s: plaza, p: plaza, q: plaza, w: well,
                 F: field, v: flower}
        weights: {H: 6, h: 6, _: 6, K: 6, k: 2, s: 3, forest: 0.2, water: 0.1}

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
