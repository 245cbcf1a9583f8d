# A hard case for the tiled model: canals, walls and lanes never end, and canals never cross walls.
# A solver that closes rings round undecided cells, and cannot repair, rarely gets through.
stages:
  - use: parameters
    size: [128, 128]
  - use: wfc
    keep_spawns: false
    symmetry: rotate
    tiles:
      yard: {edges: [open, open, open, open], numbered: true}
      canal: {edges: [canal, open, canal, open], numbered: true}
      canal_bend: {edges: [canal, canal, open, open], numbered: true}
      rampart: {edges: [wall, open, wall, open], numbered: true}
      bastion: {edges: [wall, wall, open, open], numbered: true}
      lane: {edges: [lane, open, lane, open], numbered: true}
      lane_bend: {edges: [lane, lane, open, open], numbered: true}
      fork: {edges: [lane, lane, lane, open], numbered: true}
      ford: {edges: [canal, lane, canal, lane], numbered: true}
      gate: {edges: [wall, lane, wall, lane], numbered: true}
