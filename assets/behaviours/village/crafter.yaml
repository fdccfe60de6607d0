# A trade, which runs as the work of a villager who has it. It names facts and never objects: those offer the steps.
format: 1
id: crafter
blackboard:
  wood: {type: int}
  ore: {type: int}
  coins: {type: int}
  tool: {type: bool}
  delivered: {type: bool}
root:
  selector:
    - sequence:
        - planner:
            a new tool: {want: delivered, offered: true}
          # Kept in keys, so that what is carried outlasts a meal, a night or a wolf.
          facts:
            wood: {key: $wood}
            ore: {key: $ore}
            coins: {key: $coins}
            tool: {key: $tool}
            delivered: {key: $delivered}
        - {set: $delivered, to: false}
        - CountTool
        - Act: {says: Admiring the work, pose: laugh, for: 1s}

    # With no plan, fail, so that the villager does something else and tries again later.
    - always_fail: {Act: {says: Stumped, pose: ponder, for: 1.5s}}
