package utility

import (
	"fmt"
	"time"

	"github.com/ebimiso/ebimiso/ai"
)

// This file tells a listener what became of each option, and why. None of it runs for an agent that is not watched.

// targetContest is how the running option's targets compared.
type targetContest struct {
	highest float64 // with no inertia
	changed bool    // the best is not the present one
}

// terms are the settings that a list was scored with. They are kept because an expression may give others if it is read again.
type terms struct{ inertia, threshold float64 }

// verdicts goes over a round that has been scored, to find why each option won or lost.
type verdicts struct {
	round
	texts []string // by option
}

// entrant is the best option of one entry of a list.
type entrant struct {
	option         *option
	score, counted float64 // without and with inertia
	isBucket       bool
}

// bestReported is best, with a report on each option. It also applies the running option's
// commitment, so that the commitment's length is read only once.
func (r round) bestReported() winner {
	r.targets, r.used = &targetContest{}, map[*list]terms{}
	won := r.best(r.top)
	v := verdicts{r, make([]string, len(r.options))}
	v.judge(r.top)
	left := time.Duration(0)
	if (won.option != r.running || won.target != r.target) && !won.urgent {
		left = r.running.commitLeft(r.c, r.state.Get(r.c))
		won.urgent = left == 0
	}
	if left > 0 {
		v.noteCommitment(won.option, left)
		won = winner{option: r.running, target: r.target}
	} else if won.option != nil && won.option == r.running && r.targets.highest > won.score {
		v.texts[won.option.number] = fmt.Sprintf("inertia decided among its targets, of which the best scores %.3g", r.targets.highest)
	}
	for i, o := range r.options {
		r.c.Report(ai.Change{Type: ai.Judged, Item: o.id(), Status: ai.Result(o == won.option), Value: v.scoreOf(o), Text: v.texts[i]})
	}
	return won
}

func (v *verdicts) scoreOf(o *option) float64 { return v.file.values[firstScore+o.number] }

// judge returns a list's winner, or nil, and notes why each of the others lost.
func (v *verdicts) judge(l *list) *option {
	inertia, threshold := l.fixedInertia, l.fixedThreshold
	if used, ok := v.used[l]; ok {
		inertia, threshold = used.inertia, used.threshold
	}
	var entrants []entrant
	var best entrant
	for _, it := range l.items {
		switch e := v.enter(it, inertia); {
		case e.option == nil:
		case e.score < 0:
			v.texts[e.option.number] = whyUnscored(e.score)
		case e.counted < threshold && e.score >= threshold:
			v.texts[e.option.number] = e.boost("its", inertia) + ", " + belowThreshold(threshold)
		case e.counted < threshold:
			v.texts[e.option.number] = belowThreshold(threshold)
		default:
			if entrants = append(entrants, e); best.option == nil || e.counted > best.counted {
				best = e
			}
		}
	}
	for _, e := range entrants {
		if e != best {
			v.texts[e.option.number] = v.whyBeaten(e, best, l, inertia)
		}
	}
	return best.option
}

func (v *verdicts) enter(it item, inertia float64) entrant {
	e, running := entrant{option: it.option}, it.option == v.running && !v.targets.changed
	if it.bucket != nil {
		e, running = entrant{option: v.judge(it.bucket), isBucket: true}, it.bucket.holds(v.running)
	}
	if e.option != nil {
		e.score = v.scoreOf(e.option)
	}
	if e.counted = e.score; running {
		e.counted *= inertia
	}
	return e
}

func (v *verdicts) whyBeaten(e, best entrant, l *list, inertia float64) string {
	switch {
	case e.score < best.score && l == v.top:
		return "" // its score says it all
	case e.score < best.score:
		return "outscored in its bucket"
	case e.counted < e.score:
		return e.boost("its", inertia)
	case best.counted == best.score:
		return "an earlier entry scores as much"
	case best.isBucket:
		return best.boost("the running bucket's", inertia)
	}
	return best.boost("the running option's", inertia)
}

func (e entrant) boost(whose string, inertia float64) string {
	return fmt.Sprintf("inertia %.3g makes %s %.3g count as %.3g", inertia, whose, e.score, e.counted)
}

// noteCommitment is for a round whose winner, which may be nil, has to wait for the running option.
func (v *verdicts) noteCommitment(winner *option, left time.Duration) {
	committed := fmt.Sprintf("committed for %v more", left.Round(time.Millisecond))
	for i, o := range v.options {
		if o == winner || v.texts[i] == "" && v.scoreOf(o) > v.scoreOf(v.running) {
			v.texts[i] = "the running option is " + committed
		}
	}
	v.texts[v.running.number] = committed
}

func belowThreshold(threshold float64) string {
	return fmt.Sprintf("below the threshold of %v", threshold)
}

func whyUnscored(mark float64) string {
	switch mark {
	case resting:
		return "it failed, and waits to retry"
	case noTarget:
		return "it has no target"
	}
	return "an earlier bucket is above its threshold"
}

func reportChoice(c *ai.Context, won winner) {
	if !c.Watched() {
		return
	}
	change := ai.Change{Type: ai.Chose, Value: won.score, Text: "nothing counts"}
	if o := won.option; o != nil {
		change.Status, change.Item, change.Text = o.finish, o.id(), fmt.Sprintf("%s at %.3g", o.label(), won.score)
		if o.do != nil {
			change.By = o.child.Element()
		}
	}
	c.Report(change)
}
