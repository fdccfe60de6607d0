package tanks

import (
	"image/color"

	"github.com/ebimiso/ebimiso/game/internal/paint"
	"github.com/ebimiso/ebimiso/game/internal/tanks/battle"
	"github.com/ebimiso/ebimiso/game/internal/ui"
)

var (
	ink   = paint.RGB(0x14181d)
	wood  = paint.RGB(0xb98a52)
	flame = paint.RGB(0xff8a2a)
	spark = paint.RGB(0xffe9a8)
)

// art holds the sprites. Those that turn face right. Hulls, turrets and
// particles are white and grey, to be tinted.
type art struct {
	treads                   [3]paint.Sprite // the frames of their roll
	hull, turret, silhouette paint.Sprite
	shadow, trackMark        paint.Sprite
	crates                   [battle.CrateHP]paint.Sprite // by hits left, less one
	barrel, kit              paint.Sprite
	shell, muzzleFlash       paint.Sprite
	glow, puff, ring, chip   paint.Sprite
	crosshair, brackets      paint.Sprite
}

func grey(level float64) color.NRGBA { return paint.Mix(paint.Black, paint.White, level) }

func newArt() *art {
	white := func(width, height int, blur float64, shapes ...paint.Shape) paint.Sprite {
		return paint.NewSprite(width, height, func(c *paint.Canvas) {
			for _, s := range shapes {
				c.Blur(s, blur, paint.White)
			}
		})
	}
	a := &art{
		hull:        paint.NewSprite(44, 32, paintHull),
		turret:      paint.NewSprite(64, 28, paintTurret),
		barrel:      paint.NewSprite(48, 48, paintBarrel),
		kit:         paint.NewSprite(32, 32, paintKit),
		shell:       paint.NewSprite(56, 16, paintShell),
		muzzleFlash: paint.NewSprite(64, 32, paintMuzzleFlash),
		crosshair:   paint.NewSprite(32, 32, paintCrosshair),
		brackets:    paint.NewSprite(64, 64, paintBrackets),
		silhouette:  white(48, 44, 2, paint.Box(-20, -17, 40, 34, 5)),
		shadow:      white(56, 52, 8, paint.Box(-21, -18, 42, 36, 7)),
		trackMark:   white(6, 36, 1, paint.Box(-1.2, -16, 2.4, 7, 0), paint.Box(-1.2, 9, 2.4, 7, 0)),
		glow:        white(64, 64, 34, paint.Circle(0, 0, 14)),
		puff:        white(32, 32, 4, paint.Circle(-3, 2, 9), paint.Circle(5, 1, 8), paint.Circle(0, -5, 8)),
		ring:        white(108, 108, 3, paint.Circle(0, 0, 50).Edge(3)),
		chip:        white(12, 6, 0.5, paint.Box(-4, -1.5, 8, 3, 1)),
	}
	for i := range a.treads {
		a.treads[i] = paint.NewSprite(46, 40, func(c *paint.Canvas) { paintTreads(c, 2*float64(i)) })
	}
	for i := range a.crates {
		a.crates[i] = paint.NewSprite(52, 52, func(c *paint.Canvas) { paintCrate(c, i+1 < battle.CrateHP) })
	}
	return a
}

func paintTreads(c *paint.Canvas, roll float64) {
	for _, y := range []float64{-17, 8} {
		tread := paint.Box(-20, y, 40, 9, 3.5)
		c.Outlined(tread, paint.RGB(0x2c323a), 1.2, ink)
		for x := roll - 24; x < 22; x += 6 {
			c.Fill(paint.Box(x, y, 2.5, 9, 0).Within(tread.Grow(-0.5)), paint.RGB(0x69727d))
		}
	}
}

func paintHull(c *paint.Canvas) {
	hull := paint.Polygon(-16, -10, 13, -10, 18, -6, 18, 6, 13, 10, -16, 10).Grow(1.5)
	c.Outlined(hull, grey(0.66), 1.2, ink)
	c.Fill(hull.Grow(-2), grey(0.82))
	c.Fill(paint.Box(12, -12, 10, 24, 0).Within(hull.Grow(-1)), grey(0.95))
	for y := -6.0; y <= 6; y += 4 {
		c.Fill(paint.Line(-15, y, -12, y, 1.6), grey(0.35))
	}
}

func paintTurret(c *paint.Canvas) {
	dome := paint.Polygon(-7, -4.5, -2, -6, 5, -4, 5, 4, -2, 6, -7, 4.5).Grow(3)
	c.Blur(dome.Grow(2), 4, paint.Fade(ink, 0.5))
	c.Outlined(paint.Box(4, -2.2, 22, 4.4, 1), grey(0.9), 1.2, ink)
	c.Outlined(paint.Box(23, -3.2, 5.5, 6.4, 1.2), grey(0.65), 1.2, ink)
	c.Outlined(dome, grey(0.85), 1.2, ink)
	c.Fill(dome.Grow(-1.8), paint.White)
	c.Outlined(paint.Circle(-2, 0, 2.6), grey(0.8), 1, grey(0.35))
}

func paintCrate(c *paint.Canvas, cracked bool) {
	box, dark := paint.Box(-18, -18, 36, 36, 2), paint.Mix(wood, ink, 0.45)
	c.Blur(box.Move(3, 4), 6, paint.Fade(ink, 0.5))
	c.Outlined(box, dark, 1.4, ink)
	lid := paint.Box(-18, -18, 36, 30, 2)
	c.Fill(lid, paint.Mix(wood, ink, 0.18))
	for x := -9.0; x <= 9; x += 6 {
		c.Fill(paint.Line(x, -17, x, 11, 1), dark)
	}
	c.Outlined(paint.Line(-14, 8, 14, -14, 5), wood, 0.8, dark)
	c.Outlined(lid.Grow(-2.5).Edge(4), wood, 0.8, dark)
	if cracked {
		c.Fill(paint.Polygon(-4, -19, 2, -10, 9, -12, 5, -4, 11, 4, 1, 1, -5, 9, -5, -1, -12, -5, -4, -8), paint.Fade(ink, 0.85))
	}
}

func paintBarrel(c *paint.Canvas) {
	red := paint.RGB(0xc9402f)
	drum := paint.Line(0, -2, 0, 3, 30)
	c.Blur(drum.Move(3, 3), 6, paint.Fade(ink, 0.5))
	c.Outlined(drum, paint.Mix(red, ink, 0.45), 1.4, ink)
	c.Fill(paint.Circle(0, -2, 15), paint.Mix(red, paint.White, 0.2))
	c.Outlined(paint.Circle(0, -2, 11.5), red, 1, paint.Mix(red, ink, 0.4))
	c.Fill(paint.Polygon(0, -9, 6.5, 2.5, -6.5, 2.5).Grow(1), ui.Warning)
	c.Fill(paint.Line(0, -5.5, 0, -2, 1.8), ink)
	c.Fill(paint.Circle(0, 1, 1), ink)
}

func paintKit(c *paint.Canvas) {
	green := paint.RGB(0x22a655)
	c.Outlined(paint.Box(-5, -13, 10, 8, 2).Edge(2), grey(0.75), 1, ink)
	c.Outlined(paint.Box(-13, -9, 26, 21, 4), grey(0.7), 1.3, ink)
	c.Fill(paint.Box(-13, -9, 26, 18, 4), grey(0.97))
	c.Fill(paint.Box(-6.5, -2, 13, 4, 1), green)
	c.Fill(paint.Box(-2, -6.5, 4, 13, 1), green)
}

func paintShell(c *paint.Canvas) {
	c.Blur(paint.Polygon(0, -3.5, 0, 3.5, -26, 0), 2, paint.Fade(paint.White, 0.5))
	c.Outlined(paint.Line(-3, 0, 1, 0, 7), paint.White, 1, paint.Fade(ink, 0.6))
}

func paintMuzzleFlash(c *paint.Canvas) {
	star := paint.Polygon(-1, 0, 4, -12, 9, -4, 18, -7, 16, -2, 29, 0, 16, 2, 18, 7, 9, 4, 4, 12)
	c.Blur(star.Grow(1), 3, flame)
	c.Blur(star.Grow(-1.5), 2, spark)
}

func paintCrosshair(c *paint.Canvas) {
	for _, s := range []paint.Shape{paint.Circle(0, 0, 10).Edge(2), paint.Circle(0, 0, 1.8)} {
		c.Outlined(s, paint.White, 1, paint.Fade(ink, 0.7))
	}
}

func paintBrackets(c *paint.Canvas) {
	frame := paint.Box(-27, -27, 54, 54, 8).Edge(2)
	for _, corner := range [][2]float64{{-32, -32}, {16, -32}, {-32, 16}, {16, 16}} {
		c.Fill(frame.Within(paint.Box(corner[0], corner[1], 16, 16, 0)), paint.White)
	}
}
