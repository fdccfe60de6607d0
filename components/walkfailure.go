package components

import (
	"github.com/ebimiso/ebimiso/ai"
	"github.com/ebimiso/ebimiso/ai/nav"
)

// Why a walk can fail, in addition to the reasons of package nav.
const (
	CannotMove nav.Reason = "the agent has no Movement or no position"
	Blocked    nav.Reason = "blocked"
	NoTarget   nav.Reason = "there is no target"
	QuarryLost nav.Reason = "the quarry is lost"
	NoOpenSpot nav.Reason = "there is no open spot"
	LinkFailed nav.Reason = "a link could not be crossed"
	OffTheFlow nav.Reason = "the flow leads nowhere from here"
)

// walkFailure is text, so that files can compare it.
var walkFailure = ai.NewKey[string]("walk_failure")

// LastWalkFailure returns why the agent's latest finished walk failed, or "" if
// it succeeded. Files read the same text from `walk_failure: {type: string}`.
func LastWalkFailure(agent ai.Blackboard) nav.Reason { return nav.Reason(walkFailure.Get(agent)) }

// failWalk sets the key for the agent, and for the node's graph, where it is local if another graph uses that one.
func failWalk(c *ai.Context, why nav.Reason) ai.Status {
	walkFailure.Set(c.Agent(), string(why))
	walkFailure.Set(c, string(why))
	c.Report(ai.Change{Type: ai.Noted, Status: ai.Failure, Text: string(why)})
	return ai.Failure
}

func endWalk(c *ai.Context) ai.Status {
	if LastWalkFailure(c.Agent()) != "" || LastWalkFailure(c) != "" {
		walkFailure.Clear(c.Agent())
		walkFailure.Clear(c)
	}
	return ai.Success
}
