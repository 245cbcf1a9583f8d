extends: battle_tank
stages:
  - {use: ponds, count: 3}
