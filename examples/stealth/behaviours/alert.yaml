# A guard once the gem has gone: no coffee, and no dawdling.
format: 1
blackboard:
  route: list of vec2
  thief: entity
  spot: vec2
root:
  priority:
    - when: {linger: {sees: Thief, into: $thief}, for: 3s}
      do: {sequence: [{chase: $thief, speed: 130}, Arrest]}
      retry: 500ms
    - when: {linger: {hears: steps, into: $spot}, for: 3s}
      do: {move_to: $spot, within: 30, speed: 110}
    - do: {patrol: $route, speed: 110}
