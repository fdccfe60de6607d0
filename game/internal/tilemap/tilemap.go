// Package tilemap loads a map made with Tiled as tiles, objects and a grid.
//
// A tile's properties decide its cell: solid (a bool) blocks it, and cost (a
// number from 1) makes it dearer to cross. The top layer that says either wins.
package tilemap

import (
	"errors"
	"fmt"
	"io/fs"
	"strconv"

	"github.com/lafriks/go-tiled"

	"github.com/ebimiso/ebimiso/ai"
	"github.com/ebimiso/ebimiso/ai/nav"
)

const maxCost = 1000

// Map is a loaded map. Its units are pixels.
type Map struct {
	// Grid belongs to the caller, who may change it.
	Grid *nav.Grid

	path   string
	files  fs.FS
	source *tiled.Map
}

// Object is a point or a rectangle from an object layer.
type Object struct {
	Name       string
	At         ai.Vec2 // its centre
	Size       ai.Vec2
	Properties tiled.Properties
}

// Load reads an orthogonal map with square tiles.
func Load(files fs.FS, path string) (*Map, error) {
	source, err := tiled.LoadFile(path, tiled.WithFileSystem(files))
	if err != nil {
		return nil, fmt.Errorf("%s: %w", path, err)
	}
	m := &Map{path: path, files: files, source: source}
	if err := m.buildGrid(); err != nil {
		return nil, fmt.Errorf("%s: %w", path, err)
	}
	return m, nil
}

func (m *Map) buildGrid() error {
	s := m.source
	if s.Orientation != "orthogonal" || s.Infinite || s.TileWidth != s.TileHeight || s.TileWidth < 1 {
		return errors.New("the map must be orthogonal and finite, with square tiles")
	}
	if min(s.Width, s.Height) < 1 || max(s.Width, s.Height) > 1024 {
		return fmt.Errorf("the map is %d by %d tiles; use from 1 to 1024 each way", s.Width, s.Height)
	}
	m.Grid = nav.NewGrid(s.Width, s.Height, float64(s.TileWidth))
	for _, layer := range s.Layers {
		for i, placed := range layer.Tiles {
			if placed.IsNil() {
				continue
			}
			tile, err := placed.Tileset.GetTilesetTile(placed.ID)
			if err != nil {
				continue // a tile with no properties
			}
			cell := nav.Cell{X: i % s.Width, Y: i / s.Width}
			if tile.Properties.GetBool("solid") {
				m.Grid.SetCost(cell, nav.Blocked)
			} else if property := tile.Properties.Get("cost"); property != nil {
				cost, _ := strconv.ParseFloat(property.Value, 64)
				if !(cost >= 1 && cost <= maxCost) {
					return fmt.Errorf("tile %d costs %q; use a number from 1 to %d", tile.ID, property.Value, maxCost)
				}
				m.Grid.SetCost(cell, cost)
			}
		}
	}
	return nil
}

// Objects returns the objects of a class, in the order of the file.
func (m *Map) Objects(class string) []Object {
	var objects []Object
	for _, layer := range m.source.ObjectGroups {
		for _, o := range layer.Objects {
			if o.Class != class {
				continue
			}
			at := ai.Vec2{X: o.X + o.Width/2, Y: o.Y + o.Height/2}
			if o.GID != 0 {
				at.Y -= o.Height // Tiled places a tile object by its bottom edge
			}
			objects = append(objects, Object{o.Name, at, ai.Vec2{X: o.Width, Y: o.Height}, o.Properties})
		}
	}
	return objects
}

// Places returns the centres of the objects of a class. It is an error if there
// are too few, or if a body of the given radius does not fit at one of them.
func (m *Map) Places(class string, atLeast int, radius float64) ([]ai.Vec2, error) {
	var places []ai.Vec2
	for _, o := range m.Objects(class) {
		if !m.Grid.Fits(o.At, radius) {
			return nil, fmt.Errorf("%s: the %s at %g, %g is in a wall; move it %g pixels clear", m.path, class, o.At.X, o.At.Y, radius)
		}
		places = append(places, o.At)
	}
	if len(places) < atLeast {
		return nil, fmt.Errorf("%s: there are %d objects of class %q; place at least %d", m.path, len(places), class, atLeast)
	}
	return places, nil
}
