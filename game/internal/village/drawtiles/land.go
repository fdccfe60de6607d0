package main

import (
	"image/color"
	"math"

	"github.com/ebimiso/ebimiso/game/internal/paint"
)

var (
	grass  = paint.RGB(0x7fae5a)
	shade  = paint.RGB(0x3f7045)
	earth  = paint.RGB(0xd2b382)
	petals = []color.NRGBA{paint.RGB(0xfff6e0), paint.RGB(0xffd95e), paint.RGB(0xf59ab0), paint.RGB(0xb9b4ff)}
)

func (t *tile) grass() {
	t.Fill(paint.Box(-1, -1, side+2, side+2, 0), grass)
	for range 9 {
		x, y := t.spot(3)
		blade := paint.Mix(paint.RGB(0x72a254), paint.RGB(0x8fbb64), t.random.Between(0, 1))
		t.Fill(paint.Line(x, y+1.2, x+t.random.Between(-1, 1), y-1.2, 1.3), blade)
	}
}

func (t *tile) tufts() {
	for range 2 {
		x, y := t.spot(7)
		for blade := -1.0; blade <= 1; blade++ {
			t.Fill(paint.Line(x+blade*1.5, y+2, x+3.2*blade, y-3+blade*blade, 1.4), paint.Mix(grass, shade, 0.5))
		}
	}
}

func (t *tile) flowers(colour color.NRGBA) {
	for range 3 {
		x, y := t.spot(6)
		t.flower(x, y, colour)
	}
}

func (t *tile) flower(x, y float64, colour color.NRGBA) {
	t.Fill(paint.Line(x, y, x, y+4, 1), shade)
	t.Fill(paint.Circle(x, y, 2.2), colour)
	t.Fill(paint.Circle(x, y, 0.9), paint.RGB(0xe08a2e))
}

func (t *tile) flowerBed() {
	for x := 5.0; x < side; x += 7.3 {
		t.Fill(paint.Circle(x, 7, 5), shade)
		t.Fill(paint.Circle(x, 5.5, 4.2), paint.Mix(grass, shade, 0.5))
	}
	for i := range 5 {
		t.flower(3.5+6.2*float64(i), t.random.Between(3, 8), petals[t.random.IntN(len(petals))])
	}
}

func (t *tile) roots() { t.Blur(paint.Circle(16, 18, 9), 10, paint.Fade(shade, 0.7)) }

// depth is above 0 inside the patch that covers some corners. It agrees with
// the neighbouring tiles along every edge.
func depth(corners int, x, y float64) float64 {
	u, v, sum := x/side, y/side, 0.0
	for i, weight := range [4]float64{(1 - u) * (1 - v), u * (1 - v), (1 - u) * v, u * v} {
		sum += weight * float64(corners>>i&1)
	}
	return sum - 0.45 + 0.02*(math.Sin(2*math.Pi*u)+math.Sin(4*math.Pi*v+1)*0.6)
}

// patch paints what lies deeper than level.
func (t *tile) patch(corners int, level float64, colour color.NRGBA) {
	for y := range side {
		for x := range side {
			cover := (depth(corners, float64(x)+0.5, float64(y)+0.5)-level)*side*0.8 + 0.5
			t.Fill(paint.Box(float64(x), float64(y), 1, 1, 0), paint.Fade(colour, cover))
		}
	}
}

func (t *tile) road(corners int) {
	t.patch(corners, -0.06, paint.Fade(earth, 0.35))
	t.patch(corners, 0, paint.Mix(earth, paint.RGB(0x9a7b52), 0.25))
	t.patch(corners, 0.07, earth)
	for range 6 {
		if x, y := t.spot(3); depth(corners, x, y) > 0.12 {
			t.Fill(paint.Line(x, y, x+t.random.Between(0, 2), y, t.random.Between(1, 2.2)), paint.RGB(0xbd9d6e))
		}
	}
}

func (t *tile) paving(corners int) {
	t.patch(corners, -0.04, paint.RGB(0xb3a184))
	for row := range 4 {
		for column := range 4 {
			x, y := (float64(column)+0.5*float64(row%2))*side/3, float64(row)*8+4
			if x > side+1 || depth(corners, x, y) < 0.06 {
				continue
			}
			tone := 0.5 // a stone on the edge must match its other half
			if x > 1 && x < side-1 {
				tone = t.random.Between(0, 1)
			}
			stone := paint.Box(x-4.7, y-3.4, 9.4, 6.8, 2.6)
			t.Fill(stone, paint.Mix(paint.RGB(0xc4b8a2), paint.RGB(0xd8cdb8), tone))
		}
	}
}

func (t *tile) water(corners int) {
	t.patch(corners, -0.3, paint.Mix(grass, shade, 0.3))
	t.patch(corners, -0.24, paint.RGB(0xdcc592))
	t.patch(corners, -0.12, paint.RGB(0xc8ecec))
	t.patch(corners, -0.07, paint.RGB(0x74c0d6))
	t.patch(corners, 0.25, paint.RGB(0x5aa9cc))
	if x, y := t.spot(7); depth(corners, x, y) > 0.1 {
		t.Fill(paint.Line(x-3, y, x+3, y, 1.2), paint.Fade(paint.White, 0.45))
	}
}
