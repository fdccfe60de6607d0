# A guard on an ordinary night.
format: 1
blackboard:
  route: list of vec2 # the game sets this for each guard
  thief: entity
  spot: vec2
root:
  any:
    - {to: chase, when: {sees: Thief, into: $thief}}
  machine:
    rounds:
      do:
        utility:
          - {score: {need: coffee}, do: {request: coffee}, retry: 5s}
          - {score: 0.7, do: {patrol: $route}}
      transitions:
        - {to: search, when: {hears: steps, into: $spot}}
    chase:
      do: {sequence: [{chase: $thief, speed: 110}, Arrest]}
      transitions:
        - {to: search, status: failure, when: {remembers: $thief, into: $spot}}
        - {to: rounds, status: finished}
    search:
      do:
        sequence:
          - {move_to: $spot, within: 30}
          - {loop: {sequence: [{wander: 80, around: $spot}, {wait: 1s}]}, times: 2}
      transitions:
        - {to: search, when: {hears: steps, into: $spot}}
        - {to: rounds, status: finished}
