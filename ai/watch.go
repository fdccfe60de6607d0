package ai

import (
	"fmt"
	"slices"
	"time"
)

// ChangeType says what a [Change] reports.
type ChangeType uint8

// The types of change.
const (
	Ticked       ChangeType = iota // a tick begins
	Delivered                      // the event named Text is delivered in this tick
	Started                        // Node starts
	Stopped                        // Node ends with Status; None means interrupted, by the node By or for the cause in Text
	Suspended                      // Node is paused, or stops being updated but keeps its progress
	Resumed                        // Node continues
	Perceived                      // the perception Node answers Status; Text has the values in an expression
	Transitioned                   // the machine Node changes state, as described in Text
	Scored                         // the option or factor Node, or the factor's group Item, is worth Value
	Chose                          // Node picks By, or nothing; Text may say why
	Noted                          // Node reports something else, in Text
	Judged                         // Node takes its group Item (Success) or skips it (Failure), as described in Text; Value is its score, or below zero for none
	Restored                       // a load or a restore has replaced the agent's state; do not read it until that call returns
)

var changeNames = [...]string{"ticked", "delivered", "started", "stopped", "suspended", "resumed", "perceived", "transitioned", "scored", "chose", "noted", "judged", "restored"}

func (t ChangeType) String() string {
	if int(t) >= len(changeNames) {
		return fmt.Sprintf("ChangeType(%d)", uint8(t))
	}
	return changeNames[t]
}

// Change is one thing that happened inside a watched agent.
type Change struct {
	Type   ChangeType
	Status Status
	Time   time.Duration // on the agent's clock
	Node   Element
	By     Element
	Entity Entity // what a Noted or Chose is about, if anything
	Text   string
	Value  float64
	Item   string // the ID of the group of Node's that a Scored, Judged or Chose is about; see [Item]
	Plot   *Plot  // the points that a Noted is about, if any

	// Inside distinguishes the places where the same graph runs. It holds the path of
	// each node that Node's graph is running inside, outermost first, each followed by
	// "/#/".
	Inside string
}

// Watch calls listener with every change in the agent, from its next tick or order until
// cancel is called. Watching changes nothing in the game. A watched agent runs more
// slowly. It is ticked even when it would be asleep, but those ticks do not count toward
// [Options.MaxTicks].
func (in *Instance) Watch(listener func(Change)) (cancel func()) {
	extra := in.ensureExtra()
	extra.listeners = append(extra.listeners, &listener)
	in.endNap()
	in.flags |= observed
	return func() {
		// A copy, since a listener may cancel while the list is being walked.
		extra.listeners = slices.DeleteFunc(slices.Clone(extra.listeners), func(l *func(Change)) bool { return l == &listener })
		if len(extra.listeners) == 0 {
			in.flags &^= observed
		}
	}
}

func (in *Instance) watched() bool { return in.flags&observed != 0 }

// Watched reports whether the agent has any listener, so that a node kind can skip
// preparing a Report when it has none.
func (c *Context) Watched() bool { return c.program == watchedProgram && c.agent.watched() }

// Report sends a decision to the agent's listeners, if it has any. It fills in Time, and
// also Node if that is zero. It is for authors of node kinds.
func (c *Context) Report(change Change) {
	if c.Watched() {
		if change.Node.n == nil {
			change.Node = Element{c.node()}
		}
		c.notify(change)
	}
}

func (c *Context) notifyOf(n *node, what ChangeType, status Status) {
	if c.program == watchedProgram && n.role == roleNode {
		c.notify(Change{Type: what, Node: Element{n}, Status: status})
	}
}

func (c *Context) notify(change Change) {
	if !c.agent.watched() {
		return
	}
	for _, host := range c.enclosing {
		change.Inside += Element{host}.Path() + "/#/"
	}
	c.agent.notify(change)
}

func (in *Instance) notify(change Change) {
	change.Time = in.now
	in.rt.writes++
	for _, listener := range in.extra.listeners {
		(*listener)(change)
	}
}
