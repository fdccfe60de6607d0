format: 1
root: {sequence: [{loop: {request: hunger, queue: 60s}, until: success}, Done, idle]}
