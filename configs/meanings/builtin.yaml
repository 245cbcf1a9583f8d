# The meanings that every config starts from. A config's `meanings:` adds to them or changes them.
# Where two have the same glyph, a drawing means the first.
meanings:
  grass: {glyph: ".", symbol: ·, colours: [65, 22]}
  sand: {glyph: ":", symbol: ·, colours: [180, 186]}
  dirt: {glyph: ",", symbol: ·, colours: [137, 58]}
  forest: {glyph: f, symbol: ♣, colours: [34, 22]}
  hill: {glyph: n, symbol: ∩, colours: [149, 64]}
  snow: {glyph: '"', symbol: ▲, colours: [250, 255]}
  plaza: {glyph: _, symbol: ·, colours: [250, 244]}
  field: {}
  floor: {glyph: ".", symbol: ·, colours: [245, 238]}
  cave_floor: {glyph: ".", symbol: ·, colours: [137, 237]}
  door: {door: true, glyph: D, colours: [214, 94]}

  wall: {blocks: true, glyph: "#", colours: [240, 233]}
  cave_wall: {blocks: true, glyph: "#", colours: [239, 232]}
  water: {blocks: true, glyph: "~", colours: [117, 26]}
  deep_water: {blocks: true, glyph: W, symbol: ≈, colours: [27, 18]}
  river: {blocks: true, glyph: "~", colours: [159, 32]}
  pool: {blocks: true}
  mountain: {blocks: true, glyph: M, symbol: ▲, colours: [250, 240]}

  # The second and third glyphs are those of points that stand on road.
  road: {role: way, glyph: "=*+", colours: [223, 94]}
  bridge: {role: way}

  tree: {role: thing, layer: tree, glyph: ^, symbol: ♣, colours: [77, 0]}
  bush: {role: thing, layer: tree}
  flower: {role: thing, layer: tree}
  mushroom: {role: thing, layer: tree}
  crystal: {role: thing}
  chest: {role: thing}
  barrel: {role: thing}
  torch: {role: thing}

  stone: {role: thing, blocks: true, glyph: o, symbol: ●, colours: [250, 0]}
  fence: {role: thing, blocks: true, glyph: x, colours: [180, 22]}
  house: {role: thing, blocks: true, glyph: H, symbol: ⌂, colours: [224, 88]}
  border_tree: {role: thing, blocks: true, glyph: "#", symbol: ♠, colours: [28, 233]}
  pillar: {role: thing, blocks: true}
  well: {role: thing, blocks: true}
  tower: {role: thing, blocks: true}

  carpet: {glyph: /, symbol: ·, colours: [178, 88]}
  cracked_floor: {glyph: "`", colours: [245, 238]}
  pit: {blocks: true, glyph: O, symbol: ░, colours: [235, 16]}

  # A door has the capital of its key's letter. Blue is u, since barrels and bushes show as b.
  red_key: {role: thing, glyph: r, colours: [196, 0]}
  blue_key: {role: thing, glyph: u, colours: [39, 0]}
  green_key: {role: thing, glyph: g, colours: [46, 0]}
  gold_key: {role: thing, glyph: "y", colours: [220, 0]}
  red_door: {role: thing, door: true, glyph: R, colours: [231, 160]}
  blue_door: {role: thing, door: true, glyph: U, colours: [231, 26]}
  green_door: {role: thing, door: true, glyph: G, colours: [231, 28]}
  gold_door: {role: thing, door: true, glyph: "Y", colours: [16, 220]}

  stairs_up: {role: thing, glyph: "<", colours: [231, 0]}
  stairs_down: {role: thing, glyph: ">", colours: [231, 0]}
  bones: {role: thing, glyph: "%", colours: [230, 0]}
  coins: {role: thing, glyph: $, colours: [220, 0]}
  potion: {role: thing, glyph: "!", colours: [213, 0]}
  cobweb: {role: thing, glyph: "'", colours: [252, 0]}
  spikes: {role: thing, glyph: v, symbol: ▴, colours: [252, 0]}

  bat: {role: thing, glyph: V, colours: [141, 0]}
  skeleton: {role: thing, glyph: Z, colours: [230, 0]}
  ghost: {role: thing, glyph: "&", colours: [123, 0]}
  lich: {role: thing, glyph: L, colours: [120, 54]}
  merchant: {role: thing, glyph: "@", colours: [215, 0]}

  coffin: {role: thing, blocks: true, glyph: C, symbol: †, colours: [220, 94]}
  altar: {role: thing, blocks: true, glyph: A, colours: [160, 252]}
  statue: {role: thing, blocks: true, glyph: S, colours: [252, 0]}
  brazier: {role: thing, blocks: true, glyph: F, colours: [208, 0]}
  counter: {role: thing, blocks: true, glyph: "-", colours: [223, 130]}
  bookshelf: {role: thing, blocks: true, glyph: "]", symbol: ≡, colours: [180, 52]}

# The layers that stages know by name. Each keeps its role and sources when a config renames it.
layers:
  grass: {kind: tiles, role: ground}
  ground: {kind: tiles, role: ground}
  road: {kind: tiles, role: way, sources: [route]}
  items: {kind: tiles, role: thing}
  tree: {kind: tiles, role: thing}
  border: {kind: tiles, role: thing}

  enemy_start: {kind: points, role: spawn, glyph: E, colours: [231, 196]}
  player_start: {kind: points, role: spawn, glyph: P, colours: [231, 27]}
  route: {kind: paths, role: way, sources: [enemy_start, player_start]}
  waypoints: {kind: points, sources: [route]}
  towers: {kind: points, role: thing, blocks: true, sources: [road], glyph: T, colours: [231, 124]}
  patrol: {kind: paths, sources: [road], glyph: "*", colours: [226, 0]}
  waves: {kind: records, sources: [road]}
  rivers: {kind: paths, role: ground}
  prefabs: {kind: regions, role: thing}

  walkable: {kind: mask, role: walkable}
  free: {kind: mask, role: free}
  safe: {kind: mask, role: safe}
  seam: {kind: mask, role: helper}
  cost: {kind: field, role: helper}
  height: {kind: field, role: helper}
  moisture: {kind: field, role: helper}
  rooms: {kind: regions, role: helper}
  road_area: {kind: regions, role: helper}
