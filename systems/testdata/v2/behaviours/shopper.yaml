format: 1
root: {sequence: [{move_to: [750, 410], speed: 40}, idle]}
