extends: tower_defence
stages:
  - {id: parameters, size: [36, 18]}
  - {id: slots, remove: true} # The player may build anywhere.
  - {use: scatter, id: stones, tile: stone, on: [grass], away: {road: 1}, count: 6}
  # Enemies take the cheapest path, so they keep to the roads until those are built on.
  - {use: field, layer: cost, value: 6 - 5 * road}
