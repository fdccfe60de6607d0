format: 1
root: {sequence: [{request: saw}, idle]}
