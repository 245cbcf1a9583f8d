stages:
  - {use: load, file: map.json}
  - {use: towers, count: 3, min_player_distance: 100}
