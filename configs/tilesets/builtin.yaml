# The built-in art. Written by builtin/source/build.mjs: change that, not this.
name: mapstage
tile_size: 64
atlases:
  - {source: 0, image: builtin/meadow.png}
  - {source: 1, image: builtin/island.png}
  - {source: 2, image: builtin/underground.png}
  - {source: 3, image: builtin/town.png}
  - {source: 4, image: builtin/plain.png}
  - {source: 5, image: builtin/wetlands.png}
  - {source: 6, image: builtin/landmarks.png}
  - {source: 7, image: builtin/crypt.png}
tiles:
  grass:
    source: 0
    blocked_alternative: 1
    joins_all_but: [sand, water, deep_water, river]
    autotile: blob
    sheet: [[0, 0]]
    tiles:
      - [15, 2]
      - [0, 3]
      - [1, 3]
      - [2, 3]
      - [3, 3]
      - [4, 3]
      - [5, 3]
      - {at: [6, 3], weight: 0.2}
      - {at: [7, 3], weight: 0.15}
      - {at: [8, 3], weight: 0.1}
      - {at: [9, 3], weight: 0.4}
      - {at: [10, 3], weight: 0.4}
      - {at: [11, 3], weight: 0.4}
      - {at: [12, 3], weight: 0.4}
      - {at: [13, 3], weight: 0.3}
      - {at: [14, 3], weight: 0.3}
      - {at: [15, 3], weight: 0.3}
      - {at: [0, 4], weight: 0.07}
      - {at: [1, 4], weight: 0.07}
      - {at: [2, 4], weight: 0.06}
      - {at: [3, 4], links: [e, se, s, sw, w]}
      - {at: [4, 4], links: [e, se, s, sw, w]}
      - {at: [5, 4], links: [n, s, sw, w, nw]}
      - {at: [6, 4], links: [n, s, sw, w, nw]}
      - {at: [7, 4], links: [n, ne, e, w, nw]}
      - {at: [8, 4], links: [n, ne, e, w, nw]}
      - {at: [9, 4], links: [n, ne, e, se, s]}
      - {at: [10, 4], links: [n, ne, e, se, s]}
  road:
    source: 0
    joins: [bridge, plaza]
    over: {water: road_bridge, deep_water: road_bridge, pool: road_bridge, river: road_bridge, swamp: road_bridge, lava: road_bridge, cave_floor: rails, floor: road_carpet, door: road_carpet, carpet: road_carpet, cracked_floor: road_carpet, pit: road_bridge}
    autotile: blob
    tiles:
      - {at: [11, 4], links: []}
      - {at: [12, 4], links: [n]}
      - {at: [13, 4], links: [e]}
      - {at: [14, 4], links: [n, e]}
      - {at: [15, 4], links: [s]}
      - {at: [0, 5], links: [n, s]}
      - {at: [1, 5], links: [e, s]}
      - {at: [2, 5], links: [n, e, s]}
      - {at: [3, 5], links: [w]}
      - {at: [4, 5], links: [n, w]}
      - {at: [5, 5], links: [e, w]}
      - {at: [6, 5], links: [n, e, w]}
      - {at: [7, 5], links: [s, w]}
      - {at: [8, 5], links: [n, s, w]}
      - {at: [9, 5], links: [e, s, w]}
      - {at: [10, 5], links: [n, e, s, w]}
      - {at: [11, 5], links: [n, s]}
      - {at: [12, 5], links: [n, s]}
      - {at: [13, 5], links: [n, s]}
      - {at: [14, 5], links: [e, w]}
      - {at: [15, 5], links: [e, w]}
      - {at: [0, 6], links: [e, w]}
      - {at: [7, 11], links: [n, ne, e]}
      - {at: [8, 11], links: [n, ne, e, s]}
      - {at: [9, 11], links: [e, se, s]}
      - {at: [10, 11], links: [n, e, se, s]}
      - {at: [11, 11], links: [n, ne, e, se, s]}
      - {at: [12, 11], links: [n, ne, e, w]}
      - {at: [13, 11], links: [n, ne, e, s, w]}
      - {at: [14, 11], links: [e, se, s, w]}
      - {at: [15, 11], links: [n, e, se, s, w]}
      - {at: [0, 12], links: [n, ne, e, se, s, w]}
      - {at: [1, 12], links: [s, sw, w]}
      - {at: [2, 12], links: [n, s, sw, w]}
      - {at: [3, 12], links: [e, s, sw, w]}
      - {at: [4, 12], links: [n, e, s, sw, w]}
      - {at: [5, 12], links: [n, ne, e, s, sw, w]}
      - {at: [6, 12], links: [e, se, s, sw, w]}
      - {at: [7, 12], links: [n, e, se, s, sw, w]}
      - {at: [8, 12], links: [n, ne, e, se, s, sw, w]}
      - {at: [9, 12], links: [n, w, nw]}
      - {at: [10, 12], links: [n, e, w, nw]}
      - {at: [11, 12], links: [n, ne, e, w, nw]}
      - {at: [12, 12], links: [n, s, w, nw]}
      - {at: [13, 12], links: [n, e, s, w, nw]}
      - {at: [14, 12], links: [n, ne, e, s, w, nw]}
      - {at: [15, 12], links: [n, e, se, s, w, nw]}
      - {at: [0, 13], links: [n, ne, e, se, s, w, nw]}
      - {at: [1, 13], links: [n, s, sw, w, nw]}
      - {at: [2, 13], links: [n, e, s, sw, w, nw]}
      - {at: [3, 13], links: [n, ne, e, s, sw, w, nw]}
      - {at: [4, 13], links: [n, e, se, s, sw, w, nw]}
      - {at: [5, 13], links: [n, ne, e, se, s, sw, w, nw]}
  stone:
    source: 0
    solid: true
    variants: [[1, 6], [2, 6], [3, 6]]
  tree:
    source: 0
    tiles:
      - [4, 6]
      - [5, 6]
      - {at: [6, 6], weight: 0.5}
      - {at: [7, 6], weight: 0.5}
  border_tree:
    source: 0
    solid: true
    autotile: blob
    sheet: [[8, 6]]
    tiles:
      - [7, 9]
      - [8, 9]
      - [9, 9]
      - [10, 9]
      - {at: [11, 9], links: [e, se, s, sw, w]}
      - {at: [12, 9], links: [e, se, s, sw, w]}
      - {at: [13, 9], links: [e, se, s, sw, w]}
      - {at: [14, 9], links: [e, se, s, sw, w]}
      - {at: [15, 9], links: [n, s, sw, w, nw]}
      - {at: [0, 10], links: [n, s, sw, w, nw]}
      - {at: [1, 10], links: [n, s, sw, w, nw]}
      - {at: [2, 10], links: [n, s, sw, w, nw]}
      - {at: [3, 10], links: [n, ne, e, w, nw]}
      - {at: [4, 10], links: [n, ne, e, w, nw]}
      - {at: [5, 10], links: [n, ne, e, w, nw]}
      - {at: [6, 10], links: [n, ne, e, w, nw]}
      - {at: [7, 10], links: [n, ne, e, se, s]}
      - {at: [8, 10], links: [n, ne, e, se, s]}
      - {at: [9, 10], links: [n, ne, e, se, s]}
      - {at: [10, 10], links: [n, ne, e, se, s]}
  bush:
    source: 0
    tiles:
      - [11, 10]
      - {at: [12, 10], weight: 0.5}
      - {at: [13, 10], weight: 0.5}
  flower:
    source: 0
    tiles:
      - [14, 10]
      - [15, 10]
      - [0, 11]
      - [1, 11]
  tower:
    source: 0
    solid: true
    tiles:
      - [2, 11]
  deep_water:
    source: 1
    blocked_alternative: 1
    solid: true
    autotile: blob
    sheet: [[0, 0]]
    tiles:
      - {at: [15, 2], weight: 0.33}
      - {at: [0, 3], weight: 0.33}
      - {at: [1, 3], weight: 0.17}
      - {at: [2, 3], weight: 0.33}
      - {at: [3, 3], weight: 0.33}
      - {at: [4, 3], links: [e, se, s, sw, w]}
      - {at: [5, 3], links: [e, se, s, sw, w]}
      - {at: [6, 3], links: [n, s, sw, w, nw]}
      - {at: [7, 3], links: [n, s, sw, w, nw]}
      - {at: [8, 3], links: [n, ne, e, w, nw]}
      - {at: [9, 3], links: [n, ne, e, w, nw]}
      - {at: [10, 3], links: [n, ne, e, se, s]}
      - {at: [11, 3], links: [n, ne, e, se, s]}
  water:
    source: 1
    blocked_alternative: 1
    solid: true
    joins: [deep_water, bridge, river]
    autotile: blob
    sheet: [[12, 3]]
    tiles:
      - {at: [11, 6], weight: 0.5}
      - {at: [12, 6], weight: 0.5}
      - {at: [13, 6], weight: 0.25}
      - {at: [14, 6], weight: 0.5}
      - {at: [15, 6], weight: 0.5}
      - {at: [0, 7], links: [e, se, s, sw, w]}
      - {at: [1, 7], links: [e, se, s, sw, w]}
      - {at: [2, 7], links: [n, s, sw, w, nw]}
      - {at: [3, 7], links: [n, s, sw, w, nw]}
      - {at: [4, 7], links: [n, ne, e, w, nw]}
      - {at: [5, 7], links: [n, ne, e, w, nw]}
      - {at: [6, 7], links: [n, ne, e, se, s]}
      - {at: [7, 7], links: [n, ne, e, se, s]}
  sand:
    source: 1
    blocked_alternative: 1
    tiles:
      - [8, 7]
      - [9, 7]
      - [10, 7]
      - [11, 7]
      - [12, 7]
      - [13, 7]
  forest:
    source: 1
    blocked_alternative: 1
    joins_all_but: [sand, water, deep_water, river]
    autotile: blob
    sheet: [[14, 7]]
    tiles:
      - [13, 10]
      - [14, 10]
      - [15, 10]
      - [0, 11]
      - [1, 11]
      - [2, 11]
      - [3, 11]
      - [4, 11]
      - [5, 11]
      - [6, 11]
      - [7, 11]
      - {at: [8, 11], links: [e, se, s, sw, w]}
      - {at: [9, 11], links: [e, se, s, sw, w]}
      - {at: [10, 11], links: [e, se, s, sw, w]}
      - {at: [11, 11], links: [n, s, sw, w, nw]}
      - {at: [12, 11], links: [n, s, sw, w, nw]}
      - {at: [13, 11], links: [n, s, sw, w, nw]}
      - {at: [14, 11], links: [n, ne, e, w, nw]}
      - {at: [15, 11], links: [n, ne, e, w, nw]}
      - {at: [0, 12], links: [n, ne, e, w, nw]}
      - {at: [1, 12], links: [n, ne, e, se, s]}
      - {at: [2, 12], links: [n, ne, e, se, s]}
      - {at: [3, 12], links: [n, ne, e, se, s]}
  hill:
    source: 1
    blocked_alternative: 1
    joins: [mountain, snow]
    lies_on: grass
    autotile: blob
    sheet: [[4, 12]]
    tiles:
      - {at: [3, 15], weight: 0.4}
      - [4, 15]
      - {at: [5, 15], weight: 0.4}
      - [6, 15]
      - {at: [7, 15], weight: 0.4}
      - {at: [8, 15], links: [e, se, s, sw, w]}
      - {at: [9, 15], links: [e, se, s, sw, w]}
      - {at: [10, 15], links: [n, s, sw, w, nw]}
      - {at: [11, 15], links: [n, s, sw, w, nw]}
      - {at: [12, 15], links: [n, ne, e, w, nw]}
      - {at: [13, 15], links: [n, ne, e, w, nw]}
      - {at: [14, 15], links: [n, ne, e, se, s]}
      - {at: [15, 15], links: [n, ne, e, se, s]}
  mountain:
    source: 1
    blocked_alternative: 1
    solid: true
    joins: [snow]
    see_through: true
    autotile: blob
    sheet: [[0, 16]]
    tiles:
      - [15, 18]
      - [0, 19]
      - [1, 19]
      - [2, 19]
      - [3, 19]
      - [4, 19]
      - [5, 19]
      - {at: [6, 19], links: [e, se, s, sw, w]}
      - {at: [7, 19], links: [e, se, s, sw, w]}
      - {at: [8, 19], links: [n, s, sw, w, nw]}
      - {at: [9, 19], links: [n, s, sw, w, nw]}
      - {at: [10, 19], links: [n, ne, e, w, nw]}
      - {at: [11, 19], links: [n, ne, e, w, nw]}
      - {at: [12, 19], links: [n, ne, e, se, s]}
      - {at: [13, 19], links: [n, ne, e, se, s]}
  snow:
    source: 1
    blocked_alternative: 1
    autotile: blob
    sheet: [[14, 19]]
    tiles:
      - [13, 22]
      - [14, 22]
      - [15, 22]
      - [0, 23]
      - [1, 23]
      - [2, 23]
      - [3, 23]
  cave_floor:
    source: 2
    blocked_alternative: 1
    joins_all_but: [wall, cave_wall, pool, lava]
    autotile: blob
    sheet: [[0, 0]]
    tiles:
      - [15, 2]
      - [0, 3]
      - [1, 3]
      - [2, 3]
      - {at: [3, 3], weight: 0.3}
      - {at: [4, 3], weight: 0.3}
      - {at: [5, 3], weight: 0.3}
      - {at: [6, 3], weight: 0.3}
      - {at: [7, 3], weight: 0.12}
      - {at: [8, 3], weight: 0.06}
  cave_wall:
    source: 2
    blocked_alternative: 1
    solid: true
    joins: [wall]
    autotile: blob
    sheet: [[9, 3]]
    tiles:
      - [8, 6]
      - [9, 6]
      - [10, 6]
      - [11, 6]
      - {at: [12, 6], links: [e, se, s, sw, w]}
      - {at: [13, 6], links: [e, se, s, sw, w]}
      - {at: [14, 6], links: [e, se, s, sw, w]}
      - {at: [15, 6], links: [n, s, sw, w, nw]}
      - {at: [0, 7], links: [n, s, sw, w, nw]}
      - {at: [1, 7], links: [n, s, sw, w, nw]}
      - {at: [2, 7], links: [n, ne, e, w, nw]}
      - {at: [3, 7], links: [n, ne, e, w, nw]}
      - {at: [4, 7], links: [n, ne, e, w, nw]}
      - {at: [5, 7], links: [n, ne, e, se, s]}
      - {at: [6, 7], links: [n, ne, e, se, s]}
      - {at: [7, 7], links: [n, ne, e, se, s]}
  floor:
    source: 2
    blocked_alternative: 1
    joins_all_but: [wall, cave_wall, pool, lava]
    autotile: blob
    sheet: [[8, 7]]
    tiles:
      - [7, 10]
      - [8, 10]
      - {at: [9, 10], weight: 0.25}
      - {at: [10, 10], weight: 0.35}
      - {at: [11, 10], weight: 0.2}
      - {at: [12, 10], weight: 0.05}
      - {at: [13, 10], links: [e, se, s, sw, w]}
      - {at: [14, 10], links: [e, se, s, sw, w]}
      - {at: [15, 10], links: [n, s, sw, w, nw]}
      - {at: [0, 11], links: [n, s, sw, w, nw]}
      - {at: [1, 11], links: [n, ne, e, w, nw]}
      - {at: [2, 11], links: [n, ne, e, w, nw]}
      - {at: [3, 11], links: [n, ne, e, se, s]}
      - {at: [4, 11], links: [n, ne, e, se, s]}
  wall:
    source: 2
    blocked_alternative: 1
    solid: true
    joins: [cave_wall]
    autotile: blob
    sheet: [[5, 11]]
    tiles:
      - {at: [4, 14], links: [e, se, s, sw, w]}
      - {at: [5, 14], links: [e, se, s, sw, w]}
      - {at: [6, 14], links: [e, se, s, sw, w]}
      - {at: [7, 14], links: [e, se, s, sw, w]}
      - {at: [8, 14], links: [e, se, s, sw, w]}
      - {at: [9, 14], links: [e, se, s, sw, w]}
      - {at: [10, 14], links: [e, se, s, sw, w]}
      - {at: [11, 14], links: [n, s, sw, w, nw]}
      - {at: [12, 14], links: [n, s, sw, w, nw]}
      - {at: [13, 14], links: [n, s, sw, w, nw]}
      - {at: [14, 14], links: [n, s, sw, w, nw]}
      - {at: [15, 14], links: [n, s, sw, w, nw]}
      - {at: [0, 15], links: [n, s, sw, w, nw]}
      - {at: [1, 15], links: [n, s, sw, w, nw]}
      - {at: [2, 15], links: [n, ne, e, w, nw]}
      - {at: [3, 15], links: [n, ne, e, w, nw]}
      - {at: [4, 15], links: [n, ne, e, w, nw]}
      - {at: [5, 15], links: [n, ne, e, w, nw]}
      - {at: [6, 15], links: [n, ne, e, w, nw]}
      - {at: [7, 15], links: [n, ne, e, w, nw]}
      - {at: [8, 15], links: [n, ne, e, w, nw]}
      - {at: [9, 15], links: [n, ne, e, se, s]}
      - {at: [10, 15], links: [n, ne, e, se, s]}
      - {at: [11, 15], links: [n, ne, e, se, s]}
      - {at: [12, 15], links: [n, ne, e, se, s]}
      - {at: [13, 15], links: [n, ne, e, se, s]}
      - {at: [14, 15], links: [n, ne, e, se, s]}
      - {at: [15, 15], links: [n, ne, e, se, s]}
  door:
    source: 2
    blocked_alternative: 1
    joins: [wall, cave_wall]
    autotile: sides
    sheet: [[0, 16]]
  pool:
    source: 2
    blocked_alternative: 1
    solid: true
    autotile: blob
    sheet: [[0, 17]]
    tiles:
      - [15, 19]
      - [0, 20]
      - [1, 20]
      - [2, 20]
      - [3, 20]
      - {at: [4, 20], links: [e, se, s, sw, w]}
      - {at: [5, 20], links: [e, se, s, sw, w]}
      - {at: [6, 20], links: [n, s, sw, w, nw]}
      - {at: [7, 20], links: [n, s, sw, w, nw]}
      - {at: [8, 20], links: [n, ne, e, w, nw]}
      - {at: [9, 20], links: [n, ne, e, w, nw]}
      - {at: [10, 20], links: [n, ne, e, se, s]}
      - {at: [11, 20], links: [n, ne, e, se, s]}
  rails:
    source: 2
    shows: road
    autotile: blob
    tiles:
      - {at: [12, 20], links: []}
      - {at: [13, 20], links: [n]}
      - {at: [14, 20], links: [e]}
      - {at: [15, 20], links: [n, e]}
      - {at: [0, 21], links: [s]}
      - {at: [1, 21], links: [n, s]}
      - {at: [2, 21], links: [e, s]}
      - {at: [3, 21], links: [n, e, s]}
      - {at: [4, 21], links: [w]}
      - {at: [5, 21], links: [n, w]}
      - {at: [6, 21], links: [e, w]}
      - {at: [7, 21], links: [n, e, w]}
      - {at: [8, 21], links: [s, w]}
      - {at: [9, 21], links: [n, s, w]}
      - {at: [10, 21], links: [e, s, w]}
      - {at: [11, 21], links: [n, e, s, w]}
      - {at: [6, 23], links: [n, ne, e]}
      - {at: [7, 23], links: [n, ne, e, s]}
      - {at: [8, 23], links: [e, se, s]}
      - {at: [9, 23], links: [n, e, se, s]}
      - {at: [10, 23], links: [n, ne, e, se, s]}
      - {at: [11, 23], links: [n, ne, e, w]}
      - {at: [12, 23], links: [n, ne, e, s, w]}
      - {at: [13, 23], links: [e, se, s, w]}
      - {at: [14, 23], links: [n, e, se, s, w]}
      - {at: [15, 23], links: [n, ne, e, se, s, w]}
      - {at: [0, 24], links: [s, sw, w]}
      - {at: [1, 24], links: [n, s, sw, w]}
      - {at: [2, 24], links: [e, s, sw, w]}
      - {at: [3, 24], links: [n, e, s, sw, w]}
      - {at: [4, 24], links: [n, ne, e, s, sw, w]}
      - {at: [5, 24], links: [e, se, s, sw, w]}
      - {at: [6, 24], links: [n, e, se, s, sw, w]}
      - {at: [7, 24], links: [n, ne, e, se, s, sw, w]}
      - {at: [8, 24], links: [n, w, nw]}
      - {at: [9, 24], links: [n, e, w, nw]}
      - {at: [10, 24], links: [n, ne, e, w, nw]}
      - {at: [11, 24], links: [n, s, w, nw]}
      - {at: [12, 24], links: [n, e, s, w, nw]}
      - {at: [13, 24], links: [n, ne, e, s, w, nw]}
      - {at: [14, 24], links: [n, e, se, s, w, nw]}
      - {at: [15, 24], links: [n, ne, e, se, s, w, nw]}
      - {at: [0, 25], links: [n, s, sw, w, nw]}
      - {at: [1, 25], links: [n, e, s, sw, w, nw]}
      - {at: [2, 25], links: [n, ne, e, s, sw, w, nw]}
      - {at: [3, 25], links: [n, e, se, s, sw, w, nw]}
      - {at: [4, 25], links: [n, ne, e, se, s, sw, w, nw]}
  road_carpet:
    source: 2
    shows: road
    autotile: blob
    tiles:
      - {at: [12, 21], links: []}
      - {at: [13, 21], links: [n]}
      - {at: [14, 21], links: [e]}
      - {at: [15, 21], links: [n, e]}
      - {at: [0, 22], links: [s]}
      - {at: [1, 22], links: [n, s]}
      - {at: [2, 22], links: [e, s]}
      - {at: [3, 22], links: [n, e, s]}
      - {at: [4, 22], links: [w]}
      - {at: [5, 22], links: [n, w]}
      - {at: [6, 22], links: [e, w]}
      - {at: [7, 22], links: [n, e, w]}
      - {at: [8, 22], links: [s, w]}
      - {at: [9, 22], links: [n, s, w]}
      - {at: [10, 22], links: [e, s, w]}
      - {at: [11, 22], links: [n, e, s, w]}
      - {at: [5, 25], links: [n, ne, e]}
      - {at: [6, 25], links: [n, ne, e, s]}
      - {at: [7, 25], links: [e, se, s]}
      - {at: [8, 25], links: [n, e, se, s]}
      - {at: [9, 25], links: [n, ne, e, se, s]}
      - {at: [10, 25], links: [n, ne, e, w]}
      - {at: [11, 25], links: [n, ne, e, s, w]}
      - {at: [12, 25], links: [e, se, s, w]}
      - {at: [13, 25], links: [n, e, se, s, w]}
      - {at: [14, 25], links: [n, ne, e, se, s, w]}
      - {at: [15, 25], links: [s, sw, w]}
      - {at: [0, 26], links: [n, s, sw, w]}
      - {at: [1, 26], links: [e, s, sw, w]}
      - {at: [2, 26], links: [n, e, s, sw, w]}
      - {at: [3, 26], links: [n, ne, e, s, sw, w]}
      - {at: [4, 26], links: [e, se, s, sw, w]}
      - {at: [5, 26], links: [n, e, se, s, sw, w]}
      - {at: [6, 26], links: [n, ne, e, se, s, sw, w]}
      - {at: [7, 26], links: [n, w, nw]}
      - {at: [8, 26], links: [n, e, w, nw]}
      - {at: [9, 26], links: [n, ne, e, w, nw]}
      - {at: [10, 26], links: [n, s, w, nw]}
      - {at: [11, 26], links: [n, e, s, w, nw]}
      - {at: [12, 26], links: [n, ne, e, s, w, nw]}
      - {at: [13, 26], links: [n, e, se, s, w, nw]}
      - {at: [14, 26], links: [n, ne, e, se, s, w, nw]}
      - {at: [15, 26], links: [n, s, sw, w, nw]}
      - {at: [0, 27], links: [n, e, s, sw, w, nw]}
      - {at: [1, 27], links: [n, ne, e, s, sw, w, nw]}
      - {at: [2, 27], links: [n, e, se, s, sw, w, nw]}
      - {at: [3, 27], links: [n, ne, e, se, s, sw, w, nw]}
  crystal:
    source: 2
    tiles:
      - [12, 22]
      - {at: [13, 22], weight: 0.5}
      - {at: [14, 22], weight: 0.25}
  mushroom:
    source: 2
    tiles:
      - [15, 22]
      - [0, 23]
      - [1, 23]
  chest:
    source: 2
    tiles:
      - [2, 23]
  barrel:
    source: 2
    tiles:
      - [3, 23]
  torch:
    source: 2
    tiles:
      - [4, 23]
  pillar:
    source: 2
    solid: true
    tiles:
      - [5, 23]
  house:
    source: 3
    solid: true
    one_look: true
    autotile: blob
    sheet: [[0, 0], [15, 2], [14, 5], [13, 8]]
  plaza:
    source: 3
    blocked_alternative: 1
    joins: [well]
    autotile: blob
    sheet: [[12, 11]]
  field:
    source: 3
    blocked_alternative: 1
    one_look: true
    autotile: blob
    sheet: [[11, 14], [10, 17]]
  dirt:
    source: 3
    blocked_alternative: 1
    autotile: blob
    sheet: [[9, 20]]
    tiles:
      - [8, 23]
      - [9, 23]
      - [10, 23]
      - [11, 23]
      - {at: [12, 23], links: [e, se, s, sw, w]}
      - {at: [13, 23], links: [e, se, s, sw, w]}
      - {at: [14, 23], links: [n, s, sw, w, nw]}
      - {at: [15, 23], links: [n, s, sw, w, nw]}
      - {at: [0, 24], links: [n, ne, e, w, nw]}
      - {at: [1, 24], links: [n, ne, e, w, nw]}
      - {at: [2, 24], links: [n, ne, e, se, s]}
      - {at: [3, 24], links: [n, ne, e, se, s]}
  fence:
    source: 3
    solid: true
    autotile: sides
    sheet: [[4, 24]]
  road_bridge:
    source: 3
    shows: road
    autotile: blob
    tiles:
      - {at: [4, 25], links: []}
      - {at: [5, 25], links: [n]}
      - {at: [6, 25], links: [e]}
      - {at: [7, 25], links: [n, e]}
      - {at: [8, 25], links: [s]}
      - {at: [9, 25], links: [n, s]}
      - {at: [10, 25], links: [e, s]}
      - {at: [11, 25], links: [n, e, s]}
      - {at: [12, 25], links: [w]}
      - {at: [13, 25], links: [n, w]}
      - {at: [14, 25], links: [e, w]}
      - {at: [15, 25], links: [n, e, w]}
      - {at: [0, 26], links: [s, w]}
      - {at: [1, 26], links: [n, s, w]}
      - {at: [2, 26], links: [e, s, w]}
      - {at: [3, 26], links: [n, e, s, w]}
      - {at: [3, 30], links: [n, ne, e]}
      - {at: [4, 30], links: [n, ne, e, s]}
      - {at: [5, 30], links: [e, se, s]}
      - {at: [6, 30], links: [n, e, se, s]}
      - {at: [7, 30], links: [n, ne, e, se, s]}
      - {at: [8, 30], links: [n, ne, e, w]}
      - {at: [9, 30], links: [n, ne, e, s, w]}
      - {at: [10, 30], links: [e, se, s, w]}
      - {at: [11, 30], links: [n, e, se, s, w]}
      - {at: [12, 30], links: [n, ne, e, se, s, w]}
      - {at: [13, 30], links: [s, sw, w]}
      - {at: [14, 30], links: [n, s, sw, w]}
      - {at: [15, 30], links: [e, s, sw, w]}
      - {at: [0, 31], links: [n, e, s, sw, w]}
      - {at: [1, 31], links: [n, ne, e, s, sw, w]}
      - {at: [2, 31], links: [e, se, s, sw, w]}
      - {at: [3, 31], links: [n, e, se, s, sw, w]}
      - {at: [4, 31], links: [n, ne, e, se, s, sw, w]}
      - {at: [5, 31], links: [n, w, nw]}
      - {at: [6, 31], links: [n, e, w, nw]}
      - {at: [7, 31], links: [n, ne, e, w, nw]}
      - {at: [8, 31], links: [n, s, w, nw]}
      - {at: [9, 31], links: [n, e, s, w, nw]}
      - {at: [10, 31], links: [n, ne, e, s, w, nw]}
      - {at: [11, 31], links: [n, e, se, s, w, nw]}
      - {at: [12, 31], links: [n, ne, e, se, s, w, nw]}
      - {at: [13, 31], links: [n, s, sw, w, nw]}
      - {at: [14, 31], links: [n, e, s, sw, w, nw]}
      - {at: [15, 31], links: [n, ne, e, s, sw, w, nw]}
      - {at: [0, 32], links: [n, e, se, s, sw, w, nw]}
      - {at: [1, 32], links: [n, ne, e, se, s, sw, w, nw]}
  bridge:
    source: 3
    joins: [road]
    autotile: blob
    tiles:
      - {at: [4, 26], links: []}
      - {at: [5, 26], links: [n]}
      - {at: [6, 26], links: [e]}
      - {at: [7, 26], links: [n, e]}
      - {at: [8, 26], links: [s]}
      - {at: [9, 26], links: [n, s]}
      - {at: [10, 26], links: [e, s]}
      - {at: [11, 26], links: [n, e, s]}
      - {at: [12, 26], links: [w]}
      - {at: [13, 26], links: [n, w]}
      - {at: [14, 26], links: [e, w]}
      - {at: [15, 26], links: [n, e, w]}
      - {at: [0, 27], links: [s, w]}
      - {at: [1, 27], links: [n, s, w]}
      - {at: [2, 27], links: [e, s, w]}
      - {at: [3, 27], links: [n, e, s, w]}
      - {at: [2, 32], links: [n, ne, e]}
      - {at: [3, 32], links: [n, ne, e, s]}
      - {at: [4, 32], links: [e, se, s]}
      - {at: [5, 32], links: [n, e, se, s]}
      - {at: [6, 32], links: [n, ne, e, se, s]}
      - {at: [7, 32], links: [n, ne, e, w]}
      - {at: [8, 32], links: [n, ne, e, s, w]}
      - {at: [9, 32], links: [e, se, s, w]}
      - {at: [10, 32], links: [n, e, se, s, w]}
      - {at: [11, 32], links: [n, ne, e, se, s, w]}
      - {at: [12, 32], links: [s, sw, w]}
      - {at: [13, 32], links: [n, s, sw, w]}
      - {at: [14, 32], links: [e, s, sw, w]}
      - {at: [15, 32], links: [n, e, s, sw, w]}
      - {at: [0, 33], links: [n, ne, e, s, sw, w]}
      - {at: [1, 33], links: [e, se, s, sw, w]}
      - {at: [2, 33], links: [n, e, se, s, sw, w]}
      - {at: [3, 33], links: [n, ne, e, se, s, sw, w]}
      - {at: [4, 33], links: [n, w, nw]}
      - {at: [5, 33], links: [n, e, w, nw]}
      - {at: [6, 33], links: [n, ne, e, w, nw]}
      - {at: [7, 33], links: [n, s, w, nw]}
      - {at: [8, 33], links: [n, e, s, w, nw]}
      - {at: [9, 33], links: [n, ne, e, s, w, nw]}
      - {at: [10, 33], links: [n, e, se, s, w, nw]}
      - {at: [11, 33], links: [n, ne, e, se, s, w, nw]}
      - {at: [12, 33], links: [n, s, sw, w, nw]}
      - {at: [13, 33], links: [n, e, s, sw, w, nw]}
      - {at: [14, 33], links: [n, ne, e, s, sw, w, nw]}
      - {at: [15, 33], links: [n, e, se, s, sw, w, nw]}
      - {at: [0, 34], links: [n, ne, e, se, s, sw, w, nw]}
  well:
    source: 3
    solid: true
    joins: [plaza]
    autotile: blob
    sheet: [[4, 27]]
  river:
    source: 5
    blocked_alternative: 1
    solid: true
    joins: [water, deep_water, pool, bridge]
    autotile: blob
    sheet: [[0, 0]]
    tiles:
      - [15, 2]
      - [0, 3]
      - [1, 3]
  swamp:
    source: 5
    blocked_alternative: 1
    autotile: blob
    sheet: [[2, 3]]
    tiles:
      - [1, 6]
      - [2, 6]
      - [3, 6]
      - [4, 6]
      - [5, 6]
      - {at: [6, 6], links: [e, se, s, sw, w]}
      - {at: [7, 6], links: [e, se, s, sw, w]}
      - {at: [8, 6], links: [n, s, sw, w, nw]}
      - {at: [9, 6], links: [n, s, sw, w, nw]}
      - {at: [10, 6], links: [n, ne, e, w, nw]}
      - {at: [11, 6], links: [n, ne, e, w, nw]}
      - {at: [12, 6], links: [n, ne, e, se, s]}
      - {at: [13, 6], links: [n, ne, e, se, s]}
  lava:
    source: 5
    blocked_alternative: 1
    solid: true
    autotile: blob
    sheet: [[14, 6]]
    tiles:
      - [13, 9]
      - [14, 9]
      - [15, 9]
      - {at: [0, 10], links: [e, se, s, sw, w]}
      - {at: [1, 10], links: [e, se, s, sw, w]}
      - {at: [2, 10], links: [n, s, sw, w, nw]}
      - {at: [3, 10], links: [n, s, sw, w, nw]}
      - {at: [4, 10], links: [n, ne, e, w, nw]}
      - {at: [5, 10], links: [n, ne, e, w, nw]}
      - {at: [6, 10], links: [n, ne, e, se, s]}
      - {at: [7, 10], links: [n, ne, e, se, s]}
  slot:
    source: 6
    tiles:
      - [0, 0]
  base:
    source: 6
    tiles:
      - [1, 0]
  gold:
    source: 6
    tiles:
      - [2, 0]
      - [3, 0]
  ore:
    source: 6
    tiles:
      - [4, 0]
      - [5, 0]
  ruins:
    source: 6
    tiles:
      - [6, 0]
      - [7, 0]
      - [8, 0]
  stairs:
    source: 6
    tiles:
      - [9, 0]
  carpet:
    source: 7
    blocked_alternative: 1
    autotile: blob
    sheet: [[0, 0]]
  pit:
    source: 7
    blocked_alternative: 1
    solid: true
    autotile: blob
    sheet: [[15, 2]]
  cracked_floor:
    source: 7
    blocked_alternative: 1
    joins_all_but: [wall, cave_wall, pool, lava]
    autotile: blob
    sheet: [[14, 5]]
    tiles:
      - [13, 8]
      - [14, 8]
      - [15, 8]
      - [0, 9]
  red_door:
    source: 7
    joins: [wall, cave_wall]
    autotile: sides
    sheet: [[1, 9]]
  blue_door:
    source: 7
    joins: [wall, cave_wall]
    autotile: sides
    sheet: [[1, 10]]
  green_door:
    source: 7
    joins: [wall, cave_wall]
    autotile: sides
    sheet: [[1, 11]]
  gold_door:
    source: 7
    joins: [wall, cave_wall]
    autotile: sides
    sheet: [[1, 12]]
  red_key:
    source: 7
    tiles:
      - [1, 13]
  blue_key:
    source: 7
    tiles:
      - [2, 13]
  green_key:
    source: 7
    tiles:
      - [3, 13]
  gold_key:
    source: 7
    tiles:
      - [4, 13]
  stairs_up:
    source: 7
    tiles:
      - [5, 13]
  stairs_down:
    source: 7
    tiles:
      - [6, 13]
  spikes:
    source: 7
    tiles:
      - [7, 13]
  cobweb:
    source: 7
    joins: [wall, cave_wall]
    autotile: sides
    sheet: [[8, 13]]
  bones:
    source: 7
    tiles:
      - [8, 14]
      - [9, 14]
      - [10, 14]
  coins:
    source: 7
    tiles:
      - [11, 14]
      - [12, 14]
  potion:
    source: 7
    tiles:
      - [13, 14]
      - [14, 14]
      - [15, 14]
  bat:
    source: 7
    tiles:
      - [0, 15]
  skeleton:
    source: 7
    tiles:
      - [1, 15]
  ghost:
    source: 7
    tiles:
      - [2, 15]
  lich:
    source: 7
    tiles:
      - [3, 15]
  merchant:
    source: 7
    tiles:
      - [4, 15]
  coffin:
    source: 7
    solid: true
    tiles:
      - [5, 15]
      - {at: [6, 15], weight: 0.5}
  altar:
    source: 7
    solid: true
    tiles:
      - [7, 15]
  statue:
    source: 7
    solid: true
    tiles:
      - [8, 15]
  brazier:
    source: 7
    solid: true
    tiles:
      - [9, 15]
  bookshelf:
    source: 7
    solid: true
    tiles:
      - [10, 15]
      - [11, 15]
      - [12, 15]
  counter:
    source: 7
    solid: true
    autotile: blob
    sheet: [[13, 15]]
markers:
  enemy_start:
    source: 0
    at: [3, 11]
  player_start:
    source: 0
    at: [4, 11]
  waypoints:
    source: 0
    at: [5, 11]
  patrol:
    source: 0
    at: [6, 11]
  towns:
    source: 6
    at: [10, 0]
  players:
    source: 6
    at: [11, 0]
  enemies:
    source: 6
    at: [12, 0]
fallback:
  source: 4
  variants: [[0, 0], [1, 0], [2, 0], [3, 0], [4, 0], [5, 0], [6, 0], [7, 0], [8, 0], [9, 0], [10, 0], [11, 0], [12, 0], [13, 0], [14, 0], [15, 0], [0, 1], [1, 1], [2, 1], [3, 1], [4, 1], [5, 1], [6, 1], [7, 1], [8, 1], [9, 1], [10, 1], [11, 1], [12, 1], [13, 1]]
