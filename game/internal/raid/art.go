package raid

import (
	"image/color"
	"maps"
	"slices"

	"github.com/ebimiso/ebimiso/game/internal/paint"
	"github.com/ebimiso/ebimiso/game/internal/raid/fort"
	"github.com/ebimiso/ebimiso/game/internal/ui"
)

var (
	ink   = paint.RGB(0x14161d)
	steel = paint.RGB(0xd5dde6)
	wood  = paint.RGB(0xa87843)
	gold  = paint.RGB(0xffd24a)
	flame = paint.RGB(0xff7a22)
)

// A look is how a kind of fighter is shown.
type look struct {
	title       string
	cloth, head color.NRGBA
	weapon      func(*paint.Canvas)
}

var looks = map[fort.Kind]look{
	fort.Raider:    {"Raider", ui.Accent, paint.RGB(0x23808f), paintSword},
	fort.Swordsman: {"Swordsman", paint.RGB(0xd9483f), paint.RGB(0xaab4c0), paintSword},
	fort.Patrol:    {"Patrolman", paint.RGB(0xf0a030), paint.RGB(0xaab4c0), paintSword},
	fort.Sleeper:   {"Sleeper", paint.RGB(0xd9c9b0), paint.RGB(0x7a5236), paintSword},
	fort.Archer:    {"Archer", paint.RGB(0xb07cf0), paint.RGB(0x6d44a6), paintBow},
	fort.Ogre:      {"Ogre", paint.RGB(0x9c8f5a), paint.RGB(0xb9ad72), paintClub},
	fort.Goblin:    {"Goblin", paint.RGB(0x5a8f2e), paint.RGB(0x9bdc4a), paintKnife},
}

// art holds the sprites. Those that turn face right, and the white ones are to be tinted.
type art struct {
	bodies, weapons         map[fort.Kind]paint.Sprite
	door, bars, boat        paint.Sprite
	potion, pot, crown      paint.Sprite
	arrow, rock, horn       paint.Sprite
	disc, glow, ring, swish paint.Sprite
	tongue, pointer         paint.Sprite
}

func newArt() *art {
	white := func(side int, blur float64, shape paint.Shape) paint.Sprite {
		return paint.NewSprite(side, side, func(c *paint.Canvas) { c.Blur(shape, blur, paint.White) })
	}
	a := &art{
		bodies: map[fort.Kind]paint.Sprite{}, weapons: map[fort.Kind]paint.Sprite{},
		door: paint.NewSprite(16, 68, paintDoor), bars: paint.NewSprite(16, 32, paintBars), boat: paint.NewSprite(44, 100, paintBoat),
		potion: paint.NewSprite(24, 24, paintPotion), pot: paint.NewSprite(24, 24, paintPot), crown: paint.NewSprite(36, 32, paintCrown),
		arrow: paint.NewSprite(32, 10, paintArrow),
		rock: paint.NewSprite(26, 26, func(c *paint.Canvas) {
			c.Outlined(paint.Polygon(-8, -4, -2, -9, 7, -6, 9, 3, 2, 9, -7, 6), paint.RGB(0xa09c94), 1.5, ink)
		}),
		horn:    paint.NewSprite(56, 20, func(c *paint.Canvas) { c.Outlined(paint.Polygon(7, 0, 17, -2, 24, -7, 24, 7, 17, 2), gold, 1.2, ink) }),
		disc:    white(24, 1, paint.Circle(0, 0, 10)),
		glow:    white(64, 30, paint.Circle(0, 0, 16)),
		ring:    white(48, 1, paint.Circle(0, 0, 20).Edge(2.5)),
		swish:   white(100, 3, paint.Circle(-4, 0, 44).Edge(7).Within(paint.Circle(20, 0, 44))),
		tongue:  white(24, 2, paint.Polygon(0, -8, 3, 3, -3, 3).Grow(3)),
		pointer: white(24, 1, paint.Polygon(9, 0, -5, -8, -2, 0, -5, 8)),
	}
	for _, kind := range slices.Sorted(maps.Keys(looks)) { // in one order, so that the atlas is the same in every run
		l := looks[kind]
		side := int(3 * kind.Radius())
		a.bodies[kind] = paint.NewSprite(side, side, func(c *paint.Canvas) { paintBody(c, kind, l) })
		a.weapons[kind] = paint.NewSprite(4*side, side, l.weapon)
	}
	return a
}

// paintBody paints shoulders and a head, as seen from above.
func paintBody(c *paint.Canvas, kind fort.Kind, l look) {
	r := kind.Radius()
	if kind == fort.Raider {
		c.Outlined(paint.Polygon(0, -8, 0, 8, -13, 9, -11, 0, -13, -9), l.head, 1.3, ink)
	}
	shoulders := paint.Box(-0.75*r, -r, 1.45*r, 2*r, 0.7*r)
	c.Outlined(shoulders, l.cloth, 1.4, ink)
	c.Fill(shoulders.Move(-0.95*r, 0).Within(shoulders), paint.Fade(ink, 0.22))
	if kind == fort.Goblin {
		c.Outlined(paint.Polygon(3, 0, -2, -10.5, -1, 0, -2, 10.5), l.head, 0.8, ink)
	}
	head := paint.Circle(0.15*r, 0, 0.56*r)
	c.Outlined(head, l.head, 1, ink)
	c.Fill(paint.Circle(0.85*r, 0, 0.42*r).Within(head), paint.Mix(l.head, paint.RGB(0xf2c9a0), 0.8))
	for _, side := range []float64{-1, 1} {
		c.Fill(paint.Circle(0.52*r, side*0.2*r, 0.085*r), ink)
		if kind == fort.Ogre {
			c.Outlined(paint.Polygon(14, side*4, 13, side*9, 22, side*8), paint.White, 1, ink)
		}
	}
}

func paintSword(c *paint.Canvas) {
	c.Outlined(paint.Polygon(13, -1.5, 29, -1.5, 33, 0, 29, 1.5, 13, 1.5), steel, 1, ink)
	c.Outlined(paint.Line(13, -4, 13, 4, 2), gold, 0.8, ink)
}

func paintKnife(c *paint.Canvas) { c.Outlined(paint.Polygon(8, -2, 19, 0, 8, 2), steel, 1, ink) }

func paintBow(c *paint.Canvas) {
	c.Fill(paint.Line(9, -12, 9, 12, 0.8), steel)
	c.Outlined(paint.Circle(3, 0, 13).Edge(2.2).Within(paint.Box(9, -14, 12, 28, 0)), wood, 0.8, ink)
}

func paintClub(c *paint.Canvas) {
	c.Outlined(paint.Polygon(22, 0, 54, -5, 54, 5).Grow(3), paint.Mix(wood, ink, 0.25), 1.5, ink)
	for x := 40.0; x < 56; x += 6 {
		c.Fill(paint.Circle(x, float64(int(x)%4)*2-2, 1.5), steel)
	}
}

// paintDoor paints it shut, with its hinge in the middle of the sprite.
func paintDoor(c *paint.Canvas) {
	c.Outlined(paint.Box(-5, 0, 10, 32, 1), wood, 1.3, ink)
	c.Fill(paint.Box(-5, 5, 10, 2, 0), ink)
	c.Fill(paint.Box(-5, 25, 10, 2, 0), ink)
	c.Fill(paint.Circle(0, 19, 2), gold)
}

func paintBars(c *paint.Canvas) {
	c.Outlined(paint.Box(-2, -16, 4, 32, 0), paint.Mix(gold, ink, 0.45), 1, ink)
	for y := -12.0; y < 16; y += 8 {
		c.Outlined(paint.Box(-6, y-1.5, 12, 3, 1), paint.Mix(gold, ink, 0.15), 1, ink)
	}
}

func paintBoat(c *paint.Canvas) {
	hull := paint.Polygon(0, -42, 11, -20, 11, 22, 5, 40, -5, 40, -11, 22, -11, -20).Grow(4)
	c.Outlined(hull, wood, 1.5, ink)
	c.Fill(hull.Grow(-4), paint.Mix(wood, ink, 0.45))
	for _, y := range []float64{-16, 4, 22} {
		c.Fill(paint.Box(-12, y, 24, 5, 0).Within(hull), wood)
	}
}

func paintPotion(c *paint.Canvas) {
	c.Outlined(paint.Box(-2.5, -10, 5, 7, 1), steel, 1, ink)
	c.Outlined(paint.Circle(0, 2, 7.5), ui.Good, 1.2, ink)
	c.Fill(paint.Box(-4, 1, 8, 2.4, 0), paint.White)
	c.Fill(paint.Box(-1.2, -1.8, 2.4, 8, 0), paint.White)
}

func paintPot(c *paint.Canvas) {
	c.Outlined(paint.Circle(0, 3, 7.5), paint.RGB(0xb5562c), 1.2, ink)
	c.Outlined(paint.Box(-4, -5, 8, 3, 1), paint.RGB(0xd98a54), 1, ink)
	c.Fill(paint.Polygon(0, -11, 2, -7, -2, -7).Grow(1), gold)
}

func paintCrown(c *paint.Canvas) {
	c.Outlined(paint.Polygon(-11, 9, -14, -8, -6, -1, 0, -12, 6, -1, 14, -8, 11, 9), gold, 1.5, ink)
	c.Fill(paint.Circle(0, 3, 2.5), ui.Danger)
}

func paintArrow(c *paint.Canvas) {
	c.Outlined(paint.Line(-12, 0, 9, 0, 1.8), paint.RGB(0xf3e2bd), 0.7, ink)
	c.Outlined(paint.Polygon(8, -2.5, 14, 0, 8, 2.5), steel, 0.7, ink)
	c.Fill(paint.Polygon(-14, -3, -8, 0, -14, 3), ui.Danger)
}
