package components

import (
	"time"

	"github.com/ebimiso/ebimiso/ai/nav"
	"github.com/ebimiso/ebimiso/ai/nav/tiles"
	"github.com/ebimiso/ebimiso/world"
)

// census is who stood where on a board as this turn began, for the agents to plan by. It holds copies, so that workers can read it.
type census struct {
	occupants tiles.Occupants
	settled   map[nav.Cell]int // how many have, round each goal

	turns         []turn  // the last of each occupant; the first is unused
	index         []int32 // into turns, for each cell, since searches ask about many
	width, height int
}

func (m *movementModule) Think(w *world.World, _ time.Duration) {
	if board := boardOf(MapOf(w, "")); board != nil {
		m.census.take(w, board.Grid())
	}
}

func (n *census) take(w *world.World, grid *nav.Grid) {
	if width, height := grid.Size(); width != n.width || height != n.height {
		*n = census{settled: map[nav.Cell]int{}, index: make([]int32, width*height), width: width, height: height}
	}
	for c := range n.occupants {
		if n.isOnBoard(c) {
			n.index[c.Y*n.width+c.X] = 0
		}
	}
	clear(n.settled)
	n.occupants, n.turns = Occupants(w, n.occupants), append(n.turns[:0], turn{})
	for c, e := range n.occupants {
		last := world.Get(w, e, Movement).course.turn
		if n.isOnBoard(c) {
			n.index[c.Y*n.width+c.X], n.turns = int32(len(n.turns)), append(n.turns, last)
		}
		if last.settled {
			n.settled[last.goal]++
		}
	}
}

func (n *census) isOnBoard(c nav.Cell) bool {
	return c.X >= 0 && c.X < n.width && c.Y >= 0 && c.Y < n.height
}

// at returns the last turn of the solid body in a cell, or nil if there is none.
func (n *census) at(c nav.Cell) *turn {
	if !n.isOnBoard(c) || n.index[c.Y*n.width+c.X] == 0 {
		return nil
	}
	return &n.turns[n.index[c.Y*n.width+c.X]]
}

func (n *census) isTaken(c nav.Cell) bool { return n.at(c) != nil }

// isHeld reports whether a cell has a body in it that is not moving on.
func (n *census) isHeld(c nav.Cell) bool { return n.isTaken(c) && !n.at(c).movesOn() }
