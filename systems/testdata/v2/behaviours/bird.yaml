format: 1
root: {mix: [{flock: teammates, speed: 30}, {wander: 40}], weights: [1, 0.5]}
