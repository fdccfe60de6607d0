format: 1
blackboard: {quarry: entity, bow: vec2}
root:
  parallel:
    - {keep_distance: $quarry, least: 40, most: 70}
    - {face: $quarry, track: true, lead: 400, turret: $bow, turn_rate: 20}
