package ai

import (
	"fmt"
	"time"
)

// Update ticks the agents of the normal phase, in order of their serials. Agents that are
// attached during an update first tick in the next update.
func (rt *Runtime) Update(dt time.Duration) { rt.updatePhase(Normal, dt) }

// LateUpdate ticks the agents of the late phase.
func (rt *Runtime) LateUpdate(dt time.Duration) { rt.updatePhase(Late, dt) }

// Update ticks this agent alone, whatever its schedule, and returns its status. It does
// nothing if the agent is paused or stopped, or if it is called from the agent's own
// tick.
func (in *Instance) Update(dt time.Duration) Status {
	checkStep(dt)
	if in.flags&(busy|detached) != 0 {
		return in.Status()
	}
	rt := in.rt
	if !rt.inAgentCode() {
		rt.updates++
	}
	if in.body != nil && rt.Find(in.entity) == in && in.flags&(stopped|paused) == 0 {
		in.body.Prepare()
	}
	if in.flags&(stopped|paused) == 0 {
		in.endNap()
		if in.now += in.step(dt); in.flags&timed != 0 && in.sleepsAt(in.now) {
			in.ticked = in.now // or the first tick after its sleep would get the whole sleep as its delta
		}
		rt.operate(in, "", func(c *Context) {
			c.open(dt)
			c.tick()
		})
		rt.settle(in)
	}
	return in.Status()
}

func checkStep(dt time.Duration) {
	if dt < 0 {
		panic(fmt.Sprintf("ai: the time step is %v; use zero or more", dt))
	}
}

// pass is one update's way through some agents.
type pass struct {
	agents    []*Instance
	naps      []time.Duration // the runtime's, if the agents are at their places there
	next      int
	dt        time.Duration
	phase     Phase
	turns     turns
	observing bool // workers take the agents that observe, too
}

func (rt *Runtime) updatePhase(phase Phase, dt time.Duration) {
	checkStep(dt)
	if rt.depth > 0 {
		panic("ai: an update was begun from inside another, or from a hook")
	}
	if rt.compact(); rt.lingering > 0 && rt.options.Workers > 0 && rt.options.Host == nil {
		rt.dropDetached() // for the sake of find
	}
	if rt.profile != nil && phase == Normal {
		rt.profile.endFrame()
	}
	rt.jobs.wakeFinished()
	rt.updates++
	rt.elapsed[phase] += dt
	rt.ticking++
	c := rt.acquire(nil)
	defer func() {
		rt.release()
		rt.ticking--
	}()
	p := pass{agents: rt.agents, naps: rt.roomForNaps(), phase: phase, dt: dt, turns: rt.giveTurns(phase, dt)}
	rt.dealPlanBudget(&p)
	defer rt.plans.close()
	if c.fitStopwatch(); rt.options.Workers <= 0 {
		c.complete(p)
	} else {
		c.completeOnWorkers(p)
	}
}

// complete runs a pass to its end, past any agents whose ticks are cut short.
func (c *Context) complete(p pass) {
	for c.pass = p; c.pass.next < len(p.agents); {
		if broken := c.tickAll(); broken != nil && c.worker == nil {
			broken.collapse()
			c.rt.settle(broken)
		}
	}
	c.pass = pass{}
}

// tickAll goes on with a pass until it ends or an agent's tick is cut short,
// and returns that agent. One deferred call guards all the ticks.
func (c *Context) tickAll() (broken *Instance) {
	defer func() {
		if in := c.agent; in != nil && in.flags&busy != 0 {
			c.noteFault(recover())
			in.flags &^= busy
			broken = in
		}
	}()
	p := &c.pass
	c.reset()
	c.delta = p.dt
	routine := p.phase == Normal && !p.turns.limited
	untimed := routine && c.stopwatch == nil
	for uint(p.next) < uint(len(p.agents)) {
		in := p.agents[p.next]
		// Most agents have no schedule, no events and no listener, and need no more than their clock advanced.
		plain := untimed && in.flags&^runsOnce == 0 && (c.worker == nil || in.graph.isolated)
		if !plain && routine && p.passIdle(c.rt.elapsed[Normal], c.worker != nil) {
			continue
		}
		if p.next++; plain {
			in.now += p.dt
		} else if !c.admit(in) {
			continue
		}
		if in.body != nil && (!in.row.Holds(uint64(in.entity)) || in.row.Table.Prepares) && (plain || !in.sleepsAt(in.now)) {
			if in.body.Prepare(); in.flags&detached != 0 {
				continue
			}
		}
		in.flags |= busy
		c.agent, c.frame, c.block, c.source, c.halted, c.restless = in, &in.frame, in.block, nil, false, false
		if plain {
			c.tick()
		} else if c.open(p.dt); c.stopwatch == nil {
			c.tick()
		} else {
			c.timedTick()
		}
		if in.flags &^= busy; in.flags&hasOrders != 0 || len(c.rt.effects) != 0 {
			c.settle(in)
		}
		if !plain {
			c.reset()
			c.delta = p.dt
		}
	}
	return nil
}

// admit reports whether an agent is to tick now, in this context. A worker sets
// aside those that must tick on the caller's goroutine.
func (c *Context) admit(in *Instance) bool {
	switch w := c.worker; {
	case w != nil && !c.pass.observing && !in.isIsolated():
		w.others = append(w.others, in)
	case w != nil && w.context == c && in.watched():
		c.later(effect{sort: effectWatchedTick, agent: in})
	default:
		return in.advance(&c.pass)
	}
	return false
}

// advance gives any agent its share of a pass's time, and reports whether it is to tick.
// A sleeper's tick does nothing, so it uses no turn. Only a listener or a load calls for one.
func (in *Instance) advance(p *pass) bool {
	if in.flags&(stopped|paused|detached) != 0 || in.phase != p.phase {
		return false
	}
	if in.endNap(); p.turns.limited {
		in.beTimed()
	}
	in.now += in.step(p.dt)
	if !in.isDue() {
		return false
	}
	sleeps := in.sleepsAt(in.now)
	if !sleeps && !p.turns.include(in.serial) {
		return false
	}
	if in.flags&timed != 0 {
		if in.planNextTurn(); sleeps {
			in.ticked = in.now // as if it had ticked
		}
	}
	return !sleeps || in.flags&(unsure|observed) != 0
}

func (in *Instance) isDue() bool { return in.flags&timed == 0 || in.rt.elapsed[in.phase] >= in.due }

func (in *Instance) sleepsAt(now time.Duration) bool {
	return in.flags&asleep != 0 && now < in.wake && !in.mailIsDue(in.rt.updates)
}

// open readies the context for the tick of an agent that may have a schedule,
// events or a listener. Its clock has been advanced by dt.
func (c *Context) open(dt time.Duration) {
	in := c.agent
	c.enter(in)
	if c.delta = dt; !in.sleepsAt(in.now) {
		c.delta = in.takeDelta(dt)
	}
	in.rouse()
	c.restless = false
	if c.program == watchedProgram {
		c.notify(Change{Type: Ticked})
	}
	if in.flags&hasMail != 0 {
		c.deliver()
	}
}

// tick runs the agent's graph once. Every tick of every agent comes through here.
func (c *Context) tick() {
	c.patience = forever
	status := c.update(c.frame.graph.root)
	if c.agent.status = status; status != Running {
		c.rootFinished(status)
	} else if !c.restless {
		c.doze()
	}
}

// settle is the runtime's, put off until the workers are done if this is one.
func (c *Context) settle(in *Instance) {
	if c.worker == nil {
		c.rt.settle(in)
	} else if in.flags&hasOrders != 0 {
		c.later(effect{sort: effectSettle, agent: in})
	}
}
