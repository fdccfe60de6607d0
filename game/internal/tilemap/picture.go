package tilemap

import (
	"fmt"
	"image"
	"image/draw"
	"image/png"
	"path/filepath"

	"github.com/lafriks/go-tiled"
)

// Picture paints the named tile layers, the first at the bottom. Tiles are not
// flipped or turned, and each tileset must be one PNG.
func (m *Map) Picture(layers ...string) (*image.RGBA, error) {
	width, side := m.source.Width, m.source.TileWidth
	picture := image.NewRGBA(image.Rect(0, 0, width*side, m.source.Height*side))
	sheets := map[*tiled.Tileset]image.Image{}
	for _, name := range layers {
		layer := m.layer(name)
		if layer == nil {
			return nil, fmt.Errorf("%s: there is no tile layer %q; add one", m.path, name)
		}
		for i, tile := range layer.Tiles {
			if tile.IsNil() {
				continue
			}
			if sheets[tile.Tileset] == nil {
				sheet, err := m.readSheet(tile.Tileset)
				if err != nil {
					return nil, fmt.Errorf("%s: tileset %q: %w", m.path, tile.Tileset.Name, err)
				}
				sheets[tile.Tileset] = sheet
			}
			square := image.Rect(0, 0, side, side).Add(image.Pt(i%width*side, i/width*side))
			draw.Draw(picture, square, sheets[tile.Tileset], tile.GetTileRect().Min, draw.Over)
		}
	}
	return picture, nil
}

func (m *Map) layer(name string) *tiled.Layer {
	for _, layer := range m.source.Layers {
		if layer.Name == name {
			return layer
		}
	}
	return nil
}

func (m *Map) readSheet(set *tiled.Tileset) (image.Image, error) {
	if set.Image == nil || set.Columns < 1 {
		return nil, fmt.Errorf("it has %d columns; base it on a single image", set.Columns)
	}
	file, err := m.files.Open(filepath.ToSlash(set.GetFileFullPath(set.Image.Source)))
	if err != nil {
		return nil, err
	}
	defer file.Close()
	return png.Decode(file)
}
