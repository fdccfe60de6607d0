package inspect

import (
	"cmp"
	"slices"
	"strings"

	"github.com/ebimiso/ebimiso/ai"
)

// maxReasons is the most perceptions, rivals or notes that one sentence names.
const maxReasons = 4

// tell words the steps that are worth an entry, and leaves causes and decisions in the states.
func tell(steps []step, tick int) (entries []Entry) {
	for i := range steps {
		s := &steps[i]
		if s.Type == ai.Ticked || s.Type == ai.Scored || s.Type == ai.Perceived && !s.first && !s.flipped {
			continue
		}
		e := Entry{Tick: tick, Time: s.Time, Type: s.Type, Status: s.Status, Text: join(": ", s.subject, s.Text), By: s.By.Path()}
		if s.board != nil {
			s.word(&e, steps, i)
		} else if e.Path = s.Node.Path(); e.Path != "" {
			// Its graph came and went between two looks at the agent.
			e.Title, e.Leaf = titleOf(s.Node), true
			if s.Type == ai.Stopped && s.Status == ai.None {
				e.Text = s.interrupter()
			}
		}
		entries = append(entries, e)
	}
	return slices.Clone(entries)
}

func titleOf(e ai.Element) string {
	kind := e.Part().Kind()
	return cmp.Or(e.Name(), kind.Label, kind.Name)
}

func (s *step) word(e *Entry, steps []step, at int) {
	o, state := s.board.outline, &s.board.states[s.node]
	e.Path, e.Title, e.Leaf = o[s.node].Path, o[s.node].Title, o.isLeaf(s.node)
	if s.by >= 0 {
		e.By = o[s.by].Path
	}
	if s.Type == ai.Perceived || o[s.node].End == s.node+1 && o[s.node].Kind == o[s.node].Title {
		e.Title = o[s.node].Expression
	}
	switch s.Type {
	case ai.Transitioned:
		state.Decision = e.Text
	case ai.Chose:
		e.Text = join(" over ", s.choice(), s.rivals())
		state.Decision = e.Text
	case ai.Stopped:
		switch state.Cause = ""; s.Status {
		case ai.None:
			e.Text = s.whyInterrupted(steps, at)
		case ai.Failure:
			e.Text = s.whyFailed(steps[:at])
		default:
			return
		}
		state.Cause = ending(s.Status, e.Text)
	}
}

// isLeaf leaves out a graph that runs inside the node, which may come and go.
func (o Outline) isLeaf(i int) bool {
	for child := range o.Children(i) {
		if n := &o[child]; n.Graph == "" && n.Sort != Factor && n.Sort != Targets {
			return false
		}
	}
	return true
}

// option returns the scored group that a choice fell on, or -1.
func (s *step) option() int {
	if s.by >= 0 {
		if group := s.board.outline[s.by].Parent; group >= 0 && s.board.outline[group].Sort == Group && s.board.states[group].Scored {
			return group
		}
	}
	return -1
}

func (s *step) choice() string {
	text := s.Text
	if option := s.option(); option >= 0 {
		text = s.board.outline[option].Title + " at " + short(s.Value)
	}
	return join(" for ", text, s.subject)
}

// rivals names the best of the options that lost.
func (s *step) rivals() string {
	b, won := s.board, s.option()
	if won < 0 {
		return ""
	}
	var lost []int
	for i := range b.outline.groups(s.node) {
		if i != won && b.states[i].Scored {
			lost = append(lost, i)
		}
	}
	slices.SortStableFunc(lost, func(x, y int) int { return cmp.Compare(b.states[y].Value, b.states[x].Value) })
	var names []string
	for _, i := range lost[:min(len(lost), maxReasons)] {
		names = append(names, b.outline[i].Title+" at "+short(b.states[i].Value))
	}
	return strings.Join(names, ", ")
}

// interrupter names the order or the node. With neither, the node was being kept when a pushed graph finished.
func (s *step) interrupter() string {
	if s.Text == "" && s.By != (ai.Element{}) {
		return titleOf(s.By)
	}
	return cmp.Or(s.Text, "the end of its graph")
}

// whyInterrupted names the node that decided, and what it went by.
func (s *step) whyInterrupted(steps []step, at int) string {
	if s.by < 0 || s.Text != "" {
		return s.interrupter()
	}
	// A sibling that takes over is named by the runtime, but their parent decided.
	o, decider := s.board.outline, s.by
	if !o.within(s.node, decider) && o.owner(decider) >= 0 {
		decider = o.owner(decider)
	}
	branch := s.node
	for o.owner(branch) > decider {
		branch = o.owner(branch)
	}
	reason := s.reasonBefore(steps[:at], decider, branch)
	if decider != s.by {
		reason = join(", so ", reason, o[s.by].Title+" took over")
	}
	for i := at; reason == "" && i < len(steps); i++ {
		if later := &steps[i]; later.board == s.board && later.node == decider && later.Type == ai.Stopped && later.Status != ai.None {
			reason = "it " + ai.Outcome(later.Status).String()
		}
	}
	return join(": ", o[decider].Title, reason)
}

// reasonBefore looks through the tick so far for the decider's own word, else
// for perceptions that changed, else for the last result that it saw.
func (s *step) reasonBefore(earlier []step, decider, branch int) string {
	o := s.board.outline
	var changed []int
	var last string
	for i := len(earlier) - 1; i >= 0; i-- {
		switch p := &earlier[i]; {
		case p.board != s.board && p.Node == s.By && p.Type == ai.Noted: // the graph that was inside it has gone
			return p.Text
		case p.board != s.board || !o.within(p.node, decider) || o.within(p.node, branch):
		case p.node == decider && p.Type == ai.Chose:
			return "chose " + p.choice()
		case p.node == decider && (p.Type == ai.Transitioned || p.Type == ai.Noted):
			return p.Text
		case p.Type == ai.Perceived && (p.flipped || p.first && p.Status == ai.Success) && !o.isLogic(p.node):
			// An operand answers before what holds it, and says more.
			changed = slices.DeleteFunc(changed, func(later int) bool { return o.within(p.node, earlier[later].node) })
			changed = append(changed, i)
		case last == "":
			last = p.result()
		}
	}
	var texts []string
	for _, i := range slices.Backward(changed) {
		if text := o[earlier[i].node].Expression + " became " + answer(earlier[i].Status); len(texts) < maxReasons && !slices.Contains(texts, text) {
			texts = append(texts, text)
		}
	}
	return cmp.Or(strings.Join(texts, ", "), last)
}

// result words an answer or a finish, and nothing else.
func (s *step) result() string {
	n := &s.board.outline[s.node]
	switch {
	case s.Type == ai.Perceived:
		return n.Expression + " is " + answer(s.Status)
	case s.Type == ai.Stopped && s.Status != ai.None:
		return n.Title + " " + ai.Outcome(s.Status).String()
	}
	return ""
}

// whyFailed gives the node's own word with what it noted, or else the last result below it.
func (s *step) whyFailed(earlier []step) string {
	var reason, below string
	var notes []string
	for i := len(earlier) - 1; i >= 0; i-- {
		p := &earlier[i]
		if p.board != s.board || !s.board.outline.within(p.node, s.node) || p.node == s.node && p.Type == ai.Started {
			break
		}
		switch own := p.node == s.node; {
		case own && p.Type == ai.Noted && p.subject != "":
			notes = append(notes, p.subject+": "+p.Text)
		case own && reason == "" && p.Status == ai.Failure:
			reason = p.Text
		case !own && below == "":
			below = p.result()
		}
	}
	if slices.Reverse(notes); len(notes) > maxReasons {
		notes = append(notes[:maxReasons], "…")
	}
	if reason = join(": ", reason, below); len(notes) > 0 {
		return join(" ", reason, "("+strings.Join(notes, "; ")+")")
	}
	return reason
}
