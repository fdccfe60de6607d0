package ai

import (
	"fmt"
	"time"
)

// Update ticks the agents of the normal phase, in order of their serials.
// Agents attached meanwhile wait for the next one.
func (rt *Runtime) Update(dt time.Duration) { rt.updatePhase(Normal, dt) }

// LateUpdate ticks the agents of the late phase.
func (rt *Runtime) LateUpdate(dt time.Duration) { rt.updatePhase(Late, dt) }

// Update ticks this agent alone, whatever its schedule, and returns its status.
// It does nothing if the agent is paused or stopped, or from its own tick.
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
		in.now += in.step(dt)
		rt.operate(in, "", func(c *Context) { c.tick(dt) })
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
	agents []*Instance
	naps   []time.Duration // the runtime's, if the agents are at their places there
	next   int
	dt     time.Duration
	phase  Phase
	turns  turns
}

func (rt *Runtime) updatePhase(phase Phase, dt time.Duration) {
	checkStep(dt)
	if rt.depth > 0 {
		panic("ai: an update was begun from inside another, or from a hook")
	}
	if rt.compact(); rt.lingering > 0 && rt.options.Workers > 0 && rt.options.Host == nil {
		rt.dropDetached() // for the sake of find
	}
	rt.updates++
	rt.elapsed[phase] += dt
	rt.ticking++
	c := rt.acquire(nil)
	defer func() {
		rt.release()
		rt.ticking--
	}()
	p := pass{agents: rt.agents, naps: rt.roomForNaps(), phase: phase, dt: dt, turns: rt.giveTurns(phase, dt)}
	if rt.options.Workers <= 0 {
		c.complete(p)
		return
	}
	for _, w := range rt.runWorkers(p) {
		p.agents, p.naps = w.others, nil
		c.complete(p)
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
	c.pass, c.streak = pass{}, streak{}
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
	for p.next < len(p.agents) {
		if p.phase == Normal && !p.turns.limited {
			if c.tickPlain(); p.next == len(p.agents) {
				break
			}
		}
		in := p.agents[p.next]
		if p.next++; c.worker != nil && !in.mayTickOnWorker() {
			c.worker.others = append(c.worker.others, in)
		} else if in.advance(p) {
			c.tickInPass(in, p.dt)
		}
	}
	return nil
}

// tickPlain goes on with a pass until an agent needs more than this does: what
// advance and tickInPass do, less all that most agents have no need of.
func (c *Context) tickPlain() {
	p := &c.pass
	for uint(p.next) < uint(len(p.agents)) {
		in := p.agents[p.next]
		if in.flags != 0 {
			if !p.passIdle(c.rt.elapsed[Normal], c.worker != nil) {
				return
			}
			continue
		}
		o := &in.graph.opening
		if !in.graph.isolated && c.worker != nil {
			return
		}
		source, data := o.source, in.cell(o.column)
		if in.onTrail() && data != nil {
			c.tickStreak(in)
			continue
		}
		if p.next++; data == nil {
			source = nil
		}
		if (data == nil || in.row.Table.Prepares) && in.body != nil {
			if in.body.Prepare(); in.flags != 0 {
				continue
			}
		}
		in.now += p.dt
		in.flags = busy
		c.agent, c.frame, c.block, c.source, c.data = in, &in.frame, in.block, source, data
		c.halted, c.restless, c.patience = false, o.restless, forever
		if *c.block.Byte(o.life) != markRunning {
			c.begin(in.graph.root)
		}
		var status Status
		if o.program != nil {
			status = c.runRoot(o.program)
		} else {
			c.at = 0
			status = o.runner.Update(c)
		}
		if status == Running && c.restless && in.flags == busy && len(c.rt.effects) == 0 {
			in.flags, in.status = 0, Running
		} else {
			c.endPlainTick(status)
		}
	}
}

func (c *Context) endPlainTick(status Status) {
	in := c.agent
	if status != Running {
		c.finish(in.graph.root, status)
	}
	c.conclude(status)
	in.flags &^= busy
	c.settle(in)
}

// advance gives any agent its share of a pass's time, and reports whether it is to tick.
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
	return !sleeps || in.flags&unsure != 0
}

func (in *Instance) isDue() bool { return in.flags&timed == 0 || in.rt.elapsed[in.phase] >= in.due }

func (in *Instance) sleepsAt(now time.Duration) bool {
	return in.flags&asleep != 0 && now < in.wake && !in.mailIsDue(in.rt.updates)
}

func (c *Context) tickInPass(in *Instance, dt time.Duration) {
	if in.body != nil {
		if in.body.Prepare(); in.flags&detached != 0 {
			return
		}
	}
	c.enter(in)
	in.flags |= busy
	c.tick(dt)
	in.flags &^= busy
	c.settle(in)
	c.reset()
	c.delta = dt
}

// tick runs the agent's graph once. Its clock has been advanced by dt.
func (c *Context) tick(dt time.Duration) {
	in := c.agent
	in.rouse()
	c.delta, c.restless, c.patience = in.takeDelta(dt), false, forever
	if c.program == watchedProgram {
		c.notify(Change{Type: Ticked})
	}
	if in.flags&hasMail != 0 {
		c.deliver()
	}
	c.conclude(c.update(in.graph.root))
}

// conclude ends a tick with the root's status.
func (c *Context) conclude(status Status) {
	c.checkHalted()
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
