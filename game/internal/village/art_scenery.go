package village

import (
	"image/color"

	"github.com/ebimiso/ebimiso/game/internal/paint"
)

func oak(b brush, leaves color.NRGBA) {
	b.shadow(5, 40, 13)
	b.rounded(paint.Polygon(-3, -14, 3, -14, 5, 7, -5, 7), darkWood)
	crown := []paint.Shape{paint.Circle(-12, -20, 12), paint.Circle(12, -20, 12), paint.Circle(0, -31, 15), paint.Circle(0, -17, 10)}
	b.blob(darker(leaves), crown...)
	for _, s := range crown {
		b.Fill(s.Grow(-2).Move(-1, -1.8), leaves)
	}
	for _, p := range [][2]float64{{-6, -38}, {-16, -24}, {9, -27}} {
		b.Fill(paint.Line(p[0], p[1], p[0]+4, p[1]-1.5, 3), paint.Mix(leaves, gold, 0.3))
	}
}

func pine(b brush) {
	b.shadow(5, 34, 12)
	b.rounded(paint.Box(-3, -6, 6, 13, 1), darkWood)
	for tier := range 3 {
		y, half := -4-float64(tier)*11, 18-float64(tier)*4
		b.rounded(paint.Polygon(0, y-21, half, y, -half, y).Grow(1.5), paint.Mix(paint.RGB(0x39745a), leaf, float64(tier)/5))
	}
}

func lantern(b brush) {
	b.shadow(3, 12, 5)
	b.blob(iron, paint.Line(0, 3, 0, -22, 2), paint.Line(-2, 3, 2, 3, 2))
	b.solid(paint.Box(-3.5, -29, 7, 8, 1.5), lighter(gold))
	b.solid(paint.Polygon(0, -33, 5, -29, -5, -29), iron)
}

func duck(b brush) {
	b.Fill(paint.Line(-5, 3.5, 5, 3.5, 4), paint.Fade(paint.White, 0.4))
	b.solid(paint.Line(5, -3, 7.5, -2.5, 1.5), flame)
	b.blob(linen, paint.Line(-2, 1, 1.5, 1, 6), paint.Circle(3, -3.5, 2.6), paint.Polygon(-7, -2.5, -2, -1, -4, 3))
	b.Fill(paint.Circle(3.8, -4, 0.6), ink)
}

func fire(b brush) {
	b.Fill(paint.Polygon(-4, 0, -4.5, -8, -1.5, -6, 0.5, -16, 3, -7, 5, -9, 4, 0).Grow(1.6), flame)
	b.Fill(paint.Polygon(-1.5, 0, 0, -7, 1.5, 0).Grow(1.6), lighter(gold))
}
