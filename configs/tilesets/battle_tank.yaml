# The TileSet of the Battle Tank game. Copy this file, and change `godot` to where your project keeps it.
# The images stay in the game, so pictures are drawn with the built-in art.
name: battle_tank
godot: res://tileset.tres
tile_size: 64
atlases:
  - {source: 0, grid: [10, 4]}
  - {source: 5, grid: [1, 1]}
  - {source: 6, grid: [1, 1]}
  - {source: 10, grid: [3, 1]}
tiles:
  grass:
    tiles: [[0, 0]]
    blocked: [[0, 1]] # The same grass without navigation.
  road:
    autotile: sides # There are no dead ends, so a road's end gets the straight tile.
    tiles:
      - {at: [1, 0], links: [n, s]}
      - {at: [2, 0], links: [e, w]}
      - {at: [3, 0], links: [n, e, s]}
      - {at: [4, 0], links: [n, s, w]}
      - {at: [5, 0], links: [n, e, w]}
      - {at: [6, 0], links: [e, s, w]}
      - {at: [2, 1], links: [n, e, s, w]}
      - {at: [3, 1], links: [e, s]}
      - {at: [4, 1], links: [s, w]}
      - {at: [5, 1], links: [n, e]}
      - {at: [6, 1], links: [n, w]}
  border_tree: {source: 5, tiles: [[0, 0]], solid: true}
  tree: {source: 6, tiles: [[0, 0]]}
  stone: {source: 10, variants: [[0, 0], [1, 0], [2, 0]], solid: true}
