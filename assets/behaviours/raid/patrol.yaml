# Marches in a wedge. One who sees the raider blows the horn. If he is cut short, another tries.
format: 1
blackboard:
  foe: {type: entity, team: true}
  route: list of vec2
  squad: string
  alarm: {type: bool, team: true}
  alarm_at: {type: vec2, team: true}
  caller: {type: bool, team: true}
root:
  machine:
    march:
      do: {loop: {formation: wedge, spacing: 30, squad: $squad, do: {patrol: $route, speed: 60}}}
      transitions:
        - to: call
          when:
            and:
              - {compare: $alarm, equals: false}
              - {compare: $caller, equals: false}
              - {sees: enemies, into: $foe}
              - {score_of: {distance: $foe}, above: 70}
              - {score_of: {influence: danger}, below: 0.2}
        - {to: fight, when: {or: [{sees: enemies, into: $foe}, {hears: clash, source: $foe}, Staggered]}}
        - {to: answer, event: alarm, when: {score_of: {distance: $alarm_at}, below: 600}}
    call:
      enter: {set: $caller, to: true}
      exit: {set: $caller, to: false}
      do:
        sequence:
          - Act: {pose: horn, for: 1.2s}
          - {remembers: $foe, into: $alarm_at}
          - {announce: alarm}
      transitions:
        - {to: fight, status: finished}
        - {to: fight, when: Staggered}
    answer:
      do: {avoid: danger, do: {search: $foe, from: $alarm_at, for: 20s, within: 420}}
      transitions:
        - {to: fight, when: {or: [{sees: enemies, into: $foe}, {hears: clash, source: $foe}, Staggered]}}
        - {to: march, status: finished}
    fight:
      do: {loop: {use: swordplay}, until: failure}
      transitions:
        - {to: march, status: failure}
        - to: call
          hold: 1s
          when:
            and:
              - {compare: $alarm, equals: false}
              - {compare: $caller, equals: false}
              - {sees: enemies, into: $foe}
              - {score_of: {distance: $foe}, above: 70}
              - {score_of: {influence: danger}, below: 0.2}
