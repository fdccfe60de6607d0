format: 1
root: {sequence: [{move_as: climber}, {move_to: [750, 470], speed: 20}, idle]}
