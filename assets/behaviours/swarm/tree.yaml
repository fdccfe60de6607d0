# An animal of the swarm as a behaviour tree. Fear interrupts anything; an errand, once begun, runs to its end.
format: 1
id: tree
root:
  priority:
    - when: {linger: {WolfWithin: {distance: 60}}, for: 700ms}
      do: Flee
    - do:
        selector:
          - if: Thirsty
            do: {sequence: [SeekWater, Drink]}
          - if: Hungry
            do: {sequence: [SeekGrass, Graze]}
          - timeout: 1s
            do: Flock
