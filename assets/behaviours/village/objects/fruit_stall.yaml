# Anyone can eat here.
format: 1
object:
  tags: [vegan, wide]
  slots: 2
  places: [[-12, 26], [12, 26]]
  line: [-6, 17]
  offers:
    hunger:
      amount: 0.75
      do:
        sequence:
          - Act: {says: Buying fruit, pose: work, for: 1.5s}
          - Act: {says: Eating fruit, pose: eat, holding: apple, for: 3s}
