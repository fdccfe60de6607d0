format: 1
root: {request: hunger, queue: 30s}
