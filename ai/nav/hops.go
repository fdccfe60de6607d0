package nav

import (
	"cmp"
	"maps"
	"math"
	"slices"

	"github.com/ebimiso/ebimiso/ai"
)

// hops are a grid's links as one lattice can take them: from a node near one end to a node near the other.
type hops struct {
	names    []string // of the links, in order, which settles ties
	namesFor uint64   // the hash of the links that they were listed for

	byExit, byEntry []hop
	shortcuts       []hop  // those that cost less than a straight walk would
	exits           []bool // for each node; nil until there is a hop
	before          []hop  // byExit as it was

	joined connectivity // of the islands
	arcs   []arc
}

// hop is one direction of a link.
type hop struct {
	entry, exit int32
	price       price      // from node to node
	ends        [2]ai.Vec2 // in the game's units
}

func (h *hops) isExit(node int) bool { return h.exits != nil && h.exits[node] }

func (h *hops) hopsTo(exit int32) []hop {
	return runOf(h.byExit, exit, func(h *hop) int32 { return h.exit })
}

func (h *hops) hopsFrom(entry int32) []hop {
	return runOf(h.byEntry, entry, func(h *hop) int32 { return h.entry })
}

func runOf(sorted []hop, node int32, key func(*hop) int32) []hop {
	first, last := 0, len(sorted)
	for first < last {
		if middle := (first + last) / 2; key(&sorted[middle]) < node {
			first = middle + 1
		} else {
			last = middle
		}
	}
	for last < len(sorted) && key(&sorted[last]) == node {
		last++
	}
	return sorted[first:last]
}

// joins reports whether a body can get from one island to another.
func (h *hops) joins(from, to island) bool {
	return from == to || len(h.byExit) > 0 && h.joined.reaches(int32(from), int32(to))
}

// findHops follows the islands, and precedes the turns: a search must stop at each exit.
func (l *lattice) findHops() {
	links := &l.grid.passages
	if len(links.byName) == 0 && len(l.byExit) == 0 {
		return
	}
	if l.namesFor != links.hash {
		l.names, l.namesFor = slices.AppendSeq(l.names[:0], maps.Keys(links.byName)), links.hash
		slices.Sort(l.names)
	}
	l.byEntry, l.shortcuts, l.arcs = l.byEntry[:0], l.shortcuts[:0], l.arcs[:0]
	for _, name := range l.names {
		link := links.byName[name]
		for ends := range link.directions {
			l.addHop(ends, link.cost()/link.From.Dist(link.To))
		}
	}
	l.byExit, l.before = l.before[:0], l.byExit
	l.byExit = append(l.byExit, l.byEntry...)
	slices.SortStableFunc(l.byEntry, func(a, b hop) int { return cmp.Compare(a.entry, b.entry) })
	slices.SortFunc(l.byExit, func(a, b hop) int { return cmp.Compare(a.exit, b.exit) })
	l.markExits(l.before)
	l.joined.build(len(l.roots), l.arcs)
}

// addHop prices a link as ground of a cost would be, so that one as dear as its length is no shortcut.
func (l *lattice) addHop(ends [2]ai.Vec2, ground float64) {
	g := l.grid
	from, to := g.toCells(ends[0]), g.toCells(ends[1])
	entry, fitsEntry := l.nodeBeside(from)
	exit, fitsExit := l.nodeBeside(to)
	if !fitsEntry || !fitsExit || entry == exit {
		return
	}
	const dearest = 1e8 // cells; sums of prices must not overflow
	cost := g.legCost(l.point(entry), from) + min(ground*octile(from, to), dearest) + g.legCost(to, l.point(exit))
	h := hop{int32(l.index(entry)), int32(l.index(exit)), max(priceOf(cost), 1), ends}
	if walk := spotOf(entry).to(spotOf(exit)); cost > octile(l.point(entry), l.point(exit))-thin {
		h.price = max(h.price, walk)
	} else {
		l.shortcuts = append(l.shortcuts, h)
	}
	l.byEntry = append(l.byEntry, h)
	l.arcs = append(l.arcs, arc{int32(l.islandOf(entry)), int32(l.islandOf(exit))})
}

// linkReach is how far, in cells beyond its radius, a body may stand from the end of a link that it takes.
const linkReach = 1.5

// nodeBeside returns the nearest node where the body fits, with no wall between it and a point.
func (l *lattice) nodeBeside(p ai.Vec2) (best Cell, found bool) {
	if l.span == 1 || l.grid.blocked(cellOf(p)) {
		return cellOf(p), !l.grid.blocked(cellOf(p))
	}
	reach := float64(l.span-1)/2 + linkReach
	first, last := around(p, reach)
	for y, least := first.Y, math.Inf(1); y <= last.Y; y++ {
		for x := first.X; x <= last.X; x++ {
			c := Cell{x, y}
			if gap := l.point(c).Dist(p); gap <= reach && gap < least && l.islandOf(c) != 0 && l.grid.passable(insideCell(p), l.point(c), 0) {
				best, least, found = c, gap, true
			}
		}
	}
	return best, found
}

// insideCell moves a point off the edge of its cell, where it would touch a wall next door.
func insideCell(p ai.Vec2) ai.Vec2 { return cellOf(p).nearest(p, 100*thin) }

// markExits spoils the tile of each node that has become an exit, or has ceased to be one.
func (l *lattice) markExits(old []hop) {
	if l.exits == nil {
		l.exits = make([]bool, len(l.moves))
	}
	for _, list := range [2][]hop{old, l.byExit} {
		for _, h := range list {
			if isExit := len(l.hopsTo(h.exit)) > 0; isExit != l.exits[h.exit] {
				l.exits[h.exit] = isExit
				l.spoil(l.cell(h.exit), l.cell(h.exit))
			}
		}
	}
}
