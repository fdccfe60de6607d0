# Sleeps in the barracks until a horn nearby raises the alarm, and then joins the search.
format: 1
blackboard:
  foe: {type: entity, team: true}
  post: vec2
  alarm_at: {type: vec2, team: true}
root:
  machine:
    sleep:
      do: {loop: {Act: {pose: sleep, for: 1m}}}
      transitions:
        - {to: answer, event: alarm, when: {score_of: {distance: $alarm_at}, below: 1000}}
        - {to: fight, when: {hears: clash, source: $foe}}
    answer:
      do: {avoid: danger, do: {search: $foe, from: $alarm_at, for: 25s, within: 420}}
      transitions:
        - {to: fight, when: {or: [{sees: enemies, into: $foe}, {hears: clash, source: $foe}, Staggered]}}
        - {to: return, status: finished}
    fight:
      do: {loop: {use: swordplay}, until: failure}
      transitions:
        - {to: return, status: failure}
    return:
      do: {avoid: danger, do: {move_to: $post, speed: 70}}
      transitions:
        - {to: fight, when: {or: [{sees: enemies, into: $foe}, {hears: clash, source: $foe}, Staggered]}}
        - {to: sleep, status: finished}
