# A meal links three objects. The larder's behaviour makes requests of its own, for a stove and a seat.
format: 1
object:
  tags: [vegan]
  slots: 3
  places: [[0, 26], [-18, 28], [18, 28]]
  line: [-2, 16]
  offers:
    hunger:
      amount: 1
      do:
        sequence:
          - Act: {says: Choosing vegetables, pose: work, for: 1.5s}
          - selector:
              - sequence:
                  - parallel: [{Carry: {thing: basket}}, {request: cooking, queue: 8s}]
                    failures: 1
                    successes: 1
                  - selector:
                      - parallel: [{Carry: {thing: bowl}}, {request: seat}]
                        failures: 1
                        successes: 1
                      - Act: {says: Eating with nowhere to sit, pose: eat, holding: bowl, for: 5s}
              - Act: {says: Eating it raw, pose: eat, holding: basket, for: 8s}
