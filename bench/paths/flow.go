package main

import (
	"fmt"

	"github.com/ebimiso/ebimiso/ai"
	"github.com/ebimiso/ebimiso/ai/nav"
	"github.com/ebimiso/ebimiso/bench/internal/ground"
	"github.com/ebimiso/ebimiso/bench/internal/measure"
)

func reportFlows(r *measure.Report, levels []level) {
	r.Table("`Flow.Build` over a whole map, with a warm `Flow`, to the cell that the flood starts from.", "Row", "Flood, ms", "Build, ms", "Build, in floods")
	for _, l := range levels {
		name := "flow/" + l.name
		if !r.Wants(name) {
			continue
		}
		var flow nav.Flow
		var floods, builds measure.Samples
		grid, yardstick := l.Grid(1), ground.NewFlood(l.Terrain)
		to := nav.Destination{To: []ai.Vec2{middleOf(yardstick.Corner)}, Radius: bodyRadius}
		flow.Build(grid, to)
		if _, leads := flow.Cost(middleOf(farthestQuery(l.queries).from)); !leads {
			panic(fmt.Sprintf("the flow on %s does not cover the map", l.name))
		}
		for range passes {
			floods = append(floods, measure.Seconds(yardstick.Run))
			builds = append(builds, measure.Seconds(func() { flow.Build(grid, to) }))
		}
		r.Row(name, floods.Median()*1e3, builds.Median()*1e3, builds.Over(floods))
	}
}
