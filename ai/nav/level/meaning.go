package level

import (
	"fmt"

	"github.com/ebimiso/ebimiso/ai/nav"
)

// meaning is what a part of a level is to agents. Each part refines the meaning of the one that
// holds it: a group, its layer, a tile or an object, and last a collision shape.
type meaning struct {
	ground nav.Ground
	lays   bool // there is ground to lay
	said   bool // something has said whether there is
	forced bool // by Options.Walls
	opens  bool // something has said that it is not blocked
	clear  bool // something has said that it is not opaque
	link   bool
	ignore bool
}

func (m *meaning) set(ground nav.Ground) { m.ground, m.lays, m.said = ground, true, true }

// byName applies a rule, which may be nil, and the usual meaning of a name.
func (r *rules) byName(m meaning, name string, given *rule) meaning {
	m.link = m.link || singular(name) == "link"
	if ground, is := usualGround(name); is && r.Walls == nil {
		m.set(ground)
	}
	if given == nil {
		return m
	}
	m.link, m.ignore = m.link || given.link, m.ignore || given.ignore
	if given.wall {
		m.set(nav.Wall())
		m.forced = true
	} else if given.ground != nil {
		m.set(*given.ground)
		m.forced = false
	}
	return m
}

func (r *rules) byClasses(m meaning, classes []string) meaning {
	for _, class := range classes {
		if class != "" && len(class) <= maxName {
			m = r.byName(m, class, r.classes[composed(class)])
		}
	}
	return m
}

func (r *rules) byProperties(m meaning, p Properties) (meaning, error) {
	if m.forced || m.ignore || len(p) == 0 {
		return m, nil
	}
	s := settingsOf(p, r.Prefix)
	if solid, has := s.flag("solid"); solid {
		m.set(nav.Wall())
	} else if has && (!m.lays || m.ground.Blocked) {
		m.ground, m.lays, m.said = nav.Ground{}, false, true
	}
	if name := s.text("ground"); name != "" {
		m.set(r.groundCalled(name))
	}
	if cost := s.number("cost", 1, maxCost); cost != 0 {
		m.ground.Cost, m.lays, m.said = cost, true, true
	}
	// A false alone lays nothing, since every LDtk entity has each field of its kind.
	if blocked, has := s.flag("blocked"); has {
		m.ground.Blocked, m.opens, m.lays, m.said = blocked, !blocked, m.lays || blocked, true
		if !blocked && m.ground.Name == nav.Wall().Name {
			m.ground.Name = ""
		}
	}
	if opaque, has := s.flag("opaque"); has {
		m.ground.Opaque, m.clear, m.lays, m.said = opaque, !opaque, m.lays || opaque, m.said || opaque
	}
	return m, s.err
}

func (r *rules) ofPart(m meaning, classes []string, p Properties) (meaning, error) {
	return r.byProperties(r.byClasses(m, classes), p)
}

// ofLayers returns the meaning that each layer gives to what it holds.
func (r *rules) ofLayers(layers []*Layer) (map[*Layer]meaning, error) {
	meanings := map[*Layer]meaning{}
	for _, layer := range layers {
		given := r.layers[layer]
		m := r.byName(r.byClasses(meanings[layer.Group], []string{layer.Class}), layer.Name, given)
		m, err := r.byProperties(m, layer.Properties)
		isNamed := given != nil && (given.wall || given.link || given.ground != nil)
		switch {
		case err != nil:
			return nil, fmt.Errorf("layer %q: %w", layer.Name, err)
		case isNamed && layer.Kind == ImageLayer:
			return nil, fmt.Errorf("layer %q is an image, which has no cells or shapes; draw them in a layer of tiles or objects", layer.Name)
		case layer.Parallax && (isNamed || m.forced) && !m.ignore:
			return nil, fmt.Errorf("layer %q has parallax, so its place depends on the camera; turn that off, or name another layer", layer.Name)
		}
		m.ignore = m.ignore || layer.Parallax && layer.Kind != GroupLayer
		meanings[layer] = m
	}
	return meanings, nil
}

// patch is some ground and its shape. With no shape, it fills its tile's cell.
type patch struct {
	meaning
	shape *nav.Shape
}

// covers reports whether a shape of this meaning replaces some ground. A loosely drawn puddle must not breach a wall.
func (m meaning) covers(under nav.Ground) bool { return !under.Blocked || m.ground.Blocked || m.opens }

// patchesOf returns the ground of a tile or an object: that of its collision
// shapes if it has any, and otherwise that of the whole. Points lay none.
func (r *rules) patchesOf(m meaning, whole *nav.Shape, collision []*Object) (patches []patch, err error) {
	if m.ignore {
		return nil, nil
	}
	hasShapes := false
	for _, o := range collision {
		own, err := r.ofPart(m, []string{o.Class}, o.Properties)
		if err != nil {
			return nil, fmt.Errorf("collision shape %s: %w", o.ID, err)
		}
		if own.ignore || len(o.Shape.Points) < 2 {
			continue
		}
		// The shapes of a tile object are as likely to be the body of a hero as the trunk of a tree.
		if hasShapes = true; !own.said && whole == nil {
			own.set(nav.Wall())
			own.ground.Opaque = !own.clear
		}
		if own.lays {
			patches = append(patches, patch{own, &o.Shape})
		}
	}
	if !hasShapes && m.lays && (whole == nil || len(whole.Points) > 1) {
		patches = append(patches, patch{m, whole})
	}
	return patches, nil
}

func (r *rules) ofTile(layer meaning, tile *Tile) ([]patch, error) {
	m, err := r.ofPart(layer, tile.Classes, tile.Properties)
	collision := tile.Collision
	if m.forced && layer.forced {
		collision = nil
	}
	var patches []patch
	if err == nil {
		patches, err = r.patchesOf(m, nil, collision)
	}
	if err != nil {
		return nil, fmt.Errorf("tile %d of the tileset %q: %w", tile.ID, tile.Tileset, err)
	}
	return patches, nil
}
