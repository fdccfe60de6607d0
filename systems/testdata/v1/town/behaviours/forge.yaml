format: 1
object:
  slots: 1
  offers:
    forge: {requires: ore >= 3, effects: [tools += 1, ore -= 3], cost: 2, do: {wait: 2s}}
