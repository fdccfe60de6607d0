package inspect

import (
	"slices"

	"github.com/ebimiso/ebimiso/ai"
)

// step is a change, and where its nodes are.
type step struct {
	ai.Change
	subject string // the name of Entity

	board    *board // nil if the node is in no outline
	node, by int    // by is -1 if it is not on that board
	group    int    // the one that Item names, or -1
	first    bool   // no earlier answer of the perception is known
	flipped  bool   // it gave the other answer last time
	repeated bool   // the transition was taken in the tick before too
}

// maxNotes is how many notes a node keeps; the latest stay.
const maxNotes = 48

// find returns where a change's node is, or -1. Of a graph that has been pushed more than once, only the last copy runs.
func (s *shape) find(change *ai.Change) int {
	for frame, indices := range slices.Backward(s.indices) {
		if i, ok := indices[change.Node]; ok && s.insides[frame] == change.Inside {
			return i
		}
	}
	return -1
}

// findFrom returns where an element is in the graph of node i, or else in one around that, or -1.
func (s *shape) findFrom(i int, e ai.Element) int {
	for ; i >= 0; i = s.hosts[s.frameOf[i]] {
		if found, ok := s.indices[s.frameOf[i]][e]; ok {
			return found
		}
	}
	return -1
}

func (b *board) framesNotIn(other *board) map[int]bool {
	if b == other {
		return nil
	}
	missing := map[int]bool{}
	for i := range b.outline {
		if n := &b.outline[i]; n.Graph != "" && other.outline.Find(n.Path) < 0 {
			missing[b.frameOf[i]] = true
		}
	}
	return missing
}

// replay applies changes to the states. Those of a graph that has since been
// swapped out apply to the board before, even if the graph still runs in another place.
func (c *capture) replay(steps []step, now, before *board) {
	leaving := before.framesNotIn(now)
	for i := range steps {
		s := &steps[i]
		switch s.Type {
		case ai.Ticked:
			c.previousTickTime, c.tickTime = c.tickTime, s.Time
			for j := range now.states {
				now.states[j].Fresh = false
			}
		case ai.Restored:
			clear(now.states)
		}
		b := now
		if was := before.find(&s.Change); now != before && was >= 0 && (now.find(&s.Change) < 0 || leaving[before.frameOf[was]]) {
			b = before
		}
		if s.node = b.find(&s.Change); s.node < 0 {
			continue
		}
		s.board, s.by, s.group = b, b.findFrom(s.node, s.By), -1
		if group, ok := b.items[itemID{s.node, s.Item}]; ok {
			s.group = group
		}
		if c.apply(s); b != now && s.Type == ai.Stopped && b.outline[s.node].Graph != "" {
			delete(leaving, b.frameOf[s.node])
		}
	}
	c.scoring.reset()
}

func (c *capture) apply(s *step) {
	b, state := s.board, &s.board.states[s.node]
	switch s.Type {
	case ai.Started:
		*state = State{Status: ai.Running, Since: s.Time, Ended: state.Ended, Cause: state.Cause, Fresh: state.Fresh, Plot: state.Plot, Plotted: state.Plotted}
		for below := s.node + 1; below < b.outline[s.node].End; below++ {
			b.states[below].old = true
		}
	case ai.Stopped:
		state.end(s)
		b.endGroupOf(s)
	case ai.Suspended, ai.Resumed:
		state.Status = s.Status
	case ai.Perceived:
		s.first = state.Status == ai.None || state.unheard
		if s.flipped = !s.first && state.Status != s.Status; s.first || s.flipped {
			state.Since, state.Earlier = s.Time, s.first
		}
		state.Status, state.Fresh, state.old, state.unheard = s.Status, true, false, false
		state.Values = s.Text
		b.endGroupOf(s)
	case ai.Scored:
		c.scoring.add(s)
	case ai.Judged:
		c.judge(s)
	case ai.Chose:
		b.choose(s)
	case ai.Noted:
		if s.Plot != nil {
			state.Plot, state.Plotted = s.Plot, s.Time
		}
		note := Fact{Name: s.subject, Text: s.Text, Status: s.Status}
		if last := len(state.Notes) - 1; last >= 0 && s.isOwnReason() && state.Notes[last] == note {
			return // a node that runs on may say so in every tick
		}
		kept := state.Notes[max(0, len(state.Notes)+1-maxNotes):]
		state.Notes = append(slices.Clip(kept), note)
	}
}

func (state *State) end(s *step) {
	state.Status, state.Ended, state.Interrupted = s.Status, s.Time, s.Status == ai.None
	state.Fresh, state.old, state.Earlier = true, false, false
}

// endGroupOf gives a rule or an option the result of what it does.
func (b *board) endGroupOf(s *step) {
	if group := b.outline.doneBy(s.node); group >= 0 {
		b.states[group].end(s)
	}
}

// choose takes the results off the options, so that only the latest choice shows one.
func (b *board) choose(s *step) {
	if s.group < 0 {
		return
	}
	for i := range b.outline.groups(s.node) {
		if group := &b.states[i]; !group.Live() && !group.Fresh {
			group.Status, group.Interrupted = ai.None, false
		}
	}
	if s.Status.Finished() {
		b.states[s.group].end(s)
	}
}

func (c *capture) judge(s *step) {
	if s.group < 0 {
		return
	}
	group := &s.board.states[s.group]
	if s.board.outline[s.group].Link == nil {
		c.scoring.settle(s)
		group.Value, group.Scored, group.Decision, group.judged = max(0, finite(s.Value)), s.Value >= 0, s.Text, true
	} else if s.Status == ai.Success {
		s.repeated = group.Status == ai.Success && group.Ended == c.previousTickTime && !group.old
		group.end(s)
	}
}
