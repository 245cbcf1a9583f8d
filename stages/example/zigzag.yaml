extends: battle_tank
stages:
  - {id: road, use: road_zigzag, stride: 2}
