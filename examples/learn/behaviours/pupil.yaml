# Learns by table, while the game runs.
format: 1
blackboard:
  frozen: bool
root:
  observe:
    closeness: {of: Closeness, edges: [0.5, 0.75]}
    escape: {of: EscapeRight, edges: [-0.6, -0.01, 0.01, 0.6]}
  reward: Closeness
  paid: on_change
  until: Decided
  every: 100ms
  discount: 0.8
  explore: 0.05
  frozen: $frozen
  shared: pupil # an agent's own table would be lost when the arena restarts it
  learner:
    - do: {name: charge, Run: 0}
    - do: {name: left, Run: -80}
    - do: {name: right, Run: 80}
    - do: {name: retreat, Run: 180}
