format: 1
blackboard: {quarry: entity}
root: {follow: $quarry, offset: [-30, 10]}
