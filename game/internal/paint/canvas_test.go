package paint

import (
	"image"
	"strings"
	"testing"
)

func TestShapesCoverTheirPixels(t *testing.T) {
	for name, c := range map[string]struct {
		shape Shape
		want  string
	}{
		"box":     {Box(1, 1, 3, 2, 0), "..... .###. .###. ..... ....."},
		"circle":  {Circle(2.5, 2.5, 1.2), "..... ..#.. .###. ..#.. ....."},
		"line":    {Line(0.5, 0.5, 4.5, 4.5, 1), "#.... .#... ..#.. ...#. ....#"},
		"polygon": {Polygon(0, 0, 4.5, 0, 0, 4.5), "####. ###.. ##... #.... ....."},
		"edge":    {Box(0.5, 0.5, 4, 4, 0).Edge(1), "##### #...# #...# #...# #####"},
		"clipped": {Box(-9, -9, 11, 99, 0).Move(1, 0).Within(Box(0, 3, 5, 5, 0)), "..... ..... ..... ###.. ###.."},
	} {
		img := image.NewRGBA(image.Rect(10, 20, 15, 25))
		On(img).Fill(c.shape, White)
		rows := make([]string, 5)
		for i := range 25 {
			if img.Pix[4*i+3] > 127 {
				rows[i/5] += "#"
			} else {
				rows[i/5] += "."
			}
		}
		if got := strings.Join(rows, " "); got != c.want {
			t.Errorf("%s painted %s, want %s", name, got, c.want)
		}
	}
}
