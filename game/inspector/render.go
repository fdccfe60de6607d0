package inspector

import (
	"image"
	"image/color"
	"math"
	"sync"

	"github.com/hajimehoshi/ebiten/v2"

	"github.com/ebimiso/ebimiso/ai"
	"github.com/ebimiso/ebimiso/game/internal/paint"
	"github.com/ebimiso/ebimiso/game/internal/ui"
)

func (c *canvas) render(dst *ebiten.Image) {
	k := c.scale
	for i := range c.shapes {
		s := &c.shapes[i]
		area := ui.Box(s.area.X*k, s.area.Y*k, s.area.W*k, s.area.H*k)
		switch {
		case s.text != "":
			style := s.style
			style.Size *= k
			style.Draw(dst, s.text, area.X, area.Y+area.H/2)
		case s.icon != noIcon:
			sprites()[s.icon].Draw(dst, paint.Pose{At: ai.Vec2{X: math.Round(area.X), Y: math.Round(area.Y)}, Scale: k, Tint: s.colour})
		case s.points == nil:
			ui.Fill(dst, area, int(float64(s.radius)*k), s.colour)
		default:
			c.mesh.draw(dst, s, k)
		}
	}
}

// stroke is opaque along its middle and clear at its edges, which smooths a
// line at a fraction of the cost of antialiased vectors.
var stroke = sync.OnceValue(func() *ebiten.Image {
	pixels := image.NewRGBA(image.Rect(0, 0, 3, 4))
	for x := range 3 {
		pixels.Set(x, 1, color.White)
		pixels.Set(x, 2, color.White)
	}
	return ebiten.NewImageFromImage(pixels)
})

func vertex(at ai.Vec2, across float32, colour color.NRGBA) ebiten.Vertex {
	return ebiten.Vertex{
		DstX: float32(at.X), DstY: float32(at.Y), SrcX: 1.5, SrcY: across,
		ColorR: float32(colour.R) / 255, ColorG: float32(colour.G) / 255, ColorB: float32(colour.B) / 255, ColorA: float32(colour.A) / 255,
	}
}

// mesh is triangles to draw, in storage that serves every shape.
type mesh struct {
	vertices []ebiten.Vertex
	indices  []uint32
}

func (m *mesh) draw(dst *ebiten.Image, s *shape, scale float64) {
	m.vertices, m.indices = m.vertices[:0], m.indices[:0]
	options := &ebiten.DrawTrianglesOptions{DisableMipmaps: true}
	switch {
	case s.width > 0:
		m.addLines(s, scale)
		options.Filter = ebiten.FilterLinear
	case s.batch == quadBatch:
		m.addQuads(s, scale)
	default:
		m.addFan(s, scale)
	}
	dst.DrawTriangles32(m.vertices, m.indices, stroke(), options)
}

func (m *mesh) addQuad(a, b, c, d ebiten.Vertex) {
	n := uint32(len(m.vertices))
	m.vertices, m.indices = append(m.vertices, a, b, c, d), append(m.indices, n, n+1, n+2, n+1, n+2, n+3)
}

func (m *mesh) addLines(s *shape, scale float64) {
	step := 1
	if s.batch == segmentBatch {
		step = 2
	}
	for i := 0; i+1 < len(s.points); i += step {
		from, to := s.points[i].Scale(scale), s.points[i+1].Scale(scale)
		along := to.Sub(from).Unit()
		side := ai.Vec2{X: -along.Y, Y: along.X}.Scale(s.width * scale * 0.75)
		m.addQuad(vertex(from.Add(side), 0.5, s.colour), vertex(from.Sub(side), 3.5, s.colour),
			vertex(to.Add(side), 0.5, s.colour), vertex(to.Sub(side), 3.5, s.colour))
	}
}

func (m *mesh) addQuads(s *shape, scale float64) {
	corner := func(i int) ebiten.Vertex { return vertex(s.points[i].Scale(scale), 2, s.colour) }
	for i := 0; i < len(s.points); i += 4 {
		m.addQuad(corner(i), corner(i+1), corner(i+2), corner(i+3))
	}
}

func (m *mesh) addFan(s *shape, scale float64) {
	for i, p := range s.points {
		if m.vertices = append(m.vertices, vertex(p.Scale(scale), 2, s.colour)); i >= 2 {
			m.indices = append(m.indices, 0, uint32(i-1), uint32(i))
		}
	}
}
