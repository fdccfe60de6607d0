package duel

import (
	"image"
	"image/color"
	"math"

	"github.com/hajimehoshi/ebiten/v2"

	"github.com/ebimiso/ebimiso/ai"
	"github.com/ebimiso/ebimiso/game/internal/paint"
	"github.com/ebimiso/ebimiso/game/internal/sim"
)

const (
	arenaWidth, arenaHeight = 912, 512
	middle                  = arenaWidth / 2
	horizon                 = 372
)

var (
	stone    = paint.RGB(0x4a4a6c)
	braziers = []ai.Vec2{{X: 92, Y: 318}, {X: arenaWidth - 92, Y: 318}}
)

// paintBackdrop paints a ruined terrace in the mountains, by moonlight.
func paintBackdrop() *ebiten.Image {
	pixels := image.NewRGBA(image.Rect(0, 0, arenaWidth, arenaHeight))
	c, random := paint.On(pixels), sim.NewRandom(7)
	paintSky(c, &random)
	paintRidge(c, &random, 215, 75, paint.RGB(0x443a6b))
	paintRidge(c, &random, 275, 45, paint.RGB(0x2f2b55))
	for x := 0.0; x < arenaWidth; x += random.Between(12, 30) {
		height := random.Between(45, 85)
		for tier := range 3 {
			top, half := horizon-height+float64(tier)*height/5, 9+4*float64(tier)
			c.Fill(paint.Polygon(x, top, x+half, top+height*0.6, x-half, top+height*0.6), paint.RGB(0x1f2040))
		}
	}
	paintFloor(c, &random)
	paintPillar(c, 8, 120)
	paintPillar(c, 150, 262)
	paintPillar(c, arenaWidth-196, 230)
	paintPillar(c, arenaWidth-54, 140)
	for _, at := range braziers {
		c.Outlined(paint.Box(at.X-6, at.Y+10, 12, 66, 2), shade(stone, 0.3), 2, ink)
		c.Outlined(paint.Box(at.X-17, at.Y+72, 34, 10, 3), stone, 2, ink)
		c.Outlined(paint.Polygon(-24, 0, 24, 0, 13, 17, -13, 17).Move(at.X, at.Y), shade(gold, 0.5), 2, ink)
	}
	return ebiten.NewImageFromImage(pixels)
}

func paintSky(c *paint.Canvas, random *sim.Random) {
	for y := 0.0; y < horizon; y += 2 {
		t := y / 300
		c.Fill(paint.Box(-2, y-1, arenaWidth+4, 4, 0), paint.Mix(paint.RGB(0x11132e), paint.RGB(0x8a5585), t*t))
	}
	for range 80 {
		dot := paint.Circle(random.Between(0, arenaWidth), random.Between(88, 240), random.Between(0.5, 1.3))
		c.Fill(dot, paint.Fade(paint.White, random.Between(0.25, 0.9)))
	}
	moon := paint.Circle(middle, 190, 58)
	c.Blur(moon.Grow(10), 150, paint.Fade(bone, 0.3))
	c.Fill(moon, bone)
	for _, crater := range [][3]float64{{-22, -16, 12}, {20, 8, 16}, {-12, 26, 7}, {16, -32, 6}} {
		c.Fill(paint.Circle(middle+crater[0], 190+crater[1], crater[2]), paint.Fade(stone, 0.14))
	}
}

func paintRidge(c *paint.Canvas, random *sim.Random, top, depth float64, colour color.NRGBA) {
	for x := -40.0; x < arenaWidth+80; x += random.Between(90, 150) {
		y := top + random.Between(0, depth) - math.Abs(x-middle)/9
		half := (horizon - y) * 1.25
		c.Fill(paint.Polygon(x, y, x+half, horizon, x-half, horizon), colour)
		lit := math.Copysign(1, middle-x)
		c.Fill(paint.Polygon(x, y, x+lit*half, horizon, x+lit*half/4, horizon, x+lit*6, y+44), paint.Mix(colour, bone, 0.06))
	}
}

func paintFloor(c *paint.Canvas, random *sim.Random) {
	c.Fill(paint.Box(-2, horizon-6, arenaWidth+4, arenaHeight, 0), shade(stone, 0.65))
	spread := func(column, y float64) float64 { return middle + column*(y-240)*0.5 }
	rows := []float64{horizon - 4, 384, 405, 432, 468, 516}
	for row, top := range rows[:len(rows)-1] {
		bottom := rows[row+1]
		for column := -8 + float64(row%2)/2; column < 8; column++ {
			slab := paint.Polygon(spread(column, top), top, spread(column+1, top), top, spread(column+1, bottom), bottom, spread(column, bottom), bottom)
			c.Fill(slab.Grow(-1.2), shade(stone, random.Between(0, 0.2)+0.045*math.Abs(column)))
		}
	}
	c.Blur(paint.Box(230, 415, arenaWidth-460, 44, 22), 110, paint.Fade(bone, 0.13))
	for range 26 {
		x, y := random.Between(0, arenaWidth), rows[random.IntN(len(rows)-1)]
		for blade := -1.0; blade <= 1; blade++ {
			c.Fill(paint.Polygon(x+2*blade-2, y+1, x+6*blade, y-random.Between(6, 12), x+2*blade+2, y+1), shade(bramble, 0.45))
		}
	}
}

// paintPillar paints a column that has broken off at the height top.
func paintPillar(c *paint.Canvas, x, top float64) {
	const width, foot = 46, horizon + 4
	shaft := paint.Polygon(x, foot, x, top+10, x+13, top, x+24, top+14, x+35, top+7, x+width, top+22, x+width, foot)
	c.Outlined(shaft, shade(stone, 0.2), 2, shade(stone, 0.75))
	for flute := 7.0; flute < width-5; flute += 13 {
		c.Fill(paint.Box(x+flute, top, 5, foot-top, 2).Within(shaft), shade(stone, 0.42))
	}
	c.Outlined(paint.Box(x-6, foot-12, width+12, 14, 2), shade(stone, 0.1), 2, shade(stone, 0.75))
}
