# One of the horde. It smells the crown through any wall, waits for no turn, and does not mind the danger layer.
format: 1
blackboard:
  foe: entity
root:
  selector:
    - sequence:
        - {pick: {entities: enemies}, anywhere: true, into: $foe}
        - {chase: $foe, within: 30}
        - {face: $foe, tolerance: 15}
        - Strike: {windup: 450ms, reach: 36, arc: 90, damage: 3, rest: 700ms}
    - {wait: 500ms}
