// Drawtiles paints the tileset of the tank battle into the PNG file that it is given.
//
// The first row holds grass, paving and things that lie on the ground. The
// second holds mud and the third walls, in one column for each set of like
// neighbours: the sum of 1 for north, 2 for east, 4 for south and 8 for west.
package main

import (
	"image"
	"log"
	"os"

	"github.com/ebimiso/ebimiso/game/internal/paint"
	"github.com/ebimiso/ebimiso/game/internal/sim"
)

const side, columns = 40, 16

var (
	grass = paint.RGB(0x4d6b47)
	slab  = paint.RGB(0x737a70)
	mud   = paint.RGB(0x56432f)
	stone = paint.RGB(0x929ca6)
	ink   = paint.RGB(0x1b2127)
)

type tile struct {
	*paint.Canvas
	random sim.Random
}

func main() {
	if len(os.Args) != 2 {
		log.Fatal("usage: drawtiles FILE.png")
	}
	sheet := image.NewRGBA(image.Rect(0, 0, columns*side, 3*side))
	at := func(column, row int) *tile {
		square := image.Rect(0, 0, side, side).Add(image.Pt(column*side, row*side))
		return &tile{paint.On(sheet.SubImage(square).(*image.RGBA)), sim.NewRandom(uint64(row*columns + column))}
	}
	for i := range 4 {
		at(i, 0).grass()
		at(4+i, 0).paving(i == 3)
		at(8+i, 0).tufts(i >= 2)
		at(12+i, 0).pebbles()
	}
	for neighbours := range columns {
		at(neighbours, 1).mud(neighbours)
		at(neighbours, 2).wall(neighbours)
	}
	if err := paint.WritePNG(os.Args[1], sheet); err != nil {
		log.Fatal(err)
	}
}

// spot returns a random point that is margin or more from the tile's edges.
func (t *tile) spot(margin float64) (x, y float64) {
	return t.random.Between(margin, side-margin), t.random.Between(margin, side-margin)
}

func (t *tile) grass() {
	t.Fill(paint.Box(-1, -1, side+2, side+2, 0), grass)
	for range 16 {
		x, y := t.spot(3)
		shade := paint.Mix(paint.RGB(0x41603e), paint.RGB(0x5b7a50), t.random.Between(0, 1))
		t.Fill(paint.Line(x, y+1.5, x+t.random.Between(-1, 1), y-1.5, 1.2), shade)
	}
}

func (t *tile) paving(cracked bool) {
	t.Fill(paint.Box(-1, -1, side+2, side+2, 0), paint.RGB(0x4c5c48))
	for i := range 4 {
		block := paint.Box(float64(i%2)*20+1, float64(i/2)*20+1, 18, 18, 3)
		shade := paint.Mix(slab, grass, t.random.Between(0.1, 0.45))
		t.Fill(block, paint.Mix(shade, ink, 0.15))
		t.Fill(block.Move(0, -1.5).Within(block), shade)
	}
	if cracked {
		t.Fill(paint.Line(5, 2, 10, 9, 1), paint.Fade(ink, 0.35))
		t.Fill(paint.Line(10, 9, 8, 17, 1), paint.Fade(ink, 0.35))
	}
}

func (t *tile) tufts(flowering bool) {
	for range 3 {
		x, y := t.spot(9)
		t.Blur(paint.Circle(x, y, 4), 6, paint.Fade(ink, 0.2))
		for blade := -2.0; blade <= 2; blade++ {
			t.Fill(paint.Polygon(x+blade-1, y+2, x+blade+1, y+2, x+2.6*blade, y-7+blade*blade*0.7), paint.RGB(0x739560))
		}
		if flowering {
			t.Fill(paint.Circle(x+2, y-6, 1.6), paint.RGB(0xd9dcb8))
		}
	}
}

func (t *tile) pebbles() {
	for range 3 {
		x, y := t.spot(8)
		pebble := paint.Line(x, y, x+t.random.Between(0, 3), y, t.random.Between(3, 6))
		t.Fill(pebble.Move(1, 1.5), paint.Fade(ink, 0.35))
		t.Fill(pebble, paint.RGB(0x84917f))
	}
}

// joined returns a rounded square that runs off the tile towards each neighbour.
func joined(neighbours int, inset, radius float64) paint.Shape {
	var out [4]float64
	for i := range out {
		out[i] = -inset
		if neighbours&(1<<i) != 0 {
			out[i] = side
		}
	}
	north, east, south, west := out[0], out[1], out[2], out[3]
	return paint.Box(-west, -north, side+west+east, side+north+south, radius)
}

func (t *tile) mud(neighbours int) {
	pool := joined(neighbours, 3, 16)
	t.Blur(pool, 6, paint.Mix(mud, grass, 0.3))
	t.Blur(pool.Grow(-3), 3, mud)
	for range 4 {
		x, y := t.spot(11)
		rut := paint.Line(x-3, y, x+t.random.Between(0, 6), y, t.random.Between(2, 5))
		t.Fill(rut.Move(0, 1), paint.Mix(mud, paint.White, 0.12))
		t.Fill(rut, paint.Mix(mud, ink, 0.3))
	}
}

func (t *tile) wall(neighbours int) {
	block := joined(neighbours, 0, 5)
	t.Fill(block, ink)
	face := block.Grow(-1.5)
	t.Fill(face, paint.RGB(0x4f5a66))
	for x := 10.0; x < side; x += 20 {
		t.Fill(paint.Line(x, 0, x, side, 1).Within(face), paint.Fade(ink, 0.45))
	}
	top := face.Move(0, -9).Within(face)
	t.Fill(top, paint.Mix(stone, paint.White, 0.3))
	t.Fill(top.Grow(-1.5), stone)
	t.Fill(paint.Box(6, 6, side-12, 18, 3), paint.Mix(stone, ink, 0.16))
	t.Fill(paint.Box(6, 7.5, side-12, 16.5, 3), paint.Mix(stone, ink, 0.07))
	for range 6 {
		x, y := t.spot(4)
		t.Fill(paint.Circle(x, y, 0.8).Within(top), paint.Fade(ink, 0.14))
	}
}
