package main

import (
	"fmt"
	"math"
	"slices"

	"github.com/ebimiso/ebimiso/bench/internal/ground"
	"github.com/ebimiso/ebimiso/bench/internal/measure"
)

const (
	frames  = 600
	settled = 300 // the frame from which nothing should be allocated
	runs    = 5
)

// load is something that is added to the scene.
type load struct {
	name        string
	query       string       // a node in YAML that each agent runs twice a second, if any
	walk        string       // what it does meanwhile, if not a plain wander
	prepare     func(*scene) // may be nil
	mean, worst float64      // the targets in floods, if it has any
}

type result struct {
	frames    measure.Samples // each frame's least time
	allocated uint64          // bytes, once it has settled
	queries   int
	found     int
}

// play runs the scene once more.
func (r *result) play(l load) {
	if r.frames == nil {
		r.frames = slices.Repeat(measure.Samples{math.Inf(1)}, frames)
	}
	s, before := newScene(l), uint64(0)
	for i, least := range r.frames {
		if i == settled {
			before = measure.CollectedHeap().TotalAlloc
		}
		r.frames[i] = min(least, measure.Seconds(s.frame))
	}
	r.allocated, r.queries, r.found = measure.CollectedHeap().TotalAlloc-before, s.queries, s.found
}

func reportLoads(r *measure.Report, loads []load) {
	r.Table(fmt.Sprintf("What each row adds to the frames of %d agents that wander among rooms, %d cells square. All ask in the same frame, twice a second. "+
		"Each frame counts with the least of %d runs, as the flood does. Allocation is over the last %d frames, beyond that of the scene without the row.", agents, side, runs, frames-settled),
		"Row", "Flood, ms", "Mean frame, in floods", "Worst frame, in floods", "Queries a second, each", "Found a place", "µs a query", "Bytes a frame")
	terrain, _ := ground.Rooms(side)
	yardstick := ground.NewFlood(terrain)
	for _, l := range loads {
		if !r.Wants(l.name) {
			continue
		}
		var with, without result
		flood := math.Inf(1)
		for range runs {
			for range 3 {
				flood = min(flood, measure.Seconds(yardstick.Run))
			}
			without.play(load{})
			with.play(l)
		}
		added := make(measure.Samples, frames)
		for i := range added {
			added[i] = with.frames[i] - without.frames[i]
		}
		mean, worst, queries := added.Mean()/flood, slices.Max(added)/flood, float64(with.queries)
		var rate, found, each any = queries / agents / (frames * frameTime.Seconds()), float64(with.found) / queries, added.Mean() * frames / queries * 1e6
		if l.query == "" {
			rate, found, each = "", "", ""
		}
		r.Row(l.name, flood*1e3, mean, worst, rate, found, each, (float64(with.allocated)-float64(without.allocated))/(frames-settled))
		if l.mean > 0 {
			r.AtMost(l.name+", mean frame in floods", mean, l.mean, measure.NoAim)
			r.AtMost(l.name+", worst frame in floods", worst, l.worst, measure.NoAim)
		}
	}
}
