# yaml-language-server: $schema=config.schema.json
#
# One floor of a roguelike: drawn rooms on a random plan, keys before their doors, and a boss who
# guards the stairs. Try --set params.floor=6.
params: {floor: 1}

meanings:
  carpet: {glyph: /, symbol: ·, colours: [178, 88]}
  cracked_floor: {glyph: "`", colours: [245, 238]}
  pit: {blocks: true, glyph: O, symbol: ░, colours: [235, 16]}

  coffin: {role: thing, blocks: true, glyph: C, symbol: †, colours: [220, 94]}
  altar: {role: thing, blocks: true, glyph: A, colours: [160, 252]}
  statue: {role: thing, blocks: true, glyph: S, colours: [252, 0]}
  brazier: {role: thing, blocks: true, glyph: F, colours: [208, 0]}
  counter: {role: thing, blocks: true, glyph: "-", colours: [223, 130]}
  bookshelf: {role: thing, blocks: true, glyph: B, symbol: ≡, colours: [180, 52]}

  stairs_up: {role: thing, glyph: "<", colours: [231, 0]}
  stairs_down: {role: thing, glyph: ">", colours: [231, 0]}
  bones: {role: thing, glyph: "%", colours: [230, 0]}
  coins: {role: thing, glyph: $, colours: [220, 0]}
  chest: {glyph: c}
  potion: {role: thing, glyph: "!", colours: [213, 0]}
  cobweb: {role: thing, glyph: "'", colours: [252, 0]}
  spikes: {role: thing, glyph: v, symbol: ▴, colours: [252, 0]}

  bat: {role: thing, glyph: V, colours: [141, 0]}
  skeleton: {role: thing, glyph: Z, colours: [230, 0]}
  ghost: {role: thing, glyph: "&", colours: [123, 0]}
  lich: {role: thing, glyph: L, colours: [120, 54]}
  merchant: {role: thing, glyph: "@", colours: [215, 0]}

stages:
  - use: parameters
    size: ["min(70 + 4 * floor, 110)", "min(50 + 3 * floor, 80)"]
    enemy_start: []

  - id: plan
    use: plan_random
    rooms: min(15 + floor, 28)
    loops: [1, 2]
    finish: [boss, exit]
    special:
      - {role: shop, min_depth: 3}
      - {role: treasure, count: 2, place: dead_end}

  # A template with no D may have its doors anywhere.
  - use: rooms
    corridor_length: [0, 4]
    legend:
      I: pillar
      w: well
      t: torch
      b: barrel
      c: {tile: chest, point: loot}
      L: {tile: lich, point: boss}
      "@": {tile: merchant, point: shop}
      ">": {tile: stairs_down, point: stairs}
    templates:
      - {name: gate, roles: [start], rotate: false, file: samples/crypt/gate.txt}
      - {name: throne, roles: [boss], file: samples/crypt/throne.txt}
      - {name: descent, roles: [exit], file: samples/crypt/descent.txt}
      - {name: store, roles: [shop], mirror: true, file: samples/crypt/store.txt}
      - {name: hoard, roles: [treasure], limit: 1, file: samples/crypt/hoard.txt}
      - {name: reliquary, roles: [treasure], limit: 1, file: samples/crypt/reliquary.txt}
      - {name: cell, file: samples/crypt/cell.txt}
      - {name: cellar, mirror: true, file: samples/crypt/cellar.txt}
      - {name: tombs, weight: 2, limit: 3, file: samples/crypt/tombs.txt}
      - {name: hall, weight: 2, limit: 2, file: samples/crypt/hall.txt}
      - {name: crossing, weight: 2, limit: 2, file: samples/crypt/crossing.txt}
      - {name: gallery, weight: 2, limit: 2, mirror: true, file: samples/crypt/gallery.txt}
      - {name: chapel, weight: 3, limit: 1, file: samples/crypt/chapel.txt}
      - {name: cistern, weight: 2, limit: 1, file: samples/crypt/cistern.txt}
      - {name: chasm, weight: 2, limit: 1, file: samples/crypt/chasm.txt}
      - {name: library, weight: 2, limit: 1, rotate: false, file: samples/crypt/library.txt}

  - {use: locks, count: "min(2 + floor / 2, 4)", prefer: rooms.role == 'treasure'}
  - {use: safe_area, radius: 1}
  - use: free_cells

  - id: enemies
    use: scatter
    points: enemies
    count: min(10 + 2 * floor, 30)
    spacing: 2
    where: rooms.role == 'room' and not near(doors, 1)
    table:
      - {tile: bat, weight: 4, properties: {kind: bat}, where: rooms.depth + floor < 8}
      - {tile: skeleton, weight: 4, properties: {kind: skeleton}, where: rooms.depth + floor >= 4}
      - {tile: ghost, weight: floor + 1, properties: {kind: ghost}, where: rooms.depth + floor >= 6}

  - {id: cracks, use: paint, tile: cracked_floor, where: floor and chance(0.05)}
  - {id: torches, use: scatter, tile: torch, spacing: 6, where: "rooms and at(wall, 0, -1) and not near(doors, 1)"}
  - {id: bones, use: scatter, tile: bones, spacing: 5, chance: 0.3, where: floor}
