# Rectangles with doors anywhere.
stages:
  - {use: parameters, size: [100, 100]}
  - {id: plan, use: plan_random, rooms: 30, loops: 3}
  - {use: rooms}
