# Vegans pass it by, since it lacks their tag.
format: 1
object:
  tags: [wide]
  slots: 2
  places: [[-12, 26], [12, 26]]
  line: [-6, 17]
  offers:
    hunger:
      amount: 0.75
      do:
        sequence:
          - Act: {says: Buying a pie, pose: work, for: 1.5s}
          - Act: {says: Eating a pie, pose: eat, holding: pie, for: 3s}
