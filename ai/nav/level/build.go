package level

import (
	"fmt"
	"math"

	"github.com/ebimiso/ebimiso/ai"
	"github.com/ebimiso/ebimiso/ai/nav"
	"github.com/ebimiso/ebimiso/ai/nav/internal/levelfile"
)

const (
	maxName       = levelfile.MaxName
	maxCoordinate = 1e9
	maxCost       = 1e6
	maxMovers     = 8       // each has a grid of its own
	maxGrounds    = 64      // names of ground
	maxWork       = 1 << 26 // about the number of cells painted
)

// surface is the map that is being built.
type surface interface {
	// fill lays ground on the whole cell of a tile, and paint on a shape. They return the work that it took.
	fill(layer *Layer, c nav.Cell, ground nav.Ground) int
	paint(s nav.Shape, m meaning) int
	setLink(name string, link nav.Link) error
	finish(l *Level)
}

// plan is the ground that a layer lays.
type plan struct {
	layer         *Layer
	values, tiles map[*Tile][]patch
	objects       []patch
	lays          bool
}

type builder struct {
	*rules
	level   *Level
	surface surface
	grounds map[string]bool
	work    int
}

// Build rebuilds Grid and Map from the layers and objects. tiled.Load and ldtk.Load call
// it for you. Call it again for a fresh map, or one with other options. After an error
// the level is as it was.
func (l *Level) Build(options Options) error {
	if err := l.check(); err != nil {
		return l.errorf("%w", err)
	}
	r, err := l.rulesOf(options)
	if err != nil {
		return err
	}
	if err := (&builder{rules: r, level: l, grounds: map[string]bool{}}).build(); err != nil {
		return l.errorf("%w", err)
	}
	return nil
}

func (l *Level) check() error {
	isSound := func(p ai.Vec2) bool { return math.Abs(p.X) <= maxCoordinate && math.Abs(p.Y) <= maxCoordinate }
	if err := levelfile.CheckSize(l.Width, l.Height, l.TileSize); err != nil {
		return err
	}
	for _, layer := range l.Layers {
		if len(layer.Name) > maxName {
			return fmt.Errorf("the name of layer %.40q is longer than %d bytes; shorten it", layer.Name, maxName)
		}
		if !isSound(layer.Offset) {
			return fmt.Errorf("layer %q has the offset %g, %g; use numbers within a billion", layer.Name, layer.Offset.X, layer.Offset.Y)
		}
	}
	for _, o := range l.Objects {
		if max(len(o.Name), len(o.Class)) > maxName {
			return fmt.Errorf("the name or class of %v is longer than %d bytes; shorten it", o, maxName)
		}
		for _, p := range o.Shape.Points {
			if !isSound(p) {
				return fmt.Errorf("%v reaches %g, %g; use numbers within a billion", o, p.X, p.Y)
			}
		}
	}
	return nil
}

func (b *builder) build() error {
	meanings, err := b.ofLayers(b.level.Layers)
	if err != nil {
		return err
	}
	var plans []plan
	var links []*Object
	for _, layer := range b.level.Layers {
		p, err := b.planOf(layer, meanings[layer], &links)
		if err != nil {
			return fmt.Errorf("layer %q: %w", layer.Name, err)
		}
		if p.lays {
			plans = append(plans, p)
		}
	}
	if b.level.isSquared() {
		b.surface, err = newSquares(b.level.Layout, b.CellSize, plans)
	} else {
		b.surface, err = newHexagons(b.level.Layout, b.CellSize)
	}
	if err != nil {
		return err
	}
	// Upper layers replace lower ones, and the walls that the options name replace all.
	for _, forced := range []bool{false, true} {
		for _, p := range plans {
			if err := b.lay(p, forced); err != nil {
				return fmt.Errorf("layer %q: %w", p.layer.Name, err)
			}
		}
	}
	if err := b.setLinks(links); err != nil {
		return err
	}
	b.surface.finish(b.level)
	return nil
}

// planOf adds the layer's links to a list. They lay no ground.
func (b *builder) planOf(layer *Layer, m meaning, links *[]*Object) (p plan, err error) {
	p.layer = layer
	if p.values, err = b.planTiles(&p, layer.Values, m); err != nil {
		return p, err
	}
	ofTiles := m
	if layer.Kind == IntGridLayer {
		ofTiles = meaning{ignore: m.ignore || m.forced} // what is said of the layer is said of its values
	}
	if p.tiles, err = b.planTiles(&p, layer.Tiles, ofTiles); err != nil {
		return p, err
	}
	for _, o := range layer.Objects {
		own := b.byClasses(m, o.classes())
		if !own.ignore && b.isLink(own, o) {
			*links = append(*links, o)
			continue
		}
		if len(o.Shape.Points) < 2 {
			continue // a point lays no ground, so its "cost" is the game's own affair
		}
		var patches []patch
		if own, err = b.byProperties(own, o.Properties); err == nil {
			patches, err = b.patchesOf(own, &o.Shape, o.Collision)
		}
		if err != nil {
			return p, fmt.Errorf("%v: %w", o, err)
		}
		p.objects = append(p.objects, patches...)
	}
	p.lays = p.lays || len(p.objects) > 0 || m.lays && !m.ignore && layer.Kind != GroupLayer
	return p, b.countGrounds(p.objects)
}

func (b *builder) planTiles(p *plan, list []Placed, m meaning) (map[*Tile][]patch, error) {
	byTile := map[*Tile][]patch{}
	for _, placed := range list {
		if _, has := byTile[placed.Tile]; has {
			continue
		}
		patches, err := b.ofTile(m, placed.Tile)
		if err != nil {
			return nil, err
		}
		byTile[placed.Tile], p.lays = patches, p.lays || len(patches) > 0
		read := 1 + len(placed.Classes) + len(placed.Properties)
		for _, o := range placed.Collision {
			read += 1 + len(o.Properties)
		}
		if err := b.spend(16 * read); err != nil {
			return nil, err
		}
		if err := b.countGrounds(patches); err != nil {
			return nil, err
		}
	}
	return byTile, nil
}

func (b *builder) countGrounds(patches []patch) error {
	for _, p := range patches {
		if b.grounds[p.ground.Name] = true; len(b.grounds) > maxGrounds {
			return fmt.Errorf("%q makes more than %d names of ground; name kinds of ground, not places", p.ground.Name, maxGrounds)
		}
	}
	return nil
}

func (b *builder) spend(work int) error {
	if b.work += work; b.work > maxWork {
		return fmt.Errorf("the level takes more than %d million steps to paint; use larger cells, or fewer shapes that overlap", maxWork/1_000_000)
	}
	return nil
}

func (b *builder) lay(p plan, forced bool) error {
	if err := b.layTiles(p.layer, p.layer.Tiles, p.tiles, forced); err != nil {
		return err
	}
	if err := b.layTiles(p.layer, p.layer.Values, p.values, forced); err != nil {
		return err
	}
	for _, patch := range p.objects {
		if patch.forced == forced {
			if err := b.spend(b.surface.paint(*patch.shape, patch.meaning)); err != nil {
				return err
			}
		}
	}
	return nil
}

func (b *builder) layTiles(layer *Layer, list []Placed, byTile map[*Tile][]patch, forced bool) error {
	var points []ai.Vec2
	for _, placed := range list {
		for _, patch := range byTile[placed.Tile] {
			work := 1
			switch {
			case patch.forced != forced:
			case patch.shape == nil || !b.level.isSquared():
				work += b.surface.fill(layer, placed.Cell, patch.ground)
			default:
				points = points[:0]
				for _, p := range patch.shape.Points {
					points = append(points, b.level.FromScreen(placed.At.Add(placed.Flip.Apply(p, placed.Size))))
				}
				work += b.surface.paint(nav.Shape{Points: points, Closed: patch.shape.Closed}, patch.meaning)
			}
			if err := b.spend(work); err != nil {
				return err
			}
		}
	}
	return nil
}
