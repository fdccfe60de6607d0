# The player, as a smart object: two may attack at once, and the rest wait their turn in a ring.
format: 1
blackboard:
  object: entity
object:
  slots: 2
  ring: 88
  offers:
    attack:
      amount: 1
      do:
        sequence:
          - {face: $object, tolerance: 15}
          - Strike: {windup: 550ms, reach: 52, arc: 110, damage: 9, rest: 450ms}
