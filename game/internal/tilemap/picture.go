package tilemap

import (
	"fmt"
	"image"
	"image/draw"
	"image/png"
)

// Picture paints the named tile layers, the first at the bottom. Tiles are not
// flipped or turned, and their pictures must be PNG.
func (m *Map) Picture(layers ...string) (*image.RGBA, error) {
	side := int(m.TileSize.X)
	picture := image.NewRGBA(image.Rect(0, 0, m.Width*side, m.Height*side))
	sheets := map[string]image.Image{}
	for _, name := range layers {
		layer, err := m.Layer(name)
		if err != nil {
			return nil, err
		}
		for _, tile := range layer.Tiles {
			if sheets[tile.Image] == nil {
				if sheets[tile.Image], err = m.readSheet(tile.Image); err != nil {
					return nil, fmt.Errorf("%s: tileset %q: %w", m.File, tile.Tileset, err)
				}
			}
			place := image.Rectangle{Max: tile.Source.Size()}.Add(image.Pt(int(tile.At.X), int(tile.At.Y)))
			draw.Draw(picture, place, sheets[tile.Image], tile.Source.Min, draw.Over)
		}
	}
	return picture, nil
}

func (m *Map) readSheet(path string) (image.Image, error) {
	file, err := m.files.Open(path)
	if err != nil {
		return nil, err
	}
	defer file.Close()
	return png.Decode(file)
}
