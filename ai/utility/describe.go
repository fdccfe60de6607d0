package utility

import (
	"math"
	"strconv"

	"github.com/ebimiso/ebimiso/ai"
)

// Describe implements [ai.Describer].
func (s *system) Describe() ai.Description { return ai.Description{Items: s.top.describe()} }

func (l *list) describe() (items []ai.Item) {
	for _, it := range l.items {
		if it.option != nil {
			items = append(items, it.option.describe())
			continue
		}
		settings := it.bucket.choosing
		if it.bucket.fixedInertia == DefaultInertia {
			settings.inertia = ai.Value[float64]{}
		}
		items = append(items, ai.Item{Kind: "bucket", Title: "bucket", Params: &settings, Items: it.bucket.describe()})
	}
	return items
}

func (o *option) describe() ai.Item {
	settings := *o.Entry
	settings.finish = ai.None
	item := ai.Item{Kind: "option", ID: o.id(), Title: "finish with " + o.finish.String(), Params: &settings}
	item.Items = []ai.Item{{Element: o.gauge.Element(), Role: "score", Inline: true}}
	if o.targets != nil {
		item.Items = append(item.Items, ai.Item{Element: o.lister.Element(), Role: "over", Inline: true})
	}
	if o.do != nil {
		// With no title, a group takes that of its node.
		item.Title, item.Items = "", append(item.Items, ai.Item{Element: o.child.Element(), Role: "do"})
	}
	return item
}

func (o *option) id() string { return "option " + strconv.Itoa(o.number+1) }

// Explain implements [ai.Explainer]. Scores are not saved, so after a load or a
// reload none is known until the system next scores.
func (s *system) Explain(c *ai.Context) []ai.Fact {
	return s.explain(c, s.top, s.scores(c), nil)
}

func (s *system) explain(c *ai.Context, l *list, scores []Score, facts []ai.Fact) []ai.Fact {
	known := s.latest.Get(c).Value.scoredBy == s.stamp
	for _, it := range l.items {
		o := it.option
		if o == nil {
			facts = s.explain(c, it.bucket, scores, facts)
			continue
		}
		add := func(name string, value any) { facts = append(facts, ai.Fact{Item: o.id(), Name: name, Value: value}) }
		score := scores[o.number]
		switch {
		case !known:
			add("score", "not known")
		case !score.Scored:
			add("passed over", whyUnscored(s.keptScore(c, o)))
		default:
			// A setting from a key is NaN here, since the key may have changed after the scoring.
			if add("score", ai.Level(score.Value)); !score.Chosen && score.Value < l.fixedThreshold {
				add("passed over", belowThreshold(l.fixedThreshold))
			}
		}
		if !score.Running {
			continue
		}
		p := s.state.Get(c)
		if o.targets != nil {
			add("target", p.target)
		}
		inertia, _ := l.settings(c)
		if left := o.commitLeft(c, p); left > 0 {
			add("committed for", left)
		} else if known && score.Scored && inertia != 1 {
			add("with inertia", math.Round(score.Value*inertia*1000)/1000)
		}
	}
	return facts
}

// Describe implements [ai.Describer].
func (f *formula) Describe() (d ai.Description) {
	if f.isCurve() && (!f.raw || f.op == opVariable) { // a raw input has no range to draw over
		d.Curve, d.To = func(x float64) float64 { return clamp(f.curve(x)) }, 1
	}
	if f.op == opVariable {
		d.From, d.To = min(f.p, f.p+f.q), max(f.p, f.p+f.q)
	}
	return d
}

// Describe implements [ai.Describer].
func (l *latch) Describe() ai.Description { return l.formula.Describe() }
