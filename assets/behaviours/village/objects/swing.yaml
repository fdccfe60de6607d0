# The most fun to be had, for one.
format: 1
object:
  slots: 1
  places: [[0, 6]]
  offers:
    fun:
      amount: 0.9
      do: {Act: {says: Swinging, pose: swing, for: 8s}}
