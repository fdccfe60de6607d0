package learn

import (
	"fmt"
	"strconv"
	"strings"

	"github.com/ebimiso/ebimiso/ai"
)

var reasonTexts = [...]string{
	best:         "the best known",
	nothingKnown: "the first, since none has been tried here",
	firstTry:     "a trial, since it is untried here",
	randomTry:    "a trial, drawn at random",
}

func optionID(i int) string { return "option " + strconv.Itoa(i+1) }

// Describe implements [ai.Describer].
func (l *learner) Describe() (d ai.Description) {
	for i, s := range l.sensors {
		o := l.observe[i]
		input := ai.Item{Element: s.gauge.Element(), Role: "of", Inline: true}
		if o.perception != nil {
			input = ai.Item{Element: s.condition.Element(), Role: "is", Inline: true}
		}
		d.Items = append(d.Items, ai.Item{Kind: "observation", Title: "observation " + o.name, Params: &o, Items: []ai.Item{input}})
	}
	if l.reward != nil {
		d.Items = append(d.Items, ai.Item{Element: l.rewarder.Element(), Role: "reward"})
	}
	if l.until != nil {
		d.Items = append(d.Items, ai.Item{Element: l.ended.Element(), Role: "until"})
	}
	for i, o := range l.options {
		item := ai.Item{Kind: "option", ID: optionID(i), Title: l.layout.Options[i], Params: &o}
		if o.when != nil {
			item.Items = append(item.Items, ai.Item{Element: l.guards[i].Element(), Role: "when", Inline: true})
		}
		item.Items = append(item.Items, ai.Item{Element: l.children[i].Element(), Role: "do"})
		d.Items = append(d.Items, item)
	}
	return d
}

// Explain implements [ai.Explainer]. The state is the one in which the latest choice was made.
func (l *learner) Explain(c *ai.Context) (facts []ai.Fact) {
	add := func(item, name string, value any) {
		facts = append(facts, ai.Fact{Item: item, Name: name, Value: value})
	}
	ch := l.choice.Get(c)
	known := ch.stamp == l.stamp && ch.state >= 0
	if known {
		add("", "state", l.stateText(int(ch.state)))
		add("", "trial", ch.reason.isTrial())
	}
	if l.frozen.Get(c) {
		add("", "learning", "frozen")
	}
	add("", "reward in this episode", l.stats.Get(c).Episode)
	row := untried[:len(l.children)]
	if known {
		row = l.peek(c).row(int(ch.state), len(row))
	}
	for i, k := range row {
		if known {
			add(optionID(i), "value", k.value)
			add(optionID(i), "tries", k.tries)
		}
		if ch.isBarred(i) {
			add(optionID(i), "passed over", "its guard was false")
		}
	}
	return facts
}

func (l *learner) stateText(state int) string {
	var words []string
	for i, bin := range l.layout.binsOf(state, nil) {
		a := &l.layout.Observe[i]
		words = append(words, a.Name+" "+a.label(bin))
	}
	if words == nil {
		return "the only one"
	}
	return strings.Join(words, ", ")
}

func (l *learner) report(c *ai.Context, state, option int, why reason, row []cell) {
	if !c.Watched() {
		return
	}
	text := fmt.Sprintf("%s at %.3g, %s", l.layout.Options[option], row[option].value, reasonTexts[why])
	if len(l.sensors) > 0 {
		text += " (" + l.stateText(state) + ")"
	}
	c.Report(ai.Change{Type: ai.Chose, By: l.children[option].Element(), Value: row[option].value, Text: text})
}
