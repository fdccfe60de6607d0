format: 1
blackboard: {prey: {type: entity}}
root: {sequence: [{sees: Hares, into: $prey}, {chase: $prey, speed: 60}, Done, idle]}
