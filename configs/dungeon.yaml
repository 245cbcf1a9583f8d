# yaml-language-server: $schema=config.schema.json
#
# Rooms and corridors, with vaults, and towers that guard the way from the enemy to the player.
# Try --set bsp.corridor_width=2 or --set bsp.loops=0.
stages:
  - use: parameters
    size: [56, 36]

  # Also makes the regions layer `rooms`, which the stages below use.
  - use: bsp
    room_size: [5, 11]
    loops: 0.25

  - {use: spawns, enemy: largest_room, player: far_room}
  - {use: safe_area, radius: 1}

  # With no waypoints the road is the shortest way between the spawns.
  - {id: road, use: road_astar, waypoints: 0}
  - use: free_cells
  - {use: towers, count: 4, min_player_distance: 128}

  - id: vaults
    use: prefab
    on: [rooms]
    spacing: 20
    legend: {I: pillar, c: chest}
    pieces:
      - {name: vault, file: samples/vault.txt}

  - {id: torches, use: scatter, tile: torch, on: [rooms], near: {wall: 1}, away: {door: 1}, spacing: 6}
  - {id: barrels, use: scatter, tile: barrel, on: [rooms], near: {wall: 1}, away: {door: 1}, spacing: 4, chance: 0.3}
