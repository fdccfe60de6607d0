# Stands guard, fights, searches, and goes back to the post.
format: 1
blackboard:
  foe: {type: entity, team: true}
  post: vec2
  watch: vec2
root:
  machine:
    guard:
      do: {sequence: [{avoid: danger, do: {move_to: $post, speed: 70}}, {face: $watch, turn_rate: 200}, idle]}
      transitions:
        - {to: fight, when: {or: [{sees: enemies, into: $foe}, {hears: clash, source: $foe}, {score_of: {freshness: $foe}, above: 0.8}, Staggered]}}
        - {to: guard, status: failure, when: {after: 2s}}
    fight:
      do: {loop: {use: swordplay}, until: failure}
      transitions:
        - {to: guard, status: failure}
