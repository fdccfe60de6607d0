format: 1
root: {sequence: [{request_all: [{request: ore}, {request: furnace}], queue: 20s}, idle]}
