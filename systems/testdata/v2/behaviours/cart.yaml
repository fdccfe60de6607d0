format: 1
root: {sequence: [{move_to: [600, 650], speed: 10}, idle]}
