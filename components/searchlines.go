package components

import (
	"slices"
	"strings"

	"github.com/ebimiso/ebimiso/ai"
	"github.com/ebimiso/ebimiso/ai/nav"
	"github.com/ebimiso/ebimiso/world"
)

// searchLines has a line for each kind of mover that has searched under the budget, in order of name.
type searchLines []*searchLine

func (ls searchLines) search(mover string) (place int, found bool) {
	return slices.BinarySearchFunc(ls, mover, func(l *searchLine, mover string) int { return strings.Compare(l.mover, mover) })
}

// of returns a mover's line, or nil.
func (ls searchLines) of(mover string) *searchLine {
	if i, found := ls.search(mover); found {
		return ls[i]
	}
	return nil
}

func (ls *searchLines) open(mover string) *searchLine {
	i, found := ls.search(mover)
	if !found {
		*ls = slices.Insert(*ls, i, &searchLine{mover: mover})
	}
	return (*ls)[i]
}

func (ls *searchLines) submit(w *world.World, mover string, s pathSearch) {
	ls.cancel(s.Agent)
	ls.open(mover).submit(w, s)
}

func (ls searchLines) cancel(agent ai.Entity) {
	for _, l := range ls {
		l.cancel(agent)
	}
}

// serve shares a budget equally among the lines that have searches. What one leaves goes to those after it.
func (ls searchLines) serve(w *world.World, m nav.Map, budget int) {
	busy := 0
	for _, l := range ls {
		for _, s := range l.waiting {
			if w.Agent(s.Agent) == nil {
				l.cancel(s.Agent) // the entity has lost its Behaviour
			}
		}
		if l.admit(w); len(l.waiting) > 0 {
			busy++
		}
	}
	for _, l := range ls {
		share := 0
		if len(l.waiting) > 0 {
			share, busy = max(budget/busy, 1), busy-1
		}
		if grid := nav.ViewOf(m, l.mover).Grid(); grid != nil {
			budget -= l.serve(grid, share)
		}
		l.tidy()
	}
}
