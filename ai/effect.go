package ai

import (
	"slices"
)

// effect is something that an agent's code asked for, to be done once that code has returned.
type effect struct {
	sort  effectSort
	by    *Instance // whose code asked for it, on a worker
	to    Entity
	agent *Instance
	event Event
	call  func()
	fault *Fault
}

type effectSort uint8

const (
	effectDespawn effectSort = iota
	effectCall
	effectFault

	// Only workers make these; elsewhere they are done at once.
	effectSend
	effectBroadcast
	effectSettle
	effectCollapse
	effectWatchedTick // the place in the order of an agent whose listeners keep it off the workers
)

func (c *Context) later(e effect) {
	w := c.worker
	if w == nil {
		c.rt.effects = append(c.rt.effects, e)
		return
	}
	// What would be done at once with no workers goes before the rest of the same tick's effects.
	at := len(w.effects)
	for e.sort >= effectSend && e.sort != effectWatchedTick && at > 0 && w.effects[at-1].by == c.agent && w.effects[at-1].sort < effectSend {
		at--
	}
	e.by = c.agent
	w.effects = slices.Insert(w.effects, at, e)
}

// Despawn removes an entity, the agent's own or another, once this tick has ended.
func (c *Context) Despawn(e Entity) { c.later(effect{sort: effectDespawn, to: e}) }

// Defer calls f once this tick has ended, on the goroutine that began the
// update. It is how a leaf on a worker changes anything but its own entity.
func (c *Context) Defer(f func()) { c.later(effect{sort: effectCall, call: f}) }

// Send queues an event for the agents of the given entities, as [Instance.Send] does. It
// reports false if one of the entities is not an agent. When it is not called on a
// worker, it also reports false if an agent's queue is full.
func (c *Context) Send(e Event, to ...Entity) bool {
	all := true
	for _, entity := range to {
		switch receiver := c.rt.find(entity, c.worker == nil); {
		case receiver == nil:
			all = false
		case c.worker != nil:
			c.later(effect{sort: effectSend, agent: receiver, event: e})
		case receiver.Send(e) != nil:
			c.Warn(ErrQueueFull.Error())
			all = false
		}
	}
	return all
}

// Broadcast queues an event for every other agent.
func (c *Context) Broadcast(e Event) {
	if c.worker != nil {
		c.later(effect{sort: effectBroadcast, agent: c.agent, event: e})
	} else if c.rt.broadcast(e, c.agent) != nil {
		c.Warn(ErrQueueFull.Error())
	}
}

func (rt *Runtime) broadcast(e Event, sender *Instance) (err error) {
	for _, receiver := range rt.agents {
		if receiver != sender && receiver.Send(e) != nil {
			err = ErrQueueFull
		}
	}
	return err
}

// settle does what waited for an agent's code to return: its orders, then,
// once no agent's code is running, the effects.
func (rt *Runtime) settle(in *Instance) {
	if in.flags&(hasOrders|busy) == hasOrders {
		for i := 0; i < len(in.extra.orders) && in.flags&detached == 0; i++ {
			in.carryOut(in.extra.orders[i])
		}
		clear(in.extra.orders)
		in.extra.orders = in.extra.orders[:0]
		in.flags &^= hasOrders
	}
	rt.drain()
}

// drain applies the effects in order. One may cause a drain of its own, which
// goes on from the same place.
func (rt *Runtime) drain() {
	if len(rt.effects) == 0 || rt.inAgentCode() {
		return
	}
	for rt.applied < len(rt.effects) {
		e := rt.effects[rt.applied]
		rt.applied++
		rt.apply(e)
	}
	clear(rt.effects)
	rt.effects, rt.applied = rt.effects[:0], 0
}

func (rt *Runtime) inAgentCode() bool {
	return slices.ContainsFunc(rt.contexts[:rt.depth], func(c *Context) bool { return c.agent != nil && c.agent.flags&busy != 0 })
}

func (rt *Runtime) apply(e effect) {
	var err error
	switch e.sort {
	case effectDespawn:
		if rt.writes++; rt.options.Host != nil {
			rt.options.Host.Despawn(e.to)
		} else if doomed := rt.Find(e.to); doomed != nil {
			rt.Detach(doomed)
		}
	case effectCall:
		rt.writes++
		e.call()
	case effectFault:
		rt.writes++
		rt.report(e.fault)
	case effectSend:
		err = e.agent.Send(e.event)
	case effectBroadcast:
		err = rt.broadcast(e.event, e.agent)
	case effectCollapse:
		e.agent.collapse()
		fallthrough
	case effectSettle:
		rt.settle(e.agent)
	}
	if err != nil && rt.firstWarning(warning{message: e.event.Name}) {
		rt.logger().Warn(err.Error(), "event", e.event.Name)
	}
}
