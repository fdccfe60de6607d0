# An object's behaviour can ask about the world, as any other can.
format: 1
object:
  slots: 1
  places: [[-17, 8]]
  offers:
    learning:
      amount: 0.9
      do:
        utility:
          - {score: Darkness, final: true, do: {Act: {says: Charting the stars, pose: study, for: 6s}}}
          - {score: 0.5, final: true, do: {Act: {says: Watching birds, pose: study, for: 9s}}}
