package main

import (
	"runtime"

	"github.com/ebimiso/ebimiso/bench/internal/ground"
	"github.com/ebimiso/ebimiso/bench/internal/measure"
)

// bytesPerCell returns the heap that a grid and a warm Finder take.
func bytesPerCell(l level) float64 {
	before := measure.CollectedHeap()
	s := &searcher{grid: l.Grid(1)}
	for _, q := range l.batch(0) {
		s.expect(q, true)
	}
	after := measure.CollectedHeap()
	runtime.KeepAlive(s)
	runtime.KeepAlive(l)
	return (float64(after.HeapAlloc) - float64(before.HeapAlloc)) / float64(len(l.Costs))
}

// farthestQuery is all but sure to need a search, as no straight line answers it.
func farthestQuery(queries []query) (farthest query) {
	for _, q := range queries {
		if middleOf(q.from).Dist(middleOf(q.to)) >= middleOf(farthest.from).Dist(middleOf(farthest.to)) {
			farthest = q
		}
	}
	return farthest
}

func reportSetup(r *measure.Report, levels []level) {
	r.Table("What a new map costs. Building is `NewGrid` and each `SetCost`. Memory is the grid and one warm `Finder`.",
		"Row", "Flood, ms", "Building, in floods", "First search, in floods", "Bytes a cell")
	mostBytes := 0.0
	for _, l := range levels {
		name := "setup/" + l.name
		if !r.Wants(name) {
			continue
		}
		var floods, building, first measure.Samples
		yardstick := ground.NewFlood(l.Terrain)
		for pass := range passes {
			s, q := searcher{}, farthestQuery(l.batch(pass))
			runtime.GC()
			floods = append(floods, measure.Seconds(yardstick.Run))
			building = append(building, measure.Seconds(func() { s.grid = l.Grid(1) }))
			first = append(first, measure.Seconds(func() { s.expect(q, true) }))
		}
		bytes := bytesPerCell(l)
		mostBytes = max(mostBytes, bytes)
		r.Row(name, floods.Median()*1e3, building.Over(floods), first.Over(floods), bytes)
	}
	if mostBytes > 0 {
		r.AtMost("Bytes a cell for a map and a Finder, at most", mostBytes, 48, 16)
	}
}
