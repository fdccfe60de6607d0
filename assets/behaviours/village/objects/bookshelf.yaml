# One object, and a different interaction for each need.
format: 1
object:
  tags: [wide]
  slots: 3
  places: [[-20, 28], [0, 32], [20, 28]]
  offers:
    learning:
      amount: 0.8
      do:
        sequence:
          - Act: {says: Looking for a textbook, pose: work, for: 1.5s}
          - Act: {says: Studying, pose: read, holding: book, for: 8s}
    fun:
      amount: 0.6
      do:
        sequence:
          - Act: {says: Looking for a story, pose: work, for: 1s}
          - Act: {says: Laughing at a story, pose: laugh, holding: story, for: 5s}
