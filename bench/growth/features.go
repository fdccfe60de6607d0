package main

import "github.com/ebimiso/ebimiso/components"

const (
	nothing   = "Nothing"
	pathsText = "The length of the way, when it plans"
)

var (
	walker   = &components.MovementData{Radius: 5, Speed: 90}
	separate = &components.MovementData{Radius: 5, Speed: 90, Separation: 20}
	solid    = &components.MovementData{Radius: 3, Speed: 90, Solid: true}
	limited  = &components.MovementData{Radius: 5, Speed: 90, Acceleration: 300, TurnRate: 360}
)

// worldFeatures are measured with 200 and 2,000 agents.
var worldFeatures = []feature{
	{name: "idle", title: "`idle`, `wait`, `wait_ticks`, `succeed`, `fail`", grows: nothing, root: "idle"},
	{name: "keys", title: "`set`, `compare`, `has`, `score_of`, `number`, `after`, `linger`, `not`", grows: nothing,
		root: "{sequence: [{set: $n, to: 1}, {compare: $n, equals: 1}, {has: $n}, {score_of: $n, above: 0}, {linger: {not: {after: 1m}}, for: 1s}]}"},
	{name: "curves", title: "`variable`, `linear`, `power`, `sigmoid`, `step`, `points`", grows: "The number of points",
		root: "{score_of: {points: {step: {sigmoid: {power: {linear: {variable: $n}}}}}, through: [[0, 1], [1, 2]]}, above: 0}"},
	{name: "decorators", title: "`if`, `while`, `guard`, `during`, `delay`, `timeout`, `cooldown`, `keep`, `loop`, `invert`, `always_succeed`, `always_fail`", grows: nothing,
		root: "{if: {has: $home}, do: {while: {has: $home}, do: {guard: succeed, do: {during: {has: $home}, do: {delay: 0s, do: {timeout: 1m, do: " +
			"{cooldown: 1s, do: {keep: {loop: {invert: {always_fail: {always_succeed: succeed}}}}}}}}}}}}"},
	{name: "use", title: "`use`", grows: "The keys that it binds", root: "{use: inner, with: {k: $n}}\ngraphs: {inner: {blackboard: {k: int}, root: {set: $k, to: 1}}}"},
	{name: "status_of", title: "`status_of` another agent", grows: nothing, root: "{name: me, not: {status_of: me, is: [paused], agent: $other}}"},
	{name: "send", title: "`send` to one, `received`", grows: "The events that it receives", root: "{sequence: [{send: ping, to: $other}, {received: ping}]}"},
	{name: "send/all", title: "`send` to `all`, by one agent", grows: "All agents", root: "{received: ping}", hero: "{send: ping, all: true}"},
	{name: "send/all-by-all", title: "`send` to `all`, by every agent", grows: "All agents, for each sender", root: "{send: ping, all: true}", frames: 4},
	{name: "needs", title: "`need`, and the needs module", grows: "The agent's needs", root: "{score_of: {need: hunger}, above: 0}", needs: true},

	{name: "sees", title: "`sees`, and the senses module", grows: "The targets in range that it has to look past", root: "{sees: targets, into: $it}", senses: true, rooms: true},
	{name: "seen", title: "`seen`, `over`", grows: "The targets in range", root: over("{seen: targets}"), senses: true, rooms: true},
	{name: "seen/yard", title: "`seen`, `over`, in one yard", grows: "The targets in range", root: over("{seen: targets}"), senses: true, yard: true, frames: 3},
	{name: "remembered", title: "`remembered`, `remembers`, `freshness`", grows: "Its memories, of which there are `MemorySize`", senses: true, yard: true,
		root: "{parallel: [{always_succeed: {remembers: $other}}, {utility: [{over: {remembered: targets}, into: $it, score: {freshness: $it}, do: idle}]}]}"},
	{name: "tagged", title: "A `Tagged` list, `over`, `distance`", grows: "All that have the tag", root: over("targets"), frames: 3},
	{name: "hears", title: "`hears`, and the noises module", grows: "The noises in earshot", root: "{sequence: [Shout, {hears: ''}]}", senses: true},

	{name: "move_to", title: "`move_to` across the map, and the paths module", grows: pathsText, root: "{move_to: $far}", body: walker, rooms: true},
	{name: "patrol", title: "`patrol`", grows: pathsText, root: "{patrol: $round}", body: walker, rooms: true},
	{name: "wander", title: "`wander`, and the movement module", grows: "Its radius, when it plans", root: "{wander: 100}", body: walker, rooms: true},
	{name: "chase", title: "`chase` of one quarry", grows: "The map, once for all its chasers", root: "{chase: $hero}", body: walker, rooms: true},
	{name: "chase/yard", title: "`chase` of one quarry, in one yard", grows: "The map, once for all its chasers", root: "{chase: $hero}", body: walker, rooms: true, yard: true},
	{name: "chase/each", title: "`chase` of a quarry each", grows: pathsText, root: "{chase: $other}", body: walker, rooms: true},
	{name: "flee", title: "`flee`", grows: "How far it must go, when it plans", root: "{flee: $home}", body: walker, rooms: true},
	{name: "follow", title: "`follow` of one leader", grows: "The map, once for all its followers", root: "{follow: $hero}", body: walker, rooms: true},
	{name: "intercept", title: "`intercept` of one quarry", grows: pathsText, root: "{intercept: $hero}", body: walker, rooms: true},
	{name: "orbit", title: "`orbit`", grows: pathsText, root: "{orbit: $home, radius: 40}", body: walker, rooms: true},
	{name: "keep_distance", title: "`keep_distance` from one target", grows: pathsText, root: "{keep_distance: $hero, least: 100, most: 200}", body: walker, rooms: true},
	{name: "face", title: "`face`", grows: nothing, root: "{face: $hero, track: true}", body: limited},
	{name: "unstick", title: "`unstick`", grows: "How deep in a wall it is", root: "{invert: unstick}", body: walker, rooms: true},
	{name: "flock", title: "`flock`, `mix`", grows: "`neighbours`", root: "{mix: [{flock: targets}, {move_to: $far}]}", body: walker},
	{name: "flock/yard", title: "`flock`, `mix`, in one yard", grows: "`neighbours`", root: "{mix: [{flock: targets}, {move_to: $far}]}", body: walker, yard: true},
	{name: "limits", title: "`Acceleration` and `TurnRate`", grows: nothing, root: "{wander: 100}", body: limited},
	{name: "separation", title: "`Separation`", grows: "The movers within it", root: "{wander: 100}", body: separate},
	{name: "separation/yard", title: "`Separation`, in one yard", grows: "The movers within it", root: "{wander: 100}", body: separate, yard: true},
	{name: "solid", title: "`Solid`", grows: "The bodies near by", root: "{wander: 100}", body: solid, rooms: true},
	{name: "solid/yard", title: "`Solid`, in one yard", grows: "The bodies near by", root: "{wander: 100}", body: solid, yard: true},
	{name: "can_reach", title: "`can_reach`", grows: "The map, once after each change to it", root: "{can_reach: $far}", body: walker, rooms: true},
	{name: "reachable", title: "`reachable` of `seen`", grows: "The list", root: over("{reachable: {seen: targets}}"), body: walker, senses: true, rooms: true, frames: 10},
	{name: "path_cost", title: "`path_cost` across the map", grows: pathsText, root: "{score_of: {path_cost: $far}, above: 0}", body: walker, rooms: true},

	{name: "in_sight", title: "`in_sight`, `in_cone`", grows: "The distance", root: "{or: [{in_sight: $far}, {in_cone: $far, toward: $hero}]}", rooms: true},
	{name: "crowding", title: "`crowding`", grows: "The others within it", root: "{score_of: {crowding: null, within: 60}, above: 0}", body: walker},
	{name: "pick/ring", title: "`pick` in a `ring` twice a second, with `reserve`", grows: "The points; a frame's total stops at the budget", body: walker, rooms: true,
		root: twiceASecond("{ring: null, from: 40, to: 160}, where: {in_sight: $home, from: $far}, reserve: 20")},
	{name: "pick/cover", title: "`pick` of `cover` twice a second", grows: "The same", body: walker, rooms: true, root: twiceASecond("{cover: $hero, within: 150}")},
	{name: "pick/others", title: "`pick` among `area`, `inside`, `spots` and `entities` twice a second", grows: "The same", body: walker, senses: true, rooms: true,
		root: twiceASecond("[{area: null, within: 60}, {inside: {points: [[0, 0], [99, 99]], radius: 9}}, {spots: $round}, {entities: {remembered: targets}}]")},

	{name: "request/nearest", title: "`request` of the nearest", grows: "The nearer objects that it cannot take", root: "{request: hunger, pick: nearest}", objects: stalls(0.5)},
	{name: "request/whole", title: "`request` of the best, which offers 1", grows: "The nearer objects that it cannot take", root: "{request: hunger}", objects: stalls(1)},
	{name: "request/half", title: "`request` of the best, which offers 0.5", grows: "The nearer objects that it cannot take", root: "{request: hunger}", objects: stalls(0.5)},
	{name: "request/unmarked", title: "The same, each after an unmarked action", grows: "The objects within five seconds' walk",
		root: "{sequence: [Unmarked, {request: hunger}]}", objects: stalls(0.5)},
	{name: "request/rank", title: "`request` by `rank`, `within` 150", grows: "The objects in the radius",
		root: "{request: hunger, within: 150, rank: {distance: $object}}", objects: stalls(0.5)},
	{name: "request/none", title: "`request` that nothing covers", grows: "Nothing", root: "{invert: {request: rest}}", objects: stalls(0.5)},
	{name: "request/busy", title: "`request` that finds all busy", grows: "Nothing", root: "{always_succeed: {request: hunger}}", objects: beds},
	{name: "request/places", title: "`request` with `places` and a walk", grows: "The object's places, and the way", root: "{request: hunger}", objects: benches, body: walker, rooms: true},
	{name: "request/slots", title: "`request` of one object with a slot for all", grows: "The logarithm of its users", root: "{request: hunger}", objects: hall},
	{name: "queue", title: "`queue` with a `line`", grows: "The logarithm of its length", root: "{request: hunger, queue: 1h}", objects: counter, body: walker, yard: true},
	{name: "queue/solid", title: "`queue` with a `line` of solid agents", grows: "The logarithm of its length, and the bodies near by", root: "{request: hunger, queue: 1h}", objects: counter, body: solid},
	{name: "queue/leaving", title: "`queue` that all leave at once", grows: "The logarithm of its length", root: "{request: hunger, queue: 100ms}", objects: counter},
	{name: "queue/ring", title: "`queue` in a `ring`", grows: "The waiters at its object", root: "{request: hunger, queue: 1h, pick: nearest}", objects: posts, body: walker},
	{name: "request/roles", title: "`request` of a meeting of two", grows: "The roles", root: "{request: hunger, queue: 1h, within: 300}", objects: saws, body: walker},
	{name: "request/own", title: "`request` with `own`, `disown`", grows: "The nearer objects that others own", root: "{sequence: [{request: hunger, own: take}, {disown: hunger}]}", objects: stalls(1)},
	{name: "request/all", title: "`request_all` of two, with two objects each", grows: "Its requests", root: "{request_all: [{request: hunger}, {request: hunger}]}", objects: func(s *scene, agents int) { stalls(1)(s, 2*agents) }},
	{name: "links", title: "`wander` with a link for every ten agents, `cross`, `move_as`", grows: "Its radius, when it plans", root: `{sequence: [{move_as: ""}, {wander: 200}]}`, objects: ladders, body: walker, rooms: true},
	{name: "obstacles", title: "An `Obstacle` for each agent", grows: "Its cells, when it moves", root: "idle", objects: crates, rooms: true},
	{name: "influence", title: "`influence`, `peak` `within` 150, and a source for every ten", grows: "The layer's extent, for `peak`", root: "{or: [{score_of: {influence: danger}, above: 9}, {peak: danger, within: 150}]}", objects: fires, rooms: true},
	{name: "influence/mark", title: "`mark` of three cells' radius in each tick", grows: "The cells in its radius", root: "{mark: danger, radius: 48}", rooms: true},
	{name: "influence/avoid", title: "`wander` under `avoid`", grows: "The map, once; then the cells whose cost changes", root: "{avoid: danger, do: {wander: 200}}", objects: fires, body: walker, rooms: true},
	{name: "search", title: "`search`, each for its own quarry", grows: "The cells within its `within` and its sight", root: "{search: $other}", body: walker, senses: true, rooms: true},
	{name: "offer/whole", title: "`offer`, where objects offer 1", grows: "The better objects that it cannot take", root: "{score_of: {offer: hunger}, above: 0}", objects: stalls(1)},
	{name: "offer/half", title: "`offer`, where none offers 1", grows: "The better objects that it cannot take", root: "{score_of: {offer: hunger}, above: 0}", objects: stalls(0.5)},
	{name: "offer/unmarked", title: "The same, each after an unmarked action", grows: "All objects",
		root: "{sequence: [Unmarked, {score_of: {offer: hunger}, above: 0}]}", objects: stalls(0.5), frames: 3},
	{name: "offer/within", title: "`offer` `within` 150", grows: "The objects in the radius", root: "{score_of: {offer: hunger, within: 150}, above: 0}", objects: stalls(0.5)},
	{name: "candidates", title: "`candidates` `within` 150, `over`", grows: "The objects in the radius", root: over("{candidates: hunger, within: 150}"), objects: stalls(0.5)},

	{name: "team/keys", title: "Team keys that all write, and the teams module", grows: "The team's keys", root: "{sequence: [{set: $ours, to: 1}, {has: $ours}]}", teamSize: twoTeams},
	{name: "team/enemies", title: "`sees` of `enemies`, with two teams in one yard", grows: "The targets in range that it has to look past",
		root: "{sees: enemies, into: $it}", senses: true, yard: true, teamSize: twoTeams},
	{name: "team/many", title: "`sees` of `enemies`, with teams of five", grows: "The targets in range that it has to look past",
		root: "{always_succeed: {sees: enemies, into: $it}}", senses: true, teamSize: 5},
	{name: "team/announce", title: "`announce`, `relate`, `has_role`, in teams of five", grows: "The team's members, for `announce`",
		root: "{sequence: [{announce: ping}, {relate: others, as: ally}, {not: {has_role: scout}}]}", teamSize: 5},
	{name: "team/sightings", title: "`share_sightings` with `sees`, with two teams", grows: "Its memories",
		root: "{sequence: [share_sightings, {always_succeed: {sees: enemies}}]}", senses: true, teamSize: twoTeams},
	{name: "team/roles", title: "`roles` with ten places, with two teams", grows: "The roles, and the square of the places",
		root: "{roles: {a: {count: 5, score: {distance: $it}}, b: {count: 5}, c: {}}, into: $it, every: 250ms}", teamSize: twoTeams},
	{name: "team/formation", title: "`formation` of eight", grows: "The square of its size, when slots are handed out",
		root: "{formation: wedge, do: {patrol: $round}}", body: walker, teamSize: 8},
}

// over scores each of a list by its distance.
func over(list string) string {
	return "{utility: [{over: " + list + ", into: $it, score: {variable: {distance: $it}, range: [5000, 0]}, do: idle}]}"
}

// twiceASecond picks into $far.
func twiceASecond(query string) string {
	return "{parallel: [{wait: 500ms}, {always_succeed: {into: $far, pick: " + query + "}}]}"
}

// composites are measured with 10 and 100 children. The root repeats what lies
// between « and », with # as the child's number and @ as the next one's.
var composites = []feature{
	{name: "sequence", title: "`sequence`, `selector`", grows: "The children that end in a tick", root: "{sequence: [«{set: $n, to: #}»]}"},
	{name: "shuffle", title: "`shuffle`", grows: "The children", root: "{selector: [«{compare: $n, equals: -1}», succeed], shuffle: true}"},
	{name: "reactive", title: "`reactive_sequence`, `reactive_selector`", grows: "The children before the running one", root: "{reactive_sequence: [«{has: $home}», idle]}"},
	{name: "priority", title: "`priority`", grows: "The rules before the running one", root: "{priority: [«{when: {compare: $n, equals: -1}, do: idle}», {do: idle}]}"},
	{name: "parallel", title: "`parallel`", grows: "The children", root: "{parallel: [«{wait_ticks: 3}»]}"},
	{name: "random", title: "`random`, `branch`", grows: "The children, if they have weights", root: "{random: [«{set: $n, to: #}»], weights: [«1»]}"},
	{name: "and", title: "`and`, `or`", grows: "The perceptions that it reads", root: "{and: [«{has: $home}»]}"},
	{name: "machine", title: "`machine`", grows: "The transitions of the current state", root: "{machine: {«s#: {do: idle, transitions: [{to: s@, when: {has: $home}}]}»}}"},
	{name: "concurrent", title: "`concurrent`", grows: "The states", root: "{concurrent: {«s#: {do: idle, credits: 1, transitions: [{to: s@, when: {has: $home}}]}»}}"},
	{name: "utility", title: "`utility`", grows: "The options", root: "{utility: [«{score: {linear: $n, intercept: 0.5}, do: {wait_ticks: 3}}»]}"},
	{name: "product", title: "`min`, `max`, `product`, `weighted`", grows: "The factors", root: "{score_of: {product: [«{linear: $n, intercept: 1}»]}, above: 0}"},
	{name: "planner", title: "`planner` of three steps", grows: "The steps, for each state that it [examines](planning.md)",
		root: "{sequence: [{set: $n, to: 0}, {planner: {done: {want: n >= 3}}, facts: {n: {key: $n}}, steps: {«s#: {effects: n += 1, cost: 1#, do: succeed}»}}]}"},
	{name: "blend", title: "`blend`, `intensity`", grows: "The options", root: "{blend: [«{score: intensity, do: {move_to: $far}}»]}", body: walker},
	{name: "fuzzy_machine", title: "`fuzzy_machine`", grows: "The states and the transitions", root: "{fuzzy_machine: {«s#: {do: idle, transitions: [{to: s@}]}»}}"},
	{name: "rules", title: "`rules`", grows: "The rules and the sets",
		root: "{score_of: {rules: [«if n is not very high then out is low with 0.5#»], inputs: {n: {value: $n, sets: {high: {rising: [-1, 1]}}}}, output: {low: {falling: [0, 1]}}}, above: 0}"},
	{name: "mix", title: "`mix`", grows: "The children", root: "{mix: [«{move_to: $far}»]}", body: walker},
}
