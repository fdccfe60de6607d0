package fsm

import (
	"github.com/ebimiso/ebimiso/ai"
)

// tokens are one state's credits. They are kept with the state, so that they
// follow it through an edit.
type tokens struct {
	_       ai.Versioned
	held    int64
	movable int64 // those held since this tick began
}

// concurrent runs a machine that is in every state with a credit.
type concurrent struct{ *plan }

func (m *concurrent) Start(c *ai.Context) {
	for i, s := range m.states {
		*s.tokens.Get(c) = tokens{held: int64(m.credits[i])}
	}
}

// Restore starts the machine afresh if an edit took away every state with a credit.
func (m *concurrent) Restore(c *ai.Context) (*ai.Graph, bool) { return nil, m.active(c) > 0 }

func (m *concurrent) active(c *ai.Context) (count int) {
	for _, s := range m.states {
		if s.tokens.Get(c).held > 0 {
			count++
		}
	}
	return count
}

func (m *concurrent) Update(c *ai.Context) ai.Status {
	for _, s := range m.states {
		t := s.tokens.Get(c)
		if t.movable = t.held; t.held > 0 {
			s.node.Start(c)
		}
	}
	for _, s := range m.states {
		if s.tokens.Get(c).movable > 0 {
			if status := m.turn(c, s); status != ai.Running {
				return status
			}
		}
	}
	return ai.Running
}

// turn gives one active state its part of the tick.
func (m *concurrent) turn(c *ai.Context, s *state) ai.Status {
	t := s.tokens.Get(c)
	atFirst := t.movable
	for _, e := range c.Events() {
		if t.movable == 0 {
			break
		}
		if r := s.offer(c, m, e); r != nil && m.take(c, s, r, e.Name == "") != ai.Running {
			return r.finish
		}
	}
	if t.movable < atFirst {
		return ai.Running
	}
	return s.proceed(c, m, m.before)
}

func (m *concurrent) allows(c *ai.Context, from *state, r *route) bool {
	if m.def.maxActive == 0 || r.destination == nil || r.destination.tokens.Get(c).held > 0 || from.tokens.Get(c).held == 1 {
		return true
	}
	return m.active(c) < m.def.maxActive
}

func (m *concurrent) take(c *ai.Context, from *state, r *route, fired bool) ai.Status {
	if r.stay {
		if c.Watched() {
			r.report(c, from, nil, fired)
		}
		r.action.once(c)
		return ai.Running
	}
	r.report(c, from, r.destination, fired)
	t := from.tokens.Get(c)
	c.StayAwake() // a credit can move with no state starting or stopping
	t.movable--
	if t.held--; t.held == 0 || r.destination == nil {
		from.node.Interrupt(c)
	}
	r.action.once(c)
	if r.destination == nil {
		return r.finish
	}
	r.destination.tokens.Get(c).held++
	r.destination.node.Start(c)
	return ai.Running
}
