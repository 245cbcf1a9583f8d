# The built-in isometric art. Written by isometric/source/build.mjs: change that, not this.
name: isometric
orientation: isometric
tile_size: [128, 64]
atlases:
  - {source: 0, image: isometric/flat.png}
  - {source: 1, image: isometric/standing.png, tile_size: [128, 128]}
tiles:
  grass:
    source: 0
    blocked_alternative: 1
    joins_all_but: [sand, water, deep_water]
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
      - {at: [6, 3], weight: 0.25}
      - {at: [7, 3], weight: 0.2}
      - {at: [8, 3], weight: 0.1}
      - {at: [9, 3], weight: 0.4}
      - {at: [10, 3], weight: 0.4}
      - {at: [11, 3], weight: 0.3}
      - {at: [12, 3], weight: 0.3}
      - {at: [13, 3], weight: 0.4}
      - {at: [14, 3], weight: 0.4}
  road:
    source: 0
    over: {water: road_bridge, deep_water: road_bridge, floor: road_carpet, door: road_carpet}
    autotile: blob
    tiles:
      - {at: [15, 3], links: []}
      - {at: [0, 4], links: [n]}
      - {at: [1, 4], links: [e]}
      - {at: [2, 4], links: [n, e]}
      - {at: [3, 4], links: [s]}
      - {at: [4, 4], links: [n, s]}
      - {at: [5, 4], links: [e, s]}
      - {at: [6, 4], links: [n, e, s]}
      - {at: [7, 4], links: [w]}
      - {at: [8, 4], links: [n, w]}
      - {at: [9, 4], links: [e, w]}
      - {at: [10, 4], links: [n, e, w]}
      - {at: [11, 4], links: [s, w]}
      - {at: [12, 4], links: [n, s, w]}
      - {at: [13, 4], links: [e, s, w]}
      - {at: [14, 4], links: [n, e, s, w]}
      - {at: [15, 4], links: [n, s]}
      - {at: [0, 5], links: [n, s]}
      - {at: [1, 5], links: [e, w]}
      - {at: [2, 5], links: [e, w]}
      - {at: [5, 16], links: [n, ne, e]}
      - {at: [6, 16], links: [n, ne, e, s]}
      - {at: [7, 16], links: [e, se, s]}
      - {at: [8, 16], links: [n, e, se, s]}
      - {at: [9, 16], links: [n, ne, e, se, s]}
      - {at: [10, 16], links: [n, ne, e, w]}
      - {at: [11, 16], links: [n, ne, e, s, w]}
      - {at: [12, 16], links: [e, se, s, w]}
      - {at: [13, 16], links: [n, e, se, s, w]}
      - {at: [14, 16], links: [n, ne, e, se, s, w]}
      - {at: [15, 16], links: [s, sw, w]}
      - {at: [0, 17], links: [n, s, sw, w]}
      - {at: [1, 17], links: [e, s, sw, w]}
      - {at: [2, 17], links: [n, e, s, sw, w]}
      - {at: [3, 17], links: [n, ne, e, s, sw, w]}
      - {at: [4, 17], links: [e, se, s, sw, w]}
      - {at: [5, 17], links: [n, e, se, s, sw, w]}
      - {at: [6, 17], links: [n, ne, e, se, s, sw, w]}
      - {at: [7, 17], links: [n, w, nw]}
      - {at: [8, 17], links: [n, e, w, nw]}
      - {at: [9, 17], links: [n, ne, e, w, nw]}
      - {at: [10, 17], links: [n, s, w, nw]}
      - {at: [11, 17], links: [n, e, s, w, nw]}
      - {at: [12, 17], links: [n, ne, e, s, w, nw]}
      - {at: [13, 17], links: [n, e, se, s, w, nw]}
      - {at: [14, 17], links: [n, ne, e, se, s, w, nw]}
      - {at: [15, 17], links: [n, s, sw, w, nw]}
      - {at: [0, 18], links: [n, e, s, sw, w, nw]}
      - {at: [1, 18], links: [n, ne, e, s, sw, w, nw]}
      - {at: [2, 18], links: [n, e, se, s, sw, w, nw]}
      - {at: [3, 18], links: [n, ne, e, se, s, sw, w, nw]}
  road_bridge:
    source: 0
    shows: road
    autotile: blob
    tiles:
      - {at: [3, 5], links: []}
      - {at: [4, 5], links: [n]}
      - {at: [5, 5], links: [e]}
      - {at: [6, 5], links: [n, e]}
      - {at: [7, 5], links: [s]}
      - {at: [8, 5], links: [n, s]}
      - {at: [9, 5], links: [e, s]}
      - {at: [10, 5], links: [n, e, s]}
      - {at: [11, 5], links: [w]}
      - {at: [12, 5], links: [n, w]}
      - {at: [13, 5], links: [e, w]}
      - {at: [14, 5], links: [n, e, w]}
      - {at: [15, 5], links: [s, w]}
      - {at: [0, 6], links: [n, s, w]}
      - {at: [1, 6], links: [e, s, w]}
      - {at: [2, 6], links: [n, e, s, w]}
      - {at: [4, 18], links: [n, ne, e]}
      - {at: [5, 18], links: [n, ne, e, s]}
      - {at: [6, 18], links: [e, se, s]}
      - {at: [7, 18], links: [n, e, se, s]}
      - {at: [8, 18], links: [n, ne, e, se, s]}
      - {at: [9, 18], links: [n, ne, e, w]}
      - {at: [10, 18], links: [n, ne, e, s, w]}
      - {at: [11, 18], links: [e, se, s, w]}
      - {at: [12, 18], links: [n, e, se, s, w]}
      - {at: [13, 18], links: [n, ne, e, se, s, w]}
      - {at: [14, 18], links: [s, sw, w]}
      - {at: [15, 18], links: [n, s, sw, w]}
      - {at: [0, 19], links: [e, s, sw, w]}
      - {at: [1, 19], links: [n, e, s, sw, w]}
      - {at: [2, 19], links: [n, ne, e, s, sw, w]}
      - {at: [3, 19], links: [e, se, s, sw, w]}
      - {at: [4, 19], links: [n, e, se, s, sw, w]}
      - {at: [5, 19], links: [n, ne, e, se, s, sw, w]}
      - {at: [6, 19], links: [n, w, nw]}
      - {at: [7, 19], links: [n, e, w, nw]}
      - {at: [8, 19], links: [n, ne, e, w, nw]}
      - {at: [9, 19], links: [n, s, w, nw]}
      - {at: [10, 19], links: [n, e, s, w, nw]}
      - {at: [11, 19], links: [n, ne, e, s, w, nw]}
      - {at: [12, 19], links: [n, e, se, s, w, nw]}
      - {at: [13, 19], links: [n, ne, e, se, s, w, nw]}
      - {at: [14, 19], links: [n, s, sw, w, nw]}
      - {at: [15, 19], links: [n, e, s, sw, w, nw]}
      - {at: [0, 20], links: [n, ne, e, s, sw, w, nw]}
      - {at: [1, 20], links: [n, e, se, s, sw, w, nw]}
      - {at: [2, 20], links: [n, ne, e, se, s, sw, w, nw]}
  road_carpet:
    source: 0
    shows: road
    autotile: blob
    tiles:
      - {at: [3, 6], links: []}
      - {at: [4, 6], links: [n]}
      - {at: [5, 6], links: [e]}
      - {at: [6, 6], links: [n, e]}
      - {at: [7, 6], links: [s]}
      - {at: [8, 6], links: [n, s]}
      - {at: [9, 6], links: [e, s]}
      - {at: [10, 6], links: [n, e, s]}
      - {at: [11, 6], links: [w]}
      - {at: [12, 6], links: [n, w]}
      - {at: [13, 6], links: [e, w]}
      - {at: [14, 6], links: [n, e, w]}
      - {at: [15, 6], links: [s, w]}
      - {at: [0, 7], links: [n, s, w]}
      - {at: [1, 7], links: [e, s, w]}
      - {at: [2, 7], links: [n, e, s, w]}
      - {at: [3, 20], links: [n, ne, e]}
      - {at: [4, 20], links: [n, ne, e, s]}
      - {at: [5, 20], links: [e, se, s]}
      - {at: [6, 20], links: [n, e, se, s]}
      - {at: [7, 20], links: [n, ne, e, se, s]}
      - {at: [8, 20], links: [n, ne, e, w]}
      - {at: [9, 20], links: [n, ne, e, s, w]}
      - {at: [10, 20], links: [e, se, s, w]}
      - {at: [11, 20], links: [n, e, se, s, w]}
      - {at: [12, 20], links: [n, ne, e, se, s, w]}
      - {at: [13, 20], links: [s, sw, w]}
      - {at: [14, 20], links: [n, s, sw, w]}
      - {at: [15, 20], links: [e, s, sw, w]}
      - {at: [0, 21], links: [n, e, s, sw, w]}
      - {at: [1, 21], links: [n, ne, e, s, sw, w]}
      - {at: [2, 21], links: [e, se, s, sw, w]}
      - {at: [3, 21], links: [n, e, se, s, sw, w]}
      - {at: [4, 21], links: [n, ne, e, se, s, sw, w]}
      - {at: [5, 21], links: [n, w, nw]}
      - {at: [6, 21], links: [n, e, w, nw]}
      - {at: [7, 21], links: [n, ne, e, w, nw]}
      - {at: [8, 21], links: [n, s, w, nw]}
      - {at: [9, 21], links: [n, e, s, w, nw]}
      - {at: [10, 21], links: [n, ne, e, s, w, nw]}
      - {at: [11, 21], links: [n, e, se, s, w, nw]}
      - {at: [12, 21], links: [n, ne, e, se, s, w, nw]}
      - {at: [13, 21], links: [n, s, sw, w, nw]}
      - {at: [14, 21], links: [n, e, s, sw, w, nw]}
      - {at: [15, 21], links: [n, ne, e, s, sw, w, nw]}
      - {at: [0, 22], links: [n, e, se, s, sw, w, nw]}
      - {at: [1, 22], links: [n, ne, e, se, s, sw, w, nw]}
  sand:
    source: 0
    blocked_alternative: 1
    tiles:
      - [3, 7]
      - [4, 7]
      - [5, 7]
      - [6, 7]
  water:
    source: 0
    blocked_alternative: 1
    solid: true
    joins: [deep_water]
    autotile: blob
    sheet: [[7, 7]]
    tiles:
      - {at: [6, 10], weight: 0.5}
      - {at: [7, 10], weight: 0.5}
      - {at: [8, 10], weight: 0.25}
  deep_water:
    source: 0
    blocked_alternative: 1
    solid: true
    autotile: blob
    sheet: [[9, 10]]
    tiles:
      - {at: [8, 13], weight: 0.33}
      - {at: [9, 13], weight: 0.33}
      - {at: [10, 13], weight: 0.17}
  floor:
    source: 0
    blocked_alternative: 1
    tiles:
      - [11, 13]
      - [12, 13]
      - [13, 13]
      - {at: [14, 13], weight: 0.25}
      - {at: [15, 13], weight: 0.35}
      - {at: [0, 14], weight: 0.2}
      - {at: [1, 14], weight: 0.05}
  slot:
    source: 0
    tiles:
      - [2, 14]
  flower:
    source: 0
    tiles:
      - [3, 14]
      - [4, 14]
      - [5, 14]
      - [6, 14]
  stone:
    source: 1
    solid: true
    variants: [[0, 0], [1, 0], [2, 0]]
  tree:
    source: 1
    tiles:
      - [3, 0]
      - [4, 0]
      - {at: [5, 0], weight: 0.5}
      - {at: [6, 0], weight: 0.5}
  border_tree:
    source: 1
    solid: true
    autotile: blob
    sheet: [[7, 0]]
    tiles:
      - [6, 3]
      - [7, 3]
      - {at: [8, 3], weight: 0.4}
      - {at: [9, 3], links: [e, se, s, sw, w]}
      - {at: [10, 3], links: [e, se, s, sw, w]}
      - {at: [11, 3], links: [e, se, s, sw, w]}
      - {at: [12, 3], links: [n, s, sw, w, nw]}
      - {at: [13, 3], links: [n, s, sw, w, nw]}
      - {at: [14, 3], links: [n, s, sw, w, nw]}
      - {at: [15, 3], links: [n, ne, e, w, nw]}
      - {at: [0, 4], links: [n, ne, e, w, nw]}
      - {at: [1, 4], links: [n, ne, e, w, nw]}
      - {at: [2, 4], links: [n, ne, e, se, s]}
      - {at: [3, 4], links: [n, ne, e, se, s]}
      - {at: [4, 4], links: [n, ne, e, se, s]}
  tower:
    source: 1
    solid: true
    tiles:
      - [5, 4]
  wall:
    source: 1
    blocked_alternative: 1
    solid: true
    autotile: blob
    sheet: [[10, 4]]
  door:
    source: 1
    blocked_alternative: 1
    joins: [wall]
    autotile: sides
    sheet: [[9, 7]]
  bush:
    source: 1
    tiles:
      - [9, 8]
      - {at: [10, 8], weight: 0.5}
      - {at: [11, 8], weight: 0.5}
  chest:
    source: 1
    tiles:
      - [12, 8]
  barrel:
    source: 1
    tiles:
      - [13, 8]
  torch:
    source: 1
    tiles:
      - [14, 8]
  pillar:
    source: 1
    solid: true
    tiles:
      - [15, 8]
  base:
    source: 1
    tiles:
      - [0, 9]
  forest:
    source: 1
    blocked_alternative: 1
    tiles:
      - [1, 9]
      - [2, 9]
      - [3, 9]
      - [4, 9]
markers:
  enemy_start:
    source: 1
    at: [6, 4]
  player_start:
    source: 1
    at: [7, 4]
  waypoints:
    source: 1
    at: [8, 4]
  patrol:
    source: 1
    at: [9, 4]
fallback:
  source: 0
  variants: [[7, 14], [8, 14], [9, 14], [10, 14], [11, 14], [12, 14], [13, 14], [14, 14], [15, 14], [0, 15], [1, 15], [2, 15], [3, 15], [4, 15], [5, 15], [6, 15], [7, 15], [8, 15], [9, 15], [10, 15], [11, 15], [12, 15], [13, 15], [14, 15], [15, 15], [0, 16], [1, 16], [2, 16], [3, 16], [4, 16]]
