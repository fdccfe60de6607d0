# The cheap way to ore. The other is pedlar.yaml.
format: 1
object:
  tags: [wide]
  slots: 1
  places: [[-40, 12]]
  offers:
    dig_ore:
      effects: ore += 2
      cost: 4
      do: {Act: {says: Digging ore, pose: strike, holding: pick, for: 4s}}
