package duel

import (
	"image/color"
	"math"

	"github.com/hajimehoshi/ebiten/v2"

	"github.com/ebimiso/ebimiso/game/internal/duel/fight"
	"github.com/ebimiso/ebimiso/game/internal/paint"
)

// The palette, besides the one that the scenes share.
var (
	ink     = paint.RGB(0x141225)
	steel   = paint.RGB(0xc9d6e6)
	iron    = paint.RGB(0x7686a3)
	gold    = paint.RGB(0xf2c14e)
	bone    = paint.RGB(0xece3cf)
	wood    = paint.RGB(0x7a5238)
	azure   = paint.RGB(0x3583dc)
	mana    = paint.RGB(0x7f9dff)
	flame   = paint.RGB(0xff9a3c)
	blood   = paint.RGB(0xff5c8a)
	bramble = paint.RGB(0x5b8a3c)
)

// A livery is a foe's colours.
type livery struct{ robe, magic color.NRGBA }

var liveries = []livery{
	{paint.RGB(0xb0433c), paint.RGB(0xffb45e)},
	{paint.RGB(0x7443b5), paint.RGB(0xf08cff)},
	{paint.RGB(0x2f6f68), paint.RGB(0xa6ff7a)},
}

// colourOf returns the colour of one side's magic, and of its name.
func colourOf(f *fight.Fight, s fight.Side) color.NRGBA {
	if s == fight.Player {
		return paint.RGB(0x6fd6ff)
	}
	return liveries[f.Rank].magic
}

func shade(c color.NRGBA, by float64) color.NRGBA { return paint.Mix(c, ink, by) }

// art holds every picture. The white ones are tinted as they are drawn.
type art struct {
	backdrop *ebiten.Image
	stage    *ebiten.Image // on which a puppet is put together
	knight   puppet
	foes     []puppet
	icons    map[fight.Move]paint.Sprite

	glow, spark, ring, slash, ward, shadow, fire, vine paint.Sprite
}

func newArt() *art {
	a := &art{backdrop: paintBackdrop(), stage: ebiten.NewImage(stageSize, stageSize), knight: newKnight(), icons: newIcons()}
	for rank, l := range liveries {
		a.foes = append(a.foes, newFoe(l, rank))
	}
	a.glow = paint.NewSprite(64, 64, func(c *paint.Canvas) { c.Blur(paint.Circle(0, 0, 15), 32, paint.White) })
	a.spark = paint.NewSprite(20, 20, func(c *paint.Canvas) { c.Fill(star(4, 9, 2.5), paint.White) })
	a.ring = paint.NewSprite(110, 110, func(c *paint.Canvas) { c.Blur(paint.Circle(0, 0, 48).Edge(4), 4, paint.White) })
	a.slash = paint.NewSprite(160, 160, func(c *paint.Canvas) { c.Blur(crescent(74, 20), 3, paint.White) })
	a.ward = paint.NewSprite(230, 230, func(c *paint.Canvas) {
		c.Blur(crescent(106, 36), 12, paint.Fade(paint.White, 0.4))
		c.Fill(crescent(106, 7), paint.White)
	})
	a.shadow = paint.NewSprite(150, 44, func(c *paint.Canvas) { c.Blur(oval(0, 0, 58, 11), 14, paint.Fade(paint.Black, 0.55)) })
	a.fire = paint.NewSprite(40, 80, func(c *paint.Canvas) {
		c.Fill(paint.Polygon(-8, -6, -5, -20, 1, -34, 8, -14, 8, -6, 0, 0).Grow(4), flame)
		c.Fill(paint.Polygon(-3, -5, 0, -18, 3, -5).Grow(3), paint.RGB(0xffe9a0))
	})
	a.vine = paint.NewSprite(60, 220, paintVine)
	return a
}

// paintVine paints a thorny stem that grows up from the centre.
func paintVine(c *paint.Canvas) {
	at := func(i int) (x, y float64) { return 11 * math.Sin(float64(i)*0.7), -8 * float64(i) }
	for pass, colour := range []color.NRGBA{ink, bramble} {
		for i := range 12 {
			x0, y0 := at(i)
			x1, y1 := at(i + 1)
			outline, side := 2*float64(1-pass), float64(i%2*2-1)
			c.Fill(paint.Line(x0, y0, x1, y1, 9-0.55*float64(i)).Grow(outline), colour)
			c.Fill(paint.Polygon(x1, y1+4, x1+12*side, y1-4, x1, y1-2).Grow(outline), colour)
		}
	}
}

// around returns a polygon with a corner from each of count even steps round a circle.
func around(count int, corner func(i int, cos, sin float64) (x, y float64)) paint.Shape {
	var xy []float64
	for i := range count {
		sin, cos := math.Sincos(2 * math.Pi * float64(i) / float64(count))
		x, y := corner(i, cos, sin)
		xy = append(xy, x, y)
	}
	return paint.Polygon(xy...)
}

func oval(x, y, rx, ry float64) paint.Shape {
	return around(36, func(_ int, cos, sin float64) (float64, float64) { return x + rx*cos, y + ry*sin })
}

func star(points int, outer, inner float64) paint.Shape {
	return around(2*points, func(i int, cos, sin float64) (float64, float64) {
		radius := [2]float64{outer, inner}[i%2]
		return radius * sin, -radius * cos
	})
}

// crescent is the right half of a circle's rim, thickest in the middle.
func crescent(radius, thickness float64) paint.Shape {
	return around(32, func(_ int, cos, sin float64) (float64, float64) {
		if cos < 0 {
			return -cos * (radius - thickness), sin * radius
		}
		return cos * radius, sin * radius
	})
}
