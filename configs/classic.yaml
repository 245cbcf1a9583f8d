# yaml-language-server: $schema=config.schema.json
#
# The battle map as the Battle Tank game sets it up: key points in pixels, a road that may double
# back or run beside itself, and the enemy waves.
stages:
  - use: parameters
    size: [45, 22]
    cell_size: 64
    enemy_start: {pixel: [90, 536]}
    player_start: {pixel: [2834, 546]}
    road_top_left: {pixel: [300, 159]}
    road_bottom_right: {pixel: [2539, 1251]}
  - use: grass
  - use: safe_area
  - use: border
  - {id: road, use: road_astar, waypoints: 5, clean: false}
  - use: free_cells
  - {id: stones, use: items, layer: items, tile: stone, variants: 3, clusters: 8}
  - {id: trees, use: items, layer: tree, tile: tree, clusters: 5, blocks: false}
  - use: patrol
  - use: towers
  - use: waves
    count: 3
    enemies: 4 # in the first wave
    growth: 1 # more in each later wave
    kinds: {tank: 0.7, missile: 0.3}
    speed: [100, 150] # pixels a second
    patrol_points: 5
