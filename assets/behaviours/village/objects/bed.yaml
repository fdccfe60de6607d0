# One sleeper at a time.
format: 1
object:
  slots: 1
  places: [[0, 6]]
  offers:
    rest:
      amount: 1
      do: {Act: {says: Sleeping, pose: sleep, for: 20s}}
