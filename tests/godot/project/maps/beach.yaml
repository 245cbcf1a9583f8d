stages:
  - {use: parameters, size: [30, 20]}
  - {id: height, use: noise}
  - use: biomes
    by: rank
    biomes:
      - {tile: water, where: "x > 26"}
      - {tile: water, max: {height: 250}}
      - {tile: sand, max: {height: 450}}
      - {tile: grass}
  - use: connect
