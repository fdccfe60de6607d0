format: 1
root: {sequence: [{join_team: guards}, {wait: 2500ms}, {announce: alarm, payload: 3}, idle]}
