# The ogre guards the stairs. The level makes it act only in every second turn.
format: 1
blackboard:
  home: vec2 # the game sets this
  hero: entity
root:
  priority:
    - when: {sees: Hero, into: $hero}
      do: {sequence: [{chase: $hero}, Strike]}
    - do: {move_to: $home}
