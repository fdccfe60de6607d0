package village

import (
	"image/color"
	"maps"

	"github.com/ebimiso/ebimiso/game/internal/paint"
)

// The colours that the pictures share.
var (
	ink      = paint.RGB(0x3b2a2a)
	wood     = paint.RGB(0xb9834f)
	darkWood = paint.RGB(0x7d5238)
	paleWood = paint.RGB(0xdcb078)
	linen    = paint.RGB(0xfbf3df)
	stone    = paint.RGB(0xaaa6a4)
	iron     = paint.RGB(0x55525c)
	leaf     = paint.RGB(0x5c9a4e)
	red      = paint.RGB(0xdc5548)
	gold     = paint.RGB(0xf2c14e)
	blue     = paint.RGB(0x58aee0)
	violet   = paint.RGB(0x9a86e0)
	pink     = paint.RGB(0xf07fae)
	flame    = paint.RGB(0xff9a3c)
)

// brush paints in the village's style: flat colours inside a dark line.
type brush struct{ *paint.Canvas }

func (b brush) solid(s paint.Shape, colour color.NRGBA) { b.Outlined(s, colour, 1, ink) }

// rounded is solid, with shade along the bottom.
func (b brush) rounded(s paint.Shape, colour color.NRGBA) {
	b.solid(s, darker(colour))
	b.Fill(s.Move(-0.5, -2).Within(s), colour)
}

// blob paints shapes with one line round them all.
func (b brush) blob(colour color.NRGBA, shapes ...paint.Shape) {
	for _, s := range shapes {
		b.Fill(s.Grow(1), ink)
	}
	for _, s := range shapes {
		b.Fill(s, colour)
	}
}

func (b brush) shadow(y, width, depth float64) {
	b.Blur(paint.Line(-(width-depth)/2+1, y, (width-depth)/2+1, y, depth), 5, paint.Fade(ink, 0.3))
}

func darker(c color.NRGBA) color.NRGBA  { return paint.Mix(c, ink, 0.25) }
func lighter(c color.NRGBA) color.NRGBA { return paint.Mix(c, paint.White, 0.3) }

func sprite(width, height int, draw func(brush)) paint.Sprite {
	return paint.NewSprite(width, height, func(c *paint.Canvas) { draw(brush{c}) })
}

func merged(some, more map[string]func(brush)) map[string]func(brush) {
	maps.Copy(more, some)
	return more
}

// art is every sprite. Each is placed by the position of what it shows.
type art struct {
	people
	icons     map[string]paint.Sprite
	furniture map[string]paint.Sprite

	trees                              [2]paint.Sprite
	lantern, duck, fire, blanket, seat paint.Sprite
	dot, glow, ring, bubble            paint.Sprite
}

func newArt() *art {
	a := &art{
		people: newPeople(), icons: map[string]paint.Sprite{}, furniture: map[string]paint.Sprite{},
		trees:   [2]paint.Sprite{sprite(64, 100, func(b brush) { oak(b, paint.RGB(0x4f8c4c)) }), sprite(64, 100, pine)},
		lantern: sprite(20, 72, lantern),
		duck:    sprite(20, 20, duck),
		fire:    sprite(24, 44, fire),
		blanket: sprite(26, 32, func(b brush) {
			b.rounded(paint.Box(-10.5, -7, 21, 19, 3), paint.White)
			b.Fill(paint.Box(-10.5, -5, 21, 2, 0), paint.Fade(ink, 0.2))
		}),
		seat: sprite(24, 72, func(b brush) {
			b.Fill(paint.Line(-8, 0, -8, 30, 1.3), ink)
			b.Fill(paint.Line(8, 0, 8, 30, 1.3), ink)
			b.solid(paint.Box(-10, 29, 20, 3.5, 1), paleWood)
		}),
		dot:  sprite(18, 18, func(b brush) { b.Fill(paint.Circle(0, 0, 8), paint.White) }),
		glow: sprite(64, 64, func(b brush) { b.Blur(paint.Circle(0, 0, 16), 32, paint.White) }),
		ring: sprite(104, 104, func(b brush) { b.Fill(paint.Circle(0, 0, 48).Edge(5), paint.White) }),
		bubble: sprite(30, 40, func(b brush) {
			b.solid(paint.Circle(-7, 16, 1.3), paint.White)
			b.blob(paint.White, paint.Circle(-5, 11, 2.2), paint.Box(-11, -9.5, 22, 19, 9))
		}),
	}
	for name, draw := range icons {
		a.icons[name] = sprite(20, 20, draw)
	}
	for name, draw := range furniture {
		a.furniture[name] = sprite(72, 100, draw)
	}
	return a
}
