// Drawtiles paints the tileset of the raid into the PNG file that it is given.
//
// The first row holds floors. The second holds water and the third walls, in one column for each set of
// like neighbours: the sum of 1 for north, 2 for east, 4 for south and 8 for west. The last holds things.
package main

import (
	"image"
	"image/color"
	"log"
	"os"

	"github.com/ebimiso/ebimiso/game/internal/paint"
	"github.com/ebimiso/ebimiso/game/internal/sim"
)

const side, columns = 32, 16

var (
	grass = paint.RGB(0x3f5c43)
	stone = paint.RGB(0x9a9aa6)
	wood  = paint.RGB(0x755a3e)
	water = paint.RGB(0x27506e)
	ink   = paint.RGB(0x171a22)
	whole = paint.Box(-1, -1, side+2, side+2, 0)
)

type tile struct {
	*paint.Canvas
	random sim.Random
}

func main() {
	if len(os.Args) != 2 {
		log.Fatal("usage: drawtiles FILE.png")
	}
	sheet := image.NewRGBA(image.Rect(0, 0, columns*side, 4*side))
	at := func(column, row int) *tile {
		square := image.Rect(0, 0, side, side).Add(image.Pt(column*side, row*side))
		return &tile{paint.On(sheet.SubImage(square).(*image.RGBA)), sim.NewRandom(uint64(row*columns + column))}
	}
	for i := range 4 {
		at(i, 0).speckled(grass, 2)
		at(4+i, 0).slabs(paint.RGB(0x565a5e), 2)
		at(8+i%2, 0).slabs(paint.RGB(0x484558), 1)
		at(10+i%2, 0).speckled(paint.RGB(0x655a46), 0)
	}
	at(12, 0).planks()
	at(13, 0).carpet()
	for neighbours := range columns {
		at(neighbours, 1).water(neighbours)
		at(neighbours, 2).wall(neighbours)
	}
	at(0, 3).window(true)
	at(1, 3).window(false)
	for i, draw := range []func(*tile){(*tile).reeds, (*tile).tree, (*tile).pillar, (*tile).crate, (*tile).bunk, (*tile).hole} {
		draw(at(2+i, 3))
	}
	if err := paint.WritePNG(os.Args[1], sheet); err != nil {
		log.Fatal(err)
	}
}

// vary returns a colour made a little lighter or darker.
func (t *tile) vary(c color.NRGBA, by float64) color.NRGBA {
	return paint.Mix(c, []color.NRGBA{paint.White, ink, ink}[t.random.IntN(3)], t.random.Between(0, by))
}

func (t *tile) speckled(c color.NRGBA, height float64) {
	t.Fill(whole, c)
	for range 14 {
		x, y := t.random.Between(2, side-2), t.random.Between(3, side-2)
		t.Fill(paint.Line(x, y, x+t.random.Between(-1, 1), y-height, 1.5), t.vary(c, 0.16))
	}
}

func (t *tile) slabs(c color.NRGBA, across int) {
	t.Fill(whole, paint.Mix(c, ink, 0.25))
	size := float64(side / across)
	for i := range across * across {
		t.Fill(paint.Box(float64(i%across)*size+0.5, float64(i/across)*size+0.5, size-1, size-1, 2), t.vary(c, 0.07))
	}
}

func (t *tile) planks() {
	t.Fill(whole, paint.Mix(wood, ink, 0.5))
	for x := 0.0; x < side; x += 8 {
		t.Fill(paint.Box(x+0.5, -1, 7, side+2, 0), t.vary(paint.Mix(wood, ink, 0.15), 0.1))
	}
}

func (t *tile) carpet() {
	t.Fill(whole, paint.RGB(0x34456b))
	t.Fill(paint.Polygon(16, 6, 26, 16, 16, 26, 6, 16).Edge(1.2), paint.RGB(0x47587c))
}

// sides calls f with a strip along each side of the tile that has no like neighbour.
func sides(neighbours int, width float64, f func(strip paint.Shape, south bool)) {
	for i, strip := range []paint.Shape{
		paint.Box(-9, -9, side+18, 9+width, 0), paint.Box(side-width, -9, 9+width, side+18, 0),
		paint.Box(-9, side-width, side+18, 9+width, 0), paint.Box(-9, -9, 9+width, side+18, 0),
	} {
		if neighbours&(1<<i) == 0 {
			f(strip, i == 2)
		}
	}
}

func (t *tile) water(neighbours int) {
	t.Fill(whole, water)
	for range 3 {
		x, y := t.random.Between(4, side-12), t.random.Between(4, side-4)
		t.Fill(paint.Line(x, y, x+t.random.Between(3, 8), y, 1.2), paint.Mix(water, paint.White, 0.16))
	}
	sides(neighbours, 5, func(strip paint.Shape, _ bool) { t.Blur(strip, 6, paint.Fade(ink, 0.35)) })
	sides(neighbours, 2, func(strip paint.Shape, _ bool) { t.Fill(strip, paint.RGB(0x5d6660)) })
}

func (t *tile) wall(neighbours int) {
	t.Fill(whole, paint.Mix(stone, ink, 0.25))
	for i := range 12 {
		row := float64(i / 3)
		t.Fill(paint.Box(float64(i%3)*16-8*float64(i/3%2)+0.5, row*8+0.5, 15, 7, 1), paint.Mix(stone, ink, 0.04*float64(i/3%3)))
	}
	sides(neighbours, 8, func(strip paint.Shape, south bool) {
		if south {
			t.Fill(strip, paint.Fade(ink, 0.5))
		}
	})
	sides(neighbours, 1.5, func(strip paint.Shape, _ bool) { t.Fill(strip, ink) })
}

func (t *tile) window(upright bool) {
	box := func(x, y, w, h float64) paint.Shape {
		if upright {
			return paint.Box(y, x, h, w, 1)
		}
		return paint.Box(x, y, w, h, 1)
	}
	t.Fill(whole, paint.Mix(stone, ink, 0.6))
	t.Fill(box(-1, 13, side+2, 6), paint.Mix(stone, ink, 0.4))
	for x := 4.0; x < side; x += 7 {
		t.Outlined(box(x, 14.5, 3, 3), paint.RGB(0xc9d6e2), 1, ink)
	}
}

func (t *tile) reeds() {
	t.Fill(whole, paint.RGB(0x4d6b35))
	for i := range 36 {
		x, y := t.random.Between(2, side-2), 9+float64(i)*0.65
		t.Fill(paint.Polygon(x-1.5, y, x+1.5, y, x+t.random.Between(-3, 3), y-10), t.vary(paint.RGB(0x86a04a), 0.35))
	}
}

func (t *tile) tree() {
	leaves := paint.RGB(0x27452f)
	t.Outlined(paint.Circle(16, 16, 14.5), leaves, 1.2, ink)
	for i := range 7 {
		at := sim.Direction(float64(i)).Scale(t.random.Between(4, 8))
		t.Fill(paint.Circle(15+at.X, 15+at.Y, 5.5), paint.Mix(leaves, paint.RGB(0x5c8a4c), t.random.Between(0.1, 0.6)))
	}
}

func (t *tile) pillar() {
	t.Outlined(paint.Box(1.5, 1.5, 29, 29, 4), paint.Mix(stone, ink, 0.4), 1.5, ink)
	t.Outlined(paint.Circle(16, 15, 11), stone, 1, paint.Fade(ink, 0.6))
	t.Fill(paint.Circle(16, 15, 7).Edge(1), paint.Fade(ink, 0.25))
}

func (t *tile) crate() {
	light := paint.Mix(wood, paint.RGB(0xe0b070), 0.5)
	t.Outlined(paint.Box(1.5, 1.5, 29, 29, 2), light, 1.5, ink)
	t.Fill(paint.Box(6, 6, 20, 20, 0), wood)
	t.Fill(paint.Line(6, 6, 26, 26, 4), light)
	t.Fill(paint.Line(26, 6, 6, 26, 4), light)
}

func (t *tile) bunk() {
	t.Outlined(paint.Box(5, 2, 22, 29, 3), paint.RGB(0x6f7482), 1, ink)
	t.Fill(paint.Box(8, 4, 16, 8, 3), paint.RGB(0xcfcabb))
}

func (t *tile) hole() {
	t.Fill(paint.Circle(16, 16, 14), paint.RGB(0x3b342c))
	t.Blur(paint.Circle(16, 16, 10.5), 4, paint.RGB(0x08080b))
}
