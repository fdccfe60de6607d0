package fsm

import (
	"github.com/ebimiso/ebimiso/ai"
)

// route is a compiled transition out of one state.
type route struct {
	cond  ai.Condition
	plain bool                // when is its only guard, and nothing can bar its way
	after [ai.Paused + 1]bool // the statuses of the state's action that allow it
	*Transition
	destination *state // for to and push
	action      *optional
	streak      ai.State[streak]
}

// streak is how long a held perception has been true.
type streak struct {
	_     ai.Versioned
	since ai.Timer
	begun bool
}

// routes are the transitions that one search tries.
type routes struct {
	ordered, weighted []*route
	conditions        []ai.Condition // of ordered, if they are all that there is to ask
}

func (p *plan) buildRoute(b *ai.Builder, t *Transition, action *optional) *route {
	target, _ := t.target()
	r := &route{Transition: t, destination: p.byName[target], action: action, after: t.status.statuses()}
	if t.when != nil {
		r.cond = b.Condition(t.when)
	}
	if t.hold.IsSet() {
		r.streak = ai.NewState[streak](b)
	}
	r.plain = t.when != nil && t.status == "" && t.event == "" && !t.hold.IsSet() && !t.chance.IsSet() &&
		!t.pop && t.push == "" && p.def.maxActive == 0
	return r
}

func (s *state) add(r *route) {
	s.all = append(s.all, r)
	list := &s.polled
	if r.event != "" {
		list = &s.evented
	}
	switch {
	case r.status == Never:
	case r.weight.IsSet():
		list.weighted = append(list.weighted, r)
	default:
		list.ordered, list.conditions = append(list.ordered, r), append(list.conditions, r.cond)
	}
	if r.status != Never && !r.plain || len(list.weighted) > 0 || len(list.conditions) != len(list.ordered) {
		list.conditions = nil
	}
}

// mover is what differs between the two sorts of machine.
type mover interface {
	// allows reports whether the route can be taken, as the stack or the credits stand.
	allows(c *ai.Context, from *state, r *route) bool
	// take returns Running, or the machine's result.
	take(c *ai.Context, from *state, r *route, fired bool) ai.Status
}

// search returns the route that holds for an event, or for "" when polling.
func (list *routes) search(c *ai.Context, m mover, from *state, event string) *route {
	for _, r := range list.ordered {
		if r.event == event && r.holds(c, m, from) {
			return r
		}
	}
	if len(list.weighted) > 0 {
		if r := list.draw(c, event); r != nil && r.holds(c, m, from) {
			return r
		}
	}
	return nil
}

func (list *routes) draw(c *ai.Context, event string) *route {
	total := 0.0
	for _, r := range list.weighted {
		total += r.share(c, event)
	}
	if total == 0 {
		return nil
	}
	left := c.Rand().Float64() * max(1, total)
	for _, r := range list.weighted {
		if left -= r.share(c, event); left < 0 {
			return r
		}
	}
	return nil
}

func (r *route) share(c *ai.Context, event string) float64 {
	if weight := r.weight.Get(c); r.event == event && weight > 0 {
		return weight
	}
	return 0
}

func (r *route) holds(c *ai.Context, m mover, from *state) bool {
	if !r.after[from.progress(c)] {
		return false
	}
	holds := r.when == nil || r.cond.Holds(c)
	if r.hold.IsSet() {
		streak := r.streak.Get(c)
		if holds && !streak.begun {
			streak.since.Start(c)
		}
		streak.begun = holds
		holds = holds && streak.since.Passed(c, r.hold.Get(c))
	}
	return holds && m.allows(c, from, r) && (!r.chance.IsSet() || c.Rand().Float64() < r.chance.Get(c))
}

// offer returns the route that an event, or an order to fire, takes out of s.
func (s *state) offer(c *ai.Context, m mover, e ai.Event) *route {
	if e.Name == "" {
		for _, r := range s.all {
			if e.Fires(r.name) && m.allows(c, s, r) {
				return r
			}
		}
		return nil
	}
	if len(s.evented.ordered)+len(s.evented.weighted) == 0 {
		return nil
	}
	previous := c.Consider(e)
	r := s.evented.search(c, m, s, e.Name)
	if r == nil {
		c.Consider(previous)
	} else if r.into.Name() != "" {
		e.StorePayload(c, r.into)
	}
	return r
}
