format: 1
root: {sequence: [{move_to: [230, 30]}, Done, idle]}
