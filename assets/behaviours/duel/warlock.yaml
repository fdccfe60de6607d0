# The enemy: a tree, in a utility system, in a state machine. A tick is a turn, and lasts 1s.
format: 1
id: warlock
root:
  initial: combat
  machine:
    combat:
      transitions:
        - {to: escape, status: finished}
      do:
        name: tactics
        inertia: 1
        utility:
          - do: Strike
            score:
              product:
                - {linear: FoeSidesteps, slope: -0.55, intercept: 0.68}
                - {Whim: {to: strike, least: 0.6}}

          - do: Shoot
            score:
              product:
                - {linear: FoeSidesteps, slope: 0.7, intercept: 0.36}
                - {linear: FoeBlocks, slope: -1, intercept: 1}
                - {Whim: {to: shoot, least: 0.6}}

          - do: {name: Charge, sequence: [Charge, {wait_ticks: 1}, Unleash]}
            commit: 2s
            score:
              product:
                - {linear: FoeBlocks, slope: 0.45, intercept: 0.62}
                - {points: Health, through: [[0.15, 0], [0.5, 1]]}
                - {Whim: {to: charge, least: 0.4}}

          - do: Block
            score:
              product:
                - max: [{linear: FoeShoots, slope: 0.9, intercept: 0.15}, {linear: FoeCharging, slope: 0.8}]
                - {Whim: {to: block, least: 0.5}}

          - do: Sidestep
            score:
              product:
                - max: [{linear: FoeSwings, slope: 0.9, intercept: 0.1}, {linear: FoeCharging, slope: 0.8}]
                - {Whim: {to: sidestep, least: 0.5}}

          - do:
              name: Special
              selector:
                - {if: {HealthBelow: {fraction: 0.4}}, do: Heal}
                - {if: {HealthBelow: {fraction: 0.75}}, do: Steal}
                - Recoil
            score:
              product:
                - {points: Mana, through: [[0.45, 0], [0.5, 0.75], [0.8, 1]]}
                - {Whim: {to: special, least: 0.6}}

          # Final ends the utility system, and that takes the machine to escape.
          - do: Run
            final: true
            score:
              product:
                - {points: Health, through: [[0.3, 1], [0.55, 0]]}
                - {points: FoeHealth, through: [[0.25, 0], [0.55, 1]]}
                - {linear: HasRun, slope: -1, intercept: 1}
                - {Whim: {to: run, least: 0.4}}

    escape:
      transitions:
        - {finish: success, chance: 0.4, do: Escape}
        - {to: trapped, do: Stumble}

    trapped:
      do: {loop: Struggle, times: 2}
      transitions:
        - {to: combat, status: finished}
