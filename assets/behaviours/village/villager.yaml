# Every villager runs this. It names needs and never objects: those bring their own behaviours.
format: 1
id: villager
blackboard:
  wolf: {type: entity}
  noise: {type: vec2}
  spring: {type: entity}
  home: {type: vec2}
root:
  priority:
    # Whatever this interrupts, the runtime frees its claims.
    - when:
        or:
          - and: [{not: Asleep}, {sees: Wolves, into: $wolf}]
          - remembers: $wolf
      do:
        name: panic
        sequence:
          - Cry: {name: scream, radius: 110}
          - loop:
              sequence:
                - {flee: $wolf, speed: 112, until: 230}
                - Act: {says: Trembling, pose: tremble, for: 500ms}

    # A scream or a howl wakes sleepers, and turns heads.
    - when: {linger: {hears: "", into: $noise}, for: 900ms}
      do:
        name: startled
        sequence:
          - Face: {towards: $noise}
          - Act: {says: Looking round, for: 1s}

    # A score is how much the need presses, times the best offer that is open to this villager.
    - do:
        name: wishes
        every: 500ms
        inertia: 2.5
        utility:
          - score:
              product:
                - {power: {need: hunger}, exponent: 1.7}
                - {power: {offer: hunger, busy: true}, exponent: 0.2}
            retry: 2s
            do: {name: hunger, request: hunger, queue: 20s}

          # Walk over first and ask then, so that nobody holds the well from across the map.
          - over: {candidates: thirst, busy: true}
            into: $spring
            score:
              product:
                - {power: {need: thirst}, exponent: 2.2}
                - {variable: {distance: $spring}, range: [2500, 0]}
            retry: 5s
            do:
              name: thirst
              sequence:
                - {move_to: $spring, within: 90}
                - {request: thirst, object: $spring, queue: 25s}

          - score:
              product:
                - {power: {need: rest}, exponent: 1.2}
                - {linear: Darkness, slope: 0.75, intercept: 0.25}
                - {power: {offer: rest}, exponent: 0.5}
            retry: 3s
            do: {name: rest, request: rest}

          - score:
              product:
                - {power: {need: fun}, exponent: 2, dy: 0.02}
                - {power: {offer: fun}, exponent: 0.5}
            retry: 3s
            do: {name: fun, request: fun}

          - score:
              product:
                - {power: {need: learning}, exponent: 2}
                - {power: {offer: learning}, exponent: 0.5}
            retry: 3s
            do: {name: learning, request: learning}

          # The map gives one villager a trade, which fills this slot: see crafter.yaml.
          - score:
              product:
                - HasTrade
                - {linear: Darkness, slope: -0.22, intercept: 0.35}
            retry: 3s
            do: {name: work, slot: trade}

          - score: 0.1
            do:
              name: stroll
              sequence:
                - {wander: 190, around: $home, speed: 34}
                - wait: [1s, 3s]
