package main

import (
	"fmt"

	"github.com/ebimiso/ebimiso/ai"
	"github.com/ebimiso/ebimiso/ai/nav"
	"github.com/ebimiso/ebimiso/bench/internal/ground"
	"github.com/ebimiso/ebimiso/bench/internal/measure"
	"github.com/ebimiso/ebimiso/internal/test/astar"
)

// swimmer is the second kind of mover.
const swimmer = "swimmer"

// addLinks gives a grid 200 links of up to 8 cells along each axis, which cost twice their length:
// a quarter are one-way, and a quarter are for swimmers alone. It adds 8 teleporters,
// which cost one cell and lead anywhere, and 16 ponds that only swimmers can enter.
func addLinks(grid *nav.Grid, t *ground.Terrain) {
	land, random, size := t.Mainland(), ground.Seeded(11), grid.CellSize()
	for i := 0; i < 200; {
		from := ground.Pick(random, land)
		to := nav.Cell{X: from.X + ground.Between(random, -8, 8), Y: from.Y + ground.Between(random, -8, 8)}
		if to == from || !t.IsOpen(to.X, to.Y) {
			continue
		}
		link := nav.Link{From: grid.Center(from), To: grid.Center(to), OneWay: i%4 == 0}
		if link.Cost = 2 * link.From.Dist(link.To); i%4 == 1 {
			link.Movers = []string{swimmer}
		}
		grid.SetLink(fmt.Sprint("ladder ", i), link)
		i++
	}
	for i := range 8 {
		link := nav.Link{From: grid.Center(ground.Pick(random, land)), To: grid.Center(ground.Pick(random, land)), Cost: size, Instant: true}
		if link.From != link.To {
			grid.SetLink(fmt.Sprint("teleporter ", i), link)
		}
	}
	grid.SetMover(swimmer, nav.Costs{"water": 1})
	for range 16 {
		// A pond opens walls to swimmers, and shuts nothing that was open, so every query keeps its answer.
		corner := grid.Center(ground.Pick(random, land))
		for cell := range grid.Cells(nav.Rect(corner, corner.Add(ai.Vec2{X: 12 * size, Y: 12 * size}))) {
			if grid.Cost(cell) == nav.Blocked {
				grid.SetGround(cell, nav.Ground{Name: "water", Blocked: true})
			}
		}
	}
}

// reportLinked races each level's queries again with links, for two kinds of mover in turn.
func reportLinked(r *measure.Report, levels []level) {
	r.Table("`Finder.Find` on the same maps with 200 short links, 8 teleporters and two kinds of mover, who take turns. A* knows no links, and searches the plain map.",
		"Row", "A*, µs", "Find, µs", "Times faster", "Paths that take a link", "Mean cost")
	races := map[string]race{}
	for _, l := range levels {
		name := "linked/" + l.name
		if !r.Wants(name) {
			continue
		}
		var result race
		grid, theirs, linked := l.Grid(1), baseline{Finder: astar.New(l.Grid(1))}, 0.0
		addLinks(grid, l.Terrain)
		movers := [...]searcher{{grid: grid}, {grid: grid.For(swimmer)}}
		for i := range movers {
			movers[i].expect(l.queries[len(l.queries)-1], true)
		}
		for pass := range passes {
			var find, baseline, shortest measure.Samples
			for _, q := range l.batch(pass) {
				baseline = append(baseline, measure.Seconds(func() { shortest = append(shortest, theirs.shortest(q)) }))
			}
			for i, q := range l.batch(pass) {
				s := &movers[i%2]
				find = append(find, measure.Seconds(func() { s.expect(q, true) }))
				if shortest[i] > 0 {
					result.costs = append(result.costs, s.grid.PathCost(middleOf(q.from), s.path)/shortest[i])
				}
				if s.tookALink() {
					linked++
				}
			}
			result.find, result.baseline = append(result.find, find.Mean()), append(result.baseline, baseline.Mean())
		}
		races[l.name] = result
		r.Row(name, result.baseline.Median()*1e6, result.find.Median()*1e6, result.baseline.Over(result.find),
			fmt.Sprintf("%.0f%%", 100*linked/(passes*queriesPerPass)), fmt.Sprintf("%.4f", result.costs.Mean()))
	}
	judgeBySource(r, ", with links", levels, races)
}

func (s *searcher) tookALink() bool {
	for i := 1; i < len(s.path); i++ {
		if _, is := s.grid.LinkBetween(s.path[i-1], s.path[i]); is {
			return true
		}
	}
	return false
}
