# A goblin walks its round, and follows the hero to where it last saw them.
format: 1
blackboard:
  route: list of vec2 # the game sets this from the level
  hero: entity
  spot: vec2
root:
  priority:
    - when: {sees: Hero, into: $hero}
      do: {sequence: [{chase: $hero}, Strike]}
    - when: {remembers: $hero, into: $spot}
      do: {move_to: $spot}
    - do: {patrol: $route}
