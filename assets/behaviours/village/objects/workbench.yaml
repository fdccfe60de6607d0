# The slow way to a tool.
format: 1
object:
  slots: 1
  places: [[0, -13]]
  offers:
    build_tool:
      requires: [wood >= 1, ore >= 2]
      effects: [tool, wood -= 1, ore -= 2]
      cost: 11
      do:
        sequence:
          - Act: {says: Sawing a handle, pose: saw, holding: saw, for: 5s}
          - Act: {says: Beating the ore cold, pose: strike, holding: hammer, for: 6s}
