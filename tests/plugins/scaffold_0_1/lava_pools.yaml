# The battle map, with the new stage at its end.
extends: battle_tank
stages:
  - {id: "lava_pools", use: "lava_pools", count: 12}
