package tiled

import (
	"cmp"
	"errors"
	"fmt"
	"math"
	"slices"
	"strconv"

	"github.com/ebimiso/ebimiso/ai"
	"github.com/ebimiso/ebimiso/ai/nav"
	"github.com/ebimiso/ebimiso/ai/nav/internal/levelfile"
	"github.com/ebimiso/ebimiso/ai/nav/level"
)

// site is where an object is drawn: in a layer of the map, or in a tile as a collision shape.
type site struct {
	file   string
	layout level.Layout
	inTile bool
	finish func(onScreen ai.Vec2) ai.Vec2 // gives the point to keep
}

type template struct {
	object   objectEntry
	tilesets []numbered
}

func (r *reader) readTemplate(path string) (*template, error) {
	if t := r.templates[path]; t != nil {
		return t, nil
	}
	var file templateFile
	if err := r.read(path, "template", &file); err != nil {
		return nil, err
	}
	if file.Object == nil {
		return nil, errors.New("it has no object; save it again in Tiled")
	}
	t := &template{object: *file.Object}
	if file.Tileset != nil {
		set, err := r.readTileset(file.Tileset, path)
		if err != nil {
			return nil, err
		}
		t.tilesets = []numbered{set}
	}
	r.templates[path] = t
	return t, nil
}

// over returns the object with what it leaves out taken from a template's.
func (e objectEntry) over(base objectEntry) objectEntry {
	e.Name, e.Class = cmp.Or(e.Name, base.Name), cmp.Or(e.Class, e.Type, base.Class, base.Type)
	e.Width, e.Height, e.Rotation = cmp.Or(e.Width, base.Width), cmp.Or(e.Height, base.Height), cmp.Or(e.Rotation, base.Rotation)
	e.GID, e.Unknown = cmp.Or(e.GID, base.GID), cmp.Or(e.Unknown, base.Unknown)
	e.Properties = slices.Concat(base.Properties, e.Properties)
	if !e.Point && !e.Ellipse && !e.Capsule && e.Polygon == nil && e.Polyline == nil && e.Text == nil {
		e.Point, e.Ellipse, e.Capsule, e.Polygon, e.Polyline, e.Text = base.Point, base.Ellipse, base.Capsule, base.Polygon, base.Polyline, base.Text
	}
	return e
}

func (r *reader) readObject(e objectEntry, o *level.Object, at site) (err error) {
	if err := r.Spend(levelfile.Objects, 1); err != nil {
		return err
	}
	tilesets := r.tilesets
	if e.Template != "" {
		path := levelfile.Resolve(at.file, e.Template)
		t, err := r.readTemplate(path)
		if err != nil {
			return fmt.Errorf("the template %s: %w", path, err)
		}
		if e.GID == 0 {
			tilesets = t.tilesets
		}
		e = e.over(t.object)
	}
	if e.Unknown != nil {
		return fmt.Errorf("its shape is <%s>, which is unknown; use a rectangle, an ellipse, a polygon, a polyline or a point", e.Unknown.XMLName.Local)
	}
	o.ID, o.Name, o.Class = strconv.Itoa(e.ID), or(e.Name, ""), cmp.Or(e.Class, e.Type)
	o.Size, o.Rotation = ai.Vec2{X: or(e.Width, 0), Y: or(e.Height, 0)}, or(e.Rotation, 0)

	// Tiled turns an object on the screen, about its position. These two take points from that position.
	position := ai.Vec2{X: e.X, Y: e.Y}
	pivot := at.layout.ToScreen(position)
	sin, cos := sincos(o.Rotation)
	fromScreen := func(p ai.Vec2) ai.Vec2 {
		return at.finish(pivot.Add(ai.Vec2{X: p.X*cos - p.Y*sin, Y: p.X*sin + p.Y*cos}))
	}
	fromLevel := func(p ai.Vec2) ai.Vec2 { return fromScreen(at.layout.ToScreen(p).Sub(at.layout.ScreenOrigin)) }

	var inherited level.Properties
	if e.GID&idBits != 0 && !at.inTile {
		t, err := r.tileOf(tilesets, e.GID)
		if err != nil {
			return err
		}
		if inherited, o.Flip = t.Properties, r.flipOf(e.GID)&(level.FlipX|level.FlipY); len(t.Classes) > 0 {
			o.Class = cmp.Or(o.Class, t.Classes[0])
		}
		err = r.placeTileObject(o, t, fromScreen)
		if err != nil {
			return err
		}
	} else {
		shape, middle := e.outline(o)
		if len(shape.Points) == 0 {
			return errors.New("it has no points; draw it again")
		}
		if o.Shape, err = r.moved(shape, fromLevel); err != nil {
			return err
		}
		o.At = fromLevel(middle)
	}
	if e.Text != nil {
		inherited = level.Properties{"text": e.Text.Text}
	}
	o.Properties, err = r.properties(inherited, e.Properties)
	return err
}

// sincos is exact for quarter turns.
func sincos(degrees float64) (sin, cos float64) {
	if sin, cos = math.Sincos(degrees * math.Pi / 180); math.Mod(degrees, 90) == 0 {
		return math.Round(sin), math.Round(cos)
	}
	return sin, cos
}

// outline returns an object's shape and middle, from its position. It clears a size that means nothing.
func (e *objectEntry) outline(o *level.Object) (shape nav.Shape, middle ai.Vec2) {
	half := o.Size.Scale(0.5)
	switch {
	case e.Polyline != nil:
		o.Size, shape = ai.Vec2{}, nav.Line(0, *e.Polyline...)
		if len(shape.Points) > 0 {
			middle = shape.Points[0]
		}
		return shape, middle
	case e.Polygon != nil:
		for _, p := range *e.Polygon {
			middle = middle.Add(p.Scale(1 / float64(len(*e.Polygon))))
		}
		o.Size = ai.Vec2{}
		return nav.Shape{Points: *e.Polygon, Closed: len(*e.Polygon) > 2}, middle
	case bool(e.Point) || o.Size == ai.Vec2{}:
		o.Size = ai.Vec2{}
		return nav.Circle(middle, 0), middle
	case e.Text != nil: // a label is no wall
		return nav.Circle(half, 0), half
	case half.X == 0 || half.Y == 0:
		return nav.Line(0, ai.Vec2{}, o.Size), half
	case bool(e.Ellipse):
		return nav.Ellipse(half, half), half
	case bool(e.Capsule):
		radius := min(half.X, half.Y)
		shape = nav.Ellipse(ai.Vec2{}, ai.Vec2{X: radius, Y: radius})
		for i, p := range shape.Points {
			shape.Points[i] = half.Add(p).Add(ai.Vec2{X: math.Copysign(half.X-radius, p.X), Y: math.Copysign(half.Y-radius, p.Y)})
		}
		return shape, half
	}
	return nav.Rect(ai.Vec2{}, o.Size), half
}

// alignments give the part of a tile object's size by which its position lies within it.
var alignments = map[string]ai.Vec2{
	"topleft": {}, "top": {X: 0.5}, "topright": {X: 1},
	"left": {Y: 0.5}, "center": {X: 0.5, Y: 0.5}, "right": {X: 1, Y: 0.5},
	"bottomleft": {Y: 1}, "bottom": {X: 0.5, Y: 1}, "bottomright": {X: 1, Y: 1},
}

func (r *reader) placeTileObject(o *level.Object, t *tile, place func(ai.Vec2) ai.Vec2) (err error) {
	isometric := r.level.Orientation == level.Isometric
	alignment, has := alignments[t.set.ObjectAlignment]
	if !has {
		if alignment = alignments["bottomleft"]; isometric {
			alignment = alignments["bottom"]
		}
	}
	o.Tile, o.Size = t.Tile, ai.Vec2{X: cmp.Or(o.Size.X, t.Size.X), Y: cmp.Or(o.Size.Y, t.Size.Y)}
	drawn := t.set.fit(t.Size, o.Size)
	scale := ratio(drawn, t.Size)
	corner := stretch(t.offset, scale).Sub(stretch(o.Size, alignment))
	shape, middle := nav.Rect(corner, corner.Add(o.Size)), corner.Add(o.Size.Scale(0.5))
	if isometric { // the picture stands upright on a diamond of its own width
		across, down := ai.Vec2{X: o.Size.X / 2}, ai.Vec2{Y: o.Size.X / 2 * r.level.TileSize.Y / r.level.TileSize.X}
		middle.Y = corner.Y + o.Size.Y - down.Y
		shape = nav.Polygon(middle.Sub(down), middle.Add(across), middle.Add(down), middle.Sub(across))
	}
	o.At = place(middle)
	if o.Shape, err = r.moved(shape, place); err != nil {
		return err
	}
	corner = corner.Add(o.Size.Sub(drawn).Scale(0.5))
	fromTile := func(p ai.Vec2) ai.Vec2 { return place(corner.Add(stretch(o.Flip.Apply(p, t.Size), scale))) }
	for _, original := range t.Collision {
		own := *original
		own.At = fromTile(own.At)
		own.Shape, err = r.moved(own.Shape, fromTile)
		if err := cmp.Or(err, r.Spend(levelfile.Points, 8), r.Spend(levelfile.Properties, len(own.Properties))); err != nil {
			return err
		}
		o.Collision = append(o.Collision, &own)
	}
	return nil
}

// moved returns a copy of a shape with each point moved.
func (r *reader) moved(s nav.Shape, move func(ai.Vec2) ai.Vec2) (nav.Shape, error) {
	if err := r.Spend(levelfile.Points, len(s.Points)); err != nil {
		return s, err
	}
	s.Points = slices.Clone(s.Points)
	for i, p := range s.Points {
		s.Points[i] = move(p)
	}
	return s, nil
}
