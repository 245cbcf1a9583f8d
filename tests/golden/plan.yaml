# A plan with several faces, whose layout depends on how Boost embeds it.
stages:
  - {use: parameters, size: [70, 70]}
  - use: plan_graph
    rooms: {a: start, b: room, c: room, d: room, e: room, f: room, g: room, h: room, i: boss}
    links: [[a, b, c, d, a, e, f, g, h, e], [b, f], [c, g], [d, h], [g, i]]
  - {use: rooms}
  - {use: locks, count: 2}
