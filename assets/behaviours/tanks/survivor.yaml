# Fights from afar. Once damaged it ducks behind walls between shots, and takes repair kits.
format: 1
id: survivor
blackboard:
  cover: {type: vec2}
  player: {type: entity}
root:
  utility:
    - score:
        product:
          - {points: Damage, through: [[0, 0], [0.25, 0.8], [0.5, 1]]}
          - {variable: KitDistance, range: [1400, 100]}
      retry: 2s
      do: FetchKit

    - score:
        product:
          - {step: Damage, at: 0.1}
          - {linear: Reloading, slope: 0.6}
      commit: 2.5s
      retry: 2s
      do:
        name: hide
        sequence:
          # A short way to go counts twice as much as being far from the player.
          - pick: {cover: $player, within: 250}
            score:
              weighted:
                - {variable: {path_cost: $cover}, range: [500, 0]}
                - {variable: {distance: $cover, from: $player}, range: [0, 1000]}
            into: $cover
            reserve: 36
          - {move_to: $cover, within: 4}
          - {wait: 1s}

    - score:
        product:
          - 0.4
          - LineOfFire
          - {variable: PlayerDistance, range: [460, 340]}
      do:
        name: snipe
        sequence: [AimAhead, Fire]

    - score: 0.2
      do: Approach
