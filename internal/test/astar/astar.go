// Package astar is the plain A* that package nav first used. Tests hold nav's
// paths to it, and benchmarks measure nav against it, so its results and its
// speed must stay as they are. It takes only geometry from nav.
package astar

import (
	"math"

	"github.com/ebimiso/ebimiso/ai"
	"github.com/ebimiso/ebimiso/ai/nav"
)

// Finder finds paths on one grid, whose origin must be zero. It follows changes
// to the grid, each at the price of reading every cell.
type Finder struct {
	source   *nav.Grid
	revision uint64 // of source, when it was last copied
	search   search
	searched bool
	trail    []waypoint // in cells, from where the body fits
}

// New returns a Finder for grid.
func New(grid *nav.Grid) *Finder {
	width, height := grid.Size()
	f := &Finder{source: grid}
	f.search.lattice = lattice{grid: nav.NewGrid(width, height, 1), costs: make([]float64, width*height), width: width, height: height}
	f.search.nodes = make([]node, width*height)
	f.copyCosts()
	return f
}

func (f *Finder) copyCosts() {
	l := &f.search.lattice
	for i := range l.costs {
		c := nav.Cell(l.cell(int32(i)))
		if l.costs[i] = f.source.Cost(c); l.costs[i] != l.grid.Cost(c) {
			l.grid.SetCost(c, l.costs[i])
		}
	}
	f.revision = f.source.Revision()
}

// Find is like [nav.Finder.Find]. Of r, it reads From, To, Radius and Within.
func (f *Finder) Find(r nav.Route, path []ai.Vec2) ([]ai.Vec2, bool) {
	if f.revision != f.source.Revision() {
		f.copyCosts()
	}
	size := f.source.CellSize()
	if !f.findTrail(toCells(r.From, size), goal{toCells(r.To, size), r.Within / size}, r.Radius/size) {
		return path[:0], false
	}
	return f.waypoints(r, path[:0]), true
}

// Steps returns what the search minimised in the last Find, if that succeeded:
// the cost in cells, before straightening, of the first leg, the moves and the
// last leg, plus the octile distance from the path's end to the goal. If a
// straight line answered, searched is false and cost is 0.
func (f *Finder) Steps() (cost float64, searched bool) {
	if !f.searched {
		return 0, false
	}
	return f.search.total, true
}

func (f *Finder) findTrail(from ai.Vec2, to goal, radius float64) bool {
	s, g := &f.search, f.search.grid
	if valid := radius >= 0 && !math.IsInf(radius, 0) && to.within >= 0; !valid || !s.has(from) || !s.has(to.at) {
		return false
	}
	start := from
	if !g.Fits(start, radius) {
		start = g.Slide(from, ai.Vec2{}, radius)
	}
	if !g.Fits(start, radius) || to.within == 0 && !g.Fits(to.at, radius) {
		return false
	}
	// Nothing beats a straight line over the cheapest ground.
	if end := to.entry(start); g.CanWalk(start, end, radius) {
		if _, peak := lineCost(g, start, end); peak <= 1 {
			f.trail, f.searched = append(f.trail[:0], waypoint{at: start}, waypoint{at: end}), false
			return true
		}
	}
	s.begin(start, to, radius)
	for s.step() {
	}
	if f.searched = s.found(); f.searched {
		f.trail = smooth(g, s.trace(f.trail), radius)
	}
	return f.searched
}

// waypoints appends the trail to path, sparing the route's own ends the
// rounding of a change of units.
func (f *Finder) waypoints(r nav.Route, path []ai.Vec2) []ai.Vec2 {
	size := f.source.CellSize()
	from, to := toCells(r.From, size), toCells(r.To, size)
	if start := f.trail[0].at; start != from {
		path = append(path, start.Scale(size))
	}
	for _, w := range f.trail[1:] {
		switch w.at {
		case to:
			path = append(path, r.To)
		case from:
			path = append(path, r.From)
		default:
			path = append(path, w.at.Scale(size))
		}
	}
	return path
}

// Cost returns the cost of walking path, starting at from: its length in the
// game's units, each stretch multiplied by the cost of its ground. A stretch in
// a wall counts as nothing.
func Cost(grid *nav.Grid, from ai.Vec2, path []ai.Vec2) float64 {
	total, size := 0.0, grid.CellSize()
	for _, to := range path {
		cost, _ := lineCost(grid, toCells(from, size), toCells(to, size))
		total, from = total+cost, to
	}
	return total * size
}

func toCells(p ai.Vec2, cellSize float64) ai.Vec2 {
	return ai.Vec2{X: p.X / cellSize, Y: p.Y / cellSize}
}
