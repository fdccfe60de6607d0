format: 1
root:
  sequence:
    - {avoid: blood, cost: 4, do: {move_to: [750, 350], speed: 60}}
    - idle
