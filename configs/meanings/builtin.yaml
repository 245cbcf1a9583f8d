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

  # For `locks`. A door has the capital of its key's letter. Blue is u, since barrels and bushes show as b.
  red_key: {role: thing, glyph: r, colours: [196, 0]}
  blue_key: {role: thing, glyph: u, colours: [39, 0]}
  green_key: {role: thing, glyph: g, colours: [46, 0]}
  gold_key: {role: thing, glyph: "y", colours: [220, 0]}
  red_door: {role: thing, door: true, glyph: R, colours: [231, 160]}
  blue_door: {role: thing, door: true, glyph: U, colours: [231, 26]}
  green_door: {role: thing, door: true, glyph: G, colours: [231, 28]}
  gold_door: {role: thing, door: true, glyph: "Y", colours: [16, 220]}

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
