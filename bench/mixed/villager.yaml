format: 1
root:
  reactive_selector:
    - {name: danger, reactive_sequence: [SeesEnemy, Flee]}
    - {name: curious, reactive_sequence: [Heard, Look]}
    - {name: weary, reactive_sequence: [Tired, Rest]}
    - {name: chores, sequence: [Walk, Work]}
