format: 1
root:
  name: duty
  priority:
    - {when: Hurt, do: {name: retreat, sequence: [Flee, Rest]}}
    - {when: {and: [SeesEnemy, InRange]}, do: Attack}
    - {when: SeesEnemy, do: Chase}
    - do: {name: rounds, sequence: [Walk, Look]}
