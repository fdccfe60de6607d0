// Package ai is the core of ebimiso: what a behaviour is made of, how it is
// compiled, and the runtime that ticks it. It needs no ECS and no graphics.
// Packages bt, fsm, utility and goap hold the composite nodes, and package systems
// runs agents on a donburi world.
//
// The API is listed below in four parts, by who needs it. To write a game, you need only
// the first part.
//
// # For games
//
//   - write an action: [Do], [Instant], or [Action] for hooks and state
//   - wait for slow work on another goroutine: [Async]
//   - write a condition, called a perception: [Check], or [Sensor] for one that remembers
//   - write a score, called a factor: [Measure]; a list of targets: [List]; or of points: [ListPoints]
//   - use the clock, chance and the game from a leaf: [Context], [Timer], [Cooldown], [Service]
//   - act by degrees under a blend: [Context.Intensity]
//   - let files configure a leaf: [WithParams], [Leaf]
//   - combine perceptions: [And], [Or], [Not], [After], [Linger], [Received], [Equals], [ScoreOf], [StatusOf]
//   - work with lists: [ForEach], [ForEachTarget], [AddTo], [RemoveFrom], [RemoveAt], [Contains]
//   - test keys, or roll dice: [Changed], [Exists], [Hysteresis], [Chance], [ChancePer]
//   - share values between leaves: [NewKey], [Value]
//   - share, reset or ask about a cooldown: [SharedCooldown], [Reset], [Ready]
//   - tell an agent something: [Event], [NewEvent], [Instance.Send]; or a crowd: [Bulletin]
//   - turn nodes into a behaviour: [Compile], [Named]
//   - run it with no ECS: [NewRuntime], [Runtime.NewInstance]
//   - swap, push, pause or stop an agent: [Instance]
//   - spread the work of a crowd: [Schedule], [Isolated], [Observer], [Passive]
//   - see where the time goes: [Runtime.SetProfiling], [Cost]
//   - save and rewind: [Runtime.Save], [Snapshot], [Transient], [Versioned], [Migrator]
//
// # For authors of node kinds
//
//   - describe a kind: [Part], [Kind], [Node], [Perception], [Factor], [Targets], [Points]
//   - compile it: [Builder], which gives [Child], [Condition], [Gauge], [Lister], [Sampler] and [Subgraph]
//   - run it: [Runner], [Scorer], [Starter], [Stopper], [Pauser], [Keeper], [Restorer]
//   - keep its state: [NewState], [NewMemory], [Pick], [Scratch]
//   - read a data file for it: [File], [ReadFile]
//   - let it be reset: [Lock]
//   - compile it to jumps: [Builder.Lower], [Jumps]
//   - say what it does: [Context.Report], [Describer], [Explainer]
//   - know that the world has not changed: [Context.Writes], [Builder.Confined]
//   - run children by degrees: [Child.UpdateAt], [Mixer]
//   - offer steps to planners: [StepSource]
//
// # For tools
//
//   - load definitions: [Definition], [Ref], [Problems]
//   - read a graph: [Graph], [Element]
//   - read an agent: [Instance.Walk], [Instance.Keys]
//   - listen to what it does: [Instance.Watch], [Change]
//
// # For hosts
//
// A host keeps agents on the entities of an ECS, as package world does for donburi.
//
//   - implement a host: [Host], [Body], [WorkerHost], [ObserverHost]
//   - add and remove agents: [Runtime.Attach], [Runtime.Detach]
//   - hand leaves their components: [Data], [DataAction]
//
// # The files, by job
//
//   - basic types: status, vec2, node, timer, step
//   - leaves: leaf, action, data, params, promise, targets, points
//   - lists in keys: lists, foreach
//   - slow work: async, jobs
//   - stock perceptions for chance and change: perceive_chance, perceive_change, perceive_entity, perceive_hysteresis
//   - stock perceptions: perceive_agent, perceive_keys, perceive_logic, perceive_score, perceive_time
//   - keys and events: key, value, expr, blackboard, board, scope, event, bulletin
//   - cooldowns and limits: lock, reset, sharedcooldown
//   - compiling: compile, builder, validate, problem, graph, state, jumps, file
//   - agents and their orders: runtime, instance, control, frame, layout
//   - who ticks when: tick, schedule, turns, sleep, workers, planbudget
//   - inside a tick: context, program, child, intensity, lifecycle, subgraph, effect, fault, writes
//   - snapshots: snapshot, brief, copy, replace
//   - saves: save, savetext, savesnapshot, saved, saveparse, load, sections
//   - keeping progress through an edit: reload, outline, restart, revive
//   - watching: watch, describe, profile
package ai
