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
	if !in.rt.inAgentCode() {
		in.rt.updates++
	}
	if in.body != nil {
		in.body.Sync(true)
	}
	if in.flags&(stopped|paused) == 0 {
		in.advance(dt)
		in.rt.operate(in, "", func(c *Context) { c.tick(dt) })
		in.rt.settle(in)
	}
	return in.Status()
}

func checkStep(dt time.Duration) {
	if dt < 0 {
		panic(fmt.Sprintf("ai: the time step is %v; use zero or more", dt))
	}
}

// pass is one update's way through the agents.
type pass struct {
	agents []*Instance
	next   int
	phase  Phase
	dt     time.Duration
}

func (rt *Runtime) updatePhase(phase Phase, dt time.Duration) {
	checkStep(dt)
	if rt.depth > 0 {
		panic("ai: an update was begun from inside another, or from a hook")
	}
	rt.compact()
	rt.updates++
	rt.elapsed[phase] += dt
	rt.ticking++
	c := rt.acquire(nil)
	defer func() {
		rt.release()
		rt.ticking--
	}()
	for p := (pass{agents: rt.agents, phase: phase, dt: dt}); p.next < len(p.agents); {
		if broken := c.tickAll(&p); broken != nil {
			broken.collapse()
			rt.settle(broken)
		}
	}
}

// tickAll goes on with a pass until it ends or an agent's tick is cut short,
// and returns that agent. One deferred call guards all the ticks.
func (c *Context) tickAll(p *pass) (broken *Instance) {
	defer func() {
		if in := c.agent; in != nil && in.flags&busy != 0 {
			c.noteFault(recover())
			in.flags &^= busy
			broken = in
		}
	}()
	rt, dt := c.rt, p.dt
	c.reset()
	c.delta = dt
	for p.next < len(p.agents) {
		in := p.agents[p.next]
		p.next++
		if in.flags != 0 || p.phase != Normal {
			c.visit(in, p)
			continue
		}
		if in.body != nil {
			if in.body.Sync(true); in.flags != 0 {
				c.visit(in, p)
				continue
			}
		}
		// What visit and tick do, less all that a plain agent has no need of.
		in.now += dt
		in.flags = busy
		c.agent, c.frame, c.block, c.fetched, c.halted = in, &in.frame, in.block, 0, false
		var status Status
		if root := in.graph.root; root.programs[plainProgram] == nil || *c.block.Byte(root.life) != markRunning {
			status = c.update(root)
		} else if status = c.run(root.programs[plainProgram]); status != Running {
			c.finish(root, status)
		}
		if status == Running {
			in.status = Running
		} else {
			c.rootFinished(status)
		}
		in.flags &^= busy
		if in.flags != 0 || len(rt.despawns)|len(rt.faults) != 0 {
			rt.settle(in)
		}
	}
	return nil
}

// visit gives any agent its part in a pass.
func (c *Context) visit(in *Instance, p *pass) {
	if in.flags&detached != 0 {
		return
	}
	due := in.isDue(p.phase)
	if in.body != nil && (due || p.phase == Normal) {
		in.body.Sync(due)
	}
	if in.flags&(stopped|paused) != 0 || in.Schedule().Phase != p.phase {
		return
	}
	in.advance(p.dt)
	if !in.isDue(p.phase) {
		return
	}
	if in.flags&scheduled != 0 {
		in.planNextTick()
	}
	c.enter(in)
	in.flags |= busy
	c.tick(p.dt)
	in.flags &^= busy
	c.rt.settle(in)
	c.reset()
	c.delta = p.dt
}

func (in *Instance) isDue(phase Phase) bool {
	if in.flags&(stopped|paused) != 0 || in.Schedule().Phase != phase {
		return false
	}
	return in.flags&scheduled == 0 || in.rt.elapsed[phase] >= in.extra.timing.due
}

// tick runs the agent's graph once. Its clock has been advanced by dt.
func (c *Context) tick(dt time.Duration) {
	in := c.agent
	c.delta = in.takeDelta(dt)
	if c.program == watchedProgram {
		c.notify(Change{Type: Ticked})
	}
	if in.flags&hasMail != 0 {
		c.deliver()
	}
	if status := c.update(in.graph.root); status == Running {
		in.status = Running
	} else {
		c.rootFinished(status)
	}
}
