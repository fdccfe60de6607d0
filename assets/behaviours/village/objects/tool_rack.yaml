# Where finished tools go, which frees the crafter to make the next.
format: 1
object:
  slots: 1
  places: [[-27, 8]]
  offers:
    hang_tool:
      requires: tool
      effects: [delivered, not tool]
      cost: 1
      do: {Act: {says: Hanging up the tool, pose: work, holding: tool, for: 1s}}
