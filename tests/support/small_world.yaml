# An endless world in which any small window has shores, blocked ground and large things.
meanings:
  barn: {role: thing, blocks: true, size: [3, 2]}
stages:
  - {use: parameters, size: endless, cell_size: 16}
  - {id: height, use: noise, layer: height, scale: 14}
  - {id: moisture, use: noise, layer: moisture, scale: 30}
  - use: biomes
    by: value
    biomes:
      - {tile: deep_water, max: {height: 300}}
      - {tile: water, max: {height: 400}}
      - {tile: sand, max: {height: 450}}
      - {tile: mountain, min: {height: 720}}
      - {tile: field, min: {moisture: 600}}
      - {tile: grass}
  - use: free_cells
  - {id: barns, use: scatter, tile: barn, on: [grass, field], spacing: 4}
  - {id: trees, use: scatter, tile: tree, on: [grass], spacing: 3}
