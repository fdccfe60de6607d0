package main

import "runtime"

// bytesPerCell returns the heap that a grid and a warm Finder take.
func bytesPerCell(l level) float64 {
	before := collectedHeap()
	s := &searcher{grid: l.grid(1)}
	for _, q := range l.batch(0) {
		s.expect(q, true)
	}
	after := collectedHeap()
	runtime.KeepAlive(s)
	runtime.KeepAlive(l)
	return (float64(after.HeapAlloc) - float64(before.HeapAlloc)) / float64(len(l.costs))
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

func reportSetup(r *report, levels []level) {
	r.table("What a new map costs. Building is `NewGrid` and each `SetCost`. Memory is the grid and one warm `Finder`.",
		"Row", "Flood, ms", "Building, in floods", "First search, in floods", "Bytes a cell")
	mostBytes := 0.0
	for _, l := range levels {
		name := "setup/" + l.name
		if !r.wants(name) {
			continue
		}
		var floods, building, first samples
		yardstick := newFlood(l.terrain)
		for pass := range passes {
			s, q := searcher{}, farthestQuery(l.batch(pass))
			runtime.GC()
			floods = append(floods, seconds(yardstick.run))
			building = append(building, seconds(func() { s.grid = l.grid(1) }))
			first = append(first, seconds(func() { s.expect(q, true) }))
		}
		bytes := bytesPerCell(l)
		mostBytes = max(mostBytes, bytes)
		r.row(name, floods.median()*1e3, building.over(floods), first.over(floods), bytes)
	}
	if mostBytes > 0 {
		r.atMost("Bytes a cell for a map and a Finder, at most", mostBytes, 48, 16)
	}
}
