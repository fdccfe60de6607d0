package ai

import (
	"log/slog"
	"time"

	"github.com/ebimiso/ebimiso/internal/raw"
	"github.com/ebimiso/ebimiso/internal/table"
)

// Instance is one agent: a graph, its progress, a blackboard, a clock and a random
// stream. Get one from [Runtime.NewInstance], or from the system that ticks your
// entities. A call that does not apply, such as Unpause when the agent is not paused, is
// ignored. So is every call after the agent has been detached. Do not copy an Instance.
type Instance struct {
	row    table.Row // first, where the host finds it
	flags  flags
	status Status
	phase  Phase
	place  int32 // in the runtime's lists, while napping
	now    time.Duration
	wake   time.Duration // on its clock, while asleep
	body   Body
	entity Entity
	frame            // of the graph that is running: the latest pushed, if any
	inline [3]uint64 // the block, for a graph small enough

	// While timed:
	ticked time.Duration // its clock at its last tick
	due    time.Duration // its next turn, on its phase's clock

	extra  *extra
	rt     *Runtime
	serial uint64
	random uint64
}

// flags are all zero for an agent that simply ticks in every update.
type flags uint16

const (
	stopped   flags = 1 << iota // by Stop, by a fault, by finishing its one run, or for want of a graph
	paused                      // by Pause
	detached                    // for good
	busy                        // its own code is running, so orders wait
	hasMail                     // events are queued
	hasOrders                   // orders are waiting
	timed                       // its ticks may not be one step apart
	scaled                      // has a time scale
	asleep                      // its ticks would do nothing until wake, an event or a change from outside
	unsure                      // is asleep since before a load, so one tick must show whether its graph still only waits
	napping                     // is asleep, and its clock is in Runtime.naps
	runsOnce                    // stops when its root finishes
	observed                    // has a listener
	layered                     // has a pushed graph
	hosting                     // a graph runs, or is about to, in one of its rare subgraphs
)

// extra is the part of an agent that is made when first needed.
type extra struct {
	board     []entry
	queue     []queued
	heard     []Event // the latest event of each name that had a payload
	beneath   []frame // the graphs under pushed ones, lowest first
	slots     []filledSlot
	orders    []order
	listeners []*func(Change)
	every     time.Duration
	scale     float64 // while scaled
}

type filledSlot struct {
	name  string
	graph *Graph
}

func (in *Instance) ensureExtra() *extra {
	if in.extra == nil {
		in.extra = &extra{}
	}
	return in.extra
}

// setFrame gives the agent fresh progress in g, with no graph beneath.
func (in *Instance) setFrame(g *Graph) {
	switch {
	case g == nil:
		in.frame = frame{}
	case g.words <= len(in.inline):
		clear(in.inline[:])
		in.frame = frame{graph: g, block: raw.BlockOf(in.inline[:])}
	default:
		in.frame = newFrame(g)
	}
}

// Entity returns the agent's entity. If the runtime has no [Host], the entity is the
// agent's serial number.
func (in *Instance) Entity() Entity { return in.entity }

// label is what messages call the entity.
func (in *Instance) label() slog.Value {
	if named, ok := in.body.(slog.LogValuer); ok {
		return named.LogValue()
	}
	return slog.Uint64Value(uint64(in.entity))
}

// Serial returns the agent's number. Agents are numbered from 1 as they are attached, and
// tick in that order. The number also seeds the agent's random stream.
func (in *Instance) Serial() uint64 { return in.serial }

// Body returns what was given to [Runtime.Attach], or nil.
func (in *Instance) Body() Body { return in.body }

// Graph returns the graph last given by Swap, or nil. It ignores pushed graphs.
func (in *Instance) Graph() *Graph {
	if in.flags&layered != 0 {
		return in.extra.beneath[0].graph
	}
	return in.graph
}

// Pushed returns the latest pushed graph, or nil.
func (in *Instance) Pushed() *Graph {
	if in.flags&layered == 0 {
		return nil
	}
	return in.graph
}

// Slot returns the graph that fills a slot, or nil.
func (in *Instance) Slot(name string) *Graph {
	if in.extra != nil {
		for _, slot := range in.extra.slots {
			if slot.name == name {
				return slot.graph
			}
		}
	}
	return nil
}

// Now returns the agent's own time. An update advances it by the step times
// the time scale, or not at all during a pause.
func (in *Instance) Now() time.Duration {
	if in.flags&napping != 0 {
		return in.wake - in.rt.naps[in.place]
	}
	return in.now
}

// Status returns Paused, or the root's result in the latest tick, or None
// before the first tick and after a stop.
func (in *Instance) Status() Status {
	if in.flags&paused != 0 {
		return Paused
	}
	return in.status
}

// StatusOf returns the status of a node of the agent's graphs, by name or
// path; see [Graph.Find]. A node's last result is kept only if it is named or
// the agent is watched. ok is false if there is no such node.
func (in *Instance) StatusOf(nameOrPath string) (status Status, ok bool) {
	return in.statusInGraphs(nameOrPath, in.watched())
}

// statusInGraphs tells a node's last result only if it is named, or if all is set.
func (in *Instance) statusInGraphs(nameOrPath string, all bool) (status Status, ok bool) {
	if status, ok = in.statusOf(nameOrPath, all); ok || in.flags&layered == 0 {
		return status, ok
	}
	for i := len(in.extra.beneath) - 1; i >= 0 && !ok; i-- {
		status, ok = in.extra.beneath[i].statusOf(nameOrPath, all)
	}
	return status, ok
}

func (f *frame) statusOf(nameOrPath string, watched bool) (Status, bool) {
	if f.graph == nil {
		return None, false
	}
	if n := f.graph.find(nameOrPath); n != nil {
		return f.status(n, watched), true
	}
	if f.side != nil {
		for _, sub := range f.side.subframes {
			if sub == nil {
				continue
			}
			if status, ok := sub.statusOf(nameOrPath, watched); ok {
				return status, true
			}
		}
	}
	return None, false
}

// SetRunOnce sets whether the agent stops when its root node finishes. By default, the
// agent starts its graph again on the next tick.
func (in *Instance) SetRunOnce(once bool) {
	if once {
		in.flags |= runsOnce
	} else {
		in.flags &^= runsOnce
	}
}

// Walk visits the elements of the agent's graph and then of each pushed one,
// parents first, and goes on into slots and other subgraphs. It skips what is below an element for which
// visit returns false. The context is for reading state and keys only.
func (in *Instance) Walk(visit func(e Element, c *Context) (descend bool)) {
	if in.graph == nil {
		return
	}
	c := in.rt.acquire(in)
	defer in.rt.release()
	// A visitor may read a parameter that is an expression with a random draw.
	defer func(was uint64) { in.random = was }(in.random)
	c.walkFrames(visit)
}

// Amend is like Walk, but visit may change state and stop children or subgraphs. It is
// for authors of node kinds that must react to something outside a tick. Like Swap, it
// waits for the end of the tick if the agent's own code calls it.
func (in *Instance) Amend(cause string, visit func(e Element, c *Context) (descend bool)) {
	in.give(order{verb: verbAmend, name: cause, visit: visit})
}

// frames yields the agent's graph and then each pushed one.
func (in *Instance) frames(yield func(*frame) bool) {
	for i := 0; in.flags&layered != 0 && i < len(in.extra.beneath); i++ {
		if !yield(&in.extra.beneath[i]) {
			return
		}
	}
	if in.graph != nil {
		yield(&in.frame)
	}
}

func (c *Context) walkFrames(visit func(Element, *Context) bool) {
	for f := range c.agent.frames {
		c.switchTo(f)
		c.walk(f.graph.root, visit)
	}
}

func (c *Context) walk(n *node, visit func(Element, *Context) bool) {
	c.at = n.index
	if !visit(Element{n}, c) {
		return
	}
	for _, part := range n.parts {
		c.walk(part, visit)
	}
	if inner := c.frame.inside(n); inner != nil {
		outer := c.goInside(n, inner)
		c.walk(inner.graph.root, visit)
		c.switchBack(outer)
	}
}
