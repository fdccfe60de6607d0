# Takes no turns. It is too wide for the doors, so it throws rocks at a raider whom it cannot reach.
format: 1
blackboard:
  foe: entity
  post: vec2
root:
  machine:
    lounge:
      do: {loop: {sequence: [{always_succeed: {wander: 110, around: $post, speed: 45}}, {wait: [1s, 3s]}]}}
      transitions:
        - {to: charge, when: {or: [{sees: enemies, into: $foe}, {hears: clash, source: $foe}]}}
    charge:
      do: {chase: $foe, within: 62}
      transitions:
        - {to: slam, status: success}
        - {to: throw, status: failure, when: {in_sight: $foe}}
        - {to: throw, when: {and: [{after: 4s}, {in_sight: $foe}]}}
        - {to: prowl, status: failure}
    slam:
      do: {Strike: {windup: 900ms, reach: 92, arc: 360, damage: 22, rest: 1.1s}}
      transitions:
        - {to: charge, status: finished}
    throw:
      do: {sequence: [{face: $foe, tolerance: 1}, {Shoot: {windup: 900ms, missile: rock, damage: 16, rest: 700ms}}]}
      transitions:
        - {to: charge, status: finished}
    prowl:
      do: {sequence: [{timeout: 5s, do: {move_to: $foe, closest: true}}, {wait: 2s}]}
      transitions:
        - {to: charge, when: {and: [{after: 500ms}, {sees: enemies, into: $foe}]}}
        - {to: lounge, status: finished}
