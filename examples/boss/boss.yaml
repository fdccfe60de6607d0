# A boss with an intro, three phases and four attacks. The game writes $health and sends "stagger".
format: 1
blackboard:
  health: {type: int, default: 100}
  heavy: cooldown # one lock for both heavy attacks
root:
  priority:
    - {when: {linger: {received: stagger}, for: 1s}, do: {sequence: [{Say: reels}, idle]}}
    - do:
        sequence:
          - once: {sequence: [{Say: wakes and roars}, {wait: 2s}]}
          - priority: # each phase begins once, and clears the cooldowns
              - when: {compare: $health, below: 34}
                do: {once: {sequence: [{Say: is desperate}, {reset: attacks}]}}
              - when: {compare: $health, below: 67}
                do: {once: {sequence: [{Say: is angry}, {reset: attacks}]}}
              - do: {once: {sequence: [{Say: is calm}, {reset: attacks}]}}
          - name: attacks
            random:
              - {Attack: swipe}
              - {Attack: bite}
              - {cooldown: 20s, key: $heavy, from: start, do: {Attack: slam}}
              - {cooldown: 30s, key: $heavy, from: start, do: {Attack: meteor}}
            weights: [3, 2, 4, 2]
            avoid_last: 1
            redraw: locked
