format: 1
root: {sequence: [{wait: 1900ms}, Ring, idle]}
