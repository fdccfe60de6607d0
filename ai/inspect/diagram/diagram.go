// Package diagram lays a behaviour out as boxes and lines, and writes that as
// SVG, Mermaid or DOT. Trees and utility systems grow to the right, in the
// order that they are tried from the top; machines run downward.
package diagram

import (
	"github.com/ebimiso/ebimiso/ai"
	"github.com/ebimiso/ebimiso/ai/inspect"
)

// Diagram is a finished layout, as plain data. Lengths are in pixels, with y
// downward, for text in [FontFamily].
type Diagram struct {
	Title         string // the graph's id
	Width, Height float64
	Boxes         []Box // each after the one that it is in
	Edges         []Edge
}

// FontFamily lists, as CSS does, the fonts that a layout leaves room for. They are the
// widest in common use, so text fits in any fallback font.
const FontFamily = "Verdana, 'DejaVu Sans', sans-serif"

// Rect is a rectangle, by its top left corner and its size.
type Rect struct{ X, Y, W, H float64 }

// Style says what a [Box] stands for.
type Style string

// The styles.
const (
	Composite  Style = "composite"
	Action     Style = "action"
	Perception Style = "perception"
	Factor     Style = "factor"
	Group      Style = "group"   // an option or a bucket
	Machine    Style = "machine" // holds its states
	State      Style = "state"   // holds its behaviour, unless that is one leaf
	Start      Style = "start"   // the dot that a machine begins at
	Terminal   Style = "terminal"
)

// Box is a node, or a mark within a machine.
type Box struct {
	Rect
	Path    string // of the node in the outline; empty for a mark
	Style   Style
	In      int // the box that it is drawn inside, or -1
	Summary string
	Lines   []Line
	Curve   []ai.Vec2 // a factor's plot
}

// Line is one line of text.
type Line struct {
	At     ai.Vec2 // the left end of its baseline
	Text   string
	Size   float64
	Strong bool // part of a title
}

// Edge joins a node to a child, or a state to another.
type Edge struct {
	Path     string // of the transition; empty for any other
	From, To int    // boxes
	Arrow    bool
	// Points are cubic Bézier curves: a start, then two controls and an end for
	// each. For a target too far away to draw a line to, they end at the label.
	Points []ai.Vec2
	Label  Rect
	Lines  []Line
}

const border = 12

// Of lays out a graph.
func Of(g *ai.Graph) *Diagram { return OfOutline(inspect.Describe(g)) }

// OfOutline lays out an outline, such as that of an agent's view, with the
// graphs that run inside it and are pushed over it.
func OfOutline(outline inspect.Outline) *Diagram { return layOut(outline, false) }

// Unfolded is like [OfOutline], for a tool in which the user points at nodes. Every node
// gets its own box, or is an arrow or part of one. No node is folded into another's text.
func Unfolded(outline inspect.Outline) *Diagram { return layOut(outline, true) }

func layOut(outline inspect.Outline, unfolded bool) *Diagram {
	l := layout{Diagram: &Diagram{Width: 2 * border, Height: border}, outline: outline, unfolded: unfolded}
	for root := range outline.Children(-1) {
		b := l.node(root, -1)
		l.move(b, border, l.Height)
		l.Width, l.Height = max(l.Width, b.width+2*border), l.Height+b.height+border
	}
	if len(outline) > 0 {
		l.Title = printable(outline[0].Graph)
	}
	return l.Diagram
}

type layout struct {
	*Diagram
	outline  inspect.Outline
	unfolded bool
}

// block is a part of the diagram that was laid out by itself, from 0, 0.
type block struct {
	boxes, edges  [2]int // ranges; the first box is its root
	width, height float64
	anchor        float64 // the height at which a line meets its root
}

func (l *layout) begin() block {
	return block{boxes: [2]int{len(l.Boxes)}, edges: [2]int{len(l.Edges)}}
}

func (l *layout) end(b block) block {
	b.boxes[1], b.edges[1] = len(l.Boxes), len(l.Edges)
	return b
}

func (l *layout) move(b block, dx, dy float64) {
	by := ai.Vec2{X: dx, Y: dy}
	for i := b.boxes[0]; i < b.boxes[1]; i++ {
		box := &l.Boxes[i]
		shift(&box.Rect, box.Lines, box.Curve, by)
	}
	for i := b.edges[0]; i < b.edges[1]; i++ {
		edge := &l.Edges[i]
		shift(&edge.Label, edge.Lines, edge.Points, by)
	}
}

func shift(r *Rect, lines []Line, points []ai.Vec2, by ai.Vec2) {
	r.X, r.Y = r.X+by.X, r.Y+by.Y
	for i := range lines {
		lines[i].At = lines[i].At.Add(by)
	}
	for i := range points {
		points[i] = points[i].Add(by)
	}
}

// path builds an Edge's Points.
type path []ai.Vec2

func (p path) last() ai.Vec2 { return p[len(p)-1] }

func (p path) lineTo(x, y float64) path {
	to := ai.Vec2{X: x, Y: y}
	if p.last() == to {
		return p
	}
	return append(p, p.last(), to, to)
}

// turnTo rounds a corner.
func (p path) turnTo(corner ai.Vec2, x, y float64) path {
	return append(p, corner, corner, ai.Vec2{X: x, Y: y})
}

// swerveTo leaves and arrives upright.
func (p path) swerveTo(x, y float64) path {
	from := p.last()
	middle := (from.Y + y) / 2
	return append(p, ai.Vec2{X: from.X, Y: middle}, ai.Vec2{X: x, Y: middle}, ai.Vec2{X: x, Y: y})
}
