extends: battle_tank
stages:
  - {id: houses, use: scatter, tile: house, count: 6, points: houses, before: trees}
