format: 1
blackboard: {ammo: {type: int, default: 3}, foe: entity, post: vec2}
root:
  machine:
    watch:
      do: {name: hold, sequence: [{move_to: $post}, Act]}
      transitions: [{to: fight, event: alarm, into: $post}]
    fight:
      do:
        priority:
          - {when: {score_of: Score, above: 0.5}, do: {flee: $foe}}
          - {when: {and: [Holds, {compare: $ammo, above: 0}]}, do: {cooldown: 2s, do: Act}}
          - do: idle
