format: 1
blackboard: {foe: {type: entity, team: true}}
root:
  sequence:
    - {share_sightings: {within: 900, delay: 500ms}}
    - loop: {always_succeed: {sees: enemies, into: $foe}}
