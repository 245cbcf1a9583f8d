# Uses each part of the language, whose results must be the same everywhere.
extends: caves
params: {depth: 3}
stages:
  - {use: mask, layer: far, where: "walk(player_start) > 30"}
  - {use: field, layer: danger, value: "walk(player_start) * depth / 7 + abs(x - y) % 2.5"}
  - {use: paint, tile: dirt, where: "cave_floor and near(cave_wall, 1) and chance(0.4)"}
  - {id: pools, use: paint, tile: water, where: "inside(walkable, 2) and distance(road) > 4"}
  - id: enemies
    use: scatter
    points: enemies
    tile: none
    count: [depth, 4 + 2 * depth]
    where: "not near(player_start, 6)"
    table:
      - {weight: 3, properties: {kind: bat, speed: 1.5}}
      - {weight: 1, properties: {kind: ogre}, where: far}
      - {tile: barrel, where: "at(cave_wall, 0, -1)"}
