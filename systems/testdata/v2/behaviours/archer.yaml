format: 1
blackboard: {foe: entity, spot: vec2, level: int}
root:
  sequence:
    - {for_each: $foe, over: enemies, until: success, do: {exists: $foe}}
    - pick: {ring: null, from: 20, to: 60, count: 48}
      where: {in_sight: $spot}
      score: {linear: {distance: $spot, from: [400, 20]}, slope: -0.002, intercept: 1}
      into: $spot
      reserve: 30
      hold: 1m
    - {while: {not: {received: alarm, into: $level}}, do: {face: $spot, track: true}}
