meanings:
  house: {size: [3, 3]}
stages:
  - {use: parameters, size: endless}
  - {use: noise, layer: height, scale: 30}
  - use: biomes
    biomes: [{tile: water, max: {height: 330}}, {tile: grass}]
  - {use: free_cells}
  - {use: spawns}
  - {id: houses, use: scatter, tile: house, points: houses, spacing: 9}
  - {id: towers, use: scatter, tile: none, points: towers, spacing: 12}
