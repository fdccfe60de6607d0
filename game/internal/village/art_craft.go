package village

import "github.com/ebimiso/ebimiso/game/internal/paint"

var (
	brick = paint.RGB(0xb5654e)
	steel = paint.RGB(0xd3dae3)
	rock  = paint.RGB(0x8d8b96)
)

// workplaces are the objects that offer steps.
var workplaces = map[string]func(brush){
	"woodpile": func(b brush) {
		b.shadow(9, 48, 9)
		for _, p := range [][2]float64{{0, 4}, {9, 4}, {18, 4}, {4.5, -4}, {13.5, -4}, {9, -12}} {
			b.solid(paint.Circle(p[0], p[1], 4.6), darkWood)
			b.Fill(paint.Circle(p[0], p[1], 3.4), paleWood)
			b.Fill(paint.Circle(p[0], p[1], 1.6).Edge(0.6), wood)
		}
		b.rounded(paint.Box(-19, -1, 13, 11, 3), darkWood)
		b.solid(paint.Line(-15.5, -1, -9.5, -1, 6), paleWood)
		b.rounded(paint.Box(-15, -9, 5, 8, 1), wood)
	},
	"mine": func(b brush) {
		b.shadow(11, 66, 12)
		hill := paint.Polygon(-30, 9, -26, -12, -14, -28, 3, -33, 18, -24, 28, -8, 30, 9).Grow(2)
		b.rounded(hill, rock)
		b.Fill(paint.Polygon(-24, -12, -14, -27, 3, -32, 9, -27, -6, -23, -14, -14), lighter(rock))
		b.Fill(paint.Line(-8, -31, 4, -33, 5).Within(hill), leaf)
		b.Fill(paint.Box(-9, -13, 22, 24, 2), paint.Mix(ink, paint.Black, 0.5))
		b.solid(paint.Box(-11, -14, 3.5, 25, 0.5), wood)
		b.solid(paint.Box(11.5, -14, 3.5, 25, 0.5), wood)
		b.rounded(paint.Box(-14, -18, 32, 5.5, 1), wood)
		b.Blur(paint.Circle(2, -7, 3), 5, paint.Fade(gold, 0.7))
		b.Fill(paint.Circle(2, -7, 1.6), linen)
		for _, p := range [][2]float64{{-21, -3}, {-17, 4}, {22, -8}, {11, -23}} {
			b.Outlined(paint.Circle(p[0], p[1], 1.7), flame, 0.6, ink)
		}
		b.rounded(paint.Circle(20, 5, 3), flame)
		b.rounded(paint.Circle(25, 5, 3), stone)
		b.rounded(paint.Polygon(15, 6, 30, 6, 28, 14, 17, 14), iron)
	},
	"pedlar": func(b brush) {
		b.shadow(11, 58, 9)
		b.solid(paint.Line(18, 2, 32, 8, 2.2), darkWood)
		b.rounded(paint.Box(-24, -33, 44, 32, 13), violet)
		for _, x := range []float64{-15, 11} {
			b.Fill(paint.Box(x-1.5, -33, 3, 30, 0).Within(paint.Box(-24, -33, 44, 32, 13)), linen)
		}
		b.Fill(paint.Box(-11, -23, 18, 18, 5), ink)
		b.Fill(paint.Circle(-2, -13, 5.4), skins[1])
		b.solid(paint.Line(-7, -18, 3, -18, 3.6), red)
		b.Fill(paint.Circle(-4, -13.5, 0.9), ink)
		b.Fill(paint.Circle(0, -13.5, 0.9), ink)
		b.Fill(paint.Line(-4.5, -10.6, 0.5, -10.6, 1.6), linen)
		b.rounded(paint.Box(-26, -7, 48, 12, 2), wood)
		b.solid(paint.Circle(-2, -1, 2.8), gold)
		for _, x := range []float64{-16, 12} {
			b.solid(paint.Circle(x, 6, 6.5), darkWood)
			b.Fill(paint.Circle(x, 6, 4.6), paleWood)
			b.blob(darkWood, paint.Circle(x, 6, 1))
		}
	},
	"forge": func(b brush) {
		b.shadow(10, 56, 10)
		b.rounded(paint.Box(-18, -37, 12, 20, 1), darker(brick))
		b.solid(paint.Box(-19.5, -39, 15, 4, 1), stone)
		b.rounded(paint.Polygon(-18, -21, -6, -21, 2, -9, 2, 9, -26, 9, -26, -9).Grow(1), stone)
		b.Fill(paint.Line(-24, -11, 0, -11, 0.8), darker(darker(stone)))
		b.solid(paint.Box(-20, -7, 16, 13, 5), ink)
		b.Blur(paint.Circle(-12, 2, 5), 5, red)
		b.Fill(paint.Line(-16, 4, -8, 4, 3), flame)
		b.rounded(paint.Box(10, 2, 12, 9, 2), darkWood)
		anvil(b, 16, -3, 1.3)
	},
	"workbench": func(b brush) {
		b.shadow(10, 42, 9)
		b.solid(paint.Box(-16, 0, 4, 11, 1), darkWood)
		b.solid(paint.Box(12, 0, 4, 11, 1), darkWood)
		b.solid(paint.Box(-13, 6, 26, 2, 0), darkWood)
		b.rounded(paint.Box(-20, -11, 40, 14, 2), paleWood)
		b.solid(paint.Line(-9, -4, 5, -6, 3), wood)
		b.rounded(paint.Box(11, -15, 8, 9, 1), iron)
		b.solid(paint.Line(-17, -7, -13, -3, 1.6), steel)
		b.Fill(paint.Line(-7, 12, -3, 13, 1.4), linen)
		b.Fill(paint.Line(3, 13, 6, 11.5, 1.4), linen)
	},
	"tool_rack": func(b brush) {
		b.shadow(9, 42, 8)
		b.solid(paint.Box(-18, -24, 3, 34, 1), darkWood)
		b.solid(paint.Box(15, -24, 3, 34, 1), darkWood)
		b.rounded(paint.Box(-16, -20, 32, 24, 1), paleWood)
		for i := range rackPegs {
			b.Fill(paint.Circle(pegAt(i), -15, 1.1), darkWood)
		}
		b.rounded(paint.Polygon(-17, -29, 17, -29, 21, -21, -21, -21), brick)
	},
}

const rackPegs = 4

func pegAt(i int) float64 { return 7.4*float64(i) - 11.1 }

// craftIcons are the crafter's goods, what it works with, and its steps.
var craftIcons = map[string]func(brush){
	"wood": func(b brush) {
		b.rounded(paint.Line(-3.5, 1.5, 4, -1.5, 7), wood)
		b.solid(paint.Circle(-3.8, 1.6, 3.2), paleWood)
		b.Fill(paint.Circle(-3.8, 1.6, 1.2), wood)
	},
	"ore": func(b brush) {
		b.rounded(paint.Polygon(-5.5, 3, -4, -3, 1, -5, 5.5, -1, 4.5, 4).Grow(0.8), rock)
		for _, p := range [][2]float64{{-2, -1}, {2.4, -1.6}, {1, 2}} {
			b.Fill(paint.Circle(p[0], p[1], 1.3), flame)
		}
	},
	"coins": func(b brush) {
		b.rounded(paint.Circle(0, 0, 5), gold)
		b.Fill(paint.Line(0, -2, 0, 1.5, 1.4), darker(darker(gold)))
	},
	"tool": func(b brush) {
		b.blob(wood, paint.Line(0, -6, 0, 2, 1.6), paint.Line(-1.6, -7, 1.6, -7, 1.6))
		b.rounded(paint.Polygon(-2.8, 1.5, 2.8, 1.5, 2.8, 5.5, 0, 8, -2.8, 5.5), steel)
	},
	"delivered": rackIcon,
	"axe":       axe,
	"pick":      pick,
	"hammer":    hammer,
	"saw":       saw,

	"work":       hammer,
	"chop_wood":  axe,
	"dig_ore":    pick,
	"forge_tool": func(b brush) { anvil(b, 0, 0, 1) },
	"build_tool": saw,
	"hang_tool":  rackIcon,
	"sell_wood": func(b brush) {
		b.rounded(paint.Line(-4, -2, 2, -4, 5.5), wood)
		b.rounded(paint.Circle(2.5, 3, 4), gold)
	},
	"buy_ore": func(b brush) {
		b.rounded(paint.Circle(-3, -3, 3.8), gold)
		b.rounded(paint.Polygon(-2.5, 5, -1.5, 0, 3, -1.5, 6.5, 2, 5.5, 6).Grow(0.6), rock)
		b.Fill(paint.Circle(2, 2, 1.3), flame)
	},
}

func axe(b brush) {
	b.solid(paint.Line(-1, 7, -1, -7, 2), wood)
	b.rounded(paint.Polygon(-3, -6, 1, -6, 6, -7.5, 6, 0.5, 1, -2, -3, -2), steel)
}

func pick(b brush) {
	b.solid(paint.Line(0, 7, 0, -5, 2), wood)
	b.solid(paint.Polygon(-8, -1.5, -4, -6, 0, -7, 4, -6, 8, -1.5, 3, -3.6, -3, -3.6), steel)
}

func hammer(b brush) {
	b.solid(paint.Line(0, 7, 0, -3, 2), wood)
	b.rounded(paint.Box(-5, -7, 10, 6, 1), lighter(iron))
}

func saw(b brush) {
	b.solid(paint.Polygon(-3, -3.5, 8, -1, 8, 1.5, 6, 3, 5, 1.8, 3, 3.6, 2, 2.4, 0, 4.2, -1, 3, -3, 4.4), steel)
	b.rounded(paint.Box(-7.5, -4, 5, 8, 2), wood)
}

func anvil(b brush, x, y, size float64) {
	corners := []float64{-7.5, -4, 6, -4, 6, -0.5, 2.5, 0.5, 2.5, 2.5, 5, 4.5, -3.5, 4.5, -1, 2.5, -1, 0.5, -4, -1}
	for i := range corners {
		corners[i] *= size
	}
	b.solid(paint.Polygon(corners...).Move(x, y), iron)
	b.Fill(paint.Line(x-4.5*size, y-3.2*size, x+5*size, y-3.2*size, 1.2), steel)
}

func rackIcon(b brush) {
	b.solid(paint.Box(-6, -4, 12, 10, 1), paleWood)
	b.solid(paint.Polygon(-5.5, -7, 5.5, -7, 7.5, -3.5, -7.5, -3.5), brick)
	for _, x := range []float64{-2.5, 2.5} {
		b.Fill(paint.Line(x, -1.5, x, 2, 1), darkWood)
		b.Outlined(paint.Line(x, 2.4, x, 3.4, 2.2), steel, 0.6, ink)
	}
}
