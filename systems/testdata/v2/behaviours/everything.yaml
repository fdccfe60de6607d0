format: 1
id: everything
blackboard:
  on: {type: bool, default: true}
  count: {type: int, default: 2}
  level: {type: float, default: 0.5}
  word: {type: string, default: $$5}
  pause: {type: duration, default: 1.5s}
  foe: {type: entity, shared: true}
  ours: {type: entity, team: true}
  rest: {type: cooldown, team: true}
  spot: {type: vec2, default: [1, -2.5]}
  route: {type: list of vec2, default: [[0, 0], [1, 1]]}
root:
  sequence:
    - {selector: [Act, Holds], shuffle: true}
    - reactive_sequence: [succeed]
    - reactive_selector: [fail]
    - priority: [{when: Holds, do: Act, retry: 2s}, {do: idle}]
    - {parallel: [Act, Act], successes: 1, failures: $count}
    - {random: [Act, Act], weights: [0.25, $level]}
    - learner: [{when: Holds, do: Act, final: true}, {do: {give_reward: -1.5}}]
      observe: {armed: {is: Holds}, range: {of: Score, edges: [50.5, 150.5]}, room: {of: $count, count: 4}}
      reward: Score
      paid: on_change
      until: Holds
      every: 2s
      discount: 0.5
      rate: 0.25
      explore: $level
      frozen: $on
      shared: goblins
    - {policy: "", inputs: [Score, $level], output: scores, choose: [Act, idle], sample: true, every: 2s, immediate: true, reward: Score, paid: on_change, until: Holds}
    - {policy: "", inputs: [Score], into: [$level, $on], between: [-1.5, 1.5], move: true, do: Act, final: true}
    - {branch: [Act, Act], index: $count}
    - invert: {always_succeed: {always_fail: Act}}
    - {name: rounds, loop: Act, times: 3, until: failure}
    - {if: {and: [Holds, {not: Holds}]}, do: Act}
    - {while: {or: [{after: $pause}, {has: $foe}]}, do: Act}
    - {guard: Act, do: Act}
    - {during: {linger: Holds, for: 3s}, do: Act, interrupt: none}
    - wait: 400ms
    - wait: [1s, $pause]
    - wait_ticks: 0
    - {delay: 1s, do: {timeout: 2s, do: {cooldown: 1m0s, do: Act}}}
    - {name: heavy, cooldown: $pause, do: Act, from: end, key: $rest}
    - {limit: 2, do: {once: Act}, key: $count}
    - reset: ["heavy", $rest]
    - reset: $count
    - ready: "heavy"
    - {random: [Act, Act], avoid_last: 1, bag: true, redraw: locked}
    - {keep: Act, interrupt: none}
    - {use: errand, with: {steps: 4, whom: $foe}}
    - slot: job
    - {set: $word, to: "yes"}
    - {set: $spot, to: [3, 4]}
    - {sequence: [Act, Act], resume: true}
    - {for_each: $spot, in: $route, index: $count, until: success, do: Act}
    - {for_each: $level, in: [0.5, 1.5], do: Act}
    - {for_each: $foe, over: Foes, do: Act}
    - {add_to: $route, item: [3, 4], unique: true, most: 5}
    - {remove_from: $route, item: $spot}
    - {remove_from: $route, at: -1, into: $spot}
    - {contains: $route, item: $spot}
    - clear: $foe
    - changed: $route
    - {changed: $spot, since: start}
    - exists: $foe
    - chance: $level
    - {chance: 0.25, per: 1s}
    - {hysteresis: $count, on_at: 2.5, off_at: $level}
    - {send: alarm, to: $foe, payload: $level}
    - {send: alarm, all: true, payload: "3"}
    - {send: alarm, payload: 3s}
    - log: "$$ and: [more]"
    - {status_of: rounds, is: [running, paused]}
    - {status_of: rounds, is: [success, failure], agent: $foe}
    - {received: alarm, into: $level}
    - {compare: $count, above: 0, below: 5}
    - {compare: $level, at_least: 0.25, at_most: 0.75}
    - {score_of: {need: hunger}, above: 0.25, below: $level}
    - {compare: $on, equals: false}
    - {expr: "$count > 0 and not $on"}
    - {score_of: {expr: "1 - $level / 2"}, above: {expr: "min($level, 0.1)"}}
    - initial: b
      check: before
      any: [{finish: failure, event: alarm, into: $count}]
      machine:
        a: {do: Act, enter: Act, exit: Act, transitions: [{pop: true, chance: 0.5}, {stay: true, weight: 0.25}]}
        b: {transitions: [{name: go, to: a, status: never}, {push: a, when: Holds, hold: 1s, do: Act}]}
    - {concurrent: {a: {credits: 2, transitions: [{to: b}]}, b: {}}, max_active: 2}
    - {blend: [{score: intensity, do: Act, threshold: 0.25, final: true}], share: true}
    - {fuzzy_machine: {a: {do: Act}, b: {transitions: [{to: a, rate: Score, per: 2s, when: Holds}]}}, initial: b, threshold: 0.0}
    - above: 0.5
      score_of:
        rules: [if x is a or x is not very b then y is c with 0.5]
        inputs: {x: {value: Score, sets: {a: {triangle: [0.0, 1.0, 2.0]}, b: {trapezoid: [0.0, 1.0, 2.0, 3.0]}, c: {rising: [0.0, 1.0]}, d: {falling: [0.0, 1.0]}}}}
        output: {c: {constant: 2.5}}
        range: [0.5, 5.5]
        otherwise: 0.5
    - inertia: 1.5
      threshold: 0.125
      every: 250ms
      utility:
        - {bucket: [{score: 0.5, finish: success}], inertia: 2.5, threshold: 0.75}
        - {score: {variable: {distance: $foe}, range: [300.5, 0.5]}, do: Act, over: {seen: Foes}, into: $foe}
        - {score: {freshness: $foe}, do: Act, over: {remembered: Foes}, into: $foe, final: true, commit: 1s, retry: 2s}
        - {score: {variable: {path_cost: $foe}, range: [300.5, 0.5]}, do: Act, over: {reachable: Foes}, into: $foe}
        - {score: Score, do: Act, pull: false}
        - {score: {offer: hunger, tags: [hot], without: [nuts], within: 9.5, busy: true}, do: Act, over: {candidates: hunger}, into: $foe}
        - do: Act
          score:
            weights: [1.5, 2.5, 0.5]
            weighted:
              - min: [{linear: Score, slope: -1.5, intercept: 1.5, pull: false}, {power: Score, dx: 0.5, exponent: 2.5, dy: 0.25}]
              - max: [{sigmoid: Score, rate: 9.5, midpoint: 0.25}, {step: $level, at: 0.25}]
              - product: [{points: {need: hunger}, through: [[0, 1], [0.5, 0]]}, 1]
    - within: 99.5
      inertia: 1.5
      retry: 2s
      budget: 50
      limit: 900
      planner:
        warm: {want: [lit, wood >= 1], priority: Score}
        rich: {want: coins > 9, offered: true}
      facts: {lit: {when: Holds}, wood: {key: $count}, coins: {count: Score}}
      steps:
        chop: {effects: wood += 1, cost: 2.5, plus: Score, do: Act}
        light: {requires: [wood >= 2, not lit], effects: [lit, wood -= 2], do: Act}
    - {move_to: [10, 20], speed: 1.5, within: 2.5, in_sight: true, closest: true}
    - unstick
    - {cross: {speed: 1.5}}
    - {move_as: flyer}
    - {set_layer: danger, half_life: 5s, every: 250ms}
    - {mark: danger, at: $foe, strength: 1.5, radius: 50.5, add: true}
    - {peak: danger, into: $spot, within: 99.5, above: 0.5}
    - {avoid: danger, cost: 2.5, do: Act}
    - {score_of: {influence: danger, at: $spot}, above: 0.5}
    - {search: $foe, from: $spot, within: 99.5, for: 9s, speed: 1.5}
    - {can_reach: $foe, within: 2.5, in_sight: true}
    - {patrol: $route, speed: $level}
    - patrol: [[0, 0], [5, 5]]
    - {wander: 50.5, around: $spot, speed: 1.5}
    - {chase: $foe, within: 2.5, speed: 1.5, through_walls: true, closest: true}
    - {flee: $foe, until: 99.5, speed: 1.5}
    - {patrol: $route, mode: back_and_forth}
    - {follow: $foe, within: 40.5, speed: 1.5}
    - {follow: $foe, offset: [-30, 20]}
    - {intercept: $foe, within: 2.5, speed: 1.5}
    - {orbit: $spot, radius: 80.5, anticlockwise: $on, speed: 1.5}
    - {keep_distance: $foe, least: 99.5, most: 150.5, speed: 1.5}
    - {flock: Foes, within: 99.5, spacing: 20.5, neighbours: 5, separation: 1.5, alignment: $level, cohesion: 0.5, speed: 1.5}
    - {mix: [{flock: null}, Act], weights: [0.25, $level]}
    - {face: $foe, tolerance: 2.5, track: true, lead: 400.5, turret: $spot, turn_rate: 90.5}
    - {request: hunger, tags: [vegan], without: [nuts], within: 300.5, pick: nearest, queue: 10s, into: $foe}
    - {request: hunger, search: Foes, rank: Score}
    - {request: hunger, object: $foe}
    - {request: chat, own: take, invite: $foe}
    - {request_all: [{request: ore}, {request: furnace, own: only}], queue: 10s}
    - {disown: rest}
    - {invited: chat, into: $foe}
    - {join: chat}
    - {decline: chat}
    - {partner: host, into: $foe}
    - {sees: Foes, into: $foe}
    - {sees: enemies, into: $ours}
    - {flock: allies}
    - {flock: teammates}
    - {announce: alarm, payload: $level}
    - {join_team: rebels}
    - {relate: $word, as: neutral}
    - {share_sightings: {within: 99.5, delay: 1s}}
    - {share_sightings: {"off": true}}
    - {roles: {scout: {count: 2, score: Score}, guard: {count: $count}}, into: $foe, every: 2s, inertia: 1.5}
    - {has_role: scout}
    - {formation: wedge, offsets: $route, spacing: 30.5, leader: $foe, do: Act, squad: north, size: 5, patience: 3s}
    - {hears: shot, into: $spot, source: $foe}
    - {remembers: $foe, into: $spot}
    - {in_sight: $foe, from: $spot}
    - {in_cone: $spot, from: $foe, toward: [1, 2], degrees: 45.5}
    - pick: {ring: $foe, from: 150.5, to: 220.5, count: 16}
      where: {in_sight: $foe}
      score: {crowding: $spot, within: 40.5, among: Foes}
      into: $spot
      best: 3
      anywhere: true
      reserve: 40.5
      hold: 5s
    - pick:
        - {area: $foe, within: 99.5, spacing: 20.5}
        - {area: null, size: [40, 20]}
        - {inside: {points: [[0, 0], [9, 0], [0, 9]], closed: true, radius: 1.5}}
        - {cover: $foe, within: 99.5}
        - {entities: Foes}
        - {spots: $route}
      where: [Holds, {score_of: {distance: $spot, from: $foe}, above: 9.5}]
      score: {path_cost: $foe, from: $spot}
      into: $spot
graphs:
  errand:
    blackboard:
      steps: {type: int}
      whom: {type: entity}
    root: {wait_ticks: $steps}
