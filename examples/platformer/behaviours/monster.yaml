# Every monster has this behaviour. Its body decides how it gets there.
format: 1
blackboard:
  player: entity
root:
  priority:
    - when: {linger: {sees: Player, into: $player}, for: 5s}
      do: {sequence: [{chase: $player, closest: true}, Catch]}
      retry: 500ms
    - do: {sequence: [{wander: 100, speed: 40}, {wait: 1s}]}
