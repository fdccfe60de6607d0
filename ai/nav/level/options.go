package level

import (
	"cmp"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/ebimiso/ebimiso/ai/nav"
	"github.com/ebimiso/ebimiso/ai/nav/internal/levelfile"
)

// Options say what a level's layers and classes mean to agents. With none, the level's own
// properties and collision shapes decide, and so do a few usual names.
//
// A name in these options is that of a layer or a group, as for [Level.Layer]. Failing that it is a class of tiles,
// objects or layers, an LDtk tag, or an IntGrid value: "ladder", "Collisions/ladder" or "Collisions/2".
// "class:ladder" is never a layer.
type Options struct {
	// Walls names the layers and classes that are walls, whatever their properties say
	// and whatever lies over them. Each non-empty cell of such a layer is a whole wall,
	// unless Grounds names its class. If Walls is nil, anything called wall, solid or
	// collision is a wall unless its properties say otherwise, and anything called ladder
	// or platform is ground of that name. Plurals and capitals count too.
	Walls []string

	// Grounds gives ground to layers and classes, and says what a "ground" property of that name stands for.
	// Properties and collision shapes refine it. A ground with no name is named by its key.
	Grounds map[string]nav.Ground

	// Links names the objects that are links, in addition to those that are called link
	// or have a "link" property.
	Links []string

	// Ignore names the layers and classes that add no ground and no links to the map.
	// Their tiles and objects are still returned.
	Ignore []string

	// CellSize is the side of the grid's cells. If it is 0, it is taken from the layer
	// with the smallest cells that adds ground.
	CellSize float64

	// Prefix goes before the name of each property that the map is built from. With
	// "nav_", "nav_cost" is read, and the game can use "cost" for something else.
	Prefix string

	// AllowMissing lets the options name what this level lacks, so that they can serve many levels.
	AllowMissing bool
}

// rule is what the options say of a layer or a class.
type rule struct {
	wall, link, ignore bool
	ground             *nav.Ground
}

// rules are the options, with their names looked up.
type rules struct {
	Options
	layers  map[*Layer]*rule
	classes map[string]*rule
}

func (l *Level) rulesOf(options Options) (*rules, error) {
	r := &rules{options, map[*Layer]*rule{}, map[string]*rule{}}
	index := indexOf(l.Layers)
	classes, grounds := l.namesInUse(options.Prefix)
	var problems []error
	find := func(name string, isGround bool) *rule {
		layer, err := index.find(name)
		class := composed(strings.TrimPrefix(name, "class:"))
		switch {
		case err != nil:
			problems = append(problems, l.errorf("%w", err))
		case layer != nil:
			r.layers[layer] = cmp.Or(r.layers[layer], new(rule))
			return r.layers[layer]
		case classes[class]:
			r.classes[class] = cmp.Or(r.classes[class], new(rule))
			return r.classes[class]
		case !options.AllowMissing && (!isGround || !grounds[strings.ToLower(name)]):
			names := append(index.labels(l.Layers), slices.Sorted(maps.Keys(classes))...)
			problems = append(problems, l.errorf("there is no layer or class %q; %s", name, levelfile.Choices(name, names)))
		}
		return new(rule)
	}
	for _, name := range options.Walls {
		find(name, false).wall = true
	}
	for _, name := range options.Links {
		find(name, false).link = true
	}
	for _, name := range options.Ignore {
		find(name, false).ignore = true
	}
	for _, name := range slices.Sorted(maps.Keys(options.Grounds)) {
		ground := r.groundCalled(name)
		if err := ground.Check(); err != nil {
			problems = append(problems, fmt.Errorf("level.Options: the ground %q: %w", name, err))
		}
		find(name, true).ground = &ground
	}
	return r, errors.Join(problems...)
}

// groundCalled returns what a name of ground stands for.
func (r *rules) groundCalled(name string) nav.Ground {
	ground, has := r.Grounds[name]
	if !has {
		// LDtk gives the values of its enums a capital.
		if ground, has = r.Grounds[strings.ToLower(name)]; has {
			name = strings.ToLower(name)
		} else if ground, has = usualGround(name); !has {
			return nav.Ground{Name: name}
		}
	}
	ground.Name = cmp.Or(ground.Name, name[strings.LastIndexAny(name, ":/")+1:])
	return ground
}

func usualGround(name string) (nav.Ground, bool) {
	switch name = singular(name); name {
	case "wall", "solid", "collision":
		return nav.Wall(), true
	case "ladder", "platform":
		return nav.Ground{Name: name}, true
	}
	return nav.Ground{}, false
}

func singular(name string) string { return strings.TrimSuffix(strings.ToLower(name), "s") }

// namesInUse returns every class, and every value of a "ground" property in lower case.
func (l *Level) namesInUse(prefix string) (classes, grounds map[string]bool) {
	classes, grounds = map[string]bool{}, map[string]bool{}
	note := func(p Properties, names ...string) {
		for _, name := range names {
			if len(name) <= maxName {
				classes[composed(name)] = true
			}
		}
		if name, ok := settingsOf(p, prefix).values["ground"].(string); ok {
			grounds[strings.ToLower(name)] = true
		}
	}
	note(nil, l.Classes...)
	for _, o := range l.Objects {
		note(o.Properties, o.classes()...)
		for _, shape := range o.Collision {
			note(shape.Properties, shape.Class)
		}
	}
	seen := map[*Tile]bool{}
	for _, layer := range l.Layers {
		note(layer.Properties, layer.Class)
		for _, list := range [...][]Placed{layer.Values, layer.Tiles} {
			for _, placed := range list {
				if !seen[placed.Tile] {
					seen[placed.Tile] = true
					note(placed.Properties, placed.Classes...)
					for _, shape := range placed.Collision {
						note(shape.Properties, shape.Class)
					}
				}
			}
		}
	}
	delete(classes, "")
	return classes, grounds
}

// classes lists the most telling last.
func (o *Object) classes() []string { return append(slices.Clip(o.Tags), o.Class) }
