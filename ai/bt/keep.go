package bt

import (
	"github.com/ebimiso/ebimiso/ai"
)

// Interruption is what happens to a child when [Keep] or [During] has to stop updating
// it.
type Interruption string

// The ways to interrupt a child.
const (
	StopChild  Interruption = "stop"  // it is interrupted, and starts afresh
	PauseChild Interruption = "pause" // it gets Pause and Unpause, and its timers stand still
	LeaveChild Interruption = "none"  // no hook is called, and its timers keep running
)

// Keep suspends its child when it is interrupted, so that the next run continues where
// this one left off. The child's Stop hook is not called until the child finishes or the
// whole graph stops.
func Keep(child ai.Node) KeepNode { return KeepNode{child, PauseChild} }

// KeepNode is what [Keep] returns.
type KeepNode struct {
	child     ai.Node      `ai:"the child,main"`
	interrupt Interruption `ai:"interrupt" default:"pause" choices:"pause none" doc:"Whether an interruption pauses the child, or only stops updating it."`
}

// Interrupt chooses between PauseChild, the default, and LeaveChild.
func (n KeepNode) Interrupt(how Interruption) KeepNode {
	n.interrupt = how
	return n
}

// Kind implements [ai.Part].
func (KeepNode) Kind() ai.Kind {
	return ai.Kind{Name: "keep", Summary: "Keeps the child's progress when it is interrupted, so that it continues from there."}
}

// Build implements [ai.Node].
func (n KeepNode) Build(b *ai.Builder) ai.Runner {
	b.Passive()
	return &keeper{b.Child(n.child), n.interrupt != LeaveChild}
}

type keeper struct {
	child ai.Child
	pause bool
}

func (r *keeper) Update(c *ai.Context) ai.Status { return r.child.Update(c) }
func (r *keeper) Keep(c *ai.Context)             { r.child.Hold(c, r.pause) }

// During checks p in every tick, and runs do while p is true. While p is false, do is not
// updated and the node stays running. The node ends when do ends.
func During(p ai.Perception, do ai.Node) DuringNode { return DuringNode{conditional{p, do}, StopChild} }

// DuringNode is what [During] returns.
type DuringNode struct {
	conditional
	interrupt Interruption `ai:"interrupt" default:"stop" choices:"stop pause none" doc:"Whether the child is stopped, paused or only not updated while the perception is false."`
}

// Interrupt sets what happens to do while the condition is false. The default is
// StopChild.
func (n DuringNode) Interrupt(how Interruption) DuringNode {
	n.interrupt = how
	return n
}

// Kind implements [ai.Part].
func (DuringNode) Kind() ai.Kind {
	return ai.Kind{Name: "during", Summary: "Runs the child only while the perception is true, and waits otherwise."}
}

// Build implements [ai.Node].
func (n DuringNode) Build(b *ai.Builder) ai.Runner {
	b.Passive()
	return &duringRunner{b.Condition(n.when), b.Child(n.do), n.interrupt}
}

type duringRunner struct {
	cond      ai.Condition
	child     ai.Child
	interrupt Interruption
}

func (r *duringRunner) Update(c *ai.Context) ai.Status {
	switch {
	case r.cond.Holds(c):
		return r.child.Update(c)
	case r.interrupt == PauseChild || r.interrupt == LeaveChild:
		r.child.Hold(c, r.interrupt == PauseChild)
	default:
		r.child.Interrupt(c)
	}
	return ai.Running
}

// Stop ends a child that is being held, which the runtime would leave be.
func (r *duringRunner) Stop(c *ai.Context, _ ai.Outcome) { r.child.Interrupt(c) }
