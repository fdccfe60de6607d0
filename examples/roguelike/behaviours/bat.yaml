# A bat strikes and flits away. It is a flyer, so water is open to it.
format: 1
blackboard:
  hero: entity
root:
  priority:
    - when: {sees: Hero, into: $hero}
      do: {sequence: [{chase: $hero}, Strike, {wait_ticks: 1}, {timeout: 4s, do: {flee: $hero, until: 96}}]}
    - do: {wander: 96}
