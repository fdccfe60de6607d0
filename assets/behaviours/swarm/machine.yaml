# An animal of the swarm as a state machine.
format: 1
id: machine
root:
  any:
    - {to: fleeing, when: {WolfWithin: {distance: 60}}}
  machine:
    flocking:
      do: Flock
      transitions:
        - {to: thirsty, when: Thirsty}
        - {to: hungry, when: Hungry}
    thirsty:
      do: {sequence: [SeekWater, Drink]}
      transitions:
        - {to: flocking, status: success}
        - {to: hungry, status: failure}
    hungry:
      do: {sequence: [SeekGrass, Graze]}
      transitions:
        - {to: flocking, status: success}
        - {to: giving_up, status: failure}
    giving_up:
      do: Flock
      transitions:
        - {to: flocking, when: {after: 1s}}
    fleeing:
      do: Flee
      transitions:
        - {to: flocking, when: {not: {WolfWithin: {distance: 60}}}, hold: 700ms}
