stages:
  - {use: load, file: "uid://bq7yard3k1m2n"}
  - {use: road_astar, waypoints: 0}
