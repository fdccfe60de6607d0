# The garrison's own behaviour. It has no body.
format: 1
blackboard:
  alarm: {type: bool, team: true}
root:
  sequence:
    - share_sightings: {within: 300, delay: 400ms}
    - {relate: horde, as: ally}
    - {set_layer: danger, half_life: 400ms}
    - loop:
        sequence:
          - {set: $alarm, to: false}
          - {loop: {received: alarm}, until: success}
          - {set: $alarm, to: true}
          - {wait: 25s}
