# Runs the network that train.py makes.
format: 1
root:
  policy: hunter.onnx
  inputs: [ArcherX, ArcherY, EscapeX, EscapeY, Closeness, Drawn]
  move: true
  every: 100ms
  reward: Closeness
  paid: on_change
  until: Decided
