package main

import (
	"math"
	"slices"
	"time"

	"github.com/ebimiso/ebimiso/bench/internal/measure"
	"github.com/ebimiso/ebimiso/internal/test/crowdtest"
	"github.com/ebimiso/ebimiso/systems"
)

func reportCrowds(r *measure.Report) {
	r.Table("Solid crowds. Each runs until the last body has arrived. These are counts, the same on every machine of a kind. "+
		"Overlap is the deepest in any frame, as a share of two radii.", "Row", "Starts", "Did not arrive", "Median", "Slowest", "In", "Overlap, %")
	crossing := func(drawing string, a, b int) func(int) *crowdtest.Scene {
		return func(seed int) *crowdtest.Scene { return crowdtest.Crossing(drawing, a, b, seed, systems.Options{}) }
	}
	for _, row := range []struct {
		name, unit  string
		starts      int
		scene       func(seed int) *crowdtest.Scene
		target, aim float64
	}{
		{"circle", "steps", 1, func(int) *crowdtest.Scene { return crowdtest.Circle(250) }, 3547, 2200},
		{"blocks", "steps", 10, crowdtest.Blocks, 4329, 1500},
		{"door-30", "s", 100, crossing(crowdtest.Door, 30, 0), 60, 20},
		{"door-10-10", "s", 100, crossing(crowdtest.Door, 10, 10), 60, 20},
		{"corridor-10-10", "s", 100, crossing(crowdtest.Corridor, 10, 10), 60, 20},
		{"rooms", "s", 500, func(seed int) *crowdtest.Scene { return crowdtest.Errands(seed, systems.Options{}) }, 0, 0},
	} {
		name := "crowd/" + row.name
		if !r.Wants(name) {
			continue
		}
		var times measure.Samples
		left, overlap := 0, 0.0
		for seed := range row.starts {
			s := row.scene(seed)
			left += s.Finish(15_000 * s.Frame)
			if overlap = max(overlap, s.Overlap); row.unit == "steps" {
				times = append(times, float64(s.Frames))
			} else {
				times = append(times, float64(s.Now())/float64(time.Second))
			}
		}
		r.Row(name, row.starts, left, times.Median(), slices.Max(times), row.unit, math.Round(overlap*1e4)/100)
		if row.target > 0 && left == 0 {
			r.AtMost("Crowd, "+row.name+", slowest in "+row.unit, slices.Max(times), row.target, row.aim)
		}
	}
}
