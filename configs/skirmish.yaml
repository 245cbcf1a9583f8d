# yaml-language-server: $schema=config.schema.json
#
# Four players, each with a keep, gold and ore in a corner, and a lane to the town in the middle.
# Ridges and rivers part them but for passes and fords. All is built for one player and mirrored.
# On a square map, try --set symmetry.mode=quarter_turns.
max_attempts: 100 # A seed whose corner has no room for the keep tries again.

meanings:
  base: {role: thing, blocks: true, glyph: B, colours: [231, 27]}
  gold: {role: thing, blocks: true, glyph: $, colours: [220, 0]}
  ore: {role: thing, blocks: true, glyph: "%", colours: [87, 0]}
  ruins: {role: thing, blocks: true, glyph: R, colours: [250, 0]}

stages:
  - use: parameters
    size: [73, 49]
    enemy_start: [7, 7]
    layers: {enemy_start: players, player_start: towns}
  - {use: grass, layers: {grass: ground}}

  # The town goes to the middle of the road's area, which is that of the map at any size.
  - use: spawns
    enemy: first_room
    player: nearest
    layers: {enemy_start: towns, player_start: players, rooms: road_area}
  - {use: safe_area, radius: 2, layers: {enemy_start: players, player_start: towns}}

  - {id: ridges, use: noise, layer: height, scale: 20, octaves: 2, gain: 0.25, ridged: true}
  - {id: moisture, use: noise, layer: moisture, scale: 9, octaves: 2}
  - id: country
    use: biomes
    by: rank
    biomes:
      - {tile: hill, min: {height: 700}, cost: 3}
      - {tile: forest, min: {moisture: 760}, cost: 3}

  # The lane comes before all that blocks, which leaves it passes and bridges to hold.
  - id: lane
    use: road_astar
    waypoints: 0
    turn_cost: 1
    layers: {enemy_start: players, player_start: towns}
  - id: barriers
    use: biomes
    by: rank
    biomes:
      - {tile: mountain, min: {height: 820}, cost: 2}
      - {tile: water, max: {height: 50}, cost: 6}
  - {id: passes, use: connect, width: 3, min_area: 24, dig: {mountain: hill, water: sand}}
  - {use: river, spacing: 18, width: [1, 2], min_length: 12}
  - {id: fords, use: connect, min_area: 12, dig: {mountain: hill, river: sand, water: sand}}
  - use: free_cells

  # Every player starts with these.
  - id: home
    use: prefab
    count: 1
    near: {players: 5}
    legend:
      B: {tile: base, point: bases}
      $: {tile: gold, point: gold}
      "%": {tile: ore, point: ore}
    pieces:
      - name: home
        mirror: true
        rows:
          - "___.$ "
          - "_B_..$"
          - "___..$"
          - "....$ "
          - " %%%  "

  # What there is to fight over.
  - {id: houses, use: scatter, tile: house, near: {towns: 4}, on: [grass, hill], spacing: 2.5}
  - {id: finds, use: scatter, tile: gold, points: gold, away: {players: 14}, clearance: 2, spacing: 17}
  - {id: lodes, use: scatter, tile: ore, points: ore, away: {players: 14}, near: {gold: 1}, spacing: 1.5}

  - {id: ruins, use: scatter, tile: ruins, near: {road: 2}, away: {players: 10}, clearance: 1, spacing: 9}
  - {id: stones, use: scatter, tile: stone, variants: 3, on: [hill], clearance: 1, spacing: 6}
  - {id: trees, use: scatter, tile: tree, on: [grass], near: {forest: 2}, spacing: 3, chance: 0.6}
  - {id: flowers, use: scatter, tile: flower, on: [grass], spacing: 5, chance: 0.6}

  - use: symmetry
    mode: both_mirrors
    dig: {mountain: hill, river: sand, water: sand}
  - {use: border, layers: {grass: ground}}
