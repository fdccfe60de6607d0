package duel

import (
	"image/color"

	"github.com/ebimiso/ebimiso/game/internal/paint"
)

// A puppet is a fighter in parts. Each faces right, with its joint at its centre.
type puppet struct{ cape, leg, torso, head, arm, offHand paint.Sprite }

func inked(c *paint.Canvas, s paint.Shape, colour color.NRGBA) { c.Outlined(s, colour, 2.2, ink) }

// solid paints an outlined shape that is lit from above and in front.
func solid(c *paint.Canvas, s paint.Shape, colour color.NRGBA) {
	inked(c, s, shade(colour, 0.3))
	c.Fill(s.Move(5, -3).Within(s), colour)
}

func kiteShield(size float64) paint.Shape {
	return paint.Polygon(0, -size, 0.72*size, -0.8*size, 0.66*size, 0.25*size, 0, 1.1*size, -0.66*size, 0.25*size, -0.72*size, -0.8*size)
}

func newKnight() puppet {
	return puppet{
		cape: paint.NewSprite(130, 210, func(c *paint.Canvas) {
			solid(c, paint.Polygon(4, 0, -16, 2, -36, 40, -54, 88, -34, 84, -22, 94, 2, 84).Grow(3), shade(azure, 0.3))
		}),
		leg: paint.NewSprite(60, 120, func(c *paint.Canvas) {
			solid(c, paint.Line(0, 0, 0, 42, 17), iron)
			solid(c, paint.Polygon(-6, 42, 6, 40, 18, 51, -6, 51).Grow(3), steel)
			solid(c, paint.Circle(3, 22, 8), steel)
		}),
		torso: paint.NewSprite(80, 140, func(c *paint.Canvas) {
			solid(c, paint.Polygon(-17, -52, 17, -52, 19, -32, 13, -8, -14, -8).Grow(7), steel)
			solid(c, paint.Polygon(-7, -50, 17, -50, 18, -8, 22, 18, 5, 23, -13, 18, -8, -8), azure)
			c.Fill(star(4, 11, 4).Move(6, -32), gold)
			inked(c, paint.Box(-21, -11, 42, 8, 2), wood)
			inked(c, paint.Box(2, -12, 9, 10, 2), gold)
		}),
		head: paint.NewSprite(110, 150, func(c *paint.Canvas) {
			solid(c, paint.Polygon(0, -46, -2, -62, -20, -65, -38, -52, -45, -30, -30, -42, -14, -48).Grow(3), paint.RGB(0xe8514f))
			helmet := paint.Box(-22, -47, 47, 47, 17)
			solid(c, helmet, steel)
			c.Fill(paint.Box(-4, -30, 34, 9, 4).Within(helmet), ink)
			c.Fill(paint.Box(13, -24, 5, 19, 2).Within(helmet), ink)
			c.Fill(paint.Box(4, -28, 5, 5, 2), paint.RGB(0x9fe8ff))
			c.Fill(paint.Box(18, -28, 4, 5, 2), paint.RGB(0x9fe8ff))
			c.Fill(paint.Box(-24, -37, 52, 4, 0).Within(helmet), gold)
			inked(c, paint.Circle(-11, -22, 3), gold)
		}),
		arm: paint.NewSprite(210, 180, func(c *paint.Canvas) {
			solid(c, paint.Line(0, 0, 10, 22, 14), iron)
			solid(c, paint.Line(10, 22, 32, 22, 13), iron)
			blade := paint.Polygon(35, 7, 78, -58, 90, -66, 88, -51, 45, 13)
			inked(c, blade, paint.White)
			c.Fill(paint.Polygon(40, 10, 90, -66, 96, -50, 50, 18).Within(blade), shade(steel, 0.1))
			inked(c, paint.Line(39, 12, 26, 32, 6), wood)
			inked(c, paint.Line(28, 3, 51, 18, 6), gold)
			solid(c, paint.Circle(33, 22, 8), steel)
			solid(c, paint.Box(-14, -12, 28, 23, 11), steel)
		}),
		offHand: paint.NewSprite(60, 76, func(c *paint.Canvas) {
			inked(c, kiteShield(29), gold)
			c.Fill(kiteShield(24), azure)
			c.Fill(star(4, 16, 5), bone)
		}),
	}
}

// newFoe paints a hooded mage with a scythe, whose horns grow with its rank.
func newFoe(l livery, rank int) puppet {
	return puppet{
		cape: paint.NewSprite(140, 220, func(c *paint.Canvas) {
			solid(c, paint.Polygon(4, 0, -18, 0, -40, 44, -60, 96, -44, 86, -38, 102, -24, 88, 0, 98).Grow(2), shade(l.robe, 0.5))
		}),
		leg: paint.NewSprite(60, 120, func(c *paint.Canvas) {
			solid(c, paint.Line(0, 0, 0, 44, 11), shade(iron, 0.5))
			solid(c, paint.Polygon(-5, 44, 5, 44, 14, 48, 22, 44, 17, 52, -5, 52).Grow(2), shade(wood, 0.3))
		}),
		torso: paint.NewSprite(90, 140, func(c *paint.Canvas) {
			robe := paint.Polygon(-15, -55, 15, -55, 17, -12, 32, 38, 19, 33, 9, 42, -3, 34, -16, 42, -24, 34, -35, 39, -17, -12).Grow(3)
			solid(c, robe, l.robe)
			c.Fill(paint.Polygon(4, -50, 11, -50, 20, 44, 4, 44).Within(robe), paint.Mix(l.robe, l.magic, 0.55))
			inked(c, paint.Box(-20, -16, 40, 7, 3), shade(wood, 0.3))
			inked(c, paint.Circle(9, -12, 5), bone)
			solid(c, paint.Polygon(-20, -58, 18, -58, 27, -40, 6, -32, -28, -38).Grow(2), shade(l.robe, 0.3))
		}),
		head: paint.NewSprite(120, 180, func(c *paint.Canvas) {
			tip := -58 - 12*float64(rank)
			solid(c, paint.Polygon(8, -38, 22, -36, 32, -52, 28, tip, 21, -51), shade(bone, 0.2))
			solid(c, paint.Polygon(-18, -4, -22, -28, -38, -40, -8, -46, 14, -41, 25, -26, 20, -4).Grow(5), l.robe)
			solid(c, paint.Polygon(-12, -36, 0, -41, -12, -53, -14, tip-4, -23, -52), bone)
			c.Fill(oval(10, -20, 15, 17), ink)
			for _, eye := range []paint.Shape{paint.Polygon(1, -27, 10, -22, 3, -19), paint.Polygon(23, -27, 16, -22, 22, -19)} {
				c.Blur(eye.Grow(2), 7, paint.Fade(l.magic, 0.6))
				c.Fill(eye.Grow(0.5), paint.Mix(l.magic, paint.White, 0.5))
			}
		}),
		arm: paint.NewSprite(260, 220, func(c *paint.Canvas) {
			inked(c, paint.Line(22, 72, 64, -80, 6), wood)
			solid(c, paint.Polygon(62, -86, 90, -82, 112, -64, 122, -36, 104, -57, 84, -67, 58, -70), steel)
			c.Blur(paint.Circle(62, -78, 12), 16, paint.Fade(l.magic, 0.6))
			inked(c, paint.Circle(62, -78, 7), l.magic)
			solid(c, paint.Polygon(-6, -4, 6, -6, 28, 14, 24, 36, 2, 22).Grow(3), l.robe)
			solid(c, paint.Circle(36, 21, 7), bone)
		}),
		offHand: paint.NewSprite(60, 60, func(c *paint.Canvas) {
			inked(c, paint.Box(-12, -16, 28, 34, 3), bone)
			solid(c, paint.Box(-16, -18, 28, 35, 3), shade(l.robe, 0.45))
			c.Fill(star(4, 10, 3).Move(-1, 0), l.magic)
		}),
	}
}
