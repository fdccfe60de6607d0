format: 1
root: {sequence: [{loop: {request: rest, own: take}, times: 2}, {disown: rest}, idle]}
