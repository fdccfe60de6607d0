# The quick way to a tool. The other is workbench.yaml.
format: 1
object:
  tags: [wide]
  slots: 1
  places: [[35, 6]]
  offers:
    forge_tool:
      requires: [wood >= 1, ore >= 2]
      effects: [tool, wood -= 1, ore -= 2]
      cost: 4
      do:
        sequence:
          - Act: {says: Stoking the fire, pose: work, for: 1s}
          - Act: {says: Forging, pose: strike, holding: hammer, for: 3s}
