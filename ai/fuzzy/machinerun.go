package fuzzy

import (
	"fmt"
	"math"
	"slices"

	"github.com/ebimiso/ebimiso/ai"
)

// machine is a compiled fuzzy machine.
type machine struct {
	states    []*state
	initial   int
	threshold ai.Value[float64]
	update    func(*ai.Context, int) float64 // updateState, bound once so that no tick allocates
}

func (m *machine) Start(c *ai.Context) {
	for _, s := range m.states {
		*s.degree.Get(c) = 0
	}
	*m.states[m.initial].degree.Get(c) = 1
}

// Restore starts the machine afresh if an edit took away every state that had a degree.
func (m *machine) Restore(c *ai.Context) (*ai.Graph, bool) {
	return nil, slices.ContainsFunc(m.states, func(s *state) bool { return *s.degree.Get(c) > 0 })
}

func (m *machine) Update(c *ai.Context) ai.Status {
	// The scratch storage is free again before any action runs, since one may be another machine.
	f := ai.Scratch[flow](c)
	m.readRates(c, f)
	if !f.isSettled() {
		c.StayAwake()
		f.advance(c.Delta().Seconds())
	}
	threshold := m.threshold.Get(c)
	for i, s := range m.states {
		if c.Watched() && s.do != nil {
			m.report(c, f, i, threshold)
		}
		*s.degree.Get(c) = f.degrees[i]
	}
	// All stops come before any action starts, as in a blend.
	for i, s := range m.states {
		if !f.open[i] {
			s.node.Interrupt(c)
		} else if s.do != nil && !s.runs(c, threshold) {
			s.action.Interrupt(c)
		}
	}
	mix(c, len(m.states), m.update)
	return ai.Running
}

// readRates starts each state that has a degree or that some flows into, and reads its transitions.
// Following the flow lets degree pass through several states in one long tick, as it does in many short ones.
func (m *machine) readRates(c *ai.Context, f *flow) {
	f.reset(len(m.states))
	for i, s := range m.states {
		if f.degrees[i] = *s.degree.Get(c); f.degrees[i] > 0 {
			f.include(i)
		}
	}
	if total := sum(f.degrees); math.Abs(total-1) > 1e-9 { // an edit has taken a state away
		normalise(f.degrees)
	}
	for next := 0; next < len(f.states); next++ { //nolint:intrange // the list grows
		from := f.states[next]
		s := m.states[from]
		s.node.Start(c)
		for i := range s.routes {
			f.connect(from, s.routes[i].target, s.routes[i].perSecond(c))
		}
	}
}

func (s *state) runs(c *ai.Context, threshold float64) bool {
	return *s.degree.Get(c) > within(threshold, 1)
}

func (m *machine) updateState(c *ai.Context, i int) (share float64) {
	s := m.states[i]
	if s.do == nil || !s.runs(c, m.threshold.Get(c)) {
		return 0
	}
	share = *s.degree.Get(c)
	s.action.UpdateAt(c, share)
	return share
}

// report tells a listener that state i's degree is crossing the threshold, if it is.
func (m *machine) report(c *ai.Context, f *flow, i int, threshold float64) {
	s := m.states[i]
	switch was, is := s.runs(c, threshold), f.degrees[i] > within(threshold, 1); {
	case is && !was:
		text := fmt.Sprintf("%s rose above %.3g", s.name, threshold)
		if from := f.chiefSource(i); from >= 0 {
			text += ", mostly from " + m.states[from].name
		}
		c.Report(ai.Change{Type: ai.Transitioned, By: s.node.Element(), Text: text})
	case was && !is:
		c.Report(ai.Change{Type: ai.Transitioned, Text: fmt.Sprintf("%s fell to %.3g or less", s.name, threshold)})
	}
}

// Describe implements [ai.Describer].
func (m *machine) Describe() ai.Description {
	d := ai.Description{Initial: []ai.Element{m.states[m.initial].node.Element()}}
	for _, s := range m.states {
		d.Items = append(d.Items, ai.Item{Element: s.node.Element()})
	}
	return d
}
