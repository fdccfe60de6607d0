package inspect

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"time"

	"github.com/ebimiso/ebimiso/ai"
)

// Reason is one sentence in the explanation of what an agent is doing.
type Reason struct {
	Heading string // "Doing", "Because", "Earlier" or "Ruled out"
	Text    string
	Path    string // of the node that it is about
	Tick    int    // of the view, or of what happened earlier
}

// Why says what is running in a view, each decision that led there, the last interruption
// and failure, and what was ruled out, in that order. A decision that was not recorded is
// described as not known.
func (r *Recorder) Why(v *View) []Reason {
	var doing, because, ruledOut []Reason
	for i := range v.Outline {
		if v.States[i].Status != ai.Running {
			continue
		}
		add := func(list *[]Reason, heading string, texts ...string) {
			for _, text := range texts {
				*list = append(*list, Reason{heading, oneLine(text), v.Outline[i].Path, v.Tick})
			}
		}
		live := v.liveChild(i)
		if live < 0 {
			add(&doing, "Doing", v.Outline[i].Expression+", for "+v.States[i].age(v.Time))
		}
		held, failed := v.triedBefore(i, live)
		add(&because, "Because", held...)
		if decision := v.decision(i, live); decision != "" {
			add(&because, "Because", decision)
		}
		add(&ruledOut, "Ruled out", failed...)
	}
	return slices.Concat(doing, because, r.mishaps(v.Tick), ruledOut)
}

// mishaps returns the latest interruption and the latest failure.
func (r *Recorder) mishaps(until int) (list []Reason) {
	found := map[ai.Status]bool{ai.Success: true}
	for line := range r.Journal(until) {
		if line.Type == ai.Stopped && !found[line.Status] {
			found[line.Status] = true
			if list = append(list, Reason{"Earlier", fmt.Sprintf("tick %d: %s", line.Tick, line), line.Path, line.Tick}); len(list) == 2 {
				break
			}
		}
	}
	return list
}

// liveChild returns the first child that is running, or else paused, or -1.
func (v *View) liveChild(i int) int {
	found := -1
	for child := range v.Outline.Children(i) {
		if s := &v.States[child]; s.Status == ai.Running {
			return child
		} else if s.Live() && found < 0 {
			found = child
		}
	}
	return found
}

// decision gives a running node's own account of its choice, or says that there is none.
func (v *View) decision(i, live int) string {
	o, s := v.Outline, &v.States[i]
	switch {
	case o[i].Sort == Group:
		return ""
	case s.Decision != "" && live < 0:
		return o[i].Title + " last chose " + s.Decision
	case s.Decision != "":
		return o[i].Title + ": " + s.Decision
	case live < 0 || !s.unheard || !v.States[live].unheard && o[live].Sort != Group || !v.choseUnheard(i):
		return ""
	}
	for o[live].Sort == Group && v.liveChild(live) >= 0 {
		live = v.liveChild(live)
	}
	return o[i].Title + ": why it runs " + o[live].Title + " is not known, since that choice was not recorded"
}

// choseUnheard reports whether a node has conditions, options or states to choose by, and none has been heard of.
func (v *View) choseUnheard(i int) (chooses bool) {
	o := v.Outline
	for j := i + 1; j < o[i].End; j++ {
		if o[j].Sort == Perception && v.States[j].Status != ai.None && !v.States[j].unheard {
			return false
		}
		if chooses = chooses || o[j].Sort == Perception || o[j].Initial || o[j].Role == "score" || o[j].Kind == "goal"; o[j].Sort != Group {
			j = o[j].End - 1
		}
	}
	return chooses
}

// triedBefore words the last few children that a node tried in this run before the one that
// is running: the conditions that held, and what failed.
func (v *View) triedBefore(i, live int) (held, failed []string) {
	o := v.Outline
	if live < 0 || o[i].Kind == "parallel" || v.States[i].Decision != "" && o[i].Sort != Group {
		return nil, nil // order does not decide there
	}
	for child := range o.Children(i) {
		switch n, s := &o[child], &v.States[child]; {
		case child >= live:
		case n.Sort == Group:
			if text := v.whyRuleFailed(child); text != "" {
				failed = append(failed, text)
			}
		case s.old:
		case n.Sort == Perception && s.Status == ai.Success:
			held = append(held, v.answerOf(v.decisive(child)))
		case n.Sort == Perception && s.Status == ai.Failure:
			failed = append(failed, v.answerOf(child))
		case s.Status == ai.Failure && o[i].Kind != "state":
			failed = append(failed, n.Expression+" "+cmp.Or(s.Cause, "failed"))
		}
	}
	const few = 3
	return held[max(0, len(held)-few):], failed[max(0, len(failed)-few):]
}

// whyRuleFailed returns "" for any other group, and for a rule of which it is not known.
func (v *View) whyRuleFailed(rule int) string {
	o := v.Outline
	if o[rule].Kind != "rule" {
		return ""
	}
	if when := o.childOf(rule, Perception); when >= 0 && o[when].Role == "when" && v.States[when].Status == ai.Failure && !v.States[when].old {
		return v.answerOf(when)
	}
	if v.States[rule].Status == ai.Failure && slices.ContainsFunc(o[rule].Settings, func(s Setting) bool { return s.Name == "retry" }) {
		return o[rule].Title + " failed, and waits to retry"
	}
	return ""
}

func (v *View) answerOf(i int) string {
	verb := " was "
	if v.States[i].Fresh {
		verb = " is "
	}
	return v.Outline[i].Expression + verb + answer(v.States[i].Status) + aside(v.States[i].Values)
}

// decisive goes down from a true "or" to the operand that made it so.
func (v *View) decisive(i int) int {
	for child := range v.Outline.Children(i) {
		if s := &v.States[child]; v.Outline[i].Kind == "or" && s.Status == ai.Success && !s.old {
			return v.decisive(child)
		}
	}
	return i
}

// Standing describes the status of node i, and how long the node has had that status. It
// returns "" for a node that has no status.
func (v *View) Standing(i int) string {
	s := &v.States[i]
	ago := ", " + seconds(v.Time-s.Ended) + " ago"
	if s.Earlier {
		ago = ", at a time not known"
	}
	switch n := &v.Outline[i]; {
	case s.Live():
		return s.Status.String() + ", for " + s.age(v.Time)
	case n.Sort == Perception && s.Status != ai.None && !s.Fresh:
		return answer(s.Status) + " when last asked" + aside(s.Values)
	case n.Sort == Perception && s.Status != ai.None:
		return answer(s.Status) + ", for " + s.age(v.Time) + aside(s.Values)
	case n.Link != nil && s.Status == ai.Success:
		return "taken" + ago
	case s.Cause != "":
		return s.Cause + ago
	case s.Status.Finished() || s.Interrupted:
		return ending(s.Status, "") + ago
	case n.Sort == Behaviour || n.Sort == Perception:
		return "not known: it has not been seen to run"
	}
	return ""
}

func (s *State) age(now time.Duration) string {
	if s.Earlier && s.Since == now {
		return "a time not known"
	}
	if s.Earlier {
		return "≥ " + seconds(now-s.Since)
	}
	return seconds(now - s.Since)
}

func seconds(d time.Duration) string {
	return strconv.FormatFloat(max(0, d).Seconds(), 'f', 1, 64) + "s"
}
