# The dear way to ore: chop more wood, sell it, and haggle.
format: 1
object:
  tags: [wide]
  slots: 1
  places: [[-38, 10]]
  offers:
    sell_wood:
      requires: wood >= 3 # one is kept for the handle
      effects: [coins += 3, wood -= 2]
      cost: 2
      do: {Act: {says: Selling wood, pose: chat, for: 2s}}
    buy_ore:
      requires: coins >= 3
      effects: [ore += 2, coins -= 3]
      cost: 6
      do: {Act: {says: Haggling over ore, pose: chat, for: 6s}}
