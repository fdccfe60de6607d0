format: 1
blackboard: {quarry: entity}
root: {sequence: [{intercept: $quarry, speed: 10}, idle]}
