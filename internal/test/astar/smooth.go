package astar

import (
	"math"

	"github.com/ebimiso/ebimiso/ai"
	"github.com/ebimiso/ebimiso/ai/nav"
)

// waypoint is a point of a path. Its costs are filled in by smooth.
type waypoint struct {
	at   ai.Vec2
	cost float64 // of the leg that ends here
	peak float64 // the costliest ground on that leg
}

// smooth drops, in place, the waypoints that a straight leg can replace. It
// makes two passes, since the first can leave a bend that its later cuts made needless.
func smooth(g *nav.Grid, trail []waypoint, radius float64) []waypoint {
	for range 2 {
		if len(trail) <= 2 {
			break
		}
		for i := 1; i < len(trail); i++ {
			trail[i].cost, trail[i].peak = lineCost(g, trail[i-1].at, trail[i].at)
		}
		kept := 1
		for i := 0; i < len(trail)-1; kept++ {
			i += longestCut(g, trail[i:], radius)
			trail[kept] = trail[i]
		}
		trail = trail[:kept]
	}
	return trail
}

// longestCut returns the index of a far waypoint to which the first can be
// joined. It doubles its stride and then halves it, so long legs take few tests.
func longestCut(g *nav.Grid, trail []waypoint, radius float64) int {
	end := 1
	for stride, growing := 1, true; stride > 0; {
		if next := min(end+stride, len(trail)-1); next > end && canCut(g, trail[:next+1], radius) {
			end = next
		} else {
			growing = false
		}
		if growing {
			stride *= 2
		} else {
			stride /= 2
		}
	}
	return end
}

// canCut reports whether one straight leg is as good as the whole of trail.
func canCut(g *nav.Grid, trail []waypoint, radius float64) bool {
	from, to := trail[0].at, trail[len(trail)-1].at
	if !g.CanWalk(from, to, radius) {
		return false
	}
	var oldCost, oldPeak float64
	for _, w := range trail[1:] {
		oldCost, oldPeak = oldCost+w.cost, max(oldPeak, w.peak)
	}
	cost, peak := lineCost(g, from, to)
	return cost <= oldCost*(1+slack) && peak <= oldPeak
}

// lineCost returns the cost of a passable segment, and that of the costliest
// cell it crosses. A line between two cells pays for the costlier.
func lineCost(g *nav.Grid, a, b ai.Vec2) (cost, peak float64) {
	d := b.Sub(a)
	length := d.Len()
	side := ai.Vec2{X: -d.Y, Y: d.X}.Unit().Scale(slack / 4)
	nextX, everyX := crossings(a.X, d.X)
	nextY, everyY := crossings(a.Y, d.Y)
	for t := 0.0; t < 1; {
		until := min(nextX, nextY, 1)
		if stretch := (until - t) * length; stretch > slack {
			middle := a.Add(d.Scale((t + until) / 2))
			ground := max(g.Cost(nav.Cell(cellOf(middle.Add(side)))), g.Cost(nav.Cell(cellOf(middle.Sub(side)))))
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
