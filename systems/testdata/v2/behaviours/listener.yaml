format: 1
blackboard: {spot: vec2, ringer: entity}
root:
  sequence:
    - always_succeed: {while: {not: {hears: bell, into: $spot, source: $ringer}}, do: idle}
    - idle
