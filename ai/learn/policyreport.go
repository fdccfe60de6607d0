package learn

import (
	"cmp"
	"fmt"

	"github.com/ebimiso/ebimiso/ai"
)

// reportChoice tells a listener why the policy starts a child.
func (p *policy) reportChoice(c *ai.Context, s *policyState, next int, scores []float32) {
	if !c.Watched() || next == s.running.Index() {
		return
	}
	why := "whose number the network gave"
	if p.sample {
		why = fmt.Sprintf("drawn at random with a score of %.3g", scores[next])
	} else if len(scores) == p.spec.Choices {
		why = fmt.Sprintf("which the network scores highest, at %.3g", scores[next])
	}
	child := p.children[next].Element()
	c.Report(ai.Change{Type: ai.Chose, By: child, Text: policyTitle(child) + ", " + why})
}

// Explain gives the latest inputs, and the outputs that the network made of them.
func (p *policy) Explain(c *ai.Context) (facts []ai.Fact) {
	d := p.latest.Get(c)
	if p.network == nil || len(d.inputs) != len(p.gauges) || len(d.outputs) != p.outputs {
		return nil
	}
	add := func(name string, value any) { facts = append(facts, ai.Fact{Name: name, Value: value}) }
	for i, x := range d.inputs {
		add(fmt.Sprintf("input %d, %s", i+1, policyTitle(p.gauges[i].Element())), float64(x))
	}
	if p.scores != p.spec.Choices {
		add("number of the child", float64(d.outputs[0]))
	} else {
		for i, score := range d.outputs[:p.scores] {
			add(fmt.Sprintf("score %d, %s", i+1, policyTitle(p.children[i].Element())), float64(score))
		}
	}
	rest := d.outputs[p.scores:]
	take := func(name string, width int) {
		if width == 1 {
			add(name, float64(rest[0]))
		} else {
			add(name, ai.Vec2{X: float64(rest[0]), Y: float64(rest[1])})
		}
		rest = rest[width:]
	}
	for _, key := range p.keys {
		take("output for $"+key.name, key.width)
	}
	if p.move {
		take("output for move", 2)
	}
	return facts
}

func policyTitle(e ai.Element) string {
	kind := e.Part().Kind()
	return cmp.Or(e.Name(), kind.Label, kind.Name)
}
