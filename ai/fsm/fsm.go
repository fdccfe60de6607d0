// Package fsm holds state machines. A machine is a node, and a state's action
// is any node, so machines nest freely with trees, utility systems and planners.
//
// To do this, start here:
//
//   - make a machine: [Machine], [State]
//   - move between states: [To], [Push], [Pop], [Finish], [Stay], and the guards on [Transition]
//   - be in several states at once: [Concurrent]
//   - read the state, for animation: [Current], [Active]
//   - fire a transition from outside: [Transition.Name], [ai.Instance.Fire]
//
// A tick has three parts: events fire the transitions that wait for them, the
// state's action is updated, and the remaining transitions are checked from the
// top. Once the machine has moved, it skips the parts that are left.
package fsm

import (
	"iter"

	"github.com/ebimiso/ebimiso/ai"
)

// Kinds returns this package's kinds, for a library.
func Kinds() []ai.Part { return []ai.Part{Machine(), Concurrent()} }

// Active yields the names of the states that an agent is in, outer machines first. It
// leaves out states that are suspended, or beneath a pushed graph.
func Active(agent *ai.Instance) iter.Seq[string] {
	return func(yield func(string) bool) {
		more := true
		agent.Walk(func(e ai.Element, c *ai.Context) bool {
			if status := e.Status(c); !more || status != ai.Running && status != ai.Paused || e.SetAside(c) {
				return false
			}
			if s, ok := e.Runner().(*state); ok {
				more = yield(s.name)
			}
			return true
		})
	}
}

// Current returns the name of the innermost state that an agent is in, or "".
func Current(agent *ai.Instance) (name string) {
	for active := range Active(agent) {
		name = active
	}
	return name
}
