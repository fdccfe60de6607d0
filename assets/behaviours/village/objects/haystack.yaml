# For those who find no bed.
format: 1
object:
  slots: 2
  places: [[-9, 5], [9, 6]]
  offers:
    rest:
      amount: 0.7
      do: {Act: {says: Dozing in the hay, pose: doze, for: 12s}}
