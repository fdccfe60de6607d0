# One bucket, so a line forms.
format: 1
object:
  slots: 1
  places: [[24, 8]]
  line: [23, 2]
  offers:
    thirst:
      amount: 1
      do:
        sequence:
          - Act: {says: Drawing water, pose: work, for: 2s}
          - Act: {says: Drinking, pose: eat, holding: cup, for: 1.5s}
