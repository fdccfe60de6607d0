format: 1
root: {sequence: [{move_to: [370, 50]}, idle]}
