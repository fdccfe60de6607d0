format: 1
root:
  learner:
    - {do: {name: slash, sequence: [{give_reward: 2}, {wait: 200ms}]}}
    - {do: {name: kick, wait: 300ms}}
  observe: {shielded: {is: Lucky}}
  reward: Luck
  paid: per_second
  explore: 0.3
