package fsm

import (
	"time"

	"github.com/ebimiso/ebimiso/ai"
)

// Transition is a way out of a state: one target, and any of the guards that its methods
// add. A guard is a test that must pass for the transition to fire. A transition with no
// guard can always fire.
//
// A move goes in this order: the old state's action is interrupted, its Exit
// runs, then the transition's Do, then the new state's Enter. The new state's
// action has its first update a tick later.
type Transition struct {
	name   string    `ai:"name" doc:"A name by which the game can fire the transition."`
	to     string    `ai:"to" doc:"Move to this state."`
	push   string    `ai:"push" doc:"Move to this state, and put the current state on the stack."`
	pop    bool      `ai:"pop" doc:"Return to the state most recently stacked, if there is one."`
	finish ai.Status `ai:"finish" choices:"success failure" doc:"End the machine with this result."`
	stay   bool      `ai:"stay" doc:"Stay in the state, and try no further transition."`

	status Progress                `ai:"status" choices:"running success failure finished never" doc:"The status that the state's action must have."`
	event  string                  `ai:"event" doc:"The event that must be delivered."`
	into   ai.Key[any]             `ai:"into" doc:"A key in which to store the event's payload."`
	when   ai.Perception           `ai:"when" doc:"What must be true."`
	hold   ai.Value[time.Duration] `ai:"hold" min:"0" doc:"How long the condition in when must have been true."`
	chance ai.Value[float64]       `ai:"chance" min:"0" max:"1" doc:"The probability that it fires, rolled at each check."`
	weight ai.Value[float64]       `ai:"weight" min:"0" doc:"Its share of one draw among the weighted transitions."`
	do     ai.Node                 `ai:"do" doc:"A one-tick action, run between exit and enter."`
}

// Progress is the status of a state's action, as [Transition.Status] tests it.
type Progress string

// What [Transition.Status] can ask for.
const (
	Running  Progress = "running"
	Success  Progress = "success"
	Failure  Progress = "failure"
	Finished Progress = "finished" // either result
	Never    Progress = "never"    // the transition can only be fired from outside
)

// To moves to a state. If that is the current state, the machine leaves it and enters it
// again.
func To(state string) Transition { return Transition{to: state} }

// Push moves to a state, and puts the state that it left on a stack for [Pop]. It cannot
// fire when the stack already holds [MaxStack] states.
func Push(state string) Transition { return Transition{push: state} }

// Pop returns to the state that a [Push] most recently left, and enters it afresh. It
// cannot fire while the stack is empty.
func Pop() Transition { return Transition{pop: true} }

// Finish ends the machine with a result. The state's Exit runs first.
func Finish(result ai.Status) Transition { return Transition{finish: result} }

// Stay keeps the transitions below it from being tried. The state is not left,
// though a Do runs.
func Stay() Transition { return Transition{stay: true} }

// Name lets the game fire the transition with [ai.Instance.Fire].
func (t Transition) Name(name string) Transition {
	t.name = name
	return t
}

// Status adds a guard that passes when the state's action has the given status. It is
// tested before the other guards.
func (t Transition) Status(is Progress) Transition {
	t.status = is
	return t
}

// Event adds a guard that passes while the named event is being delivered.
func (t Transition) Event(name string) Transition {
	t.event = name
	return t
}

// Into stores the event's payload in a key as the transition fires.
func (t Transition) Into(key ai.AnyKey) Transition {
	t.into = key.Any()
	return t
}

// When adds a guard that passes when p is true. An [ai.After] inside p counts from when
// the state was entered.
func (t Transition) When(p ai.Perception) Transition {
	if t.when = p; p == nil {
		t.when = ai.Not(nil) // so that Compile reports it
	}
	return t
}

// Hold makes the When guard pass only after it has been true for d, with no false check
// in between. The time starts again each time the state is entered.
func (t Transition) Hold(d time.Duration) Transition {
	t.hold = ai.Const(d)
	return t
}

// HoldFrom is Hold with the duration from a key.
func (t Transition) HoldFrom(d ai.Key[time.Duration]) Transition {
	t.hold = d.Value()
	return t
}

// Chance adds a guard that passes with probability p. It is rolled at each check in which
// the other guards pass.
func (t Transition) Chance(p float64) Transition {
	t.chance = ai.Const(p)
	return t
}

// ChanceFrom is Chance with the probability from a key.
func (t Transition) ChanceFrom(p ai.Key[float64]) Transition {
	t.chance = p.Value()
	return t
}

// Weight enters the transition in a random draw, which takes place if no unweighted
// transition fires. Its chance is w divided by the total of the weights, where a total
// under 1 counts as 1. If the winner's other guards fail, there is no second draw.
func (t Transition) Weight(w float64) Transition {
	t.weight = ai.Const(w)
	return t
}

// WeightFrom is Weight with the weight from a key.
func (t Transition) WeightFrom(w ai.Key[float64]) Transition {
	t.weight = w.Value()
	return t
}

// Do sets an action that runs when the transition fires. The action gets a single update,
// and is interrupted if it is still running after that.
func (t Transition) Do(action ai.Node) Transition {
	t.do = action
	return t
}

// target returns the state that the transition names, and the field that does.
func (t *Transition) target() (string, *string) {
	if t.push != "" {
		return t.push, &t.push
	}
	return t.to, &t.to
}
