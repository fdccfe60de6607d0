package tiles

import (
	"sync"

	"github.com/ebimiso/ebimiso/ai"
	"github.com/ebimiso/ebimiso/ai/nav"
)

// This file makes a Board a nav.Map. A point stands for its cell, and a body of any radius takes one cell.

var finders = sync.Pool{New: func() any { return new(Finder) }}

// FindPath implements [nav.Map] with the middles of the cells of a rough [Route].
func (b *Board) FindPath(r nav.Route, path []ai.Vec2) ([]ai.Vec2, bool) {
	f := finders.Get().(*Finder)
	defer finders.Put(f)
	route, found := b.RouteOf(r), false
	route.Rough = true
	if f.cells, found = f.Find(b, route, f.cells); found && len(f.cells) == 0 {
		f.cells = append(f.cells, route.From)
	}
	path = path[:0]
	for _, c := range f.cells {
		path = append(path, b.grid.Center(c))
	}
	return path, found
}

// WhyNot implements [nav.Reacher].
func (b *Board) WhyNot(r nav.Route) nav.Reason {
	if _, why := b.end(b.RouteOf(r)); !r.Closest || !isAboutGoal(why) {
		return why
	}
	return ""
}

// CanWalk implements [nav.Map]. It is true of a step, and of a line between the cells' middles that touches no blocked cell.
func (b *Board) CanWalk(from, to ai.Vec2, _ float64) bool {
	first, last := b.grid.CellAt(from), b.grid.CellAt(to)
	return b.isOpen(first) && b.isOpen(last) && (first == last || b.Adjacent(first, last) || b.grid.CanWalk(b.grid.Center(first), b.grid.Center(last), 0))
}

// InSight implements [nav.Map] by [Board.Sees].
func (b *Board) InSight(from, to ai.Vec2) bool { return b.Sees(b.grid.CellAt(from), b.grid.CellAt(to)) }

// LineCost implements [nav.Coster]. A step to the middle of a cell costs its movement points times the size of a cell.
func (b *Board) LineCost(from, to ai.Vec2) float64 {
	last := b.grid.CellAt(to)
	if points := b.walkCost(b.grid.CellAt(from), last); points != nav.Blocked && to == b.grid.Center(last) {
		return points * b.grid.CellSize()
	}
	return b.grid.LineCost(from, to)
}

// LinkBetween implements [nav.Linker] for the link that a step between two points' cells takes.
func (b *Board) LinkBetween(from, to ai.Vec2) (nav.Link, bool) {
	step := b.linkOf(b.grid.CellAt(from), b.grid.CellAt(to))
	if step == nil {
		return nav.Link{}, false
	}
	taken, ok := b.grid.LinkBetween(step.ends[0], step.ends[1])
	taken.From, taken.To, taken.Cost = from, to, step.points*b.grid.CellSize()
	return taken, ok
}

// Revision implements [nav.Reviser] with the grid's.
func (b *Board) Revision() uint64 { return b.grid.Revision() }

// CellSize implements [nav.Sizer] with the grid's.
func (b *Board) CellSize() float64 { return b.grid.CellSize() }

// For implements [nav.Varier] by [Board.Mover].
func (b *Board) For(mover string) nav.Map { return b.Mover(mover) }
