# yaml-language-server: $schema=config.schema.json
#
# An island with beaches, woods, lakes and mountains, and a road that winds round them.
# Try --set parameters.size=[160,120] or --set height.ridged=true.
stages:
  - use: parameters
    size: [72, 48]

  # Two fields from 0 to 1000. A scale in percent keeps the island's look at any size.
  - {id: height, use: noise, layer: height, scale: 30, scale_unit: percent, island: 0.8}
  - {id: moisture, use: noise, layer: moisture, scale: 26, scale_unit: percent, octaves: 2, gain: 0.4}

  # The first that fits. By rank, 300 means the lowest 30% of the map, whatever the seed.
  # Water and mountains block, as their meanings say.
  # `cost` is what the road pays for a cell, or what `connect` pays to dig it.
  - use: biomes
    by: rank
    biomes:
      - {tile: deep_water, max: {height: 300}, cost: 6}
      - {tile: water, max: {height: 420}, cost: 2}
      - {tile: sand, max: {height: 500}, cost: 4}
      - {tile: snow, min: {height: 990}, blocks: false, cost: 20}
      - {tile: mountain, min: {height: 950}, cost: 10}
      - {tile: hill, min: {height: 880}, cost: 8}
      - {tile: water, min: {height: 560, moisture: 900}, cost: 2} # lakes
      - {tile: forest, min: {height: 560, moisture: 620}, cost: 5}
      - {tile: grass}

  # Islets sink, and larger islands are joined by sandbars.
  - use: connect
    min_area: 20
    keep_spawns: false
    dig: {water: sand, deep_water: sand, mountain: hill}

  - {use: spawns, on: [grass]}
  - use: safe_area
  - {id: road, use: road_astar, waypoints: 0, turn_cost: 1}
  - use: free_cells

  - id: hamlets
    use: prefab
    on: [grass, forest]
    near: {road: 7}
    spacing: 24
    legend: {w: well, b: barrel}
    pieces:
      - {name: hamlet, file: samples/hamlet.txt, rotate: false, mirror: true}

  - {id: trees, use: scatter, tile: tree, on: [grass], near: {forest: 3}, spacing: 2.5, chance: 0.6}
  - {id: flowers, use: scatter, tile: flower, on: [grass], spacing: 4, chance: 0.6}
  - {id: stones, use: scatter, tile: stone, variants: 3, on: [hill, sand], spacing: 6, chance: 0.6}
