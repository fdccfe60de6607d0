package village

import (
	"image/color"

	"github.com/ebimiso/ebimiso/game/internal/paint"
)

// icons are the needs, for bubbles and cards, and what a villager can hold.
var icons = merged(craftIcons, map[string]func(brush){
	"hunger": func(b brush) {
		b.blob(linen, paint.Line(0, 0, 4.5, 4.5, 2), paint.Circle(6, 4, 1.5), paint.Circle(4, 6, 1.5))
		b.rounded(paint.Line(-2.5, -2.5, -0.5, -0.5, 9), paint.RGB(0xe08a45))
	},
	"thirst": func(b brush) {
		b.blob(blue, paint.Circle(0, 2, 4.8), paint.Polygon(0, -7, 4, -0.6, -4, -0.6))
		b.Fill(paint.Line(-2.4, 2, -1.6, 3.8, 1.3), paint.White)
	},
	"rest": func(b brush) {
		b.blob(violet, paint.Line(-4, -4.5, 4, -4.5, 2.6), paint.Line(4, -4.5, -4, 4.5, 2.6), paint.Line(-4, 4.5, 4, 4.5, 2.6))
	},
	"fun": func(b brush) {
		b.blob(pink, paint.Circle(-3.8, 4.4, 2.4), paint.Circle(3.4, 3, 2.4),
			paint.Line(-2.2, 4, -2.2, -4, 1.5), paint.Line(5, 3, 5, -5.4, 1.5), paint.Line(-1.8, -4, 4.6, -5.2, 2.4))
	},
	"learning": func(b brush) { book(b, leaf) },
	"book":     func(b brush) { book(b, leaf) },
	"story":    func(b brush) { book(b, pink) },
	"cooking": func(b brush) {
		b.blob(iron, paint.Box(-5.5, -2, 11, 8, 3), paint.Line(-7, -2, 7, -2, 1.6))
		b.Fill(paint.Line(-2, -5, -1, -8, 1.2), stone)
		b.Fill(paint.Line(2, -5, 3, -8, 1.2), stone)
	},
	"seat": func(b brush) {
		b.blob(wood, paint.Line(-4, -6, -4, 6, 2), paint.Line(-4, 1, 4, 1, 2.4), paint.Line(4, 1, 4, 6, 2))
	},
	"panic": func(b brush) { b.blob(red, paint.Polygon(-2, -7, 2, -7, 1, 2, -1, 2), paint.Circle(0, 5.6, 1.5)) },
	"startled": func(b brush) {
		b.blob(gold, paint.Line(-3, -4, -1, -6, 2), paint.Line(-1, -6, 2, -6, 2), paint.Line(2, -6, 3.4, -3, 2),
			paint.Line(3.4, -3, 0, 0, 2), paint.Line(0, 0, 0, 1.5, 2), paint.Circle(0, 5.8, 1.3))
	},
	"queue": func(b brush) {
		b.blob(gold, paint.Polygon(-4, -5, 4, -5, -4, 5, 4, 5))
		b.blob(darkWood, paint.Line(-4.5, -6, 4.5, -6, 1.2), paint.Line(-4.5, 6, 4.5, 6, 1.2))
	},
	"cross": func(b brush) { b.blob(red, paint.Line(-5, -5, 5, 5, 2.6), paint.Line(5, -5, -5, 5, 2.6)) },
	"stroll": func(b brush) {
		b.blob(paleWood, paint.Line(-3, 0, -3, 4.5, 3.6), paint.Line(3, -4.5, 3, 0, 3.6))
	},
	"eye": func(b brush) {
		b.solid(paint.Circle(0, 5, 9.4).Within(paint.Circle(0, -5, 9.4)), paint.White)
		b.Fill(paint.Circle(0, 0, 3.4), blue)
		b.Fill(paint.Circle(0, 0, 1.7), ink)
	},
	"wolf": func(b brush) {
		b.blob(fur, paint.Polygon(-6.5, -7, -2, -3.5, 2, -3.5, 6.5, -7, 7, 1.5, 0, 7.5, -7, 1.5))
		b.Fill(paint.Circle(-2.8, 0, 1.2), gold)
		b.Fill(paint.Circle(2.8, 0, 1.2), gold)
		b.Fill(paint.Circle(0, 5.4, 1.5), ink)
	},
	"apple": func(b brush) {
		b.rounded(paint.Circle(0, 1, 5), red)
		b.solid(paint.Line(0.5, -4.5, 3, -6, 1.6), leaf)
	},
	"nut": func(b brush) {
		b.rounded(paint.Line(0, 0, 0, 2.5, 7.5), paleWood)
		b.solid(paint.Line(-2.5, -2.5, 2.5, -2.5, 4.5), darkWood)
	},
	"pie": func(b brush) {
		b.solid(paint.Polygon(-6.5, 0, 6.5, 0, 4.5, 4, -4.5, 4), stone)
		b.rounded(paint.Circle(0, 4, 8).Within(paint.Box(-9, -9, 18, 9.5, 0)), gold)
	},
	"bowl": func(b brush) {
		b.solid(paint.Line(-3, -1, 3, -1, 5), flame)
		b.rounded(paint.Circle(0, -1, 6.5).Within(paint.Box(-9, -1, 18, 9, 0)), linen)
	},
	"basket": func(b brush) {
		b.solid(paint.Circle(-2.5, -2, 3), leaf)
		b.solid(paint.Line(2, -1, 4.5, -5, 2.6), flame)
		b.rounded(paint.Polygon(-6.5, -1, 6.5, -1, 4.5, 5.5, -4.5, 5.5), paleWood)
	},
	"cup": func(b brush) {
		b.rounded(paint.Box(-4, -4, 8, 9, 2), stone)
		b.Fill(paint.Line(-2, -2.5, 2, -2.5, 2), blue)
	},
	"lute": func(b brush) {
		b.blob(paleWood, paint.Circle(-3, 2.5, 4.8), paint.Line(-2, 2, 7, -5, 2))
		b.Fill(paint.Circle(-2.4, 2, 1.5), ink)
	},
})

func book(b brush, cover color.NRGBA) {
	b.solid(paint.Box(-7.5, -4, 15, 10, 1.5), cover)
	b.Fill(paint.Polygon(-6, -5.5, 0, -4, 6, -5.5, 6, 3, 0, 4.5, -6, 3).Grow(0.6), ink)
	b.Fill(paint.Polygon(-6, -5.5, 0, -4, 6, -5.5, 6, 3, 0, 4.5, -6, 3), linen)
	b.Fill(paint.Line(0, -4, 0, 4, 0.8), darkWood)
}

// tint is the colour of a need's bar.
func tint(need string) color.NRGBA {
	if colour, ok := tints[need]; ok {
		return colour
	}
	return stone
}

var tints = map[string]color.NRGBA{"hunger": flame, "thirst": blue, "rest": violet, "fun": pink, "learning": lighter(leaf), "work": gold}
