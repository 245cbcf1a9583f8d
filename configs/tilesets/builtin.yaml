# The built-in art. Written by builtin/source/build.mjs: change that, not this.
name: mapstage
tile_size: 64
atlases:
  - {source: 0, image: builtin/meadow.png}
  - {source: 1, image: builtin/island.png}
  - {source: 2, image: builtin/underground.png}
  - {source: 3, image: builtin/town.png}
  - {source: 4, image: builtin/plain.png}
tiles:
  grass:
    source: 0
    blocked_alternative: 1
    joins_all_but: [sand, water, deep_water]
    autotile: blob
    sheet: [0, 0]
    tiles: [[15, 2], [0, 3], [1, 3], [2, 3], [3, 3], [4, 3], [5, 3], {at: [6, 3], weight: 0.2}, {at: [7, 3], weight: 0.15}, {at: [8, 3], weight: 0.1}]
  road:
    source: 0
    joins: [bridge, plaza, door]
    autotile: sides
    sheet: [9, 3]
  stone:
    source: 0
    solid: true
    variants: [[9, 4], [10, 4], [11, 4]]
  tree:
    source: 0
    tiles: [[12, 4], [13, 4], {at: [14, 4], weight: 0.5}, {at: [15, 4], weight: 0.5}]
  border_tree:
    source: 0
    solid: true
    tiles: [[0, 5], [1, 5], [2, 5]]
  bush:
    source: 0
    tiles: [[3, 5], {at: [4, 5], weight: 0.5}, {at: [5, 5], weight: 0.5}]
  flower:
    source: 0
    tiles: [[6, 5], [7, 5], [8, 5], [9, 5]]
  tower:
    source: 0
    solid: true
    tiles: [[10, 5]]
  deep_water:
    source: 1
    blocked_alternative: 1
    solid: true
    autotile: blob
    sheet: [0, 0]
    tiles: [{at: [15, 2], weight: 0.33}, {at: [0, 3], weight: 0.33}, {at: [1, 3], weight: 0.17}, {at: [2, 3], weight: 0.33}, {at: [3, 3], weight: 0.33}]
  water:
    source: 1
    blocked_alternative: 1
    solid: true
    joins: [deep_water, bridge]
    autotile: blob
    sheet: [4, 3]
    tiles: [{at: [3, 6], weight: 0.5}, {at: [4, 6], weight: 0.5}, {at: [5, 6], weight: 0.25}, {at: [6, 6], weight: 0.5}, {at: [7, 6], weight: 0.5}]
  sand:
    source: 1
    blocked_alternative: 1
    tiles: [[8, 6], [9, 6], [10, 6], [11, 6], [12, 6], [13, 6]]
  forest:
    source: 1
    blocked_alternative: 1
    autotile: blob
    sheet: [14, 6]
    tiles: [[13, 9], [14, 9], [15, 9], [0, 10], [1, 10], [2, 10], [3, 10], [4, 10]]
  hill:
    source: 1
    blocked_alternative: 1
    joins: [mountain, snow]
    autotile: blob
    sheet: [5, 10]
    tiles: [{at: [4, 13], weight: 0.25}, [5, 13], {at: [6, 13], weight: 0.25}, [7, 13], {at: [8, 13], weight: 0.25}]
  mountain:
    source: 1
    blocked_alternative: 1
    solid: true
    joins: [snow]
    autotile: blob
    sheet: [9, 13]
    tiles: [[8, 16], [9, 16], [10, 16], [11, 16], [12, 16], [13, 16], [14, 16]]
  snow:
    source: 1
    blocked_alternative: 1
    autotile: blob
    sheet: [15, 16]
    tiles: [[14, 19], [15, 19], [0, 20], [1, 20], [2, 20], [3, 20], [4, 20]]
  cave_floor:
    source: 2
    blocked_alternative: 1
    tiles: [[0, 0], [1, 0], [2, 0], [3, 0], [4, 0], {at: [5, 0], weight: 0.3}]
  cave_wall:
    source: 2
    blocked_alternative: 1
    solid: true
    joins: [wall]
    autotile: blob
    sheet: [6, 0]
    tiles: [[5, 3], [6, 3], [7, 3], [8, 3]]
  floor:
    source: 2
    blocked_alternative: 1
    tiles: [[9, 3], [10, 3], [11, 3], [12, 3], {at: [13, 3], weight: 0.35}, {at: [14, 3], weight: 0.2}]
  wall:
    source: 2
    blocked_alternative: 1
    solid: true
    joins: [cave_wall]
    autotile: blob
    sheet: [15, 3]
  door:
    source: 2
    blocked_alternative: 1
    joins: [wall, cave_wall]
    autotile: sides
    sheet: [14, 6]
  crystal:
    source: 2
    tiles: [[14, 7], {at: [15, 7], weight: 0.5}, {at: [0, 8], weight: 0.25}]
  mushroom:
    source: 2
    tiles: [[1, 8], [2, 8], [3, 8]]
  chest:
    source: 2
    tiles: [[4, 8]]
  barrel:
    source: 2
    tiles: [[5, 8]]
  torch:
    source: 2
    tiles: [[6, 8]]
  pillar:
    source: 2
    solid: true
    tiles: [[7, 8]]
  house:
    source: 3
    solid: true
    autotile: blob
    sheet: [0, 0]
  plaza:
    source: 3
    blocked_alternative: 1
    autotile: blob
    sheet: [15, 2]
  field:
    source: 3
    blocked_alternative: 1
    autotile: blob
    sheet: [14, 5]
  dirt:
    source: 3
    blocked_alternative: 1
    autotile: blob
    sheet: [13, 8]
    tiles: [[12, 11], [13, 11], [14, 11], [15, 11]]
  fence:
    source: 3
    solid: true
    autotile: sides
    sheet: [0, 12]
  bridge:
    source: 3
    joins: [road]
    autotile: sides
    sheet: [0, 13]
  well:
    source: 3
    solid: true
    tiles: [[0, 14]]
markers:
  enemy_start:
    source: 0
    at: [11, 5]
  player_start:
    source: 0
    at: [12, 5]
  waypoints:
    source: 0
    at: [13, 5]
  patrol:
    source: 0
    at: [14, 5]
fallback:
  source: 4
  variants: [[0, 0], [1, 0], [2, 0], [3, 0], [4, 0], [5, 0], [6, 0], [7, 0], [8, 0], [9, 0], [10, 0], [11, 0], [12, 0], [13, 0], [14, 0], [15, 0], [0, 1], [1, 1], [2, 1], [3, 1], [4, 1], [5, 1], [6, 1], [7, 1], [8, 1], [9, 1], [10, 1], [11, 1], [12, 1], [13, 1]]
