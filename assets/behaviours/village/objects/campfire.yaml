# Room for a ring of dancers.
format: 1
object:
  slots: 5
  places: [[0, -27], [31, -8], [21, 24], [-21, 24], [-31, -8]]
  offers:
    fun:
      amount: 0.75
      do:
        random:
          - Act: {says: Dancing, pose: dance, for: 9s}
          - Act: {says: Playing the lute, pose: play, holding: lute, for: 9s}
        weights: [3, 1]
