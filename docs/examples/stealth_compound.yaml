# A stealth mission: a walled compound of buildings in a wood, with a guards' beat between them,
# bushes to hide in and loot indoors. The param alert adds guards.
params: {alert: 1}
max_attempts: 20
stages:
  - {use: parameters, size: [72, 48], enemy_start: [], player_start: [1, 24]}
  - use: grass
  - {id: yard, use: mask, layer: yard, where: "inside(true, 6)"}
  - {id: gravel, use: paint, tile: dirt, where: yard}
  - {id: wall, use: paint, tile: wall, where: "yard and not inside(yard, 1) and abs(y - 24) > 1"}
  - {use: connect, dig: {wall: door}}
  - use: free_cells
  - {id: lots, use: scatter, regions: lots, size: [15, 11], count: 4, spacing: 18, where: "inside(yard, 3)"}
  - id: building
    use: group
    each: lots
    stages:
      - {use: bsp, room_size: [3, 6]}
  - {id: posts, use: scatter, tile: none, points: posts, count: 5, spacing: 16, where: "dirt and not near(wall, 1)"}
  - {id: beat, use: road_astar, from: posts, to: posts, waypoints: 0}
  - {id: guards, use: scatter, tile: none, points: guards, count: 4 + 2 * alert, where: "near(road, 1) and yard",
     table: [{weight: 3, properties: {kind: sentry}}, {weight: alert, properties: {kind: dog}}]}
  - {id: loot, use: scatter, tile: chest, points: loot, count: 3, within: rooms}
  - {id: cover, use: scatter, tile: bush, within: "dirt and near(wall, 2)", spacing: 3}
  - {id: wood, use: scatter, tile: tree, within: not yard, spacing: 2}
