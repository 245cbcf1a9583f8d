# A roguelike floor: gardens, stores and flooded rooms, a pillared boss hall with a carpet leading to it,
# and monsters that grow in number and strength with the param depth.
params: {depth: 1}
stages:
  - {use: parameters, size: [60 + 2 * depth, 40]}
  - {use: bsp, room_size: [6, 12], loops: 0.3}
  - {use: spawns, enemy: largest_room, player: far_room}
  - {use: safe_area, radius: 1}
  - {id: carpet, use: road_astar, from: player_start, to: enemy_start, waypoints: 0}
  - use: free_cells

  - id: boss
    use: group
    each: rooms
    where: enemy_start
    stages:
      - {id: hall, use: mask, layer: hall, where: "true"}
      - {id: tiles, use: paint, tile: plaza}
      - {id: pillars, use: paint, tile: pillar, where: "inside(rooms, 1) and x % 3 == 1 and y % 3 == 1"}

  # A point in each other room draws its theme.
  - id: room
    use: group
    each: rooms and not hall
    stages:
      - id: theme
        use: scatter
        tile: none
        points: themes
        count: 1
        table:
          - {weight: 2, properties: {kind: plain}}
          - {weight: 2, properties: {kind: garden}}
          - {weight: 2, properties: {kind: store}}
          - {weight: depth, properties: {kind: flooded}}
  - id: garden
    use: group
    each: rooms
    where: themes.kind == 'garden'
    stages:
      - {use: paint, tile: grass, where: "inside(rooms, 1)"}
      - {use: scatter, tile: mushroom, where: grass, spacing: 2}
  - id: store
    use: group
    each: rooms
    where: themes.kind == 'store'
    stages: [{use: scatter, tile: barrel, spacing: 1.5, where: "near(wall, 1)"}]
  - id: flooded
    use: group
    each: rooms
    where: themes.kind == 'flooded'
    stages: [{use: paint, tile: water, where: "inside(rooms, 2)"}]

  - {id: hoard, use: scatter, tile: chest, count: 2, spacing: 2, within: hall, where: "near(wall, 1)"}
  - {id: torches, use: scatter, tile: torch, where: "rooms and near(wall, 1) and not near(door, 1)", spacing: 7}
  - id: monsters
    use: scatter
    tile: none
    points: monsters
    count: 6 + 2 * depth
    where: "rooms and walk(player_start) > 12"
    table:
      - {weight: 4, properties: {kind: rat}}
      - {weight: depth >= 3, properties: {kind: ogre}}
