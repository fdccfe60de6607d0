// Package paint draws the demo's art in code. Shapes are painted once, on the
// CPU, into sprites: antialiased vectors on every frame are too slow where
// there is no graphics card.
package paint

import (
	"image"
	"image/color"
	"math"

	"github.com/ebimiso/ebimiso/ai"
)

// A Canvas paints shapes onto an image.
type Canvas struct {
	image  *image.RGBA
	origin ai.Vec2 // the pixel at which shapes have their 0, 0
	scale  float64 // pixels to one unit of a shape
}

// On returns a canvas whose origin is the top left corner of img, which may be a sub-image.
func On(img *image.RGBA) *Canvas {
	return &Canvas{img, ai.Vec2{X: float64(img.Rect.Min.X), Y: float64(img.Rect.Min.Y)}, 1}
}

// Fill paints a shape with a smooth edge.
func (c *Canvas) Fill(s Shape, colour color.NRGBA) { c.Blur(s, 1/c.scale, colour) }

// Outlined paints a shape over a border of the given width.
func (c *Canvas) Outlined(s Shape, colour color.NRGBA, width float64, border color.NRGBA) {
	c.Fill(s.Grow(width), border)
	c.Fill(s, colour)
}

// Blur paints a shape whose edge fades out over the given width, for glows and shadows.
func (c *Canvas) Blur(s Shape, width float64, colour color.NRGBA) {
	reach := s.Grow(width / 2)
	low, high := reach.low.Scale(c.scale).Add(c.origin), reach.high.Scale(c.scale).Add(c.origin)
	area := image.Rect(int(low.X), int(low.Y), int(math.Ceil(high.X)), int(math.Ceil(high.Y))).Intersect(c.image.Rect)
	for y := area.Min.Y; y < area.Max.Y; y++ {
		for x := area.Min.X; x < area.Max.X; x++ {
			p := ai.Vec2{X: float64(x) + 0.5, Y: float64(y) + 0.5}.Sub(c.origin).Scale(1 / c.scale)
			cover := clamp(0.5 - s.distance(p)/width)
			alpha := cover * cover * (3 - 2*cover) * float64(colour.A) / 255
			pixel := c.image.Pix[c.image.PixOffset(x, y):]
			for i, channel := range [4]uint8{colour.R, colour.G, colour.B, 255} {
				pixel[i] = lerp(pixel[i], channel, alpha)
			}
		}
	}
}
