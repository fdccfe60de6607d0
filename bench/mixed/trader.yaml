format: 1
root:
  selector:
    - {name: restock, if: Unloaded, do: {sequence: [Walk, Work]}}
    - {name: trade, while: {not: SeesEnemy}, do: Look}
    - Flee
