// Package tilemap gives the demo's scenes their maps, as ai/nav/tiled reads them, and paints their tiles.
package tilemap

import (
	"fmt"
	"io/fs"

	"github.com/ebimiso/ebimiso/ai"
	"github.com/ebimiso/ebimiso/ai/nav/level"
	"github.com/ebimiso/ebimiso/ai/nav/tiled"
)

// Map is a level, and the files that hold its pictures.
type Map struct {
	*level.Level
	files fs.FS
}

// Load reads an orthogonal map with square tiles.
func Load(files fs.FS, path string) (*Map, error) {
	// The tiles' own properties say what is solid, whatever their layer is called.
	l, err := tiled.Load(files, path, level.Options{Walls: []string{}})
	if err != nil {
		return nil, err
	}
	if l.Orientation != level.Orthogonal || l.TileSize.X != l.TileSize.Y || l.Grid.Origin() != (ai.Vec2{}) {
		return nil, fmt.Errorf("%s: the map must be orthogonal and start at 0, 0, with square tiles", path)
	}
	return &Map{l, files}, nil
}

// Places returns the centres of the objects of a class. It is an error if there
// are too few, or if a body of the given radius does not fit at one of them.
func (m *Map) Places(class string, atLeast int, radius float64) ([]ai.Vec2, error) {
	var places []ai.Vec2
	for _, o := range m.OfClass(class) {
		if !m.Grid.Fits(o.At, radius) {
			return nil, fmt.Errorf("%s: the %s at %g, %g is in a wall; move it %g pixels clear", m.File, class, o.At.X, o.At.Y, radius)
		}
		places = append(places, o.At)
	}
	if len(places) < atLeast {
		return nil, fmt.Errorf("%s: there are %d objects of class %q; place at least %d", m.File, len(places), class, atLeast)
	}
	return places, nil
}
