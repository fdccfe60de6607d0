# The last link of a meal: see larder.yaml.
format: 1
object:
  slots: 3
  places: [[-25, 4], [25, 4], [0, -12]]
  offers:
    seat:
      amount: 1
      do: {Act: {says: Eating a hot meal, pose: dine, holding: bowl, for: 4s}}
