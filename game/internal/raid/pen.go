package raid

import (
	"image"
	"image/color"
	"math"

	"github.com/hajimehoshi/ebiten/v2"

	"github.com/ebimiso/ebimiso/ai"
	"github.com/ebimiso/ebimiso/game/internal/sim"
)

// A pen gathers flat triangles on the map, to draw them in one call.
type pen struct {
	white    *ebiten.Image
	vertices []ebiten.Vertex
	indices  []uint32
}

func newPen() *pen {
	white := ebiten.NewImage(3, 3)
	white.Fill(color.White)
	return &pen{white: white.SubImage(image.Rect(1, 1, 2, 2)).(*ebiten.Image)}
}

// fill adds a convex polygon.
func (p *pen) fill(c color.NRGBA, corners ...ai.Vec2) {
	first := uint32(len(p.vertices))
	for i, at := range corners {
		p.vertices = append(p.vertices, ebiten.Vertex{
			DstX: float32(at.X), DstY: float32(at.Y), SrcX: 1.5, SrcY: 1.5,
			ColorR: float32(c.R) / 255, ColorG: float32(c.G) / 255, ColorB: float32(c.B) / 255, ColorA: float32(c.A) / 255,
		})
		if n := uint32(i); n >= 2 {
			p.indices = append(p.indices, first, first+n-1, first+n)
		}
	}
}

func (p *pen) line(c color.NRGBA, from, to ai.Vec2, width float64) {
	way := to.Sub(from).Unit().Scale(width / 2)
	aside := ai.Vec2{X: -way.Y, Y: way.X}
	p.fill(c, from.Add(aside), to.Add(aside), to.Sub(aside), from.Sub(aside))
}

func (p *pen) square(c color.NRGBA, at ai.Vec2, side float64) {
	p.line(c, at.Sub(ai.Vec2{X: side / 2}), at.Add(ai.Vec2{X: side / 2}), side)
}

// fan adds a slice of a disc, with a rim unless that colour is clear. reach gives its radius in each direction.
func (p *pen) fan(c, rim color.NRGBA, at ai.Vec2, angle, arc float64, reach func(way ai.Vec2) float64) {
	steps := math.Ceil(arc / 0.1)
	var last ai.Vec2
	for i := 0.0; i <= steps && steps > 0; i++ {
		way := sim.Direction(angle + arc*(i/steps-0.5))
		tip := at.Add(way.Scale(reach(way)))
		if i > 0 && c.A > 0 {
			p.fill(c, at, last, tip)
		}
		if i > 0 && rim.A > 0 {
			p.line(rim, last, tip, 1.5)
		}
		last = tip
	}
}

func fixed(radius float64) func(ai.Vec2) float64 { return func(ai.Vec2) float64 { return radius } }

// flush draws what has been gathered, with the map's corner at origin.
func (p *pen) flush(screen *ebiten.Image, origin ai.Vec2) {
	for i := range p.vertices {
		p.vertices[i].DstX += float32(origin.X)
		p.vertices[i].DstY += float32(origin.Y)
	}
	screen.DrawTriangles32(p.vertices, p.indices, p.white, nil)
	p.vertices, p.indices = p.vertices[:0], p.indices[:0]
}
