package ui

import (
	"image"
	"image/color"
	"math"

	"github.com/hajimehoshi/ebiten/v2"

	"github.com/ebimiso/ebimiso/ai"
	"github.com/ebimiso/ebimiso/game/internal/paint"
)

// Rect is a rectangle, by its top left corner and its size.
type Rect struct{ X, Y, W, H float64 }

// Box is short for a Rect literal.
func Box(x, y, w, h float64) Rect { return Rect{x, y, w, h} }

// Inset returns r made smaller on every side.
func (r Rect) Inset(by float64) Rect { return Rect{r.X + by, r.Y + by, r.W - 2*by, r.H - 2*by} }

// Contains reports whether p is in r.
func (r Rect) Contains(p ai.Vec2) bool {
	return p.X >= r.X && p.X < r.X+r.W && p.Y >= r.Y && p.Y < r.Y+r.H
}

// Fill draws a rectangle whose corners have the given radius.
func Fill(dst *ebiten.Image, r Rect, radius int, colour color.NRGBA) {
	x, y, w, h := math.Round(r.X), math.Round(r.Y), math.Round(r.W), math.Round(r.H)
	if w <= 0 || h <= 0 {
		return
	}
	radius = min(radius, int(w)/2, int(h)/2)
	corner := float64(radius)
	xs, ys := [4]float64{x, x + corner, x + w - corner, x + w}, [4]float64{y, y + corner, y + h - corner, y + h}
	for i, slice := range slicesFor(radius) {
		if slice == nil {
			continue
		}
		column, row, size := i%3, i/3, slice.Bounds().Size()
		var options ebiten.DrawImageOptions
		options.GeoM.Scale((xs[column+1]-xs[column])/float64(size.X), (ys[row+1]-ys[row])/float64(size.Y))
		options.GeoM.Translate(xs[column], ys[row])
		options.ColorScale.ScaleWithColor(colour)
		dst.DrawImage(slice, &options)
	}
}

// Panel draws a surface with a border, to put text on.
func Panel(dst *ebiten.Image, r Rect, border color.NRGBA) {
	Fill(dst, r, 10, border)
	Fill(dst, r.Inset(2), 8, Surface)
}

// Bar draws a gauge that is filled to a fraction, from 0 to 1.
func Bar(dst *ebiten.Image, r Rect, fraction float64, colour color.NRGBA) {
	radius := int(r.H) / 3
	Fill(dst, r, radius+1, paint.Fade(paint.Black, 0.7))
	level := r.Inset(1)
	level.W = math.Ceil(level.W * min(fraction, 1))
	Fill(dst, level, radius, colour)
}

// Tag draws a short label on a dark pill that is centred on a point.
func Tag(dst *ebiten.Image, label string, at ai.Vec2, colour color.NRGBA) {
	style := Text{Size: 12, Bold: true, Colour: colour, Align: Centre}
	width := style.Width(label) + 14
	Fill(dst, Rect{at.X - width/2, at.Y - 9, width, 18}, 9, paint.Fade(Backdrop, 0.82))
	style.Draw(dst, label, at.X, at.Y)
}

// nineSlices holds, for each radius, a white rounded square cut into corners, sides and middle.
var nineSlices = map[int][9]*ebiten.Image{}

func slicesFor(radius int) [9]*ebiten.Image {
	slices, ok := nineSlices[radius]
	if ok {
		return slices
	}
	side := 2*radius + 1
	pixels := image.NewRGBA(image.Rect(0, 0, side, side))
	paint.On(pixels).Fill(paint.Box(0, 0, float64(side), float64(side), float64(radius)), paint.White)
	whole := ebiten.NewImageFromImage(pixels)
	cuts := [4]int{0, radius, radius + 1, side}
	for i := range slices {
		if part := image.Rect(cuts[i%3], cuts[i/3], cuts[i%3+1], cuts[i/3+1]); !part.Empty() {
			slices[i] = whole.SubImage(part).(*ebiten.Image)
		}
	}
	nineSlices[radius] = slices
	return slices
}
