# yaml-language-server: $schema=config.schema.json
#
# A world that goes on for ever: seas, mountains and forests, rivers, villages that roads and bridges
# join, towers, ruins and caves. Try --window 5000,-300,400,300 or --set params.sea=500.
params: {sea: 420}

stages:
  - {use: parameters, size: endless}

  - {id: height, use: noise, layer: height, scale: 300, octaves: 6, gain: 0.52}
  - {id: moisture, use: noise, layer: moisture, scale: 120, octaves: 5, gain: 0.65}
  - use: biomes
    biomes:
      - {tile: deep_water, max: {height: sea - 50}}
      - {tile: water, max: {height: sea}}
      - {tile: sand, max: {height: sea + 10}}
      - {tile: snow, min: {height: 790}, blocks: true}
      - {tile: mountain, min: {height: 700}}
      - {tile: hill, min: {height: 650}}
      - {tile: forest, min: {moisture: 590}}
      - {tile: sand, max: {moisture: 250}}
      - {tile: grass}
  - {use: river, spacing: 28, min_length: 28, width: [1, 4]}
  - use: free_cells

  - id: sites
    use: scatter
    regions: sites
    points: villages
    size: [16, 14]
    spacing: 66
    where: grass or forest or sand
    names: [Alderford, Brackwater, Coldharbour, Dunmere, Eastwick, Fennhollow, Greyhaven, Highcombe,
            Ivelby, Kestrel Cross, Larkmoor, Millstead, Netherwold, Oxbow, Pikestone, Quarrendon]
    table:
      - {weight: 7, properties: {kind: farm}}
      - {weight: 1, properties: {kind: town}}
  - {id: road, use: road_astar, from: villages, to: villages, bridge: [river]}
  - {id: start, use: spawns, where: "near(road, 2)"}

  - id: village
    use: group
    each: sites
    stages:
      - {id: clearing, use: paint, tile: grass}
      - id: town
        use: wfc
        within: sites.kind == 'town'
        sample: samples/village.txt
        symmetry: mirror
        edge: grass
        legend: {h: house, w: well, F: field}
        weights: {H: 8, h: 8, _: 5, F: 1.5}
      - id: farm
        use: prefab
        where: sites.kind == 'farm'
        spacing: 4
        legend: {F: field, b: barrel}
        pieces:
          - {name: cottage, weight: 3, rotate: false, mirror: true, rows: ["HH.", "HHb", "__."]}
          - {name: barn, rotate: false, rows: ["HHH", "HHH", ".,."]}
          - {name: field, weight: 2, rows: ["FFFF", "FFFF", "xxxx"]}
      - {id: well, use: scatter, tile: well, where: "sites.kind == 'farm' and near(road, 2)", spacing: 30}

  # A cave is a round crag in the hills. It is hollowed out, and `connect` digs the way in.
  - {id: crags, use: scatter, regions: crags, size: [23, 23], spacing: 50, near: {hill: 0}}
  - id: cave
    use: group
    each: crags
    stages:
      - {id: rock, use: paint, tile: cave_wall, divides: true, where: "(x - 11) * (x - 11) + (y - 11) * (y - 11) < 104"}
      - {use: cellular, mode: dig, fill: 0.46, within: "inside(cave_wall, 1)"}
      - {use: connect, dig: {cave_wall: cave_floor}}
      - {id: treasure, use: scatter, tile: chest, points: chests, where: "inside(cave_floor, 1)", count: 1}
      - {id: crystals, use: scatter, tile: crystal, where: cave_floor, spacing: 4, chance: 0.6}

  - id: ruins
    use: prefab
    spacing: 40
    chance: 0.3
    where: forest or sand or hill
    legend: {c: chest}
    pieces:
      - {name: ruin, file: samples/ruin.txt, mirror: true}
  - {use: towers, spacing: 30}
  - {id: trees, use: scatter, tile: tree, where: "grass and near(forest, 3)", spacing: 2, chance: 0.7}
  - id: plants
    use: scatter
    where: grass
    spacing: 6
    table: [{tile: flower, weight: 3}, {tile: bush}, {tile: tree}]
  - {id: stones, use: scatter, tile: stone, variants: 3, where: hill, spacing: 5, chance: 0.6}
