seed: oak
stages:
  - use: parameters
    size: [20, 9]
    cell_size: 32
    enemy_start: [0, 2]
    player_start: {pixel: [620, 200]}
  - use: grass
  - {use: safe_area, radius: 1}
  - use: border
  - {use: noise, layer: height, scale: 8}
  - {id: road, use: road_astar, revision: 1, waypoints: 2, clean: true}
  - use: free_cells
  - {id: stones, use: items, layer: items, tile: stone, variants: 3, clusters: 3, spread: 0.5, blocks: true}
  - {use: patrol, points: 3, routes: 2}
  - {use: towers, count: 2, min_player_distance: 100}
  - {use: waves, count: 2, enemies: 1}
require: [road_cells >= 25]
