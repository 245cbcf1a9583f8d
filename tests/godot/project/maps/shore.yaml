# It promises nothing, so a last stage may change any cell.
stages:
  - {use: parameters, size: [50, 24]}
  - {id: height, use: noise, scale: 9}
  - use: biomes
    biomes:
      - {tile: water, max: {height: 400}}
      - {tile: sand, max: {height: 480}}
      - {tile: grass}
