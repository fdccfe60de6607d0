package fsm

import (
	"slices"

	"github.com/ebimiso/ebimiso/ai"
)

// Describe implements [ai.Describer] for both sorts of machine.
func (p *plan) Describe() (d ai.Description) {
	for i, s := range p.states {
		d.Items = append(d.Items, ai.Item{Element: s.node.Element()})
		if p.credits[i] > 0 {
			d.Initial = append(d.Initial, s.node.Element())
		}
	}
	for i, action := range p.anyActions {
		d.Items = append(d.Items, action.item("any "+p.def.fromAny[i].title())...)
	}
	return d
}

// Describe implements [ai.Describer].
func (s *state) Describe() (d ai.Description) {
	d.Items = slices.Concat(s.enter.item("enter"), s.do.item("do"), s.exit.item("exit"))
	for _, r := range s.all {
		d.Items = append(d.Items, r.item(s))
	}
	return d
}

// Explain implements [ai.Explainer].
func (s *state) Explain(c *ai.Context) []ai.Fact {
	if s.do.present && s.do.Status(c).Finished() {
		return []ai.Fact{{Name: "idle", Value: "its action has finished; to repeat it, wrap it in a loop"}}
	}
	return nil
}

func (o optional) item(role string) []ai.Item {
	if !o.present {
		return nil
	}
	return []ai.Item{{Element: o.Element(), Role: role}}
}

func (r *route) item(from *state) ai.Item {
	guards := *r.Transition
	guards.to, guards.push, guards.pop, guards.finish, guards.stay = "", "", false, ai.None, false
	item := ai.Item{Kind: "transition", ID: r.id(from), Title: r.title(), Params: &guards, Link: &ai.Link{Source: r.Transition}}
	switch {
	case r.destination != nil:
		item.Link.To = r.destination.node.Element()
	case r.stay:
		item.Link.To = from.node.Element()
	case r.pop:
		item.Link.End = "stacked state"
	default:
		item.Link.End = r.finish.String()
	}
	if r.when != nil {
		item.Items = []ai.Item{{Element: r.cond.Element(), Role: "when", Inline: true}}
	}
	for _, do := range r.action.item("do") {
		do.Inline = true
		item.Items = append(item.Items, do)
	}
	return item
}

func (t *Transition) title() string {
	switch {
	case t.stay:
		return "stay"
	case t.pop:
		return "pop"
	case t.push != "":
		return "push " + t.push
	case t.to != "":
		return "→ " + t.to
	}
	return "→ " + t.finish.String()
}

// Explain implements [ai.Explainer].
func (m *single) Explain(c *ai.Context) []ai.Fact {
	facts := []ai.Fact{{Name: "state", Value: m.state(c).name}}
	if m.stacks {
		var names []string
		for _, pick := range *m.stack.Get(c) {
			names = append(names, m.states[pick.Index()].name)
		}
		facts = append(facts, ai.Fact{Name: "stack", Value: names})
	}
	return facts
}

// Explain implements [ai.Explainer].
func (m *concurrent) Explain(c *ai.Context) (facts []ai.Fact) {
	for _, s := range m.states {
		if held := s.tokens.Get(c).held; held > 0 {
			facts = append(facts, ai.Fact{Name: "credits in " + s.name, Value: held})
		}
	}
	return facts
}
