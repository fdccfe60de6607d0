# Picks a place with a clear shot, looses two arrows, and ducks into cover. Runs for cover if the raider comes close.
format: 1
blackboard:
  foe: {type: entity, team: true}
  post: vec2
  watch: vec2
  spot: vec2
root:
  priority:
    - {when: Staggered, do: Reel}
    - {when: {score_of: {influence: danger}, above: 0.7}, do: {use: escape_fire}, retry: 1s}
    - when: {or: [{sees: enemies, into: $foe}, {hears: clash, source: $foe}, {score_of: {freshness: $foe}, above: 0.4}]}
      do:
        avoid: danger
        do:
          selector:
            - if: {score_of: {distance: $foe}, below: 110}
              do: {cooldown: 4s, do: {use: take_cover}}
            - sequence:
                - name: firing place
                  pick: [{ring: $foe, from: 150, to: 280, count: 48}, {area: , within: 100, spacing: 32}]
                  where:
                    - {in_sight: $foe, from: $spot}
                    - {score_of: {distance: $foe, from: $spot}, above: 110, below: 300}
                    - {score_of: {influence: danger, at: $spot}, below: 0.2}
                    - {score_of: {path_cost: $spot}, below: 320}
                  into: $spot
                  reserve: 48
                - {timeout: 4s, do: {move_to: $spot}}
                - {loop: {use: shoot}, times: 2, until: failure}
                - always_succeed: {use: take_cover}
            - {use: shoot}
            - {wait: 500ms}
    - do: {sequence: [{avoid: danger, do: {move_to: $post, speed: 70}}, {face: $watch, turn_rate: 200}, idle]}
      retry: 2s
graphs:
  shoot:
    blackboard:
      foe: {type: entity, shared: true}
    root:
      if: {and: [{in_sight: $foe}, {score_of: {distance: $foe}, below: 340}]}
      do:
        sequence:
          - {face: $foe, tolerance: 1}
          - Shoot: {windup: 700ms, missile: arrow, damage: 7, rest: 400ms}
  take_cover:
    blackboard:
      foe: {type: entity, shared: true}
      shelter: vec2
    root:
      sequence:
        - name: cover
          pick: {cover: $foe, within: 170}
          where:
            - {score_of: {distance: $foe, from: $shelter}, above: 100}
            - {score_of: {influence: danger, at: $shelter}, below: 0.2}
            - {score_of: {path_cost: $shelter}, below: 240}
          into: $shelter
          reserve: 32
        - {timeout: 3s, do: {move_to: $shelter, speed: 120}}
        - {wait: [600ms, 1.2s]}
