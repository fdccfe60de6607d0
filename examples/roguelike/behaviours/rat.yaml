# A rat bites, but runs once it is hurt. Distances are in pixels, and a cell is 24.
format: 1
blackboard:
  hero: entity
root:
  priority:
    - when: {and: [Hurt, {sees: Hero, into: $hero}]}
      do: {flee: $hero}
    - when: {sees: Hero, into: $hero}
      do: {sequence: [{chase: $hero}, Strike]}
    - do: {wander: 72}
