# An offer with effects is a step for planners. Its cost is in seconds, and the walk is added.
format: 1
object:
  slots: 1
  places: [[-27, 6]]
  offers:
    chop_wood:
      effects: wood += 1
      cost: 2
      do: {Act: {says: Chopping wood, pose: strike, holding: axe, for: 2s}}
