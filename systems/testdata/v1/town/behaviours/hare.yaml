format: 1
root: {wander: 40, speed: 10}
