format: 1
object:
  slots: 1
  places: [[-20, 0]]
  ring: 45
  moves: true
  turns: true
  offers: {push: {amount: 1, do: {wait: 5s}}}
