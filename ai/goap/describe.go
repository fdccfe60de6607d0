package goap

import (
	"fmt"
	"math"
	"slices"
	"strings"

	"github.com/ebimiso/ebimiso/ai"
)

// Describe implements [ai.Describer].
func (p *planner) Describe() (d ai.Description) {
	for _, g := range p.goals {
		item := ai.Item{Kind: "goal", ID: "goal " + g.name, Title: "goal " + g.name, Params: g.GoalDef}
		if g.priority != nil {
			item.Items = []ai.Item{{Element: g.gauge.Element(), Role: "priority", Inline: true}}
		}
		d.Items = append(d.Items, item)
	}
	for _, s := range p.steps {
		item := ai.Item{Kind: "step", ID: "step " + s.def.name, Title: "step " + s.def.name, Params: &s.def.contract}
		if s.def.plus != nil {
			item.Items = []ai.Item{{Element: s.extra.Element(), Role: "plus", Inline: true}}
		}
		item.Items = append(item.Items, ai.Item{Element: s.child.Element()})
		d.Items = append(d.Items, item)
	}
	facts := ai.Item{Kind: "facts", ID: "facts", Title: "facts"}
	for _, f := range p.facts {
		item := ai.Item{Kind: "fact", ID: "fact " + f.name, Title: f.name, Params: f.Fact}
		if f.when != nil {
			item.Items = []ai.Item{{Element: f.condition.Element(), Role: "when", Inline: true}}
		} else if f.count != nil {
			item.Items = []ai.Item{{Element: f.gauge.Element(), Role: "count", Inline: true}}
		}
		facts.Items = append(facts.Items, item)
	}
	d.Items = append(d.Items, facts)
	return d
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
		steps := slices.Clone(plan.Steps)
		if plan.Next < len(steps) {
			steps[plan.Next] = "[" + steps[plan.Next] + "]"
		}
		add("", "plan", strings.Join(steps, ", "))
		add("", "cost", math.Round(plan.Cost*100)/100)
	}
	if m.Running.Name != "" {
		if add("", "step", m.Running.Name); m.Running.By != 0 {
			add("", "offered by", m.Running.By)
		}
	}
	if plan.Sought != "" {
		add("", "planning", fmt.Sprintf("%s, %d states so far", plan.Sought, plan.Examined))
	}
	for i := range m.Shelved {
		add("goal "+m.Shelved[i].Goal, "passed over", p.whyShelved(&m.Shelved[i]))
	}
	for _, b := range m.Barred {
		if b.Task.By == 0 {
			add("step "+b.Task.Name, "passed over", "it failed, and waits to retry")
		}
	}
	for _, f := range p.facts {
		if f.isKept() {
			add("fact "+f.name, "value", f.key.Get(c))
		}
	}
	return facts
}
