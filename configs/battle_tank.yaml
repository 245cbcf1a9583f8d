# yaml-language-server: $schema=config.schema.json
#
# A level for a top-down tank game: a road from the enemy to the player, with stones, trees and
# towers along it. This config is built in, and is used when none is given.
# `mapstage stages NAME` explains every setting of a stage.
stages:
  # The size, and four key points: enemy_start, player_start, road_top_left and road_bottom_right.
  # Each is [x, y] in cells or {pixel: [x, y]}. One left out moves in proportion to the size.
  - use: parameters
    size: [45, 22]
    cell_size: 64

  - use: grass

  # No stone, tree or tower comes within this many steps of a spawn.
  - use: safe_area
    radius: 2

  # A ring of trees just outside the map.
  - use: border

  # The id lets you swap the algorithm: --set road.use=road_walk
  - id: road
    use: road_astar
    waypoints: 5
    clean: true # no 2×2 block of road, and no dead end but a spawn

  # What is left for the stages below to place things on.
  - use: free_cells

  # A cluster is a random free cell, and each of its free neighbours with the chance `spread`.
  - {id: stones, use: items, layer: items, tile: stone, variants: 3, clusters: 8, spread: 0.5}
  - {id: trees, use: items, layer: tree, tile: tree, clusters: 5, spread: 0.5, blocks: false}

  - use: patrol
    points: 5 # in each route
    routes: 1

  - use: towers
    count: 8
    min_player_distance: 400 # pixels
