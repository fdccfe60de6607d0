package inspect

import (
	"cmp"
	"slices"
	"strings"

	"github.com/ebimiso/ebimiso/ai"
)

// This file finds why a node was interrupted or failed, among the steps of its tick.

// maxReasons is the most perceptions, rivals or notes that one sentence names.
const maxReasons = 4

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
	if o.isBrief(branch) {
		return o[s.by].Title + ": " + o[branch].Title + " may run for one tick only"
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

// isBrief reports whether a node is one of a machine's one-tick actions.
func (o Outline) isBrief(i int) bool {
	n := &o[i]
	if n.Parent < 0 {
		return false
	}
	parent := &o[n.Parent]
	return parent.Link != nil || parent.Kind == "state" && n.Role != "do" || strings.HasPrefix(n.Role, "any ")
}

// reasonBefore looks through the tick so far for the decider's own word. Failing that, it
// gives the branch's own condition if that is false, and else the child that was heard last.
func (s *step) reasonBefore(earlier []step, decider, branch int) string {
	o := s.board.outline
	own, last := -1, -1
	for i := len(earlier) - 1; i >= 0; i-- {
		switch p := &earlier[i]; {
		case p.board != s.board && p.Node == s.By && p.Type == ai.Noted: // the graph that was inside it has gone
			return p.Text
		case p.board != s.board || !o.within(p.node, decider) || o.within(p.node, branch):
		case p.node == decider && p.Type == ai.Chose:
			return "chose " + p.choice()
		case p.node == decider && (p.Type == ai.Transitioned || p.Type == ai.Noted):
			return p.Text
		case p.node == decider || p.result() == "":
		case own < 0 && p.Type == ai.Perceived && p.Status == ai.Failure && o[p.node].Parent == o.doneBy(branch):
			own = i
		case last < 0:
			last = i
		}
	}
	if own >= 0 {
		last = own
	}
	if last < 0 {
		return ""
	}
	child := earlier[last].node
	for o.owner(child) > decider {
		child = o.owner(child)
	}
	return cmp.Or(changesIn(earlier[:last+1], child), earlier[last].result())
}

// changesIn words the perceptions at or below a node whose change led to its result. The steps end with that result.
func changesIn(steps []step, top int) string {
	b := steps[len(steps)-1].board
	o, answers := b.outline, map[int]ai.Status{}
	var changed []*step
	for i := len(steps) - 1; i >= 0; i-- {
		p := &steps[i]
		if _, askedAgain := answers[p.node]; p.board != b || p.Type != ai.Perceived || !o.within(p.node, top) || askedAgain {
			continue
		}
		if answers[p.node] = p.Status; p.flipped && !o.isLogic(p.node) && o.counted(p.node, top, answers) {
			// An operand answers before what holds it, and says more.
			changed = slices.DeleteFunc(changed, func(later *step) bool { return o.within(p.node, later.node) && later.Status == p.Status })
			changed = append(changed, p)
		}
	}
	var texts []string
	for _, p := range slices.Backward(changed) {
		if text := o[p.node].Expression + " became " + answer(p.Status) + aside(p.Text); len(texts) < maxReasons && !slices.Contains(texts, text) {
			texts = append(texts, text)
		}
	}
	return strings.Join(texts, ", ")
}

// counted reports whether an operand's answer was that of each "and" and "or" above it, up to top.
func (o Outline) counted(i, top int, answers map[int]ai.Status) bool {
	for ; i > top; i = o[i].Parent {
		if up := o[i].Parent; o.isLogic(up) && o[up].Kind != "not" && answers[up] != answers[i] {
			return false
		}
	}
	return true
}

// result words an answer or a finish, and nothing else.
func (s *step) result() string {
	n := &s.board.outline[s.node]
	switch {
	case s.Type == ai.Perceived:
		return n.Expression + " is " + answer(s.Status) + aside(s.Text)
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
		case own && p.Type == ai.Transitioned && p.Status == ai.Failure:
			return p.Text
		case own && p.Type == ai.Chose && p.Status == ai.Failure:
			return "chose " + p.choice()
		case own && reason == "" && p.isOwnReason():
			if reason = p.Text; i > 0 && earlier[i-1].Node == p.Node && earlier[i-1].isOwnReason() {
				reason = join(": ", reason, earlier[i-1].Text) // such as a request's, and then its walk's
			}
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

// isOwnReason reports whether a step says why its node fails, and is not about some candidate.
func (s *step) isOwnReason() bool {
	return s.Type == ai.Noted && s.Status == ai.Failure && s.subject == ""
}
