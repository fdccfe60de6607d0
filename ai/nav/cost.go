package nav

import (
	"math"

	"github.com/ebimiso/ebimiso/ai"
)

// LineCost implements [Coster]. It does not look for walls.
func (g *Grid) LineCost(from, to ai.Vec2) float64 {
	if g.costly > 0 {
		if a, b := g.toCells(from), g.toCells(to); g.has(cellOf(a)) && g.has(cellOf(b)) {
			cost, _ := g.sumCosts(a, b)
			return cost * g.cellSize
		}
	}
	return from.Dist(to)
}

// PathCost is [View.PathCost].
func (g *Grid) PathCost(from ai.Vec2, path []ai.Vec2) float64 {
	return View{grid: g}.PathCost(from, path)
}

// CanFollow is [View.CanFollow].
func (g *Grid) CanFollow(from ai.Vec2, path []ai.Vec2, radius float64) bool {
	return View{grid: g}.CanFollow(from, path, radius)
}

func (g *Grid) isPushedTo(from, to ai.Vec2, radius float64) bool {
	if !g.holds(radius) || !g.has(cellOf(from)) {
		return false
	}
	free, fits := g.freed(from, radius)
	return fits && free.Dist(to) < thin
}

// meanGround returns what each unit of a passable segment costs on average.
func (g *Grid) meanGround(a, b ai.Vec2) float64 {
	if g.costly == 0 {
		return 1
	}
	cost, _ := g.lineCost(a, b)
	return max(cost/max(a.Dist(b), slack), 1)
}

// lineCost returns the cost of a passable segment, and that of the costliest
// cell it crosses. A line between two cells pays for the costlier.
func (g *Grid) lineCost(a, b ai.Vec2) (cost, peak float64) {
	if g.costly == 0 {
		return a.Dist(b), 1
	}
	return g.sumCosts(a, b)
}

func (g *Grid) sumCosts(a, b ai.Vec2) (cost, peak float64) {
	d := b.Sub(a)
	length := d.Len()
	side := ai.Vec2{X: -d.Y, Y: d.X}.Unit().Scale(slack / 4)
	nextX, everyX := crossings(a.X, d.X)
	nextY, everyY := crossings(a.Y, d.Y)
	for t := 0.0; t < 1; {
		until := min(nextX, nextY, 1)
		if stretch := (until - t) * length; stretch > slack {
			middle := a.Add(d.Scale((t + until) / 2))
			ground := max(g.Cost(cellOf(middle.Add(side))), g.Cost(cellOf(middle.Sub(side))))
			cost, peak = cost+ground*stretch, max(peak, ground)
		}
		if nextX < nextY {
			nextX += everyX
		} else {
			nextY += everyY
		}
		t = until
	}
	return cost, peak
}

// crossings returns the t at which x + t*dx is first a whole number, and the
// interval at which that recurs.
func crossings(x, dx float64) (first, every float64) {
	switch {
	case dx > 0:
		return (math.Ceil(x) - x) / dx, 1 / dx
	case dx < 0:
		return (math.Floor(x) - x) / dx, -1 / dx
	}
	return math.Inf(1), 0
}
