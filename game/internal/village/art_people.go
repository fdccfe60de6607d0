package village

import (
	"image/color"

	"github.com/ebimiso/ebimiso/game/internal/paint"
)

var (
	fur    = paint.RGB(0x7c8294)
	skins  = colours(0xffdcbc, 0xe9b78c, 0xc68d62, 0x94613f)
	hairs  = colours(0x6b4430, 0xf0cd6e, 0x403640, 0xc9632f, 0xe4e0dc, 0x8d6a48, 0x403640)
	tunics = colours(0xe0604f, 0x4f95d9, 0xf2c14e, 0x9a7be0, 0x45b8a4, 0xf08fb4, 0xf08c42, 0x6e7fd6, 0xa8c955)
)

func colours(values ...uint32) (list []color.NRGBA) {
	for _, value := range values {
		list = append(list, paint.RGB(value))
	}
	return list
}

// people is the parts of villagers, mostly white so that they can be tinted, and of wolves.
type people struct {
	shadow, foot, hand, tunic, head, nape paint.Sprite
	eyes, shutEyes, wideEyes              paint.Sprite
	apron, headscarf                      paint.Sprite
	hair                                  [5]paint.Sprite
	wolfBody, wolfHead, wolfLeg           [2]paint.Sprite // facing right, and left
}

func newPeople() people {
	skull := paint.Circle(0, 0, 7)
	fringe := skull.Grow(0.6).Within(paint.Circle(1.5, -11, 9.6))
	sides := []paint.Shape{fringe, paint.Line(-6.4, -3, -6.8, 0, 2), paint.Line(6.4, -3, 6.8, 0, 2)}
	hair := func(more ...paint.Shape) paint.Sprite {
		return sprite(26, 28, func(b brush) { b.blob(paint.White, append(more, sides...)...) })
	}
	face := func(eye func(b brush, x float64)) paint.Sprite {
		return sprite(14, 14, func(b brush) {
			for _, x := range []float64{-2.6, 2.6} {
				b.Fill(paint.Circle(x*1.5, 3.8, 1.2), paint.Fade(red, 0.3))
				eye(b, x)
			}
		})
	}
	p := people{
		shadow: sprite(24, 14, func(b brush) { b.shadow(0, 15, 6) }),
		foot:   sprite(8, 8, func(b brush) { b.solid(paint.Circle(0, 0, 1.7), darkWood) }),
		hand:   sprite(8, 8, func(b brush) { b.Outlined(paint.Circle(0, 0, 1.7), paint.White, 0.8, ink) }),
		tunic: sprite(18, 16, func(b brush) {
			b.rounded(paint.Polygon(-2.5, -3.5, 2.5, -3.5, 4, 3.5, -4, 3.5).Grow(1.8), paint.White)
		}),
		apron: sprite(18, 16, func(b brush) {
			b.Outlined(paint.Polygon(-2, -4, 2, -4, 2.4, -1, 4, 0, 4, 5, -4, 5, -4, 0, -2.4, -1), linen, 0.7, ink)
			b.Fill(paint.Box(-2, 1, 4, 2.6, 0.6), paleWood)
		}),
		headscarf: sprite(26, 28, func(b brush) {
			b.blob(red, skull.Grow(1).Within(paint.Box(-9, -9, 18, 6, 0)), paint.Line(7, -4, 10.5, -6.5, 2.4), paint.Line(7, -4, 10.5, -2, 2.4))
			for _, p := range [][2]float64{{-4, -4.6}, {-0.5, -6.2}, {3, -4.6}} {
				b.Fill(paint.Circle(p[0], p[1], 0.8), linen)
			}
		}),
		head:     sprite(18, 18, func(b brush) { b.solid(skull, paint.White) }),
		nape:     sprite(18, 18, func(b brush) { b.Fill(skull.Within(paint.Circle(0, -3, 8)), paint.White) }),
		eyes:     face(func(b brush, x float64) { b.Fill(paint.Line(x, 1, x, 2, 1.7), ink) }),
		shutEyes: face(func(b brush, x float64) { b.Fill(paint.Line(x-1, 2, x+1, 2, 0.9), ink) }),
		wideEyes: face(func(b brush, x float64) {
			b.Fill(paint.Circle(x, 1.2, 2.1), paint.White)
			b.Fill(paint.Circle(x, 1.2, 0.9), ink)
			b.Fill(paint.Circle(0, 5, 1.3), ink)
		}),
		hair: [5]paint.Sprite{
			hair(),
			hair(paint.Circle(0, -9, 3)),
			hair(paint.Line(-6.8, -2, -7.2, 6, 3), paint.Line(6.8, -2, 7.2, 6, 3)),
			hair(paint.Circle(-5, -6, 3), paint.Circle(0, -7.5, 3.2), paint.Circle(5, -6, 3)),
			hair(paint.Circle(-8.4, 0, 2.4), paint.Circle(8.4, 0, 2.4)),
		},
	}
	for i, way := range []float64{1, -1} {
		p.wolfLeg[i] = sprite(8, 20, func(b brush) { b.solid(paint.Line(0, 0, 0, 6.5, 2.8), darker(fur)) })
		p.wolfBody[i] = sprite(52, 26, func(b brush) {
			b.rounded(paint.Line(-11*way, -2, -19*way, -6, 5), fur)
			b.Fill(paint.Circle(-19.3*way, -6.2, 2.2), linen)
			b.rounded(paint.Line(-7*way, 0, 6*way, -0.5, 12), fur)
			b.Fill(paint.Line(6*way, 2.5, 9*way, 0, 5), lighter(lighter(fur)))
		})
		p.wolfHead[i] = sprite(30, 30, func(b brush) {
			b.blob(fur, paint.Circle(0, 0, 5.6), paint.Line(2*way, 1, 9*way, 2, 4.6),
				paint.Polygon(-5*way, -2, -4.5*way, -11, 0, -4), paint.Polygon(-way, -4, 1.5*way, -10.5, 4*way, -3))
			b.Fill(paint.Line(2*way, 3.2, 8*way, 3.2, 2), linen)
			b.Fill(paint.Circle(10.4*way, 1, 1.5), ink)
			b.Outlined(paint.Line(1.6*way, -1.6, 3*way, -1, 1.5), gold, 0.5, ink)
		})
	}
	return p
}
