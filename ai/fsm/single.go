package fsm

import (
	"slices"

	"github.com/ebimiso/ebimiso/ai"
)

// MaxStack is how many states a machine's stack can hold.
const MaxStack = 1024

// single runs a machine that is in one state at a time.
type single struct {
	*plan
	current ai.State[ai.Pick]
	stack   ai.State[[]ai.Pick] // as memory, so that its storage serves every run
}

func (m *single) Start(c *ai.Context) {
	*m.current.Get(c) = ai.PickOf(slices.Index(m.credits, 1))
	if m.stacks {
		stack := m.stack.Get(c)
		*stack = (*stack)[:0]
	}
}

func (m *single) state(c *ai.Context) *state { return m.states[m.current.Get(c).Index()] }

func (m *single) Update(c *ai.Context) ai.Status {
	s := m.states[m.current.Get(c).Index()]
	s.node.Start(c)
	if len(c.Events()) > 0 {
		if status, moved := m.hear(c); moved {
			return status
		}
	}
	if s.polled.conditions == nil || m.before {
		return s.proceed(c, m, m.before)
	}
	// What proceed comes to for the commonest sort of state.
	if s.do.present && !s.do.Status(c).Finished() {
		s.do.Update(c)
	}
	if i := c.First(s.polled.conditions); i >= 0 {
		return m.take(c, s, s.polled.ordered[i], false)
	}
	return ai.Running
}

// hear offers each event to whichever state is current by then.
func (m *single) hear(c *ai.Context) (status ai.Status, moved bool) {
	status = ai.Running
	for _, e := range c.Events() {
		s := m.state(c)
		if r := s.offer(c, m, e); r != nil {
			moved = moved || !r.stay
			if status = m.take(c, s, r, e.Name == ""); status != ai.Running {
				break
			}
		}
	}
	return status, moved
}

func (m *single) allows(c *ai.Context, _ *state, r *route) bool {
	switch {
	case r.pop:
		return len(*m.stack.Get(c)) > 0
	case r.push != "" && len(*m.stack.Get(c)) >= MaxStack:
		c.Warn("the machine's stack is full, so it refuses to push; pop what is pushed, or use to")
		return false
	}
	return true
}

func (m *single) take(c *ai.Context, from *state, r *route, fired bool) ai.Status {
	to := r.destination
	switch {
	case r.stay:
		if c.Watched() {
			r.report(c, from, nil, fired)
		}
		r.action.once(c)
		return ai.Running
	case r.push != "":
		stack := m.stack.Get(c)
		*stack = append(*stack, ai.PickOf(from.index))
	case r.pop:
		stack := m.stack.Get(c)
		top := len(*stack) - 1
		to, *stack = m.states[(*stack)[top].Index()], (*stack)[:top]
	}
	r.report(c, from, to, fired)
	from.node.Interrupt(c)
	r.action.once(c)
	if to == nil {
		return r.finish
	}
	*m.current.Get(c) = ai.PickOf(to.index)
	to.node.Start(c)
	return ai.Running
}
