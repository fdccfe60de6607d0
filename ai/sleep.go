package ai

import (
	"math"
	"slices"
	"time"
)

const forever = time.Duration(math.MaxInt64)

// doze puts the agent to sleep after a tick that was not restless.
func (c *Context) doze() {
	if in := c.agent; in.flags&stopped == 0 {
		in.flags |= asleep
		in.wake = in.now + min(c.patience, forever-in.now)
		if !c.rt.hasSleepers.Load() {
			c.rt.hasSleepers.Store(true)
		}
	}
}

func (in *Instance) rouse() {
	in.endNap()
	in.flags &^= asleep | unsure
}

// Wake ends the agent's sleep. Call it after changing something that a passive node of your own reads.
func (in *Instance) Wake() { in.rouse() }

// Asleep reports whether the agent's ticks are being skipped because they would do nothing.
func (in *Instance) Asleep() bool { return in.flags&(asleep|hasMail|observed) == asleep }

// An agent that sleeps and does nothing else naps: its clock counts down in
// Runtime.naps, so that an update passes it without reading it. Whatever changes
// when it ticks, or uses its clock but through Now, must end the nap first.

func (in *Instance) beginNap(place int) {
	in.flags |= napping
	in.place, in.rt.naps[place] = int32(place), in.wake-in.now
}

func (in *Instance) endNap() {
	if in.flags&napping != 0 {
		in.now = in.Now()
		in.flags &^= napping
		in.rt.naps[in.place] = 0
	}
}

// endNaps must come before any agent changes its place in the list.
func (rt *Runtime) endNaps() {
	for place, left := range rt.naps {
		if left > 0 {
			rt.agents[place].endNap()
		}
	}
}

// roomForNaps returns a place for each agent, or none until some agent has slept.
func (rt *Runtime) roomForNaps() []time.Duration {
	if rt.napWorkers != rt.options.Workers {
		rt.endNaps() // with workers, only isolated agents nap
		rt.napWorkers = rt.options.Workers
	}
	if rt.hasSleepers.Load() {
		rt.naps = slices.Grow(rt.naps, max(0, len(rt.agents)-len(rt.naps)))[:len(rt.agents)]
	}
	return rt.naps
}

// passIdle advances the clocks of the agents who come next and only sleep or
// wait for their turn, and reports whether there were any.
func (p *pass) passIdle(elapsed time.Duration, onWorker bool) bool {
	first, next, agents, naps, dt := p.next, p.next, p.agents, p.naps, p.dt
	for ; uint(next) < uint(len(agents)); next++ {
		if next < len(naps) && naps[next] > dt {
			naps[next] -= dt
			continue
		}
		in := agents[next]
		if in.flags == asleep {
			if in.now+dt >= in.wake {
				break
			}
		} else if in.flags&^asleep != timed || in.phase != Normal || elapsed >= in.due {
			break
		}
		if onWorker && !in.graph.isolated {
			break // an agent before it may yet wake it in this update
		}
		if in.now += dt; in.flags == asleep && next < len(naps) {
			in.beginNap(next)
		}
	}
	p.next = next
	return next != first
}
