package tiles

import (
	"cmp"
	"slices"

	"github.com/ebimiso/ebimiso/ai"
	"github.com/ebimiso/ebimiso/ai/nav"
)

// links are the steps that a grid's links add, at one revision.
type links struct {
	revision uint64
	all      []link // in order of the cell that they leave, and the cheaper first
}

type link struct {
	from, to nav.Cell
	ends     [2]ai.Vec2
	points   float64
}

func compareCells(a, b nav.Cell) int { return cmp.Or(cmp.Compare(a.Y, b.Y), cmp.Compare(a.X, b.X)) }

func (b *Board) currentLinks() *links {
	l := b.links.Load()
	if l != nil && l.revision == b.grid.Revision() {
		return l
	}
	l = &links{revision: b.grid.Revision()}
	for _, shared := range b.grid.Links() {
		for _, ends := range [...][2]ai.Vec2{{shared.From, shared.To}, {shared.To, shared.From}} {
			own, mayTake := b.grid.LinkBetween(ends[0], ends[1])
			step := link{b.grid.CellAt(ends[0]), b.grid.CellAt(ends[1]), ends, cmp.Or(own.Cost, ends[0].Dist(ends[1])) / b.grid.CellSize()}
			walk := b.walkCost(step.from, step.to)
			if mayTake && step.from != step.to && b.isOpen(step.from) && b.isOpen(step.to) && (walk == nav.Blocked || step.points <= walk) {
				l.all = append(l.all, step)
			}
		}
	}
	slices.SortStableFunc(l.all, func(a, b link) int { return cmp.Or(compareCells(a.from, b.from), cmp.Compare(a.points, b.points)) })
	b.links.Store(l)
	return l
}

func (l *links) leaving(c nav.Cell) []link {
	if len(l.all) == 0 {
		return nil
	}
	first, _ := slices.BinarySearchFunc(l.all, c, func(one link, c nav.Cell) int { return compareCells(one.from, c) })
	last := first
	for last < len(l.all) && l.all[last].from == c {
		last++
	}
	return l.all[first:last]
}

// linkOf returns the cheapest link between two cells, or nil.
func (b *Board) linkOf(from, to nav.Cell) *link {
	leaving := b.currentLinks().leaving(from)
	for i := range leaving {
		if leaving[i].to == to {
			return &leaving[i]
		}
	}
	return nil
}
