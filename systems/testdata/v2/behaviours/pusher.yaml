format: 1
root: {sequence: [{request: push, queue: 1m}, idle]}
