format: 1
blackboard: {spot: {type: vec2}}
root:
  machine:
    rounds: {do: {patrol: [[30, 110], [110, 110], [110, 30]]}, transitions: [{to: look, when: {hears: bell, into: $spot}}]}
    look: {do: {sequence: [{move_to: $spot}, Done, idle]}}
