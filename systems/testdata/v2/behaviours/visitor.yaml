format: 1
root: {sequence: [{request: chat}, idle]}
