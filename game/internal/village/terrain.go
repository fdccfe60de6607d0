package village

import (
	"errors"
	"image"
	"image/color"
	"image/draw"

	"github.com/ebimiso/ebimiso/ai/nav/level"
	"github.com/ebimiso/ebimiso/game/internal/paint"
	"github.com/ebimiso/ebimiso/game/internal/sim"
	"github.com/ebimiso/ebimiso/game/internal/tilemap"
)

// layers is the map's tiles, from the bottom up.
type layers struct{ grass, ground, walls *image.RGBA }

func readLayers(m *tilemap.Map) (l layers, err error) {
	read := func(names ...string) *image.RGBA {
		picture, problem := m.Picture(names...)
		err = errors.Join(err, problem)
		return picture
	}
	l = layers{read("grass"), read("roads", "paving", "floors", "detail"), read("walls")}
	return l, err
}

// flatten paints all that never moves into one picture.
func (l layers) flatten(rugs []*level.Object) *image.RGBA {
	terrain := image.NewRGBA(l.grass.Rect)
	copy(terrain.Pix, l.grass.Pix)
	canvas, random := paint.On(terrain), sim.NewRandom(3)
	for i := range 36 { // sun and shade, so that the tiles do not repeat
		patch := paint.Circle(random.Between(0, mapWidth), random.Between(0, mapHeight), random.Between(30, 70))
		canvas.Blur(patch, 80, []color.NRGBA{paint.Fade(paint.RGB(0x2f6048), 0.14), paint.Fade(gold, 0.13)}[i%2])
	}
	draw.Draw(terrain, terrain.Rect, l.ground, image.Point{}, draw.Over)
	for i, o := range rugs {
		rug, colour := paint.Box(o.At.X-38, o.At.Y-13, 76, 26, 9), paint.Mix(tunics[i*3%7], darkWood, 0.35)
		canvas.Outlined(rug, colour, 1, darker(colour))
		canvas.Fill(rug.Grow(-4).Edge(1.5), paint.Fade(linen, 0.6))
		canvas.Fill(rug.Grow(-10), paint.Fade(linen, 0.3))
	}
	for offset := 2; offset <= 6; offset += 2 {
		shade := image.NewUniform(paint.Fade(ink, 0.1))
		draw.DrawMask(terrain, terrain.Rect.Add(image.Pt(offset, offset/2)), shade, image.Point{}, l.walls, image.Point{}, draw.Over)
	}
	draw.Draw(terrain, terrain.Rect, l.walls, image.Point{}, draw.Over)
	return terrain
}
