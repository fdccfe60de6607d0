// Package bt holds behaviour trees. Each kind of node is a function, and each option that
// it has in a file is a method of the same name on the function's result. For an option
// that takes a constant, a second method ending in From takes a key.
//
// To do this, start here:
//
//   - do the most urgent thing: [Priority], [When], [Otherwise]
//   - do steps in order, or try alternatives: [Sequence], [Selector], [ReactiveSequence], [ReactiveSelector]
//   - do several things at once: [Parallel]
//   - pick one: [Random], [Branch]
//   - depend on a condition: [If], [While], [Guard], [During]
//   - repeat, or rewrite a result: [Loop], [Invert], [AlwaysSucceed], [AlwaysFail], [Decorate]
//   - take time: [Wait], [Delay], [Timeout], [Cooldown]
//   - do something only so often: [Once], [Limit], [CooldownWith], with [ai.Reset] and [ai.Ready]
//   - go on where an interruption left off: [Keep]
//   - run another graph: [Use], [Slot]
//   - work with lists: [ai.ForEach], [ai.AddTo], [ai.RemoveFrom]
//   - small steps: [Set], [Clear], [Send], [Log], [Succeed], [Fail], [Idle]
//
// Getting from one child to the next takes no time, so a series of children that finish
// at once runs in a single tick.
package bt

import "github.com/ebimiso/ebimiso/ai"

// Kinds returns this package's kinds, for a library.
func Kinds() []ai.Part {
	return []ai.Part{
		Sequence(), Selector(), ReactiveSequence(), ReactiveSelector(), Priority(), Parallel(), Random(), Branch(nil),
		Invert(nil), AlwaysSucceed(nil), AlwaysFail(nil), Loop(nil), If(nil, nil), While(nil, nil), Guard(nil, nil), During(nil, nil),
		&wait{}, &waitTicks{}, &delay{}, &timeout{}, &cooldown{}, LimitNode{}, Once(nil), Keep(nil), &use{}, Slot(""),
		&set{}, &clearNode{}, Send(""), Log(""), Succeed(), Fail(), Idle(),
	}
}
