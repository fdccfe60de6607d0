format: 1
blackboard:
  grenade: {type: cooldown, team: true}
  calls: {type: int, team: true}
root:
  parallel:
    - {formation: wedge, squad: north, do: {patrol: [[740, 80], [100, 80]], mode: back_and_forth, speed: 50}}
    - priority:
        - {when: {has_role: scout}, do: {name: scouting, wait: 1m}}
        - do:
            loop:
              selector:
                - {name: throw, cooldown: 2500ms, key: $grenade, from: start, do: {wait: 400ms}}
                - {name: call, limit: 3, key: $calls, do: {wait: 900ms}}
                - {name: rest, wait: 300ms}
