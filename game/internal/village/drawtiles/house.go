package main

import "github.com/ebimiso/ebimiso/game/internal/paint"

var (
	ink     = paint.RGB(0x3b2a2a)
	plank   = paint.RGB(0xc99a66)
	beam    = paint.RGB(0x7d5238)
	plaster = paint.RGB(0xf0e2c4)
)

const north, east, south, west = 1, 2, 4, 8

// reach is how far a shape goes towards a side: off the tile if there is a neighbour.
func reach(neighbours, towards int, alone float64) float64 {
	if neighbours&towards != 0 {
		return side
	}
	return alone
}

func (t *tile) floor(neighbours int) {
	left, top := 16-reach(neighbours, west, 5), 16-reach(neighbours, north, 5)
	area := paint.Box(left, top, 16+reach(neighbours, east, 5)-left, 16+reach(neighbours, south, 13)-top, 0)
	t.Fill(area, paint.Mix(plank, ink, 0.22))
	for row := range 4 {
		joint := float64(4 + row*13%27)
		colour := paint.Mix(plank, plaster, 0.07*float64(row*3%4))
		t.Fill(paint.Box(-2, float64(row)*8, joint+2, 7.3, 0).Within(area), colour)
		t.Fill(paint.Box(joint+0.7, float64(row)*8, side, 7.3, 0).Within(area), colour)
	}
}

// wall paints a half-timbered wall with its roof taken off: a beam on top, and a face below it.
func (t *tile) wall(neighbours int) {
	left := 16 - reach(neighbours, west, 6)
	width := 16 + reach(neighbours, east, 6) - left
	face := paint.Box(left, 8, width, 22, 0)
	t.Outlined(face, plaster, 1, ink)
	t.Fill(paint.Box(left, 25, width, 5, 0), paint.RGB(0xa39a90))
	t.Fill(paint.Box(left, 12, width, 3, 0), paint.Fade(ink, 0.2))
	for _, x := range []float64{-1.5, side - 1.5} {
		t.Fill(paint.Box(x, 8, 3, 17, 0).Within(face), beam)
	}
	top := 8 - reach(neighbours, north, 5)
	tops := []paint.Shape{paint.Box(left, 3, width, 9, 1), paint.Box(10, top, 12, 8+reach(neighbours, south, 4)-top, 1)}
	for _, s := range tops {
		t.Fill(s.Grow(1), ink)
	}
	for _, s := range tops {
		t.Fill(s, beam)
	}
	for _, s := range tops {
		t.Fill(s.Grow(-2), paint.Mix(beam, plank, 0.35))
	}
}

func (t *tile) window() {
	t.wall(east | west)
	t.Outlined(paint.Box(9, 15, 14, 8, 1), paint.RGB(0x9fd4e6), 1.4, beam)
	t.Fill(paint.Box(15.4, 15, 1.2, 8, 0), beam)
	t.Fill(paint.Line(11, 20, 13, 17, 1), paint.Fade(paint.White, 0.8))
}
