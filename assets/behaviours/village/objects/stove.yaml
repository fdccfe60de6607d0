# The middle link of a meal: see larder.yaml.
format: 1
object:
  slots: 1
  places: [[0, 24]]
  line: [14, 14]
  offers:
    cooking:
      amount: 1
      do: {Act: {says: Cooking, pose: work, for: 3.5s}}
