format: 1
object:
  tags: [vegan]
  slots: 1
  line: [0, 12]
  offers:
    hunger: {amount: 0.5, do: {wait: 3s}}
