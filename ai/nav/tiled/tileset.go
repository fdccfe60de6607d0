package tiled

import (
	"cmp"
	"fmt"
	"image"
	"sort"

	"github.com/ebimiso/ebimiso/ai"
	"github.com/ebimiso/ebimiso/ai/nav/internal/levelfile"
	"github.com/ebimiso/ebimiso/ai/nav/level"
)

// A tile's number, its gid, has its flips in the top bits.
const (
	flipXBit = 1 << (31 - iota)
	flipYBit
	flipDiagonalBit
	turn120Bit
	idBits = turn120Bit - 1
)

type tileset struct {
	*tilesetFile
	path    string // of the file that holds it
	entries map[int]*tileEntry
	tiles   map[int]*tile // those in use
}

// numbered is a tileset with the first gid that a map or a template gives it.
type numbered struct {
	first uint32
	*tileset
}

type tile struct {
	*level.Tile
	set    *tileset
	offset ai.Vec2 // the tileset's, at the size at which the tile is drawn
	inset  ai.Vec2 // centres a picture that is fitted to its cell
}

func (r *reader) flipOf(gid uint32) (flip level.Flip) {
	flips := [...]level.Flip{0, level.FlipDiagonal, level.FlipY, level.FlipX}
	if r.level.Orientation == level.Hexagonal {
		flips[0], flips[1] = level.Turn120, level.Turn60
	}
	for i, f := range flips {
		if gid&(turn120Bit<<i) != 0 {
			flip |= f
		}
	}
	return flip
}

// readTileset follows an entry of the file from to a file of its own, if it has one.
func (r *reader) readTileset(entry *tilesetFile, from string) (numbered, error) {
	first, path := entry.FirstGID, from
	if entry.Source != "" {
		if path = levelfile.Resolve(from, entry.Source); r.tilesetFiles[path] != nil {
			return numbered{first, r.tilesetFiles[path]}, nil
		}
		entry = new(tilesetFile)
		if err := r.read(path, "tileset", entry); err != nil {
			return numbered{}, fmt.Errorf("the tileset %s: %w", path, err)
		}
	}
	if !(ai.Vec2(entry.TileOffset).Len() < maxCell) {
		return numbered{}, fmt.Errorf("the tileset %.80q has the offset %g, %g; keep its tiles near their cells", entry.Name, entry.TileOffset.X, entry.TileOffset.Y)
	}
	set := &tileset{entry, path, map[int]*tileEntry{}, map[int]*tile{}}
	for i, t := range entry.Tiles {
		set.entries[t.ID] = &entry.Tiles[i]
		if class := cmp.Or(t.Class, t.Type); class != "" {
			r.level.Classes = append(r.level.Classes, class)
		}
	}
	if path != from {
		r.tilesetFiles[path] = set
	}
	return numbered{first, set}, nil
}

// tileOf finds a gid among tilesets that are in order.
func (r *reader) tileOf(sets []numbered, gid uint32) (*tile, error) {
	gid &= idBits
	i := sort.Search(len(sets), func(i int) bool { return sets[i].first > gid }) - 1
	if i < 0 {
		return nil, fmt.Errorf("no tileset has tile %d; add the tileset to the map", gid)
	}
	set, id := sets[i].tileset, int(gid-sets[i].first)
	if t := set.tiles[id]; t != nil {
		return t, nil
	}
	t, err := r.newTile(set, id)
	if err != nil {
		return nil, fmt.Errorf("tile %d of the tileset %q: %w", id, set.Name, err)
	}
	set.tiles[id] = t
	return t, nil
}

func (r *reader) newTile(set *tileset, id int) (t *tile, err error) {
	if err := r.Spend(levelfile.TileKinds, 1); err != nil {
		return nil, err
	}
	entry := cmp.Or(set.entries[id], &tileEntry{ID: id})
	t = &tile{Tile: &level.Tile{Tileset: set.Name, ID: id}, set: set}
	if class := cmp.Or(entry.Class, entry.Type); class != "" {
		t.Classes = []string{class}
	}
	if t.Properties, err = r.properties(nil, append(set.TileProperties[id], entry.Properties...)); err != nil {
		return nil, err
	}
	source := cmp.Or(entry.Image.Source, set.Image.Source)
	if len(source)+len(set.path) > maxPath {
		return nil, errLongPath
	}
	t.Image, t.Source = levelfile.Resolve(set.path, source), set.sourceOf(entry)
	size := ai.Vec2{X: float64(cmp.Or(t.Source.Dx(), set.TileWidth)), Y: float64(cmp.Or(t.Source.Dy(), set.TileHeight))}
	if size.X < 1 || size.Y < 1 {
		size = r.level.TileSize
	}
	if t.Size = size; set.TileRenderSize == "grid" {
		t.Size = set.fit(size, r.level.TileSize)
		t.inset = stretch(r.level.TileSize.Sub(t.Size), ai.Vec2{X: 0.5, Y: -0.5})
	}
	scale := ratio(t.Size, size)
	t.offset = stretch(ai.Vec2(set.TileOffset), scale)
	if entry.ObjectGroup != nil {
		err = r.readCollision(t, entry.ObjectGroup, size, scale)
	}
	return t, err
}

// sourceOf returns a tile's part of its picture.
func (set *tileset) sourceOf(t *tileEntry) image.Rectangle {
	if t.Image.Source != "" {
		size := image.Pt(cmp.Or(t.Width, t.Image.Width, t.ImageWidth), cmp.Or(t.Height, t.Image.Height, t.ImageHeight))
		return image.Rectangle{Max: size}.Add(image.Pt(t.X, t.Y))
	}
	columns, step := set.Columns, image.Pt(set.TileWidth+set.Spacing, set.TileHeight+set.Spacing)
	if columns < 1 && step.X > 0 {
		columns = (cmp.Or(set.Image.Width, set.ImageWidth) - set.Margin + set.Spacing) / step.X
	}
	if columns < 1 {
		return image.Rectangle{}
	}
	return image.Rect(0, 0, set.TileWidth, set.TileHeight).Add(image.Pt(set.Margin+t.ID%columns*step.X, set.Margin+t.ID/columns*step.Y))
}

// fit returns the size at which a picture is drawn in a box.
func (set *tileset) fit(size, box ai.Vec2) ai.Vec2 {
	if set.FillMode != "preserve-aspect-fit" {
		return box
	}
	return size.Scale(min(box.X/size.X, box.Y/size.Y))
}

func (r *reader) readCollision(t *tile, group *layerEntry, size, scale ai.Vec2) error {
	// Shapes of an isometric tileset are drawn on one isometric cell at the foot of the picture.
	var layout level.Layout
	if grid := t.set.Grid; grid.Orientation == "isometric" && grid.Width > 0 && grid.Height > 0 {
		layout = level.Layout{
			Orientation: level.Isometric, TileSize: ai.Vec2{X: grid.Width, Y: grid.Height},
			ScreenOrigin: ai.Vec2{X: grid.Width / 2, Y: size.Y - grid.Height},
		}
	}
	offset := ai.Vec2{X: group.OffsetX, Y: group.OffsetY}
	for _, entry := range group.Objects {
		o := new(level.Object)
		err := r.readObject(entry, o, site{file: t.set.path, layout: layout, inTile: true, finish: func(p ai.Vec2) ai.Vec2 {
			return stretch(p.Add(offset), scale)
		}})
		if err != nil {
			return fmt.Errorf("collision shape %d: %w", entry.ID, err)
		}
		for _, p := range o.Shape.Points {
			if !(p.Len() < maxCell) {
				return fmt.Errorf("collision shape %d reaches %g, %g; keep it near its tile", entry.ID, p.X, p.Y)
			}
		}
		t.Collision = append(t.Collision, o)
	}
	return nil
}

func stretch(p, by ai.Vec2) ai.Vec2 { return ai.Vec2{X: p.X * by.X, Y: p.Y * by.Y} }

func ratio(a, b ai.Vec2) ai.Vec2 { return ai.Vec2{X: a.X / b.X, Y: a.Y / b.Y} }
