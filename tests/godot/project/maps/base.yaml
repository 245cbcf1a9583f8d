extends: battle_tank
stages:
  - {id: towers, count: 5}
