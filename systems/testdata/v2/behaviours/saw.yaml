format: 1
blackboard: {mate: entity}
object:
  slots: 2
  places: [[-20, 0], [20, 0]]
  offers:
    saw:
      amount: 1
      patience: 20s
      roles:
        pusher: {do: {wait: 2500ms}}
        puller: {do: {sequence: [{partner: pusher, into: $mate}, {face: $mate, track: false}]}}
