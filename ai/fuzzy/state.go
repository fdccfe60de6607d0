package fuzzy

import (
	"strconv"

	"github.com/ebimiso/ebimiso/ai"
)

// state is a compiled state. It is a node, so that it hosts its transitions' factors
// and its degree follows it through an edit; but the machine updates its action directly.
type state struct {
	*StateDef
	node   ai.Child
	action ai.Child // if there is a do
	routes []route
	degree ai.State[float64]
}

// route is a compiled transition.
type route struct {
	*Transition
	target      int // the index of destination
	destination *state
	gauge       ai.Gauge
	condition   ai.Condition
}

// stateNode is how a state stands in the graph.
type stateNode struct{ state *state }

func (n *stateNode) Kind() ai.Kind {
	return ai.Kind{Name: "state", Label: n.state.name, Summary: "One state of a fuzzy machine."}
}

func (n *stateNode) Build(b *ai.Builder) ai.Runner {
	b.Passive()
	s := n.state
	if s.degree = ai.NewMemory[float64](b); s.do != nil {
		s.action = b.Child(s.do)
	}
	for i := range s.routes {
		r := &s.routes[i]
		if r.rate != nil {
			r.gauge = b.Gauge(r.rate)
		}
		if r.when != nil {
			r.condition = b.Condition(r.when)
		}
	}
	return s
}

func (*state) Update(*ai.Context) ai.Status { return ai.Running }

// maxRate is the fastest that a transition flows, per second. It bounds the work of a tick.
const maxRate = 100

// perSecond returns how fast the transition flows now.
func (r *route) perSecond(c *ai.Context) float64 {
	if r.when != nil && !r.condition.Holds(c) {
		return 0
	}
	rate := 1.0
	if r.rate != nil {
		rate = read(c, r.gauge)
	}
	if r.per.IsSet() {
		rate /= max(r.per.Get(c), 0).Seconds()
	}
	return within(rate, maxRate)
}

// Describe implements [ai.Describer].
func (s *state) Describe() (d ai.Description) {
	if s.do != nil {
		d.Items = []ai.Item{{Element: s.action.Element(), Role: "do"}}
	}
	for i, r := range s.routes {
		item := ai.Item{
			Kind: "transition", ID: "transition " + strconv.Itoa(i+1), Title: "→ " + r.to,
			Params: &Transition{per: r.per}, Link: &ai.Link{To: r.destination.node.Element()},
		}
		if r.rate != nil {
			item.Items = append(item.Items, ai.Item{Element: r.gauge.Element(), Role: "rate", Inline: true})
		}
		if r.when != nil {
			item.Items = append(item.Items, ai.Item{Element: r.condition.Element(), Role: "when", Inline: true})
		}
		d.Items = append(d.Items, item)
	}
	return d
}

// Explain implements [ai.Explainer].
func (s *state) Explain(c *ai.Context) []ai.Fact {
	return []ai.Fact{{Name: "degree", Value: ai.Level(*s.degree.Get(c))}}
}
