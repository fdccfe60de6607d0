package village

import (
	"image/color"

	"github.com/ebimiso/ebimiso/game/internal/paint"
)

// anyObject is the picture of an object that has none of its own.
const anyObject = "signpost"

var furniture = merged(workplaces, map[string]func(brush){
	anyObject: func(b brush) {
		b.shadow(5, 22, 8)
		b.rounded(paint.Box(-2, -10, 4, 16, 1), darkWood)
		b.rounded(paint.Box(-13, -28, 26, 22, 4), wood)
		b.Fill(paint.Box(-10, -25.5, 20, 16, 2), linen)
	},
	"bed": func(b brush) {
		b.shadow(16, 28, 8)
		b.rounded(paint.Box(-12.5, -22, 25, 10, 4), darkWood)
		b.rounded(paint.Box(-12.5, -15, 25, 34, 2), wood)
		b.Fill(paint.Box(-10.5, -14, 21, 28, 2), linen)
		b.Outlined(paint.Box(-7.5, -13, 15, 8, 3.5), paint.White, 0.8, paint.RGB(0xcfc3aa))
		b.Fill(paint.Box(-10.5, 3, 21, 12, 2), paint.RGB(0x86a9c4))
		b.Fill(paint.Box(-10.5, 3, 21, 3, 1), paint.RGB(0xb3cddf))
	},
	"haystack": func(b brush) {
		b.shadow(8, 52, 12)
		b.blob(gold, paint.Circle(0, -7, 15), paint.Line(-14, 1, 14, 1, 19))
		for i := range 14 {
			x, y := float64(i*17%36-18), float64(i*7%16-9)
			b.Fill(paint.Line(x, y, x+x/7, y+4, 1), darker(gold))
		}
		b.Fill(paint.Line(-6, -17, 1, -19, 2), lighter(gold))
	},
	"bench": func(b brush) {
		b.shadow(7, 62, 9)
		for _, x := range []float64{-26, 23} {
			b.solid(paint.Box(x, -16, 3, 24, 1), darkWood)
		}
		b.rounded(paint.Box(-30, -17, 60, 7, 2), wood)
		b.rounded(paint.Box(-30, -6, 60, 10, 2), paleWood)
	},
	"table": func(b brush) {
		b.shadow(9, 40, 10)
		for _, x := range []float64{-25, 25} {
			b.rounded(paint.Line(x-2, 2, x+2, 2, 9), darkWood)
		}
		b.solid(paint.Box(-13, 0, 3, 11, 1), darkWood)
		b.solid(paint.Box(10, 0, 3, 11, 1), darkWood)
		b.rounded(paint.Box(-17, -14, 34, 20, 4), linen)
		b.Fill(paint.Box(-17, -8, 34, 5, 0), paint.Fade(red, 0.7))
		b.solid(paint.Box(-1, -11, 2, 5, 0.5), gold)
	},
	"stove": func(b brush) {
		b.shadow(10, 32, 8)
		b.rounded(paint.Box(4, -34, 6, 22, 1), iron)
		b.rounded(paint.Box(-14, -15, 28, 26, 3), brick)
		b.solid(paint.Box(-14, -15, 28, 9, 2), iron)
		b.solid(paint.Box(-7, -2, 14, 9, 3), ink)
		b.Fill(paint.Line(-3, 4.5, 3, 4.5, 3.5), flame)
		b.rounded(paint.Box(-10, -21, 12, 9, 3), stone)
	},
	"larder": func(b brush) {
		shelves(b, 18, func(x, y float64, i int) {
			b.solid(paint.Line(x+1, y-3-float64(i%2)*2, x+1, y-3, 5), []color.NRGBA{flame, leaf, linen, red, gold}[i%5])
		}, 8.5)
	},
	"bookshelf": func(b brush) {
		shelves(b, 27, func(x, y float64, i int) {
			height := float64(7 + i*5%3)
			b.Fill(paint.Box(x-2.5, y-height, 3.6, height, 0.6), []color.NRGBA{red, blue, gold, leaf, violet, linen, pink}[i*3%7])
		}, 4.3)
	},
	"fruit_stall": func(b brush) { stall(b, leaf, red, gold) },
	"nut_stall":   func(b brush) { stall(b, flame, darkWood, paleWood) },
	"pie_stall":   func(b brush) { stall(b, red, gold, linen) },
	"well": func(b brush) {
		b.shadow(11, 40, 12)
		b.rounded(paint.Box(-16, -10, 32, 24, 9), stone)
		for _, x := range []float64{-9, 0, 9} {
			b.Fill(paint.Line(x, 5, x, 11, 0.8), darker(darker(stone)))
		}
		b.solid(paint.Line(-9, -4, 9, -4, 14), lighter(stone))
		b.Fill(paint.Line(-7, -4, 7, -4, 8), darker(blue))
		b.solid(paint.Box(-15, -28, 3, 25, 1), darkWood)
		b.solid(paint.Box(12, -28, 3, 25, 1), darkWood)
		b.Fill(paint.Line(0, -24, 0, -14, 1), ink)
		b.rounded(paint.Box(-3, -16, 6, 6, 1), wood)
		b.rounded(paint.Polygon(-12, -37, 12, -37, 20, -24, -20, -24), paint.RGB(0x5f86b0))
	},
	"campfire": func(b brush) {
		b.Blur(paint.Circle(0, 1, 11), 6, paint.Fade(ink, 0.6))
		for _, p := range [][2]float64{{0, -7}, {-8, -5}, {8, -5}, {-12, 1}, {12, 1}, {-8, 7}, {8, 7}, {0, 9}} {
			b.rounded(paint.Line(p[0]-1, p[1], p[0]+1, p[1], 5), stone)
		}
		b.solid(paint.Line(-6, 3, 6, -1, 3), darkWood)
		b.solid(paint.Line(-6, -1, 6, 3, 3), wood)
		fire(b)
	},
	"swing": func(b brush) {
		b.shadow(7, 46, 7)
		for _, x := range []float64{-19, 19} {
			b.blob(darkWood, paint.Line(x, -32, x*1.2, 7, 3))
		}
		b.rounded(paint.Line(-21, -32, 21, -32, 5), wood)
	},
	"telescope": func(b brush) {
		b.shadow(8, 24, 7)
		b.blob(darkWood, paint.Line(0, -10, -7, 8, 2), paint.Line(0, -10, 8, 8, 2), paint.Line(0, -10, 1, 5, 2))
		b.rounded(paint.Line(-10, -8, 0, -14, 4), gold)
		b.rounded(paint.Line(-1, -13.5, 11, -21, 7), paint.RGB(0x5f86b0))
		b.solid(paint.Line(10.5, -25, 14.5, -18.5, 2.4), gold)
	},
	"apple_tree": func(b brush) { oak(b, paint.RGB(0x79b84f)) },
})

func shelves(b brush, half float64, item func(x, y float64, i int), step float64) {
	b.shadow(11, 2*half+4, 8)
	b.rounded(paint.Box(-half, -27, 2*half, 39, 2), wood)
	i := 0
	for _, y := range []float64{-14, -3, 8} {
		b.Fill(paint.Box(-half+2.5, y-9.5, 2*half-5, 9.5, 0.5), darker(darkWood))
		for x := -half + 5.5; x < half-3; x += step {
			item(x, y, i)
			i++
		}
	}
}

func stall(b brush, awning, goods, more color.NRGBA) {
	b.shadow(11, 58, 9)
	b.solid(paint.Box(-25, -24, 2.5, 30, 1), darkWood)
	b.solid(paint.Box(22.5, -24, 2.5, 30, 1), darkWood)
	b.rounded(paint.Box(-26, -3, 52, 15, 2), wood)
	b.solid(paint.Box(-27, -7, 54, 8, 2), paleWood)
	for i := range 7 {
		b.rounded(paint.Circle(float64(i)*6.6-20, -6+float64(i%2)*1.5, 3), []color.NRGBA{goods, goods, more}[i%3])
	}
	var stripes []paint.Shape
	for i := range 7 {
		stripes = append(stripes, paint.Box(float64(i)*8-28, -40, 8, 23, 4).Within(paint.Box(-29, -35, 58, 20, 3)))
	}
	b.blob(linen, stripes...)
	for i := 0; i < len(stripes); i += 2 {
		b.Fill(stripes[i], awning)
	}
	b.Fill(paint.Box(-28, -24, 56, 1.2, 0), paint.Fade(ink, 0.2))
}
