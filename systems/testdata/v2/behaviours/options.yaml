format: 1
blackboard: {foe: entity, spot: vec2}
root:
  sequence:
    - {sequence: [Act, Act], shuffle: true}
    - {selector: [Act, Act], resume: true}
    - {concurrent: {a: {}, b: {}}, initial: b, any: [{to: a, when: Holds}]}
    - {planner: {warm: {want: lit}}, facts: {lit: {when: Holds}}, steps: {light: {effects: lit, do: Act}}, closed: true}
    - {policy: pilot.onnx, inputs: [Score, Score, Score, Score, Score], choose: [Act, Act, Act], reward: Score, paid: on_change, until: Holds}
    - pick:
        - {cover: $foe, spacing: 20}
        - {inside: {points: [[0, 0], [9, 0], [0, 9]], closed: true}, spacing: 3}
      into: $spot
    - utility:
        - {score: {offer: rest, object: $foe, own: only}, do: Act, over: {candidates: rest, object: $foe, own: only}, into: $foe}
        - score: {offer: rest, search: Foes}
          over: {candidates: rest, search: Foes, tags: [soft], without: [damp], within: 99, busy: true}
          into: $foe
          do: Act
        - {score: {min: [{power: Score, exponent: 2, pull: false}, {sigmoid: Score, pull: false}], pull: false}, do: Act}
        - {score: {max: [{step: Score, at: 0.5, pull: false}, {points: Score, through: [[0, 1], [1, 0]], pull: false}], pull: false}, do: Act}
        - {score: {weighted: [{product: [Score, Score], pull: false}], weights: [1], pull: false}, do: Act}
