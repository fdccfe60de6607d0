package fuzzy

import (
	"fmt"
	"strconv"

	"github.com/ebimiso/ebimiso/ai"
)

// Blend scores its options in every tick, and runs all that are above their thresholds,
// first to last. An option's [ai.Context.Intensity] is its score multiplied by the
// blend's own intensity. A blend keeps running until a [OptionDef.Final] option finishes.
func Blend(options ...OptionDef) BlendNode { return BlendNode{options: options} }

// BlendNode is what [Blend] returns.
type BlendNode struct {
	options []OptionDef `ai:"the list,main"`
	share   bool        `ai:"share" doc:"If the running options' scores add up to more than 1, scale them down until they add up to 1."`
}

// Share scales the running options' scores down whenever they add up to more than 1.
func (n BlendNode) Share() BlendNode {
	n.share = true
	return n
}

// OptionDef is one option of a blend.
type OptionDef struct {
	score     ai.Factor         `ai:"score,required" doc:"How strongly it runs, from 0 to 1."`
	do        ai.Node           `ai:"do,required" doc:"What it runs. If that finishes, it starts again in the next tick."`
	threshold ai.Value[float64] `ai:"threshold" min:"0" max:"1" doc:"It runs while its score is above this; 0 if left out."`
	final     bool              `ai:"final" doc:"End the blend when do finishes, with the same result."`
}

// Option runs do while score is above 0. If do finishes, it starts again in the next tick.
func Option(score ai.Factor, do ai.Node) OptionDef { return OptionDef{score: score, do: do} }

// Threshold sets the score that the option must exceed in order to run.
func (o OptionDef) Threshold(above float64) OptionDef {
	o.threshold = ai.Const(above)
	return o
}

// ThresholdFrom is Threshold with the score from a key.
func (o OptionDef) ThresholdFrom(above ai.Key[float64]) OptionDef {
	o.threshold = above.Value()
	return o
}

// Final ends the blend, with the option's result, when the option finishes.
func (o OptionDef) Final() OptionDef {
	o.final = true
	return o
}

// Kind implements [ai.Part].
func (BlendNode) Kind() ai.Kind {
	return ai.Kind{Name: "blend", Summary: "Runs every option that is above its threshold at once, each with its score as its intensity."}
}

// Build implements [ai.Node].
func (n BlendNode) Build(b *ai.Builder) ai.Runner {
	b.Passive()
	r := &blend{share: n.share, result: ai.NewState[ai.Transient[ai.Status]](b)}
	for i := range n.options {
		def := &n.options[i]
		if threshold, _ := def.threshold.Constant(); threshold == 1 {
			b.Warnf(&def.threshold, "no score is above a threshold of 1, so the option never runs; lower it")
		}
		r.options = append(r.options, option{def, "option " + strconv.Itoa(i+1), b.Gauge(def.score), b.Child(def.do), ai.NewState[ai.Transient[reading]](b)})
	}
	r.update = r.updateOption
	return r
}

type blend struct {
	options []option
	share   bool
	result  ai.State[ai.Transient[ai.Status]] // of a final option, in the tick that it finishes
	update  func(*ai.Context, int) float64    // updateOption, bound once so that no tick allocates
}

type option struct {
	*OptionDef
	id     string
	gauge  ai.Gauge
	child  ai.Child
	latest ai.State[ai.Transient[reading]] // transient, so that an edit may add options and keep the blend running
}

// reading is what one tick made of an option.
type reading struct {
	known     bool
	score     float64
	threshold float64
	share     float64 // 0 if it does not run
	intensity float64 // the share times the blend's own intensity
}

func (r *blend) Update(c *ai.Context) ai.Status {
	r.scoreOptions(c)
	if c.Watched() {
		r.report(c)
	}
	// All stops come before any start, so that one option can take up what another has claimed.
	for i := range r.options {
		if o := &r.options[i]; o.latest.Get(c).Value.share == 0 && o.child.Status(c) == ai.Running {
			if c.Watched() {
				c.Report(ai.Change{Type: ai.Noted, Text: fmt.Sprintf("option %d fell to %.3g, %s", i+1, o.latest.Get(c).Value.score, o.whyIdle(c))})
			}
			o.child.Interrupt(c)
		}
	}
	mix(c, len(r.options), r.update)
	if result := r.result.Get(c).Value; result.Finished() {
		return result
	}
	return ai.Running
}

func (r *blend) scoreOptions(c *ai.Context) {
	total := 0.0
	for i := range r.options {
		o := &r.options[i]
		now := reading{known: true, score: within(read(c, o.gauge), 1), threshold: o.threshold.Get(c)}
		if now.score > now.threshold {
			now.share = now.score
		}
		o.latest.Get(c).Value, total = now, total+now.share
	}
	for i := range r.options {
		now := &r.options[i].latest.Get(c).Value
		if r.share && total > 1 {
			now.share /= total
		}
		now.intensity = now.share * c.Intensity()
	}
}

func (r *blend) updateOption(c *ai.Context, i int) (share float64) {
	o := &r.options[i]
	if share = o.latest.Get(c).Value.share; share == 0 || r.result.Get(c).Value.Finished() {
		return 0
	}
	if status := o.child.UpdateAt(c, share); o.final && status.Finished() {
		r.result.Get(c).Value = status
	}
	return share
}

func (r *blend) report(c *ai.Context) {
	for i := range r.options {
		o := &r.options[i]
		now := o.latest.Get(c).Value
		change := ai.Change{Type: ai.Judged, Item: o.id, Status: ai.Result(now.share > 0), Value: now.score}
		if now.share == 0 {
			change.Text = o.whyIdle(c)
		} else if now.intensity != now.score {
			change.Text = fmt.Sprintf("intensity %.3g", now.intensity)
		}
		c.Report(change)
	}
}

func (o *option) whyIdle(c *ai.Context) string {
	return fmt.Sprintf("not above its threshold of %.3g", o.latest.Get(c).Value.threshold)
}

// Describe implements [ai.Describer].
func (r *blend) Describe() (d ai.Description) {
	for _, o := range r.options {
		d.Items = append(d.Items, ai.Item{Kind: "option", ID: o.id, Params: o.OptionDef, Items: []ai.Item{
			{Element: o.gauge.Element(), Role: "score", Inline: true},
			{Element: o.child.Element(), Role: "do"},
		}})
	}
	return d
}

// Explain implements [ai.Explainer]. Scores are not saved, so after a load none is known until the next tick.
func (r *blend) Explain(c *ai.Context) (facts []ai.Fact) {
	for _, o := range r.options {
		now := o.latest.Get(c).Value
		if now.known {
			facts = append(facts, ai.Fact{Item: o.id, Name: "score", Value: ai.Level(now.score)})
		}
		if now.share > 0 {
			facts = append(facts, ai.Fact{Item: o.id, Name: "intensity", Value: ai.Level(now.intensity)})
		}
	}
	return facts
}
