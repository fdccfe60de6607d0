package main

import (
	"time"

	"github.com/ebimiso/ebimiso/ai/nav"
	"github.com/ebimiso/ebimiso/tactics"
	"github.com/ebimiso/ebimiso/world"
)

var influenceLoads = []load{
	{name: "influence/layer", prepare: fillLayer},
	{name: "influence/avoid", prepare: fillLayer, walk: "{avoid: danger, do: " + wander + "}"},
	{name: "influence/with-pick", mean: 0.25, worst: 1, prepare: fillLayer, query: pickLoads[0].query},
}

// fillLayer makes every entity a source of ten cells' radius, and gives the whole map a little influence that outlasts the run.
func fillLayer(s *scene) {
	danger := tactics.LayerOf(s.brains.World(), "danger")
	danger.SetTiming(5*time.Second, time.Second/10)
	for y := 8; y < side; y += 16 {
		for x := 8; x < side; x += 16 {
			danger.Mark(s.grid.Center(nav.Cell{X: x, Y: y}), 0.04, 32*cellSize)
		}
	}
	for _, sources := range world.Each(s.brains.World(), tactics.Influences) {
		*sources = []tactics.Source{{Layer: "danger", Strength: 1, Radius: 10 * cellSize}}
	}
}
