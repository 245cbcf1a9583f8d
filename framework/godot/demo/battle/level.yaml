extends: battle_tank
stages:
  - {id: stones, clusters: 12}
  - {id: trees, clusters: 12}
  - {use: wildflowers, patches: 14} # Written in GDScript: wildflowers.gd
  - {use: waves, count: 3, enemies: 3}
require:
  - route_length >= 80
