format: 1
blackboard: {ore: {type: int}, tools: {type: int}}
root:
  sequence:
    - planner:
        equipped: {want: tools >= 2, offered: true}
      facts: {ore: {key: $ore}, tools: {key: $tools}}
      steps:
        dig: {effects: ore += 1, do: {wait: 200ms}}
      budget: 1
    - Done
    - idle
