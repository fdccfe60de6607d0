format: 1
root:
  policy: pilot.onnx
  inputs: [Luck, Luck, Luck, Luck, Luck]
  choose: [{name: left, wait: 1m}, {name: ahead, wait: 1m}, {name: right, wait: 1m}]
  sample: true
  every: 300ms
