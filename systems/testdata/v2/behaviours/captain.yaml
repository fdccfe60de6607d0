format: 1
blackboard: {member: entity, orders: {type: list of vec2, team: true}}
root:
  sequence:
    - {relate: hunters, as: ally}
    - {relate: village, as: neutral}
    - {set_layer: blood, half_life: 30s, every: 300ms}
    - {add_to: $orders, item: [700, 80], unique: true, most: 4}
    - {roles: {scout: {count: 1, score: Luck}, guard: {}}, into: $member, every: 1500ms, inertia: 50}
