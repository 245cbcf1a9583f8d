# yaml-language-server: $schema=config.schema.json
#
# A fair map for two players: every layer is the same when it is turned half way round.
# For a mirror image, set both halves.mode and symmetry.mode to left_right.
stages:
  # The player's start will be the image of the enemy's.
  - use: parameters
    size: [49, 31]
    enemy_start: [4, 4]

  - {use: grass, layers: {grass: ground}}

  # No terrain below closes a safe area.
  - {use: safe_area, radius: 3}

  - {id: height, use: noise, layer: height, scale: 9, octaves: 2, gain: 0.3}
  - {id: moisture, use: noise, layer: moisture, scale: 7, octaves: 2}
  - use: biomes
    by: rank
    biomes:
      - {tile: water, max: {height: 170}}
      - {tile: mountain, min: {height: 930}, cost: 2}
      - {tile: hill, min: {height: 840}}
      - {tile: forest, min: {moisture: 800}}

  # A 2×2 unit gets everywhere but into the ruins. The things below keep that width.
  - {use: connect, width: 2, min_area: 16, keep_spawns: false}

  # The terrain is made fair first, so that things are placed on the ground as it will be.
  # This also marks the line where the halves meet, as the mask `seam`.
  - {id: halves, use: symmetry, mode: rotate, width: 2}
  - use: free_cells

  - id: ruins
    use: prefab
    away: {seam: 0}
    spacing: 20
    legend: {c: chest, I: pillar}
    pieces:
      - {name: ruin, file: samples/ruin.txt, mirror: true, weight: 3}
      - {name: vault, file: samples/vault.txt}

  - {id: cover, use: scatter, tile: stone, variants: 3, clearance: 2, away: {seam: 1}, spacing: 5}
  - {id: bushes, use: scatter, tile: bush, on: [grass], near: {water: 1}, spacing: 4, chance: 0.6}
  - {id: flowers, use: scatter, tile: flower, on: [grass], spacing: 5, chance: 0.6}

  - {use: symmetry, mode: rotate}
  - {use: border, layers: {grass: ground}}
