package ldtk

import (
	"errors"
	"fmt"
	"image"
	"math"
	"slices"
	"strconv"

	"github.com/ebimiso/ebimiso/ai"
	"github.com/ebimiso/ebimiso/ai/nav"
	"github.com/ebimiso/ebimiso/ai/nav/internal/levelfile"
	"github.com/ebimiso/ebimiso/ai/nav/level"
)

var layerKinds = map[string]level.LayerKind{
	"IntGrid": level.IntGridLayer, "Entities": level.ObjectLayer, "Tiles": level.TileLayer, "AutoLayer": level.TileLayer,
}

func (r *reader) readLayer(e *layerEntry) error {
	var def layerDef
	if i := slices.IndexFunc(r.project.Defs.Layers, func(d layerDef) bool { return d.UID == e.LayerDefUID }); i >= 0 {
		def = r.project.Defs.Layers[i]
	}
	layer := &level.Layer{
		Name: e.Identifier, Kind: layerKinds[e.Type], TileSize: ai.Vec2{X: e.GridSize, Y: e.GridSize}, Offset: ai.Vec2{X: e.OffsetX, Y: e.OffsetY},
		Opacity: 1, Hidden: e.Visible != nil && !*e.Visible, Parallax: def.ParallaxFactorX != 0 || def.ParallaxFactorY != 0,
	}
	if e.Opacity != nil {
		layer.Opacity = *e.Opacity
	}
	r.level.Layers = append(r.level.Layers, layer)
	switch err := levelfile.CheckSize(e.Width, e.Height, layer.TileSize); {
	case layer.Kind == "":
		return fmt.Errorf("its type is %.40q; use IntGrid, Entities, Tiles or AutoLayer", e.Type)
	case len(layer.Name) > levelfile.MaxName:
		return fmt.Errorf("its name is longer than %d bytes; shorten it", levelfile.MaxName)
	case err != nil:
		return err
	case layer.Kind == level.IntGridLayer:
		if err := r.readValues(e, def, layer); err != nil {
			return err
		}
	}
	if err := r.readTiles(e, def, layer); err != nil {
		return err
	}
	for _, entity := range e.EntityInstances {
		if err := r.readEntity(entity, layer); err != nil {
			return fmt.Errorf("entity %.80s (%.80q): %w", entity.IID, entity.Identifier, err)
		}
	}
	return nil
}

func (r *reader) readValues(e *layerEntry, def layerDef, layer *level.Layer) error {
	if len(e.IntGridCSV) != e.Width*e.Height {
		return fmt.Errorf("its intGridCsv has %d cells, not %d by %d; save the project again in LDtk 1.0 or later", len(e.IntGridCSV), e.Width, e.Height)
	}
	if err := r.Spend(levelfile.TileKinds, len(def.IntGridValues)+len(def.IntGridValuesGroups)); err != nil {
		return err
	}
	groups, values := map[int]string{}, map[int]*level.Tile{}
	for _, group := range def.IntGridValuesGroups {
		groups[group.UID] = group.Identifier
	}
	declare := func(value int, group, name string) {
		classes := []string{group, layer.Name + "/" + strconv.Itoa(value)}
		if name != "" && len(name) <= levelfile.MaxName {
			classes = append(classes, name, layer.Name+"/"+name)
		}
		classes = slices.DeleteFunc(classes, func(class string) bool { return class == "" })
		values[value] = &level.Tile{ID: value, Classes: classes, Size: layer.TileSize}
		r.level.Classes = append(r.level.Classes, classes...)
	}
	for _, v := range def.IntGridValues {
		declare(v.Value, groups[v.GroupUID], v.Identifier)
	}
	for i, value := range e.IntGridCSV {
		if value == 0 {
			continue
		}
		if values[int(value)] == nil {
			if err := r.Spend(levelfile.TileKinds, 1); err != nil {
				return err
			}
			declare(int(value), "", "")
		}
		if err := r.Spend(levelfile.Tiles, 1); err != nil {
			return err
		}
		cell := nav.Cell{X: i % e.Width, Y: i / e.Width}
		at := ai.Vec2{X: float64(cell.X), Y: float64(cell.Y)}.Scale(e.GridSize).Add(layer.Offset)
		layer.Values = append(layer.Values, level.Placed{Tile: values[int(value)], Cell: cell, At: at})
	}
	return nil
}

func (r *reader) readTiles(e *layerEntry, def layerDef, layer *level.Layer) error {
	entries := slices.Concat(e.AutoLayerTiles, e.GridTiles)
	if len(entries) == 0 {
		return nil
	}
	set, err := r.tileset(e.TilesetUID)
	if err != nil {
		return err
	}
	for i, entry := range entries {
		tile, err := r.tile(set, entry.ID)
		if err != nil {
			return err
		}
		at := ai.Vec2{X: entry.Px[0], Y: entry.Px[1]}
		if !(at.Len() < math.MaxInt32) {
			return fmt.Errorf("a tile is at %g, %g; keep it near the level", at.X, at.Y)
		}
		// A rule may nudge its tiles, so the cell is the nearest.
		cell := nav.Cell{X: int(math.Round(at.X / e.GridSize)), Y: int(math.Round(at.Y / e.GridSize))}
		if spare := layer.TileSize.Sub(tile.Size); i >= len(e.AutoLayerTiles) {
			at = at.Add(ai.Vec2{X: spare.X * def.TilePivotX, Y: spare.Y * def.TilePivotY})
		}
		flip := [...]level.Flip{0, level.FlipX, level.FlipY, level.FlipX | level.FlipY}[entry.Flip&3]
		layer.Tiles = append(layer.Tiles, level.Placed{Tile: tile, Cell: cell, At: at.Add(layer.Offset), Flip: flip})
	}
	return nil
}

type tileset struct {
	*tilesetDef
	image string
	tiles map[int]*level.Tile
}

func (r *reader) tileset(uid int) (*tileset, error) {
	if set := r.tilesets[uid]; set != nil {
		return set, nil
	}
	i := slices.IndexFunc(r.project.Defs.Tilesets, func(d tilesetDef) bool { return d.UID == uid })
	if i < 0 {
		return nil, errors.New("it has tiles, but its tileset is not in the project; choose one in LDtk")
	}
	def := &r.project.Defs.Tilesets[i]
	set := &tileset{def, levelfile.Resolve(r.level.File, def.RelPath), map[int]*level.Tile{}}
	for _, tag := range def.EnumTags {
		if err := r.Spend(levelfile.Properties, len(tag.TileIDs)*(1+len(tag.EnumValueID)/levelfile.MaxName)); err != nil {
			return nil, err
		}
		for _, id := range tag.TileIDs {
			tile, err := r.tile(set, id)
			if err != nil {
				return nil, err
			}
			tile.Classes = append(tile.Classes, tag.EnumValueID)
		}
	}
	for _, custom := range def.CustomData {
		tile, err := r.tile(set, custom.TileID)
		if err == nil {
			tile.Properties, err = r.customData(custom.Data)
		}
		if err != nil {
			return nil, fmt.Errorf("tile %d of the tileset %.80q: %w", custom.TileID, def.Identifier, err)
		}
	}
	r.tilesets[uid] = set
	return set, nil
}

func (r *reader) tile(set *tileset, id int) (*level.Tile, error) {
	if tile := set.tiles[id]; tile != nil {
		return tile, nil
	}
	side := set.TileGridSize
	tile := &level.Tile{Tileset: set.Identifier, ID: id, Image: set.image, Size: ai.Vec2{X: float64(side), Y: float64(side)}}
	if set.Columns > 0 {
		corner := image.Pt(id%set.Columns, id/set.Columns).Mul(side + set.Spacing).Add(image.Pt(set.Padding, set.Padding))
		tile.Source = image.Rect(0, 0, side, side).Add(corner)
	}
	set.tiles[id] = tile
	return tile, r.Spend(levelfile.TileKinds, 1)
}
