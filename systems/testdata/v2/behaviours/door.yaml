format: 1
blackboard: {link_end: vec2}
root: {sequence: [{face: $link_end}, {wait: 200ms}, {cross: {speed: 15}}]}
