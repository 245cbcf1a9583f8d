# Rivers that end in the sea, at the edge and in each other, and that pass under a road.
stages:
  - {use: parameters, size: [64, 48]}
  - {use: grass, layers: {grass: ground}}
  - {use: road_astar, waypoints: 0}
  - {use: noise, scale: 24}
  - {use: biomes, by: rank, biomes: [{tile: water, max: {height: 120}}]}
  - {use: river, spacing: 7}
