# yaml-language-server: $schema=config.schema.json
#
# Three lanes wind in from the edges, join, and lead to the base, with build slots along them.
# Try --set params.difficulty=4, --set road.lanes=apart or --set parameters.size=[200,120].
params: {difficulty: 2} # From 1 to 5: straighter lanes, fewer slots and larger waves.

meanings:
  slot: {role: thing, glyph: "0", colours: [229, 94]}

stages:
  - use: parameters
    size: [44, 28]
    enemy_start: [{percent: [0, 50]}, {percent: [48, 0]}, {percent: [48, 100]}]
    player_start: {percent: [94, 50]}
    road_top_left: {percent: [6, 8]}
    road_bottom_right: {percent: [92, 89]}

  - {use: grass, layers: {grass: ground}}
  - {use: safe_area, radius: 2}

  # The gap leaves room for slots between two bends.
  - {id: road, use: road_walk, width: 2, waypoints: 0, meander: 2.5 - difficulty / 4, gap: 2}

  # Terrain that comes after the road never closes it.
  - {id: height, use: noise, layer: height, scale: 22, scale_unit: percent, octaves: 3, gain: 0.35}
  - use: biomes
    biomes:
      - {tile: water, max: {height: 290}}
      - {tile: forest, min: {height: 600}}
  - use: free_cells

  # The game builds its towers on the points of `slots`.
  - {id: slots, use: scatter, tile: slot, points: slots, near: {road: 1}, spacing: 3 + difficulty / 2}
  - {id: trees, use: scatter, tile: tree, on: [grass], near: {forest: 2}, away: {road: 1}, spacing: 2.5}
  - {id: flowers, use: scatter, tile: flower, on: [grass], away: {road: 1}, spacing: 5}

  # Enemies keep to their lanes, so they need no patrol points.
  - {use: waves, count: 3 + difficulty, enemies: 1 + difficulty, growth: 1, patrol_points: 0}
