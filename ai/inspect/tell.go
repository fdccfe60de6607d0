package inspect

import (
	"cmp"
	"slices"
	"strings"

	"github.com/ebimiso/ebimiso/ai"
)

// tell words the steps that are worth an entry, and leaves causes and decisions in the states.
func (m *moment) tell(steps []step) {
	for i := range steps {
		s := &steps[i]
		if s.Type == ai.Judged && s.board != nil && s.group >= 0 {
			s.wordJudgement(steps, i)
		}
		if m.afterGap = m.afterGap || s.Type == ai.Restored; !s.isNews(steps[i+1:]) {
			continue
		}
		e := Entry{Tick: m.tick, Time: s.Time, Type: s.Type, Status: s.Status, Text: join(": ", s.subject, s.Text), By: s.By.Path()}
		if s.board != nil {
			s.word(&e, steps, i)
			m.noteTriggers(s)
		} else if s.Node != (ai.Element{}) {
			// Its graph came and went between two looks at the agent.
			e.Path, e.Title, e.Leaf = s.Inside+s.Node.Path(), titleOf(s.Node), true
			if s.Type == ai.Stopped && s.Status == ai.None {
				e.Text = s.interrupter()
			}
		}
		m.entries = append(m.entries, e)
	}
	m.entries = slices.Clone(m.entries)
}

func (s *step) isNews(later []step) bool {
	switch s.Type {
	case ai.Ticked, ai.Scored:
		return false
	case ai.Perceived:
		return s.first || s.flipped
	case ai.Restored:
		return s.Text != ""
	case ai.Judged: // a transition that stays is told in no other way
		return s.isTransition() && !s.repeated && (len(later) == 0 || later[0].Type != ai.Transitioned)
	}
	return true
}

func (s *step) isTransition() bool {
	return s.Type == ai.Judged && s.board != nil && s.group >= 0 && s.board.outline[s.group].Link != nil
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
	case ai.Started:
		state.Decision = ""
	case ai.Transitioned:
		if at > 0 && steps[at-1].isTransition() && steps[at-1].board == s.board {
			s.group, s.Text, e.Text = steps[at-1].group, steps[at-1].Text, steps[at-1].Text
		}
		state.Decision = e.Text
	case ai.Chose:
		if at == 0 || steps[at-1].Type != ai.Judged || steps[at-1].Node != s.Node {
			state.Decision = s.choice()
		}
		e.Text = state.Decision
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

// wordJudgement writes out a transition's condition. At the last of a system's options, it words the contest.
func (s *step) wordJudgement(steps []step, at int) {
	sameContest := func(i int) bool {
		return i >= 0 && i < len(steps) && steps[i].Type == ai.Judged && steps[i].Node == s.Node && steps[i].group >= 0
	}
	if s.isTransition() {
		s.Text = s.withCondition(steps[:at])
		s.board.states[s.group].Decision = s.Text
	} else if !sameContest(at + 1) {
		first := at
		for sameContest(first - 1) {
			first--
		}
		s.board.states[s.node].Decision = contest(steps[first : at+1])
	}
}

// withCondition puts a transition's condition in the place of its kind's name; of an "or", the operand that was true.
func (s *step) withCondition(earlier []step) string {
	o := s.board.outline
	when := o.childOf(s.group, Perception)
	if when < 0 {
		return s.Text
	}
	placeholder := "when " + o[when].Kind
	at := strings.LastIndex(s.Text, placeholder)
	if at < 0 {
		return s.Text
	}
	for i := len(earlier) - 1; i >= 0 && o[when].Kind == "or"; i-- {
		if p := &earlier[i]; p.board == s.board && p.Type == ai.Perceived && p.Status == ai.Success && o[p.node].Parent == when {
			when = p.node
		}
	}
	return s.Text[:at] + "when " + o[when].Expression + s.Text[at+len(placeholder):]
}

func (s *step) choice() string {
	text, o := s.Text, s.board.outline
	option := s.group
	if option < 0 && s.by >= 0 {
		option = o.doneBy(s.by)
	}
	if option >= 0 && (option == s.group || s.board.states[option].Scored) {
		text = o[option].Title + " at " + short(s.Value)
	}
	return join(" for ", text, s.subject)
}

// contest names the options that were taken and the best of those that were not. Where
// the scores alone would mislead, it says what decided.
func contest(judged []step) string {
	const maxUnscored = 2
	won, winningScore := "", -1.0
	var said []string // reasons, of which each is given once
	var scored, unscored []*step
	for i := range judged {
		switch s := &judged[i]; {
		case s.Status == ai.Success:
			won, winningScore, said = join(" and ", won, s.verdict(true)), s.Value, append(said, s.Text)
		case s.Value >= 0:
			scored = append(scored, s)
		default:
			unscored = append(unscored, s)
		}
	}
	slices.SortStableFunc(scored, func(a, b *step) int { return cmp.Compare(b.Value, a.Value) })
	var rivals []string
	for _, s := range slices.Concat(scored[:min(len(scored), maxReasons)], unscored[:min(len(unscored), maxUnscored)]) {
		isNews := !slices.ContainsFunc(said, func(text string) bool { return text != "" && strings.HasSuffix(s.Text, text) })
		rivals, said = append(rivals, s.verdict(s.Value < 0 || s.Value >= winningScore && isNews)), append(said, s.Text)
	}
	return join(" over ", cmp.Or(won, "nothing"), strings.Join(rivals, ", "))
}

func (s *step) verdict(withReason bool) string {
	text := s.board.outline[s.group].Title
	if s.Value >= 0 {
		text += " at " + short(s.Value)
	}
	if withReason && s.Text != "" {
		text += " (" + s.Text + ")"
	}
	return text
}
