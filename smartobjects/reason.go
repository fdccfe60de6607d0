package smartobjects

import (
	"github.com/ebimiso/ebimiso/ai"
)

// Reason is why a request failed.
type Reason string

// The reasons.
const (
	NothingOffers Reason = "nothing offers it"
	AllBusy       Reason = "all are busy" // also when the wait in a queue runs out
	Refused       Reason = "refused"
	NoWay         Reason = "no way there"
	Blocked       Reason = "blocked"              // there is a path, but the agent made no progress along it
	ObjectGone    Reason = "the object went away" // removed or disabled
	UseFailed     Reason = "its behaviour failed"

	OwnedByAnother   Reason = "it belongs to another"
	PartnerLeft      Reason = "a partner left" // or died, or its role failed
	PartnerNeverCame Reason = "a partner never came"
)

// failure is text, so that files can compare it.
var failure = ai.NewKey[string]("request_failure")

// LastFailure returns why the agent's latest finished request failed, or "" if
// it succeeded. Files read the same text from `request_failure: {type: string}`.
func LastFailure(agent ai.Blackboard) Reason { return Reason(failure.Get(agent)) }

func fail(c *ai.Context, why Reason) ai.Status {
	publish(c, failure, string(why))
	c.Report(ai.Change{Type: ai.Noted, Status: ai.Failure, Text: string(why)})
	return ai.Failure
}

// publish sets a key, or clears it for zero, both for the agent and for the
// graph that the request stands in, where the key is local if that graph is used
// by another.
func publish[T comparable](c *ai.Context, key ai.Key[T], value T) {
	var zero T
	for _, board := range [...]ai.Blackboard{c.Agent(), c} {
		if value == zero {
			key.Clear(board)
		} else {
			key.Set(board, value)
		}
	}
}

// mostTelling returns the reason that says more: that waiting would help comes
// before that an object is out of reach, and that before a refusal.
func mostTelling(a, b Reason) Reason {
	for _, reason := range [...]Reason{AllBusy, NoWay, Refused, ObjectGone} {
		if a == reason || b == reason {
			return reason
		}
	}
	return a
}
