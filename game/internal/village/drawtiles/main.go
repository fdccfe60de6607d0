// Drawtiles paints the tileset of the village into the PNG file that it is given.
//
// The first row holds grass and what lies on it. The next three hold road,
// paving and water, in one column for each set of covered corners: the sum of 1
// for top left, 2 for top right, 4 for bottom left and 8 for bottom right. The
// last two hold floors and walls, in one column for each set of like
// neighbours: the sum of 1 for north, 2 for east, 4 for south and 8 for west.
package main

import (
	"image"
	"log"
	"os"

	"github.com/ebimiso/ebimiso/game/internal/paint"
	"github.com/ebimiso/ebimiso/game/internal/sim"
)

const side, columns, rows = 32, 16, 6

type tile struct {
	*paint.Canvas
	random sim.Random
}

func main() {
	if len(os.Args) != 2 {
		log.Fatal("usage: drawtiles FILE.png")
	}
	sheet := image.NewRGBA(image.Rect(0, 0, columns*side, rows*side))
	at := func(column, row int) *tile {
		square := image.Rect(0, 0, side, side).Add(image.Pt(column*side, row*side))
		return &tile{paint.On(sheet.SubImage(square).(*image.RGBA)), sim.NewRandom(uint64(row*columns + column))}
	}
	for i := range 4 {
		at(i, 0).grass()
		at(4+i, 0).tufts()
		at(8+i, 0).flowers(petals[i])
	}
	at(12, 0).roots()
	at(13, 0).window()
	at(14, 0).flowerBed()
	for mask := range columns {
		at(mask, 1).road(mask)
		at(mask, 2).paving(mask)
		at(mask, 3).water(mask)
		at(mask, 4).floor(mask)
		at(mask, 5).wall(mask)
	}
	if err := paint.WritePNG(os.Args[1], sheet); err != nil {
		log.Fatal(err)
	}
}

// spot returns a random point that is margin or more from the tile's edges.
func (t *tile) spot(margin float64) (x, y float64) {
	return t.random.Between(margin, side-margin), t.random.Between(margin, side-margin)
}
