# Villagers with an allergy avoid the tag nuts.
format: 1
object:
  tags: [vegan, nuts, wide]
  slots: 2
  places: [[-12, 26], [12, 26]]
  line: [-6, 17]
  offers:
    hunger:
      amount: 0.7
      do:
        sequence:
          - Act: {says: Buying nuts, pose: work, for: 1.5s}
          - Act: {says: Eating nuts, pose: eat, holding: nut, for: 3s}
