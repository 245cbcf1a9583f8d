# A farming village: fenced farmsteads on a plain with a river, each with a field and a house,
# joined by lanes and bridges. The param farms says how many there are.
params: {farms: 5}
max_attempts: 20
stages:
  - {use: parameters, size: [80, 52], enemy_start: [], player_start: []}
  - {use: noise, layer: height, scale: 30, octaves: 2}
  - use: biomes
    by: rank
    biomes:
      - {tile: water, max: {height: 60}}
      - {tile: forest, min: {height: 850}, cost: 4}
      - {tile: grass}
  - {use: river, spacing: 30}
  - {use: connect, dig: {river: sand, water: sand}}
  - {use: spawns, count: {player_start: 1, enemy_start: 0}}
  - use: free_cells
  - {id: plots, use: scatter, regions: plots, points: farms, size: [11, 9], count: farms, spacing: 15, where: "grass and inside(true, 2)",
     table: [{weight: 2, properties: {crop: wheat}}, {properties: {crop: apples}}]}
  - {id: lanes, use: road_astar, from: farms, to: farms, waypoints: 0, bridge: [river]}
  - id: farm
    use: group
    each: plots
    stages:
      - {id: fence, use: paint, tile: fence, where: "not inside(plots, 1)"}
      - {id: wheat, use: paint, tile: field, where: "inside(plots, 1) and plots.crop == 'wheat' and not near(road, 1)"}
      - {id: house, use: prefab, count: 1, pieces: [{rows: ["HH", "HH"]}]}
      - {id: orchard, use: scatter, tile: tree, spacing: 2, where: "plots.crop == 'apples'"}
  - {id: trees, use: scatter, tile: tree, where: forest, spacing: 2}
  - {id: sheep, use: scatter, tile: none, points: animals, count: [6, 10], where: "grass and near(plots, 4) and not plots",
     table: [{weight: 3, properties: {kind: sheep}}, {properties: {kind: cow}}]}
