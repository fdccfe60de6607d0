// Package ai is the core of ebimiso: what a behaviour is made of, how it is
// compiled, and the runtime that ticks it. It needs no ECS and no graphics.
//
// To do this, start here:
//
//   - write an action: [Do], [Instant], or [Action] for hooks and state
//   - write a condition, called a perception: [Check], or [Sensor] for one that remembers
//   - write a score, called a factor: [Measure]
//   - let files configure a leaf: [WithParams]
//   - combine perceptions: [And], [Or], [Not], [After], [Linger], [Received], [Equals]
//   - share values between leaves: [NewKey]
//   - tell an agent something: [Event], [NewEvent], [Instance.Send]
//   - turn nodes into a behaviour: [Compile]
//   - run it with no ECS: [NewRuntime], [Runtime.NewInstance]
//   - swap, push, pause or stop an agent: [Instance]
//   - see why it decided: [Instance.Watch]
//   - write a node kind: [Node], [Builder], [State], [Jumps]
//
// Packages bt, fsm, utility and goap hold the composite nodes, and package systems
// runs agents on a donburi world.
package ai
