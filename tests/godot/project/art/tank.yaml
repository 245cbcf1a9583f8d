# The road is left to the TileSet's terrain.
tiles:
  grass: {tiles: [[0, 0]], blocked: [[0, 1]]}
  border_tree: {source: 5, tiles: [[0, 0]]}
  tree: {source: 6, tiles: [[0, 0]]}
  stone: {source: 10, variants: [[0, 0], [1, 0], [2, 0]], solid: true}
  water: [9, 3]
