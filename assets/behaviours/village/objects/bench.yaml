# Three seats, to rest on, to gossip on, or to eat a meal on.
format: 1
object:
  tags: [wide]
  slots: 3
  places: [[-19, 5], [0, 5], [19, 5]]
  offers:
    rest:
      amount: 0.4
      do: {Act: {says: Resting, pose: sit, for: 7s}}
    fun:
      amount: 0.65
      do: {Act: {says: Gossiping, pose: chat, for: 7s}}
    seat:
      amount: 0.5
      do: {Act: {says: Eating a hot meal, pose: dine, holding: bowl, for: 4s}}
