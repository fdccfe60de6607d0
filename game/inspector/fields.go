package inspector

import (
	"fmt"
	"slices"

	"github.com/ebimiso/ebimiso/ai"
	"github.com/ebimiso/ebimiso/ai/nav"
	"github.com/ebimiso/ebimiso/components"
)

const (
	leastArrowGap = 20 // on screen
	goalRing      = 9
	maxFlowGoals  = 32
)

// field is a shared search or a game's flow.
type field struct {
	name      string
	direction func(ai.Vec2) (ai.Vec2, bool)
	flow      *nav.Flow // nil for a shared search
	goals     []ai.Vec2 // on screen
}

// fieldArrows is the ends of the strokes of each field's arrows, in pairs.
type fieldArrows [len(palette)][]ai.Vec2

func (in *Inspector) drawFields(grid *nav.Grid, view gridView) (caption string) {
	fields := in.runningFlows()
	flows := len(fields)
	for shared := range components.SharedFields(in.brains.World(), in.pickedMover()) {
		fields = append(fields, field{name: "shared goal", direction: shared.Direction, goals: []ai.Vec2{in.project(shared.Goal())}})
	}
	if len(fields) == 0 {
		return "Fields: no shared search, and no flow in use."
	}
	caption = fmt.Sprintf("Fields: %d shared, %s", len(fields)-flows, counted(flows, "flow"))
	if len(fields) > len(palette) {
		fields, caption = fields[:len(palette)], fmt.Sprintf("%s; %d are drawn", caption, len(palette))
	}
	in.traceArrows(grid, view, fields)
	for i := range slices.Backward(fields) {
		in.canvas.boldSegments(palette[i], in.layers.fields[i])
	}
	in.markGoals(view, fields)
	return caption + "."
}

// runningFlows returns each flow that a running node follows, once.
func (in *Inspector) runningFlows() (fields []field) {
	visit := func(e ai.Element, c *ai.Context) bool {
		if e.Status(c) != ai.Running {
			return false
		}
		if node, ok := e.Runner().(interface{ Flow() *nav.Flow }); ok {
			if flow := node.Flow(); flow != nil && !slices.ContainsFunc(fields, func(f field) bool { return f.flow == flow }) {
				fields = append(fields, field{name: e.Part().Kind().Name, direction: flow.Direction, flow: flow})
			}
		}
		return true
	}
	for agent := range in.brains.Agents() {
		agent.Walk(visit)
	}
	return fields
}

// traceArrows gives each block an arrow for each way that the fields lead from it, and finds the flows' goals.
func (in *Inspector) traceArrows(grid *nav.Grid, view gridView, fields []field) {
	arrows := &in.layers.fields
	for i := range arrows {
		arrows[i] = arrows[i][:0]
	}
	blocks, stride := view.blocks(leastArrowGap)
	span := float64(stride) * grid.CellSize()
	var ways []ai.Vec2
	for y := blocks.Min.Y; y < blocks.Max.Y; y++ {
		for x := blocks.Min.X; x < blocks.Max.X; x++ {
			c, open := standIn(grid, x, y, stride)
			if !open {
				continue
			}
			p := grid.Center(c)
			at := in.project(p)
			ways = ways[:0]
			for i := range fields {
				f := &fields[i]
				way, leads := f.direction(p)
				if leads && f.flow != nil && len(f.goals) < maxFlowGoals {
					if end, ok := endOfFlow(f.flow, p, 2*span, grid.CellSize()/2); ok {
						f.addGoal(in.project(end))
					}
				}
				if leads && way != (ai.Vec2{}) && !slices.Contains(ways, way) {
					ways = append(ways, way)
					arrows[i] = appendArrow(arrows[i], at, in.project(p.Add(way.Scale(span))).Sub(at).Unit())
				}
			}
		}
	}
}

// endOfFlow follows a flow from p, if it ends within a distance. A Flow does not tell its destination.
func endOfFlow(flow *nav.Flow, p ai.Vec2, within, step float64) (end ai.Vec2, ok bool) {
	for range int(2*within/step) + 1 {
		left, leads := flow.Left(p)
		if !leads || left > within {
			break
		}
		way, _ := flow.Direction(p)
		if p = p.Add(way.Scale(min(left, step))); left <= step || way == (ai.Vec2{}) {
			return p, true
		}
	}
	return p, false
}

func (f *field) addGoal(at ai.Vec2) {
	if !slices.ContainsFunc(f.goals, func(other ai.Vec2) bool { return other.Dist(at) < 3*goalRing }) {
		f.goals = append(f.goals, at)
	}
}

func appendArrow(ends []ai.Vec2, middle, along ai.Vec2) []ai.Vec2 {
	tip, side := middle.Add(along.Scale(6)), ai.Vec2{X: -along.Y, Y: along.X}.Scale(3)
	neck := tip.Sub(along.Scale(4))
	return append(ends, middle.Sub(along.Scale(6)), tip, neck.Add(side), tip, neck.Sub(side), tip)
}

// markGoals rings each goal, and names each field once, unless its tag would cover another.
func (in *Inspector) markGoals(view gridView, fields []field) {
	var tags []ai.Vec2
	for i, f := range fields {
		for k, at := range f.goals {
			if !view.touches(at, at) {
				continue
			}
			in.drawRing(at, goalRing, palette[i])
			if k == 0 && !slices.ContainsFunc(tags, func(other ai.Vec2) bool { return other.Dist(at) < 80 }) {
				tags = append(tags, at)
				in.drawTag(f.name, at.Sub(ai.Vec2{Y: goalRing + 13}), palette[i])
			}
		}
	}
}
