package crowdtest

import (
	"errors"
	"image"
	"image/color"
	"image/draw"
	"image/png"
	"math"
	"os"
	"strings"
	"testing"

	"github.com/ebimiso/ebimiso/ai"
	"github.com/ebimiso/ebimiso/ai/nav"
)

// Fail fails a test, and writes a picture of the tracks that outlasts it.
func (s *Scene) Fail(t testing.TB, format string, args ...any) {
	t.Helper()
	t.Errorf(format, args...)
	file, err := os.CreateTemp("", strings.ReplaceAll(t.Name(), "/", "-")+"-*.png") //nolint:usetesting // t.TempDir is removed with the test
	if err == nil {
		err = errors.Join(png.Encode(file, s.Picture(900, 0, s.Frames)), file.Close())
	}
	if err != nil {
		t.Fatal(err)
	}
	t.Logf("the tracks are in %s", file.Name())
}

var inks = []color.RGBA{{214, 48, 49, 255}, {9, 132, 227, 255}, {0, 148, 94, 255}, {225, 130, 0, 255}, {130, 70, 200, 255}, {90, 90, 90, 255}}

// Picture draws the walls, the tracks between two frames, and the bodies at the later one.
func (s *Scene) Picture(width, first, last int) *image.RGBA {
	low, high := s.bounds()
	scale := float64(width) / max(high.X-low.X, high.Y-low.Y)
	picture := image.NewRGBA(image.Rect(0, 0, int((high.X-low.X)*scale), int((high.Y-low.Y)*scale)))
	draw.Draw(picture, picture.Rect, image.White, image.Point{}, draw.Src)
	for i := 0; s.Grid != nil && i < picture.Rect.Dx()*picture.Rect.Dy(); i++ {
		x, y := i%picture.Rect.Dx(), i/picture.Rect.Dx()
		if s.Grid.Cost(s.Grid.CellAt(low.Add(ai.Vec2{X: float64(x), Y: float64(y)}.Scale(1/scale)))) == nav.Blocked {
			picture.Set(x, y, color.Gray{Y: 70})
		}
	}
	line := func(from, to ai.Vec2, ink color.RGBA) {
		for along, steps := 0.0, math.Ceil(from.Dist(to)*scale)+1; along <= steps; along++ {
			p := from.Add(to.Sub(from).Scale(along / steps)).Sub(low).Scale(scale)
			picture.SetRGBA(int(p.X), int(p.Y), ink)
		}
	}
	for i, b := range s.Bodies {
		ink, end := inks[i*len(inks)/len(s.Bodies)], min(last, len(b.Track)-1)
		for frame := max(first, 0); frame < end; frame++ {
			line(b.Track[frame], b.Track[frame+1], color.RGBA{127 + ink.R/2, 127 + ink.G/2, 127 + ink.B/2, 255})
		}
		rim := func(turn float64) ai.Vec2 {
			sin, cos := math.Sincos(turn * 2 * math.Pi)
			return b.Track[end].Add(ai.Vec2{X: cos, Y: sin}.Scale(b.Radius))
		}
		for piece := range 24 {
			line(rim(float64(piece)/24), rim(float64(piece+1)/24), ink)
		}
	}
	return picture
}

func (s *Scene) bounds() (low, high ai.Vec2) {
	if s.Grid != nil {
		width, height := s.Grid.Size()
		return s.Grid.Origin(), s.Grid.Origin().Add(ai.Vec2{X: float64(width), Y: float64(height)}.Scale(s.Grid.CellSize()))
	}
	low, high = s.Bodies[0].At(), s.Bodies[0].At()
	for _, b := range s.Bodies {
		for _, at := range b.Track {
			margin := 2*b.Radius + 1
			low, high = ai.Vec2{X: min(low.X, at.X-margin), Y: min(low.Y, at.Y-margin)}, ai.Vec2{X: max(high.X, at.X+margin), Y: max(high.Y, at.Y+margin)}
		}
	}
	return low, high
}
