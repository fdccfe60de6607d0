package ai

import "slices"

// StatusOf is true when the node with that name has one of the statuses.
func StatusOf(name string, is ...Status) StatusPerception {
	return StatusPerception{name: name, statuses: is}
}

// StatusPerception is what [StatusOf] returns.
type StatusPerception struct {
	name     string      `ai:"the node's name,main"`
	statuses []Status    `ai:"is,required" doc:"The statuses that make it true."`
	agent    Key[Entity] `ai:"agent" doc:"Look at this entity's agent, not this one."`
}

// Agent looks for the node in the agent of the entity in a key. The perception
// is false while there is no such agent or node.
func (p StatusPerception) Agent(key Key[Entity]) StatusPerception {
	p.agent = key
	return p
}

// IsPerception implements [Perception].
func (StatusPerception) IsPerception() {}

// Kind implements [Part].
func (StatusPerception) Kind() Kind {
	return Kind{Name: "status_of", Summary: "True when the named node has one of the statuses."}
}

// Build implements [Node].
func (p StatusPerception) Build(b *Builder) Runner {
	if p.agent.key != nil {
		return RunnerFunc(func(c *Context) Status {
			other := c.rt.find(p.agent.Get(c), false)
			if other == nil {
				return Failure
			}
			status, ok := other.statusInGraphs(p.name, false)
			return Result(ok && slices.Contains(p.statuses, status))
		})
	}
	var target *node
	b.Passive()
	b.resolveName(p.name, &target)
	return RunnerFunc(func(c *Context) Status {
		return Result(slices.Contains(p.statuses, c.frame.status(target, false)))
	})
}

// Received is true in a tick in which the event is delivered.
func Received(event string) EventPerception { return EventPerception{event: event} }

// EventPerception is what [Received] returns.
type EventPerception struct {
	event string   `ai:"the event,main"`
	into  Key[any] `ai:"into" doc:"A key in which to store the payload."`
}

// Into stores the event's payload in a key whenever the perception is true.
func (p EventPerception) Into(key AnyKey) EventPerception {
	p.into.key = key.info()
	return p
}

// IsPerception implements [Perception].
func (EventPerception) IsPerception() {}

// Kind implements [Part].
func (EventPerception) Kind() Kind {
	return Kind{Name: "received", Summary: "True in a tick in which the event is delivered."}
}

// Build implements [Node].
func (p EventPerception) Build(b *Builder) Runner {
	b.Passive()
	return RunnerFunc(func(c *Context) Status {
		for i := len(c.events) - 1; i >= 0; i-- { // slices.Backward allocates here
			if e := &c.events[i]; e.Name == p.event {
				if p.into.key != nil {
					e.StorePayload(c, p.into)
				}
				return Success
			}
		}
		return Failure
	})
}
