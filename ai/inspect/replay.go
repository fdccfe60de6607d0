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
	first    bool   // the perception had not answered before
	flipped  bool   // it gave the other answer last time
}

// maxNotes is how many notes a node keeps; the latest stay.
const maxNotes = 48

// find returns where an element is, or -1. If its graph is there more than
// once, it is in the last copy whose host is running.
func (b *board) find(e ai.Element) int {
	found, settled := -1, false
	for frame, indices := range b.indices {
		if i, ok := indices[e]; ok {
			host := b.hosts[frame]
			if running := host < 0 || b.states[host].Status == ai.Running; running || !settled && (found < 0 || b.states[i].Live()) {
				found, settled = i, running
			}
		}
	}
	return found
}

// replay applies changes to the states. Those of a graph that has since been
// swapped out apply to the board before.
func (c *capture) replay(steps []step, now, before *board) {
	for i := range steps {
		s := &steps[i]
		if s.Type == ai.Ticked {
			for j := range now.states {
				now.states[j].Fresh = false
			}
		}
		for _, b := range [...]*board{now, before} {
			if s.node = b.find(s.Node); s.node >= 0 {
				s.board, s.by = b, b.find(s.By)
				c.apply(s)
				break
			}
		}
	}
	c.scoring.reset()
}

func (c *capture) apply(s *step) {
	state := &s.board.states[s.node]
	switch s.Type {
	case ai.Started:
		state.Status, state.Since, state.Interrupted, state.Earlier, state.Notes = ai.Running, s.Time, false, false, nil
	case ai.Stopped:
		state.Status, state.Ended, state.Interrupted, state.Fresh = s.Status, s.Time, s.Status == ai.None, true
	case ai.Suspended, ai.Resumed:
		state.Status = s.Status
	case ai.Perceived:
		if s.first, s.flipped = state.Status == ai.None, state.Status != ai.None && state.Status != s.Status; s.first || s.flipped {
			state.Since = s.Time
		}
		state.Status, state.Fresh = s.Status, true
	case ai.Scored:
		c.scoring.add(s)
	case ai.Noted:
		kept := state.Notes[max(0, len(state.Notes)+1-maxNotes):]
		state.Notes = append(slices.Clip(kept), Fact{Name: s.subject, Text: s.Text, Status: s.Status})
	}
}

// scoring holds factors' values back until the whole formula has been scored,
// since of one that is scored for several targets only the best is to be shown.
type scoring struct {
	held     []*step
	reported map[*State]bool // in this tick, and not just through a twin
}

func (sc *scoring) reset() {
	clear(sc.held)
	sc.held = sc.held[:0]
	clear(sc.reported)
}

func (sc *scoring) add(s *step) {
	b := s.board
	sc.held = append(sc.held, s)
	if parent := b.outline[s.node].Parent; parent >= 0 && b.outline[parent].Sort == Factor {
		return
	}
	if sc.reported == nil {
		sc.reported = map[*State]bool{}
	}
	if top := &b.states[s.node]; !sc.reported[top] || s.Value > top.Value {
		for _, held := range sc.held {
			sc.commit(held.board, held.node, finite(held.Value))
		}
	}
	sc.held = sc.held[:0]
}

func (sc *scoring) commit(b *board, i int, value float64) {
	sc.reported[&b.states[i]] = true
	b.score(i, value)
	for _, twin := range b.twins[i] {
		if !sc.reported[&b.states[twin]] {
			b.score(twin, value)
		}
	}
}

// score gives a value to a node, and to the group that it is the score of.
func (b *board) score(i int, value float64) {
	s := &b.states[i]
	s.Value, s.Scored, s.Fresh = value, true, true
	if parent := b.outline[i].Parent; parent >= 0 && b.outline[parent].Sort == Group {
		group := &b.states[parent]
		group.Value, group.Scored = max(0, min(value, 1)), true
	}
}
