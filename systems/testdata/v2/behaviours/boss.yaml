format: 1
blackboard:
  health: {type: float, default: 20}
  step: int
  spot: vec2
  rounds: {type: list of vec2, default: [[1, 1], [2, 2], [3, 3], [4, 4], [5, 5]]}
  been: list of vec2
root:
  parallel:
    - loop:
        sequence:
          - once: {name: roar, wait: 200ms}
          - random:
              - {name: slam, cooldown: 1s, from: end, do: {wait: 200ms}}
              - {name: fire, limit: 2, do: {wait: 300ms}}
              - {name: swipe, wait: 100ms}
              - {name: stomp, wait: 200ms}
            bag: true
            avoid_last: 1
            redraw: locked
    - loop:
        for_each: $spot
        in: $rounds
        index: $step
        do: {sequence: [{add_to: $been, item: $spot, most: 3}, {wait: 600ms}, {set: $health, to: 50}]}
    - priority:
        - {when: {hysteresis: $health, on_at: 30, off_at: 80}, do: {name: enraged, wait: 1m}}
        - do: idle
    - machine:
        still: {do: idle, transitions: [{to: stirred, when: {changed: $been, since: start}}]}
        stirred: {do: idle, transitions: [{to: still, when: {chance: 0.9, per: 500ms}}]}
    - loop: {sequence: [{wait: 2600ms}, {reset: fire}]}
