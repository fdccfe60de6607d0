package ai

import (
	"fmt"
	"slices"
)

// MaxPushed is how many graphs can be pushed on one agent.
const MaxPushed = 64

// Swap stops everything that the agent is doing, including pushed graphs, and runs g from
// the next tick on. A nil g leaves the agent with no graph. Its blackboard, clock, slots
// and queued events are kept. A paused agent stays paused.
//
// If the agent's own leaves or hooks call Swap, it takes effect when that tick has ended.
// The same is true of the other orders, such as Push, Pause and Stop.
func (in *Instance) Swap(g *Graph) { in.give(order{verb: verbSwap, graph: g}) }

// Push pauses the running graph and runs g in its place, until g finishes or
// Pop is called. It panics for a nil graph. A push beyond [MaxPushed] is a [Fault].
func (in *Instance) Push(g *Graph) {
	if g == nil {
		panic("ai: Push was given a nil graph")
	}
	in.give(order{verb: verbPush, graph: g})
}

// Pop stops the most recently pushed graph, and resumes the graph beneath it.
func (in *Instance) Pop() { in.give(order{verb: verbPop}) }

// Fill puts g in the slot with that name, or empties the slot for nil. Whatever
// ran there is interrupted.
func (in *Instance) Fill(slot string, g *Graph) { in.give(order{verb: verbFill, graph: g, name: slot}) }

// Pause stops the agent's ticks and clock, and calls the Pause hook of every running
// action and perception.
func (in *Instance) Pause() { in.give(order{verb: verbPause}) }

// Unpause undoes Pause.
func (in *Instance) Unpause() { in.give(order{verb: verbUnpause}) }

// Stop interrupts everything, pops what was pushed and drops queued events.
// The agent does not tick again until Start, Restart or Swap.
func (in *Instance) Stop() { in.give(order{verb: verbStop}) }

// Start lets a stopped agent run its graph again from the beginning. A new
// agent needs no Start.
func (in *Instance) Start() { in.give(order{verb: verbStart}) }

// Restart is Stop, then Start.
func (in *Instance) Restart() {
	in.Stop()
	in.Start()
}

// Finish ends the running graph now, as if its root had returned result,
// which must be Success or Failure.
func (in *Instance) Finish(result Status) {
	mustBeResult("Finish", result)
	in.give(order{verb: verbFinish, result: result})
}

type verb uint8

const (
	verbSwap verb = iota
	verbPush
	verbPop
	verbFill
	verbPause
	verbUnpause
	verbStop
	verbStart
	verbFinish
	verbAmend
)

// causes are what a listener is told about the interruptions that orders make.
var causes = [...]string{verbSwap: "swap", verbPop: "pop", verbFill: "slot filled", verbStop: "stop", verbFinish: "finish"}

// order is a change asked of an agent from outside its graph.
type order struct {
	verb   verb
	result Status
	graph  *Graph
	name   string // of the slot, or the cause of an amendment
	visit  func(Element, *Context) bool
}

func (in *Instance) give(o order) {
	switch {
	case in.flags&detached != 0:
	case in.flags&busy != 0:
		extra := in.ensureExtra()
		extra.orders = append(extra.orders, o)
		in.flags |= hasOrders
	default:
		in.carryOut(o)
		in.rt.settle(in)
	}
}

func (in *Instance) carryOut(o order) {
	in.rouse()
	live := in.flags&stopped == 0
	switch {
	case o.verb == verbSwap:
		clean := in.stopAll(causes[verbSwap])
		if in.start(o.graph); !clean {
			in.retire(None)
		}
	case o.verb == verbStart && !live:
		in.start(in.graph)
	case o.verb == verbStop && live:
		in.stopAll(causes[verbStop])
		in.retire(None)
	case o.verb == verbFill:
		in.fill(o.name, o.graph)
		return
	case o.verb == verbAmend && live:
		in.rt.operate(in, o.name, func(c *Context) { c.amend(o.visit) })
		return
	case o.verb == verbPush && live:
		in.push(o.graph)
	case o.verb == verbPop && in.flags&layered != 0:
		in.rt.operate(in, causes[verbPop], (*Context).pop)
	case o.verb == verbPause && live && in.flags&paused == 0:
		in.flags |= paused
		in.rt.operate(in, "", (*Context).pauseRoot)
	case o.verb == verbUnpause && in.flags&paused != 0:
		in.flags &^= paused
		in.rt.operate(in, "", (*Context).unpauseRoot)
		return
	case o.verb == verbFinish && live && isLive(*in.block.Byte(in.graph.root.life)):
		in.rt.operate(in, causes[verbFinish], func(c *Context) {
			c.end(in.graph.root, Outcome(o.result), nil)
			c.rootFinished(o.result)
		})
	default:
		return
	}
	in.tellBody()
}

// amend goes no further once visit has removed the agent, whose frames are then gone.
func (c *Context) amend(visit func(Element, *Context) bool) {
	c.walkFrames(func(e Element, c *Context) bool {
		descend := visit(e, c)
		c.afterUserCode()
		return descend
	})
}

func (in *Instance) tellBody() {
	if in.body != nil && in.flags&detached == 0 {
		in.body.Interrupted()
	}
}

// stopAll ends every graph of the agent, the topmost first, and leaves it with
// its lowest. A hook that panics is passed over and the rest still run, but the
// stop is then not clean.
func (in *Instance) stopAll(cause string) (clean bool) {
	clean = true
	for in.graph != nil && in.flags&gone != gone && !in.rt.attempt(in, cause, (*Context).stopFrames) {
		clean = false
	}
	return clean
}

func (c *Context) stopFrames() {
	for c.stopFrame(nil); c.agent.flags&layered != 0; c.stopFrame(nil) {
		c.dropFrame()
	}
}

func (in *Instance) start(g *Graph) {
	if in.flags&detached != 0 {
		return
	}
	in.setFrame(g)
	if g == nil {
		in.retire(None)
		return
	}
	in.status = None
	in.flags &^= stopped
}

// retire marks an agent whose graphs have all been stopped.
func (in *Instance) retire(status Status) {
	in.status = status
	in.flags = in.flags&^(paused|hasMail|asleep|unsure) | stopped
	if in.extra != nil {
		in.extra.emptyQueue()
		in.extra.queue = nil
	}
}

func (in *Instance) push(g *Graph) {
	extra := in.ensureExtra()
	if len(extra.beneath) >= MaxPushed {
		in.rt.operate(in, "", func(*Context) {
			panic(fmt.Sprintf("ai: %s is pushed over %d other graphs; pop them, or use Swap", g.ID(), MaxPushed))
		})
		return
	}
	if in.rt.operate(in, "", (*Context).pauseRoot) {
		extra.beneath = append(extra.beneath, in.frame)
		in.frame = newFrame(g)
		in.flags |= layered
	}
}

func (c *Context) pauseRoot() { c.hold(c.frame.graph.root, true) }

func (c *Context) unpauseRoot() {
	if root := c.frame.graph.root; Status(*c.block.Byte(root.life)&markStatus) == Paused {
		c.resume(root)
	}
}

func (c *Context) pop() {
	c.stopFrame(nil)
	c.dropFrame()
	if c.agent.flags&paused == 0 {
		c.unpauseRoot()
	}
}

func (c *Context) dropFrame() {
	in := c.agent
	top := len(in.extra.beneath) - 1
	in.frame = in.extra.beneath[top]
	if in.extra.beneath = slices.Delete(in.extra.beneath, top, top+1); top == 0 {
		in.flags &^= layered
	}
	c.switchTo(&in.frame)
}

// rootFinished does what follows the running graph's result.
func (c *Context) rootFinished(result Status) {
	switch in := c.agent; {
	case in.flags&layered != 0:
		in.status = result
		c.pop()
	case in.flags&runsOnce != 0:
		c.stopFrame(nil)
		in.retire(result)
		in.tellBody()
	default:
		in.status = result
	}
}

func (in *Instance) fill(name string, g *Graph) {
	extra := in.ensureExtra()
	extra.slots = slices.DeleteFunc(extra.slots, func(s filledSlot) bool { return s.name == name })
	if g != nil {
		extra.slots = append(extra.slots, filledSlot{name, g})
	}
	if in.graph == nil {
		return
	}
	in.rt.operate(in, causes[verbFill], func(c *Context) {
		for f := range in.frames {
			c.switchTo(f)
			c.clearSlot(name)
		}
	})
}
