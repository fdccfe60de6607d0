package swarm

import (
	"image/color"
	"math"

	"github.com/hajimehoshi/ebiten/v2"

	"github.com/ebimiso/ebimiso/ai"
	"github.com/ebimiso/ebimiso/game/internal/paint"
	"github.com/ebimiso/ebimiso/game/internal/swarm/herd"
	"github.com/ebimiso/ebimiso/game/internal/ui"
)

var (
	activityColours = [herd.Activities]color.NRGBA{
		herd.Flocking:     paint.RGB(0xfff6e4),
		herd.SeekingGrass: paint.RGB(0xffc857),
		herd.Grazing:      paint.RGB(0xc4f26b),
		herd.SeekingWater: paint.RGB(0x62d4ff),
		herd.Drinking:     paint.RGB(0xd2b4ff),
		herd.Fleeing:      paint.RGB(0xff6a55),
	}
	bandColours = [len(herd.Bands)]color.NRGBA{paint.RGB(0xfff6e4), paint.RGB(0xffb347), paint.RGB(0x7f9dff)}
)

type view struct {
	ground *ground
	pixels bitmap
	image  *ebiten.Image

	wolf       paint.Sprite
	wolfAt     ai.Vec2
	wolfFacing ai.Vec2
}

func newView(h *herd.Herd) *view {
	return &view{
		ground: newGround(h), pixels: newBitmap(), image: ebiten.NewImage(herd.Width, herd.Height),
		wolf: paint.NewSprite(84, 84, paintWolf), wolfAt: h.Wolf.At, wolfFacing: ai.Vec2{X: 1},
	}
}

func (v *view) draw(screen *ebiten.Image, h *herd.Herd, shown overlay) {
	v.ground.refresh(h)
	copy(v.pixels, v.ground.now)
	v.plotFences(h.Fences)
	switch {
	case shown == showFlow:
		v.plotFlow(h.Land)
	case shown == showDetail && h.Detail == herd.ByDistance && h.Wolf.Present:
		v.plotBands(h.Wolf.At)
	}
	v.plotAnimals(h, shown)
	v.image.WritePixels(v.pixels)
	screen.DrawImage(v.image, &ebiten.DrawImageOptions{Blend: ebiten.BlendCopy})

	if h.Wolf.Present {
		v.wolfFacing = v.wolfFacing.Scale(8).Add(h.Wolf.At.Sub(v.wolfAt)).Unit()
		v.wolfAt = h.Wolf.At
		v.wolf.Draw(screen, paint.Pose{At: v.wolfAt, Angle: math.Atan2(v.wolfFacing.Y, v.wolfFacing.X)})
	}
}

// plotAnimals draws each as a head and a tail, and smaller as there are more of them.
func (v *view) plotAnimals(h *herd.Herd, shown overlay) {
	var byActivity [herd.Activities]pixel
	for i, colour := range activityColours {
		byActivity[i] = pixelOf(colour)
	}
	count := len(h.Animals)
	for i := range h.Animals {
		a := &h.Animals[i]
		colour := byActivity[a.Doing]
		if shown == showDetail {
			if colour = pixelOf(bandColours[a.Band]); h.Detail == herd.InTurns {
				colour = pixelOf(bandColours[1])
			}
		}
		if count > 40_000 {
			v.pixels.plot(int(a.At.X), int(a.At.Y), colour, 190)
			continue
		}
		speed := a.Velocity.Len()
		back := a.Velocity.Scale(-(1 + speed/120) / (speed + 1e-9))
		if count > 4_000 {
			v.pixels.dot(a.At.Add(back.Scale(1.2)), colour, 170)
			v.pixels.dot(a.At, colour, 420)
			continue
		}
		v.pixels.dot(a.At.Add(ai.Vec2{X: 1, Y: 1.5}).Add(back), 0, 400)
		v.pixels.dot(a.At.Add(back.Scale(2.2)), colour, 300)
		v.pixels.dot(a.At.Add(back), colour, 800)
		v.pixels.dot(a.At, colour, 600)
	}
}

func (v *view) plotFences(cells []int) {
	wood, grain := pixelOf(paint.RGB(0xb98a55)), pixelOf(paint.RGB(0x7a5530))
	for _, shadow := range [...]bool{true, false} {
		for _, cell := range cells {
			for i := range herd.CellSize * herd.CellSize {
				dx, dy := i%herd.CellSize, i/herd.CellSize
				switch x, y := cell%herd.Columns*herd.CellSize+dx, cell/herd.Columns*herd.CellSize+dy; {
				case shadow:
					v.pixels.plot(x+2, y+2, 0, 100)
				case dx == herd.CellSize-1 || dy == herd.CellSize-1:
					v.pixels.plot(x, y, grain, 256)
				default:
					v.pixels.plot(x, y, wood, 256)
				}
			}
		}
	}
}

// plotFlow draws the way to water as darts that brighten toward their points.
func (v *view) plotFlow(land *herd.Land) {
	const every, length = 4, 13
	ink := pixelOf(ui.Accent)
	for y := 1; y < herd.Rows; y += every {
		for x := 1; x < herd.Columns; x += every {
			cell := y*herd.Columns + x
			if way, ok := land.Water.Direction(herd.Centre(cell)); ok && land.Ground[cell] < herd.Shallows {
				for i := range length {
					v.pixels.dot(herd.Centre(cell).Add(way.Scale(float64(i-length/2))), ink, float64(40+i*i*i/5))
				}
			}
		}
	}
}

func (v *view) plotBands(wolf ai.Vec2) {
	for i, band := range herd.Bands[:len(herd.Bands)-1] {
		for along := 0.0; along < 2*math.Pi*band.Within; along++ {
			sin, cos := math.Sincos(along / band.Within)
			if at := wolf.Add(ai.Vec2{X: cos, Y: sin}.Scale(band.Within)); herd.Contains(at) {
				v.pixels.dot(at, pixelOf(bandColours[i]), 130)
			}
		}
	}
}

// paintWolf paints it from above, facing right.
func paintWolf(c *paint.Canvas) {
	fur, pale, dark := paint.RGB(0x59616e), paint.RGB(0xaab2bd), paint.RGB(0x14171c)
	c.Blur(paint.Circle(0, 0, 22), 34, paint.Fade(ui.Danger, 0.28))
	for _, side := range [...]float64{-1, 1} {
		c.Outlined(paint.Line(3, 3*side, 8+2*side, 5.5*side, 2.2), fur, 0.8, dark)
		c.Outlined(paint.Line(-7, 3*side, -11+2*side, 5.5*side, 2.2), fur, 0.8, dark)
	}
	c.Outlined(paint.Polygon(-9, 0, -15, -2.6, -22, 1.5, -15, 2), pale, 0.9, dark)
	c.Outlined(paint.Line(-7, 0, 3, 0, 8), fur, 1, dark)
	c.Fill(paint.Line(-7, 0, 2, 0, 2.6), paint.Mix(fur, dark, 0.45))
	c.Outlined(paint.Polygon(4.5, -5, 11, -3.2, 17.5, 0, 11, 3.2, 4.5, 5, 6.5, 0), pale, 0.9, dark)
	c.Fill(paint.Circle(17, 0, 1.1), dark)
	c.Fill(paint.Circle(11.5, -1.5, 0.9), ui.Danger)
	c.Fill(paint.Circle(11.5, 1.5, 0.9), ui.Danger)
}
