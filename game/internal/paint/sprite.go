package paint

import (
	"cmp"
	"image"
	"image/color"

	"github.com/hajimehoshi/ebiten/v2"

	"github.com/ebimiso/ebimiso/ai"
)

// Sprites are painted at twice their size, which keeps them sharp when they turn.
const oversample = 2

// A Sprite is a small picture that is placed by its centre.
type Sprite struct{ image *ebiten.Image }

// NewSprite paints a sprite on a canvas whose origin is its centre.
func NewSprite(width, height int, draw func(c *Canvas)) Sprite {
	img := image.NewRGBA(image.Rect(0, 0, width*oversample, height*oversample))
	draw(&Canvas{img, ai.Vec2{X: float64(width), Y: float64(height)}.Scale(oversample / 2), oversample})
	return Sprite{ebiten.NewImageFromImage(img)}
}

// Pose says how to draw a sprite. Fields left at zero change nothing.
type Pose struct {
	At    ai.Vec2
	Angle float64 // radians, clockwise
	Scale float64
	Tint  color.NRGBA // multiplies the sprite's colours and alpha
	Glow  bool        // add light instead of covering
}

// Draw draws the sprite on dst.
func (s Sprite) Draw(dst *ebiten.Image, pose Pose) {
	options := ebiten.DrawImageOptions{Filter: ebiten.FilterLinear, DisableMipmaps: true}
	size := s.image.Bounds().Size()
	scale := cmp.Or(pose.Scale, 1) / oversample
	options.GeoM.Translate(-float64(size.X)/2, -float64(size.Y)/2)
	options.GeoM.Scale(scale, scale)
	options.GeoM.Rotate(pose.Angle)
	options.GeoM.Translate(pose.At.X, pose.At.Y)
	options.ColorScale.ScaleWithColor(cmp.Or(pose.Tint, White))
	if pose.Glow {
		options.ColorScale.SetA(0) // with premultiplied alpha this adds, and keeps sprites in one batch
	}
	dst.DrawImage(s.image, &options)
}
