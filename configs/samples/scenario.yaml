# What `mapstage bench --scen FILE` runs when it is given no config.
stages:
  # The .scen file names the map, and the start and goal of each road.
  - use: load
  # With no waypoints, the road heads straight for the goal.
  - {id: road, use: road_astar, waypoints: 0}
