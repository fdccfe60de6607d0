package inspector

import (
	"github.com/ebimiso/ebimiso/ai"
	"github.com/ebimiso/ebimiso/components"
	"github.com/ebimiso/ebimiso/game/internal/ui"
)

// pathLines is the storage of the paths layer.
type pathLines struct {
	ends  []ai.Vec2 // of the legs, in pairs
	drawn map[legKey]struct{}
}

// legKey is a leg's ends to within legGrain. A crowd's paths run together, and each leg is drawn once.
type legKey [4]int32

const (
	legGrain = 2
	maxLegs  = 10_000
)

func (in *Inspector) drawPaths(view gridView) (caption string) {
	lines, walkers := &in.layers.paths, 0
	if lines.drawn == nil {
		lines.drawn = map[legKey]struct{}{}
	}
	clear(lines.drawn)
	lines.ends = lines.ends[:0]
	for agent := range in.brains.Agents() {
		if len(lines.drawn) >= maxLegs {
			caption = "Paths: too many, so only the first " + counted(walkers, "agent") + "."
			break
		}
		path := components.Path(agent)
		if len(path) == 0 {
			continue
		}
		at, ok := in.brains.World().Position(agent.Entity())
		if !ok {
			continue
		}
		walkers++
		from := in.project(at)
		for _, waypoint := range path {
			to := in.project(waypoint)
			if view.touches(from, to) {
				lines.add(from, to)
			}
			from = to
		}
	}
	in.canvas.boldSegments(ui.Bright, lines.ends)
	switch {
	case caption != "":
		return caption
	case walkers == 0:
		return "Paths: no agent is following one."
	}
	return "Paths of " + counted(walkers, "agent") + "."
}

func (l *pathLines) add(from, to ai.Vec2) {
	key := legKey{int32(from.X / legGrain), int32(from.Y / legGrain), int32(to.X / legGrain), int32(to.Y / legGrain)}
	if _, drawn := l.drawn[key]; !drawn {
		l.drawn[key], l.ends = struct{}{}, append(l.ends, from, to)
	}
}
