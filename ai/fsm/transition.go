package fsm

import (
	"time"

	"github.com/ebimiso/ebimiso/ai"
)

// Transition is a way out of a state: one target, and any of the guards that
// its methods add. With no guard it always holds.
//
// A move goes in this order: the old state's action is interrupted, its Exit
// runs, then the transition's Do, then the new state's Enter. The new state's
// action has its first update a tick later.
type Transition struct {
	name   string    `ai:"name" doc:"By which the game can fire it."`
	to     string    `ai:"to" doc:"Move to this state."`
	push   string    `ai:"push" doc:"Move to this state, and stack the source."`
	pop    bool      `ai:"pop" doc:"Return to the state most recently stacked, if there is one."`
	finish ai.Status `ai:"finish" choices:"success failure" doc:"End the machine with this result."`
	stay   bool      `ai:"stay" doc:"Stay in the state, and try no further transition."`

	status Progress                `ai:"status" choices:"running success failure finished never" doc:"What the state's action must have come to."`
	event  string                  `ai:"event" doc:"The event that must be delivered."`
	into   ai.Key[any]             `ai:"into" doc:"A key that takes the event's payload."`
	when   ai.Perception           `ai:"when" doc:"What must be true."`
	hold   ai.Value[time.Duration] `ai:"hold" min:"0" doc:"How long when must have been true."`
	chance ai.Value[float64]       `ai:"chance" min:"0" max:"1" doc:"The odds of holding, drawn at each check."`
	weight ai.Value[float64]       `ai:"weight" min:"0" doc:"Its share of one draw among the weighted transitions."`
	do     ai.Node                 `ai:"do" doc:"A one-tick action, run between exit and enter."`
}

// Progress is what a state's action has come to.
type Progress string

// What [Transition.Status] can ask for.
const (
	Running  Progress = "running"
	Success  Progress = "success"
	Failure  Progress = "failure"
	Finished Progress = "finished" // either result
	Never    Progress = "never"    // the transition can only be fired from outside
)

// To moves to a state. To the same state, it leaves and enters again.
func To(state string) Transition { return Transition{to: state} }

// Push moves to a state and stacks the source. It does not hold beyond [MaxStack].
func Push(state string) Transition { return Transition{push: state} }

// Pop returns to the state that a [Push] most recently left, for a new visit.
// It is barred while nothing is stacked.
func Pop() Transition { return Transition{pop: true} }

// Finish gives the machine its result. The state's Exit runs first.
func Finish(result ai.Status) Transition { return Transition{finish: result} }

// Stay keeps the transitions below it from being tried. The state is not left,
// though a Do runs.
func Stay() Transition { return Transition{stay: true} }

// Name lets the game fire the transition with [ai.Instance.Fire].
func (t Transition) Name(name string) Transition {
	t.name = name
	return t
}

// Status holds when the state's action has come to that. It is tested first.
func (t Transition) Status(is Progress) Transition {
	t.status = is
	return t
}

// Event holds when that event is being delivered.
func (t Transition) Event(name string) Transition {
	t.event = name
	return t
}

// Into stores the event's payload in a key as the transition fires.
func (t Transition) Into(key ai.AnyKey) Transition {
	t.into = key.Any()
	return t
}

// When holds when p is true. An [ai.After] in it counts from the state's entry.
func (t Transition) When(p ai.Perception) Transition {
	if t.when = p; p == nil {
		t.when = ai.Not(nil) // so that Compile reports it
	}
	return t
}

// Hold makes When count only after d of being true, with no false check in
// between. Each visit to the state times it anew.
func (t Transition) Hold(d time.Duration) Transition {
	t.hold = ai.Const(d)
	return t
}

// HoldFrom is Hold with the duration from a key.
func (t Transition) HoldFrom(d ai.Key[time.Duration]) Transition {
	t.hold = d.Value()
	return t
}

// Chance holds with that probability, drawn at each check that passes the other guards.
func (t Transition) Chance(p float64) Transition {
	t.chance = ai.Const(p)
	return t
}

// ChanceFrom is Chance with the probability from a key.
func (t Transition) ChanceFrom(p ai.Key[float64]) Transition {
	t.chance = p.Value()
	return t
}

// Weight enters the transition in a lottery, held if no unweighted one fires.
// Its chance is w over the total of the weights, where a total under 1 counts
// as 1. If the winner's other guards are unmet, there is no second draw.
func (t Transition) Weight(w float64) Transition {
	t.weight = ai.Const(w)
	return t
}

// WeightFrom is Weight with the weight from a key.
func (t Transition) WeightFrom(w ai.Key[float64]) Transition {
	t.weight = w.Value()
	return t
}

// Do gives the transition a one-tick action, which gets a single update and is
// cut short if it wants more.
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
