format: 1
object:
  slots: 2
  places: [[-18, 10], [18, 10]]
  offers:
    fun:
      amount: 1
      do: {Act: {says: Busking, pose: play, holding: lute, for: 6s}}
