# Chases whoever it sees, never bites, and goes home when it tires of the game.
format: 1
id: wolf
blackboard:
  prey: {type: entity}
  home: {type: vec2}
root:
  sequence:
    - Cry: {name: howl, radius: 150}
    - Act: {says: Howling, pose: howl, for: 1.2s}
    - always_succeed:
        timeout: 22s
        do:
          machine:
            prowl:
              do: {loop: {wander: 260, speed: 55}}
              transitions:
                - {to: hunt, when: {and: [{after: 1s}, {sees: Villagers, into: $prey}]}}
            hunt:
              do: {chase: $prey, within: 26}
              transitions:
                - {to: gloat, status: success}
                - {to: prowl, status: failure}
                - {to: gloat, when: {after: 6s}}
            gloat:
              enter: {Cry: {name: howl, radius: 150}}
              do: {Act: {says: Howling, pose: howl, for: 1.2s}}
              transitions:
                - {to: prowl, status: finished}
    - name: leaving
      always_succeed: {move_to: $home}
    - Vanish
