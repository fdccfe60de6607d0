format: 1
blackboard: {spot: vec2}
root:
  sequence:
    - wait: 1500ms
    - pick: {ring: null, from: 20, to: 100, count: 120}
      score: {product: [Luck, {distance: $spot}]}
      into: $spot
    - idle
