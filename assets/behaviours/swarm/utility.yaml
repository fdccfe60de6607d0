# An animal of the swarm as a utility system. A need wins once it outscores flocking,
# and `commit` sees the errand through. Only the first bucket can break that.
format: 1
id: utility
root:
  inertia: 1
  utility:
    - threshold: 0.5
      bucket:
        - score: {variable: WolfDistance, range: [120, 0]}
          commit: 1.2s
          do: Flee
    - score: {points: Thirst, through: [[0, 0], [0.7, 0.3], [0.75, 1]]}
      commit: 60s
      retry: 2s
      do: {sequence: [SeekWater, Drink]}
    - score: {linear: Hunger, slope: 0.5}
      commit: 20s
      retry: 1s
      do: {sequence: [SeekGrass, Graze]}
    - score: 0.3
      do: Flock
