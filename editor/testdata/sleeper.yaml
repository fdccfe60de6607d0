root:
  sequence:
    - wait: 1s
    - log: awake
