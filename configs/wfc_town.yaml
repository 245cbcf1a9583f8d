# yaml-language-server: $schema=config.schema.json
#
# A town that grows round a road, in the style of samples/town.txt. Edit that drawing, and the towns
# change with it. `mapstage stages NAME` explains every setting of a stage.
stages:
  - use: parameters
    size: [48, 32]

  - use: grass
  - use: safe_area
    radius: 2

  # The road comes first. wfc keeps it, and draws no road of its own.
  - id: road
    use: road_astar
    waypoints: 4

  # Every 3×3 square of the town is one of the sample's, turned any way.
  - id: town
    use: wfc
    sample: samples/town.txt
    symmetry: all
    edge: grass
    # These add to the meanings' glyphs, such as H for a house and _ for paving. Different
    # characters for one tile let a small window keep a larger thing in shape.
    legend:
      h: house # the back of a house on the road
      K: house # the front of a house on a street
      k: house # and its back
      "-": plaza # a street between two houses
      s: plaza # the rim of a square
      p: plaza # its middle
      q: plaza # the side on which the street enters
      w: well
      F: field
      v: flower
    # Many houses and streets on the road, and few hamlets away from it.
    weights: {H: 2, h: 2, _: 4, K: 2, k: 0.15, s: 1.5, tree: 3, flower: 3, forest: 1.3, water: 1.6}

  # Digs a way through wherever the town has shut some ground in.
  - use: connect
    min_area: 0

  - use: border
  - use: free_cells
