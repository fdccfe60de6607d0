// Package tiled reads the maps of the Tiled editor (mapeditor.org) as levels for agents.
//
// It reads XML and JSON in every encoding and compression, with their tilesets and
// templates. It opens no images. docs/levels.md has the rules and the limits of size.
package tiled

import (
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"math"
	"path"
	"slices"
	"strings"

	"github.com/klauspost/compress/zstd"

	"github.com/ebimiso/ebimiso/ai"
	"github.com/ebimiso/ebimiso/ai/nav"
	"github.com/ebimiso/ebimiso/ai/nav/internal/levelfile"
	"github.com/ebimiso/ebimiso/ai/nav/level"
)

// Load reads a map, and builds it as the options say. The tilesets and templates that it names must be in files too.
func Load(files fs.FS, name string, options level.Options) (*level.Level, error) {
	name = levelfile.Resolve("", name)
	r := &reader{
		Reader: levelfile.Reader{Files: files}, level: &level.Level{File: name, Name: strings.TrimSuffix(path.Base(name), path.Ext(name))},
		tilesetFiles: map[string]*tileset{}, templates: map[string]*template{}, byID: map[int]*level.Object{},
	}
	err := r.readMap()
	if r.zstd != nil {
		r.zstd.Close()
	}
	if err != nil {
		return nil, fmt.Errorf("%s: %w", name, err)
	}
	if err := r.level.Build(options); err != nil {
		return nil, err
	}
	return r.level, nil
}

const maxPath = 1024

var errLongPath = fmt.Errorf("a path is longer than %d bytes; shorten it", maxPath)

type reader struct {
	levelfile.Reader
	file         mapFile
	level        *level.Level
	tilesets     []numbered
	tilesetFiles map[string]*tileset
	templates    map[string]*template
	byID         map[int]*level.Object // made before any is read, so that properties can refer to them
	lastID       int
	zstd         *zstd.Decoder
}

// read decodes a file of some kind, in whichever format it is.
func (r *reader) read(name, kind string, into document) error {
	file, err := r.Read(name)
	switch {
	case err != nil:
	case file.Starts('<'):
		err = file.XML(into, "data", "chunk")
	case file.Starts('{'):
		err = file.JSON(into, "data")
	default:
		err = errors.New("it is neither XML nor JSON; save it from Tiled in one of those formats")
	}
	if found := cmp.Or(into.kind(), kind); found != kind {
		return fmt.Errorf("it is a %.40q file; name a Tiled %s", found, kind)
	}
	return err
}

func (r *reader) readMap() (err error) {
	m, l := &r.file, r.level
	if err := r.read(l.File, "map", m); err != nil {
		return err
	}
	if err := r.readLayout(); err != nil {
		return err
	}
	for i := range m.Tilesets {
		set, err := r.readTileset(&m.Tilesets[i], l.File)
		if err != nil {
			return err
		}
		r.tilesets = append(r.tilesets, set)
	}
	slices.SortStableFunc(r.tilesets, func(a, b numbered) int { return cmp.Compare(a.first, b.first) })
	r.makeObjects(m.Layers)
	if l.Properties, err = r.properties(nil, m.Properties); err != nil {
		return err
	}
	if err := r.readLayers(m.Layers, nil, ai.Vec2{X: 1, Y: 1}); err != nil {
		return err
	}
	if m.Infinite {
		r.fitToContents()
	}
	return nil
}

func (r *reader) readLayout() error {
	m, l := &r.file, &r.level.Layout
	*l = level.Layout{Orientation: level.Orientation(m.Orientation), Width: m.Width, Height: m.Height, TileSize: ai.Vec2{X: m.TileWidth, Y: m.TileHeight}}
	if m.Infinite {
		l.Width, l.Height = 1, 1
	}
	switch l.Orientation {
	case level.Orthogonal:
	case level.Isometric:
		l.ScreenOrigin.X = float64(m.Height) * m.TileWidth / 2
	case level.Hexagonal, level.Staggered:
		// Tiled rounds the size down to even numbers.
		size := ai.Vec2{X: 2 * math.Floor(m.TileWidth/2), Y: 2 * math.Floor(m.TileHeight/2)}
		l.Hexes = nav.Hexes{Columns: l.Width, Rows: l.Height, Size: size, Flat: m.StaggerAxis == "x", Even: m.StaggerIndex == "even"}
		if l.Orientation == level.Hexagonal {
			// It rounds the distance between rows down too, as if an odd side were one shorter.
			l.Hexes.Side = 2 * math.Floor(m.HexSideLength/2)
		}
		return cmp.Or(levelfile.CheckSize(l.Width, l.Height, l.TileSize), l.Hexes.Check())
	case "":
		return errors.New("it has no orientation, so it is not a Tiled map; name a .tmx or .tmj file")
	default:
		return fmt.Errorf("the orientation is %.40q; use orthogonal, isometric, hexagonal or staggered", m.Orientation)
	}
	return levelfile.CheckSize(l.Width, l.Height, l.TileSize)
}

func (r *reader) makeObjects(layers []layerEntry) {
	for _, layer := range layers {
		for _, o := range layer.Objects {
			r.byID[o.ID], r.lastID = new(level.Object), max(r.lastID, o.ID)
		}
		r.makeObjects(layer.Layers)
	}
}

var layerKinds = map[string]level.LayerKind{
	"layer": level.TileLayer, "tilelayer": level.TileLayer, "objectgroup": level.ObjectLayer, "imagelayer": level.ImageLayer, "group": level.GroupLayer,
}

func (r *reader) readLayers(entries []layerEntry, group *level.Layer, parallax ai.Vec2) error {
	outer := or(group, level.Layer{Opacity: 1})
	for i := range entries {
		e := &entries[i]
		own := stretch(parallax, ai.Vec2{X: or(e.ParallaxX, 1), Y: or(e.ParallaxY, 1)})
		layer := &level.Layer{
			Name: e.Name, Class: e.Class, Kind: layerKinds[cmp.Or(e.XMLName.Local, e.Type)], Group: group, TileSize: r.level.TileSize,
			Offset: outer.Offset.Add(ai.Vec2{X: e.OffsetX, Y: e.OffsetY}), Opacity: outer.Opacity * or(e.Opacity, 1),
			Hidden: outer.Hidden || !bool(or(e.Visible, true)), Parallax: own != ai.Vec2{X: 1, Y: 1},
		}
		r.level.Layers = append(r.level.Layers, layer)
		if err := r.readLayer(e, layer); err != nil {
			return fmt.Errorf("layer %.80q: %w", e.Name, err)
		}
		if err := r.readLayers(e.Layers, layer, own); err != nil {
			return err
		}
	}
	return nil
}

func (r *reader) readLayer(e *layerEntry, layer *level.Layer) (err error) {
	if err := r.Spend(levelfile.Layers, 1); err != nil {
		return err
	}
	if layer.Properties, err = r.properties(nil, e.Properties); err != nil {
		return err
	}
	switch layer.Kind {
	case "":
		return fmt.Errorf("its kind is %.40q; use layers of tiles, objects or images, and groups", cmp.Or(e.XMLName.Local, e.Type))
	case level.TileLayer:
		return r.readTiles(e, layer)
	case level.ImageLayer:
		layer.Image = levelfile.Resolve(r.level.File, e.Image.Source)
	}
	at := site{file: r.level.File, layout: r.level.Layout, finish: func(p ai.Vec2) ai.Vec2 { return r.level.FromScreen(p.Add(layer.Offset)) }}
	for _, entry := range e.Objects {
		o := r.byID[entry.ID]
		if entry.ID == 0 || o.Layer != nil { // old files have no IDs, and merged ones may repeat them
			r.lastID++
			o, entry.ID = new(level.Object), r.lastID
		}
		o.Layer = layer
		if err := r.readObject(entry, o, at); err != nil {
			return fmt.Errorf("object %d: %w", entry.ID, err)
		}
		layer.Objects, r.level.Objects = append(layer.Objects, o), append(r.level.Objects, o)
	}
	return nil
}

// fitToContents makes an infinite map just large enough for its tiles and objects.
func (r *reader) fitToContents() {
	l := r.level
	var first, last nav.Cell
	isEmpty := true
	include := func(p ai.Vec2) {
		c := l.CellAt(p)
		if isEmpty {
			first, last, isEmpty = c, c, false
		}
		first, last = nav.Cell{X: min(first.X, c.X), Y: min(first.Y, c.Y)}, nav.Cell{X: max(last.X, c.X), Y: max(last.Y, c.Y)}
	}
	for _, layer := range l.Layers {
		if layer.Parallax {
			continue
		}
		for _, placed := range layer.Tiles {
			include(l.FromScreen(l.ToScreen(l.Center(placed.Cell)).Add(layer.Offset)))
		}
		for _, o := range layer.Objects {
			for _, p := range o.Shape.Points {
				include(p.Add(o.At.Sub(p).Unit().Scale(0.01))) // an edge on the line between two cells is in the inner one
			}
		}
	}
	l.First, l.Width, l.Height = first, last.X-first.X+1, last.Y-first.Y+1
	if old, h := l.Hexes, &l.Hexes; old.Columns > 0 {
		isOdd := first.Y&1 == 1 && !h.Flat || first.X&1 == 1 && h.Flat
		h.Columns, h.Rows, h.Even = l.Width, l.Height, h.Even != isOdd
		h.Origin = old.Center(first).Sub(h.Center(nav.Cell{}))
	}
}
