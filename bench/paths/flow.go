package main

import (
	"fmt"

	"github.com/ebimiso/ebimiso/ai"
	"github.com/ebimiso/ebimiso/ai/nav"
)

func reportFlows(r *report, levels []level) {
	r.table("`Flow.Build` over a whole map, with a warm `Flow`, to the cell that the flood starts from.", "Row", "Flood, ms", "Build, ms", "Build, in floods")
	for _, l := range levels {
		name := "flow/" + l.name
		if !r.wants(name) {
			continue
		}
		var flow nav.Flow
		var floods, builds samples
		grid, yardstick := l.grid(1), newFlood(l.terrain)
		to := nav.Destination{To: []ai.Vec2{middleOf(yardstick.corner)}, Radius: bodyRadius}
		flow.Build(grid, to)
		if _, leads := flow.Cost(middleOf(farthestQuery(l.queries).from)); !leads {
			panic(fmt.Sprintf("the flow on %s does not cover the map", l.name))
		}
		for range passes {
			floods = append(floods, seconds(yardstick.run))
			builds = append(builds, seconds(func() { flow.Build(grid, to) }))
		}
		r.row(name, floods.median()*1e3, builds.median()*1e3, builds.over(floods))
	}
}
