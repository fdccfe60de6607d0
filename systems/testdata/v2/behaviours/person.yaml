format: 1
blackboard: {partner: entity}
object:
  slots: 1
  offers:
    chat: {amount: 0.5, do: {wait: 2500ms}, host: {face: $partner, track: true}}
