format: 1
root: {sequence: [{wait: 1900ms}, {move_to: [390, 190]}, idle]}
