format: 1
root:
  learner:
    - {do: {name: Stab, sequence: [{wait: 200ms}, {give_reward: 1}]}}
    - {when: Lucky, do: {name: Shoot, sequence: [{wait: 300ms}, {give_reward: 3}]}}
    - {do: {name: retreat, wait: 100ms}}
  observe:
    armed: {is: Lucky}
    range: {of: {expr: "$range * 2"}, edges: [50, 150]}
  table: goblin.qtable
  shared: goblins
  explore: 0.3
blackboard: {range: {type: float, default: 10}}
