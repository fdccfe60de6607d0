format: 1
blackboard: {quarry: entity}
root:
  fuzzy_machine:
    calm:
      do: {orbit: [520, 250], radius: 20, speed: 20}
      transitions: [{to: afraid, per: 4s}]
    afraid:
      do:
        share: true
        blend:
          - {score: 0.75, do: {flee: $quarry, until: 2000, speed: 20}}
          - do: {wait: 2500ms}
            score:
              rules: [if fear is high then alarm is high, if fear is not high then alarm is low]
              inputs: {fear: {value: intensity, sets: {high: {rising: [0, 1]}}}}
              output: {low: {constant: 0.25}, high: {constant: 1}}
      transitions: [{to: calm, per: 20s}]
