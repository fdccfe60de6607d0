format: 1
blackboard: {quarry: entity, spot: {type: vec2, default: [330, 250]}}
root:
  sequence:
    - {search: $quarry, from: $spot, for: 30s, speed: 30}
    - idle
