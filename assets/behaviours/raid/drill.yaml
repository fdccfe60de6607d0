# What the garrison's other files share.
format: 1
graphs:
  # Steps out of the heat, to the nearest place that is cool.
  escape_fire:
    blackboard: {cool: vec2}
    root:
      sequence:
        - pick: {area: , within: 130, spacing: 26}
          where: {score_of: {influence: danger, at: $cool}, below: 0.2}
          into: $cool
        - {move_to: $cool, speed: 140}

  # Asks for a turn at the raider again and again, and hunts for one who has slipped away.
  # It fails when there is nobody to fight or to look for.
  swordplay:
    blackboard:
      foe: {type: entity, shared: true}
    root:
      priority:
        - {when: Staggered, do: Reel}
        - {when: {score_of: {influence: danger}, above: 0.7}, do: {use: escape_fire}, retry: 1s}
        - when: {or: [{sees: enemies, into: $foe}, {score_of: {freshness: $foe}, above: 0.8}]}
          do: {avoid: danger, do: {loop: {request: attack, object: $foe, queue: 30s}, until: failure}}
          retry: 1s
        - do: {avoid: danger, do: {search: $foe, for: 12s, within: 420, speed: 80}}
