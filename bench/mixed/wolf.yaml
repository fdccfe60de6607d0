format: 1
root:
  machine:
    prowl: {do: Walk, transitions: [{to: lair, when: Hurt}, {to: hunt, when: SeesEnemy}, {to: prowl, status: success}]}
    hunt: {do: Chase, transitions: [{to: lair, when: Hurt}, {to: prowl, status: success}]}
    lair: {do: Rest, transitions: [{to: prowl, status: success}]}
