format: 1
blackboard: {spot: vec2}
root:
  sequence:
    - {mark: blood, radius: 60, strength: 2, add: true}
    - {peak: blood, into: $spot, within: 200, above: 0.5}
    - {orbit: [690, 250], radius: 30, speed: 30}
