package goap

import (
	"fmt"
	"slices"
	"strings"

	"github.com/ebimiso/ebimiso/ai"
)

// Describe implements [ai.Describer].
func (p *planner) Describe() (d ai.Description) {
	for _, g := range p.goals {
		item := ai.Item{Kind: "goal", ID: "goal " + g.name, Title: "goal: " + g.name, Params: g.GoalDef}
		if g.priority != nil {
			item.Items = []ai.Item{{Element: g.gauge.Element(), Role: "priority", Inline: true}}
		}
		d.Items = append(d.Items, item)
	}
	for _, s := range p.steps {
		d.Items = append(d.Items, ai.Item{Element: s.child.Element(), Role: "step", Params: &s.def.contract})
		if s.def.plus != nil {
			d.Items = append(d.Items, ai.Item{Element: s.extra.Element(), Role: "cost of " + s.def.name + ", plus"})
		}
	}
	if slices.ContainsFunc(p.goals, func(g goal) bool { return g.offered }) {
		d.Items = append(d.Items, ai.Item{Kind: "offers", ID: "offers", Title: "steps that objects offer"})
	}
	d.Items = append(d.Items, p.describeFacts())
	return d
}

// describeFacts only lists a fact that is kept in the key of its name, since there is no more to tell.
func (p *planner) describeFacts() ai.Item {
	var plain struct {
		kept []string `ai:"kept"`
	}
	facts := ai.Item{Kind: "facts", ID: "facts", Title: "facts", Params: &plain}
	for _, f := range p.facts {
		if f.key.Name() == f.name {
			plain.kept = append(plain.kept, f.name)
			continue
		}
		item := ai.Item{Kind: "fact", ID: "fact " + f.name, Title: f.name, Params: f.Fact}
		if f.when != nil {
			item.Items = []ai.Item{{Element: f.condition.Element(), Role: "when", Inline: true}}
		} else if f.count != nil {
			item.Items = []ai.Item{{Element: f.gauge.Element(), Role: "count", Inline: true}}
		}
		facts.Items = append(facts.Items, item)
	}
	return facts
}

// Explain implements [ai.Explainer].
func (p *planner) Explain(c *ai.Context) (facts []ai.Fact) {
	add := func(item, name string, value any) {
		facts = append(facts, ai.Fact{Item: item, Name: name, Value: value})
	}
	m := p.mind.Get(c)
	plan := m.plan()
	if plan.Goal != "" {
		add("", "goal", plan.Goal)
	}
	if len(plan.Steps) > 0 {
		add("", "plan", fmt.Sprintf("%d of %d steps done", plan.Next, len(plan.Steps)))
		add("", "cost", plan.Cost)
	}
	ahead := plan.Steps[plan.Next:]
	if m.Running.Name != "" {
		if add("", "step", m.Running.Name); m.Running.By != 0 {
			add("", "offered by", m.Running.By)
		}
		ahead = ahead[min(1, len(ahead)):]
	}
	for _, row := range inRows(ahead) {
		add("", "then", row)
	}
	if plan.Sought != "" {
		add("", "planning", fmt.Sprintf("%s, %d states so far", plan.Sought, plan.Examined))
	}
	for i := range m.Shelved {
		add("goal "+m.Shelved[i].Goal, "passed over", p.whyShelved(&m.Shelved[i]))
	}
	for _, b := range m.Barred {
		if b.Task.By == 0 {
			add("", "failed, and waits to retry", b.Task.Name)
		} else {
			add("", b.Task.Name+" failed, and waits to retry at", b.Task.By)
		}
	}
	if kept := p.keptValues(c); kept != "" {
		add("facts", "", kept)
	}
	return facts
}

// inRows joins steps into a few lines, each short enough for a row of the inspector.
func inRows(steps []string) (rows []string) {
	const width, most = 40, 4
	for i, step := range steps {
		switch last := len(rows) - 1; {
		case last >= 0 && len(rows[last])+len(step) <= width:
			rows[last] += ", " + step
		case len(rows) == most:
			return append(rows, fmt.Sprintf("%d more", len(steps)-i))
		default:
			rows = append(rows, step)
		}
	}
	return rows
}

// keptValues leaves out sensed and counted facts, since reading those could change something.
func (p *planner) keptValues(c *ai.Context) string {
	var texts []string
	for _, f := range p.facts {
		switch {
		case !f.isKept():
		case !f.boolean:
			texts = append(texts, fmt.Sprint(f.name, " ", f.read(c)))
		case f.read(c) > 0:
			texts = append(texts, f.name)
		default:
			texts = append(texts, "not "+f.name)
		}
	}
	return strings.Join(texts, ", ")
}
