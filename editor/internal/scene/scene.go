// Package scene is what the page draws: an outline's nodes, where package diagram puts them.
package scene

import (
	"fmt"
	"math"
	"strings"

	"github.com/ebimiso/ebimiso/ai"
	"github.com/ebimiso/ebimiso/ai/inspect"
	"github.com/ebimiso/ebimiso/ai/inspect/diagram"
)

// Scene is a laid-out outline. Its parts refer to nodes by index, or by -1 to none.
type Scene struct {
	Width  float64 `json:"width"`
	Height float64 `json:"height"`
	Nodes  []Node  `json:"nodes"`
	Boxes  []Box   `json:"boxes"`
	Edges  []Edge  `json:"edges"`
}

// Node is one node of a file or of a running graph.
type Node struct {
	ID     string       `json:"id"`
	Parent int          `json:"parent"`
	Sort   inspect.Sort `json:"sort"`
	Kind   string       `json:"kind"`
	Role   string       `json:"role,omitempty"`
	Title  string       `json:"title"`
	Detail string       `json:"detail,omitempty"`
	Graph  string       `json:"graph,omitempty"`  // the id of the graph whose root it is
	Shared bool         `json:"shared,omitempty"` // it is a transition from any state
	Curve  [][2]float64 `json:"curve,omitempty"`
	Source any          `json:"source,omitempty"` // how a file has it
}

// Box is a rectangle with text. All inside it is placed from its own corner.
type Box struct {
	Node  int           `json:"node"`
	Rect  [4]float64    `json:"rect"`
	Style diagram.Style `json:"style,omitempty"`
	Lines []Line        `json:"lines,omitempty"`
	Plot  string        `json:"plot,omitempty"` // SVG points
}

// Line is a line of text.
type Line struct {
	X      float64 `json:"x"`
	Y      float64 `json:"y"`
	Text   string  `json:"text"`
	Strong bool    `json:"strong,omitempty"`
}

// Edge leads to a child, or is a transition.
type Edge struct {
	Node  int    `json:"node"` // the child or the transition
	Path  string `json:"path"` // SVG path data
	Arrow bool   `json:"arrow,omitempty"`
	Label *Box   `json:"label,omitempty"`
}

// Of lays an outline out.
func Of(outline inspect.Outline) *Scene {
	d := diagram.Unfolded(outline)
	s := &Scene{Width: d.Width, Height: d.Height, Nodes: []Node{}, Boxes: []Box{}, Edges: []Edge{}}
	ordinals := map[string]int{} // from 1, so that no path gives -1
	for i, n := range outline {
		ordinals[n.Path] = i + 1
		node := Node{ID: n.Path, Parent: n.Parent, Sort: n.Sort, Kind: n.Kind, Role: n.Role, Title: n.Title, Detail: n.Detail, Graph: n.Graph}
		if node.Shared = n.Link != nil && n.Link.Shared != 0; n.Parent >= 0 && outline[n.Parent].Kind == "use" && len(outline[n.Parent].Settings) > 0 {
			node.Graph = outline[n.Parent].Settings[0].Value
		}
		for _, p := range n.Curve {
			node.Curve = append(node.Curve, [2]float64{p.X, math.Round(p.Y*1000) / 1000})
		}
		s.Nodes = append(s.Nodes, node)
	}
	for _, b := range d.Boxes {
		box := boxOf(ordinals[b.Path]-1, b.Rect, b.Lines)
		box.Style, box.Plot = b.Style, points(b.Curve, ai.Vec2{X: b.X, Y: b.Y})
		s.Boxes = append(s.Boxes, box)
	}
	for _, e := range d.Edges {
		edge := Edge{Node: s.Boxes[e.To].Node, Arrow: e.Arrow, Path: pathOf(e.Points)}
		if e.Arrow {
			edge.Node = ordinals[e.Path] - 1
		}
		if e.Lines != nil {
			label := boxOf(edge.Node, e.Label, e.Lines)
			edge.Label = &label
		}
		s.Edges = append(s.Edges, edge)
	}
	return s
}

func boxOf(node int, r diagram.Rect, lines []diagram.Line) Box {
	box := Box{Node: node, Rect: [4]float64{round(r.X), round(r.Y), round(r.W), round(r.H)}}
	for _, line := range lines {
		box.Lines = append(box.Lines, Line{round(line.At.X - r.X), round(line.At.Y - r.Y), line.Text, line.Strong})
	}
	return box
}

// pathOf writes straight stretches as lines, so that an arrowhead has a direction.
func pathOf(curves []ai.Vec2) string {
	data := "M" + points(curves[:1], ai.Vec2{})
	for i := 1; i+2 < len(curves); i += 3 {
		if curves[i] == curves[i-1] {
			data += "L" + points(curves[i+2:i+3], ai.Vec2{})
		} else {
			data += "C" + points(curves[i:i+3], ai.Vec2{})
		}
	}
	return data
}

func points(list []ai.Vec2, from ai.Vec2) string {
	pairs := make([]string, len(list))
	for i, p := range list {
		pairs[i] = fmt.Sprint(round(p.X-from.X), ",", round(p.Y-from.Y))
	}
	return strings.Join(pairs, " ")
}

func round(x float64) float64 { return math.Round(x*10) / 10 }
