package diagram

import (
	"math"
	"slices"
	"strings"

	"github.com/ebimiso/ebimiso/ai"
	"github.com/ebimiso/ebimiso/ai/inspect"
)

const (
	trunkGap   = 14 // from a box to the line that joins its children, and from there to them
	siblingGap = 8
	plotWidth  = 44
	plotHeight = 26
)

// node lays out a node and all below it, inside a box or -1.
func (l *layout) node(i, in int) block {
	children := slices.Collect(l.outline.Children(i))
	if slices.ContainsFunc(children, func(child int) bool { return l.outline[child].Initial }) {
		return l.machine(i, in, children)
	}
	n, b := &l.outline[i], l.begin()
	box := Box{Path: n.Path, In: in, Summary: n.Summary, Style: Composite}
	title, detail := n.Title, n.Detail
	switch n.Sort {
	case inspect.Behaviour:
		if !slices.ContainsFunc(children, func(child int) bool { return l.outline[child].Sort != inspect.Targets }) {
			box.Style = Action
		}
	case inspect.Perception:
		if box.Style = Perception; len(children) > 0 && l.isWhole(i) {
			title, detail, children = n.Expression, "", nil
		}
	case inspect.Group:
		box.Style, title = l.groupLook(i, children)
		children = slices.DeleteFunc(children, func(child int) bool {
			c := &l.outline[child]
			return c.Inline && (c.Sort == inspect.Perception || c.Sort == inspect.Targets) && l.isWhole(child)
		})
	default:
		if box.Style = Factor; n.Curve != nil && n.End == i+2 && !l.unfolded {
			title, children = title+"("+l.outline[i+1].Expression+")", nil
		}
	}
	if n.Graph != "" && i > 0 {
		detail = strings.TrimSuffix("graph "+n.Graph+", "+detail, ", ")
	}
	root := l.box(box, title, detail)
	plot(&l.Boxes[root], n.Curve)
	return l.branch(b, children, in)
}

// isWhole reports whether a node's expression leaves out nothing below it.
func (l *layout) isWhole(i int) bool {
	n := &l.outline[i]
	return !l.unfolded && !strings.Contains(n.Expression, "…") && (n.End == i+1 || n.Expression != n.Title)
}

// groupLook does not repeat a title that the group has from its behaviour.
func (l *layout) groupLook(i int, children []int) (Style, string) {
	n := &l.outline[i]
	for _, child := range children {
		switch c := &l.outline[child]; {
		case c.Sort == inspect.Perception:
			return Perception, n.Title
		case c.Sort == inspect.Behaviour && c.Expression == n.Title:
			return Group, n.Kind
		case n.Title == "always":
			return Perception, n.Title
		}
	}
	return Group, n.Title
}

// plot makes room for a curve at the right of a box.
func plot(box *Box, curve []ai.Vec2) {
	if len(curve) < 2 {
		return
	}
	left, from, to := box.W, curve[0].X, curve[len(curve)-1].X
	box.W, box.H = box.W+plotWidth+padX, max(box.H, plotHeight+2*padY)
	for i, p := range curve {
		x := float64(i) / float64(len(curve)-1)
		if span := to - from; span > 0 && !math.IsInf(span, 0) {
			x = (p.X - from) / span
		}
		box.Curve = append(box.Curve, ai.Vec2{X: left + x*plotWidth, Y: (box.H+plotHeight)/2 - max(0, min(p.Y, 1))*plotHeight})
	}
}

// branch stacks the children to the right of the block's one box, and joins them to it.
func (l *layout) branch(b block, children []int, in int) block {
	own, root := l.end(b), l.Boxes[b.boxes[0]]
	b.width, b.height, b.anchor = root.W, root.H, root.H/2
	if len(children) == 0 {
		return l.end(b)
	}
	blocks, edges := make([]block, len(children)), make([]Edge, len(children))
	tops := make([]float64, len(children))
	room, bottom := 0.0, 0.0
	for k, child := range children {
		blocks[k], tops[k] = l.node(child, in), bottom
		edges[k] = Edge{From: own.boxes[0], To: blocks[k].boxes[0]}
		if role := l.outline[child].Role; role != "do" || len(children) > 1 {
			edges[k].Label, edges[k].Lines = label(role)
		}
		room, bottom = max(room, edges[k].Label.W), bottom+blocks[k].height+siblingGap
		if k+1 < len(children) && l.outline[child].End > child+1 {
			bottom += siblingGap / 2
		}
	}
	last := len(children) - 1
	middle := math.Round((blocks[0].anchor + tops[last] + blocks[last].anchor) / 2)
	lower := max(0, root.H/2-middle) // the children, if the box would stick out above them
	b.anchor = middle + lower
	l.move(own, 0, b.anchor-root.H/2)

	trunk := root.W + trunkGap
	left := trunk + trunkGap + room
	for k, child := range blocks {
		l.move(child, left, tops[k]+lower)
		edge, y := edges[k], tops[k]+lower+child.anchor
		edge.Points = elbow(ai.Vec2{X: root.W, Y: b.anchor}, trunk, ai.Vec2{X: left, Y: y})
		shift(&edge.Label, edge.Lines, nil, ai.Vec2{X: trunk + (trunkGap+room-edge.Label.W)/2 + 1, Y: y - edge.Label.H/2})
		l.Edges = append(l.Edges, edge)
		b.width = max(b.width, left+child.width)
	}
	b.height = max(bottom-siblingGap+lower, b.anchor+root.H/2)
	return l.end(b)
}

func elbow(from ai.Vec2, trunk float64, to ai.Vec2) path {
	radius := min(6, math.Abs(to.Y-from.Y))
	return path{from}.lineTo(trunk, from.Y).lineTo(trunk, to.Y-math.Copysign(radius, to.Y-from.Y)).
		turnTo(ai.Vec2{X: trunk, Y: to.Y}, trunk+radius, to.Y).lineTo(to.X, to.Y)
}
