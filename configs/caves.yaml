# yaml-language-server: $schema=config.schema.json
#
# Winding caves with crystals and mushrooms, and a mine road from one end to the other.
# Try --set parameters.size=[120,80] or --set cellular.fill=0.42.
stages:
  - use: parameters
    size: [64, 40]

  # Random walls, smoothed. More fill makes narrower caves.
  - use: cellular
    fill: 0.49
    steps: 5

  # Small hollows are filled in, and the rest joined so that a 2×2 tank gets everywhere.
  # The things below keep that width.
  - {use: connect, width: 2, min_area: 12, keep_spawns: false, dig: {cave_wall: cave_floor}}

  # At the two ends of the longest walk.
  - use: spawns

  # From here on it is the battle map's recipe. Waypoints would make the road wander.
  - use: safe_area
  - {id: road, use: road_astar, waypoints: 0}
  - use: free_cells

  # These follow the size of the map: they have a spacing, and no count.
  - {id: torches, use: scatter, tile: torch, near: {road: 1}, spacing: 9}
  - {id: crystals, use: scatter, tile: crystal, near: {cave_wall: 1}, spacing: 5, chance: 0.5}
  - {id: mushrooms, use: scatter, tile: mushroom, near: {cave_wall: 2}, away: {road: 3}, spacing: 2, chance: 0.25}
  - {id: stones, use: scatter, tile: stone, variants: 3, clearance: 2, spacing: 6}
  - {id: chests, use: scatter, tile: chest, near: {cave_wall: 1}, away: {road: 5}, spacing: 18}
