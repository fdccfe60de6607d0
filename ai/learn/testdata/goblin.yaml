format: 1
blackboard:
  range: float
root:
  observe:
    armed: {is: HasArrows}
    range: {of: $range, edges: [50, 150]}
  reward: Lead
  paid: on_change
  shared: goblins
  learner:
    - do: Stab
    - {when: HasArrows, do: Shoot}
    - do: {name: retreat, timeout: 2s, do: BackAway}
