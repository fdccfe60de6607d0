package level

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"

	"golang.org/x/text/unicode/norm"

	"github.com/ebimiso/ebimiso/ai"
	"github.com/ebimiso/ebimiso/ai/nav"
	"github.com/ebimiso/ebimiso/ai/nav/internal/levelfile"
)

// composed makes names that look alike be alike, however their accents were typed.
func composed(name string) string { return norm.NFC.String(name) }

// String names the object for a message.
func (o *Object) String() string {
	text := "object " + o.ID
	if name := cmp.Or(o.Name, o.Class); name != "" {
		text += fmt.Sprintf(" (%.80q)", name)
	}
	return text
}

// OfClass returns the objects that have a class or a tag, in order.
func (l *Level) OfClass(class string) (objects []*Object) {
	class = composed(class)
	for _, o := range l.Objects {
		if composed(o.Class) == class || slices.Contains(o.Tags, class) {
			objects = append(objects, o)
		}
	}
	return objects
}

// Object returns the one object that has a name, or else the one of that class. "#12" is
// the object whose ID is 12. An error lists the valid names.
func (l *Level) Object(name string) (*Object, error) {
	var found []*Object
	for _, o := range l.Objects {
		if composed(o.Name) == composed(name) || "#"+o.ID == name {
			found = append(found, o)
		}
	}
	if found == nil {
		found = l.OfClass(name)
	}
	if len(found) == 1 {
		return found[0], nil
	}
	var names []string
	for _, o := range found {
		names = append(names, "#"+o.ID)
	}
	if found != nil {
		return nil, l.errorf("%d objects are called %q; rename all but one, or %s", len(found), name, levelfile.Choices("", names))
	}
	for _, o := range l.Objects {
		names = append(names, cmp.Or(o.Name, o.Class, "#"+o.ID))
	}
	return nil, l.errorf("there is no object %q; %s", name, levelfile.Choices(name, names))
}

// Point returns the middle of an object, found as by [Level.Object].
func (l *Level) Point(name string) (ai.Vec2, error) {
	o, err := l.Object(name)
	if err != nil {
		return ai.Vec2{}, err
	}
	return o.At, nil
}

// Area returns the shape of a rectangle, an ellipse, a polygon or an entity, found as by [Level.Object].
func (l *Level) Area(name string) (nav.Shape, error) {
	o, err := l.Object(name)
	if err != nil {
		return nav.Shape{}, err
	}
	if !o.Shape.Closed {
		return nav.Shape{}, l.errorf("%v has no area; draw it as a rectangle, an ellipse or a polygon", o)
	}
	return o.Shape, nil
}

// Route returns the [Object.Route] of an object, found as by [Level.Object]. It is an error if it has none.
func (l *Level) Route(name string) ([]ai.Vec2, error) {
	o, err := l.Object(name)
	if err != nil {
		return nil, err
	}
	route := o.Route()
	if route == nil {
		return nil, l.errorf("%v is not a route; draw it as a polyline or a polygon, or give it one property that refers to one or lists points", o)
	}
	return route, nil
}

// Route returns the points of a polyline or a polygon. Any other object has a route if just one of its properties
// refers to such a line, or is a list of points or references; a list's route starts at the object. Otherwise it is nil.
func (o *Object) Route() (route []ai.Vec2) {
	if o.isDrawnByPoints() {
		return slices.Clone(o.Shape.Points)
	}
	for value := range maps.Values(o.Properties) {
		var points []ai.Vec2
		if line, ok := value.(*Object); ok && line.isDrawnByPoints() {
			points = slices.Clone(line.Shape.Points)
		} else if list, ok := value.([]any); ok {
			for _, item := range list {
				if p, ok := placeOf(item); ok {
					points = append(points, p)
				}
			}
			if points != nil {
				points = slices.Insert(points, 0, o.At)
			}
		}
		if points != nil && route != nil {
			return nil
		} else if points != nil {
			route = points
		}
	}
	return route
}

func (o *Object) isDrawnByPoints() bool { return o.Size == (ai.Vec2{}) && len(o.Shape.Points) > 1 }

func placeOf(value any) (ai.Vec2, bool) {
	if o, ok := value.(*Object); ok {
		return o.At, true
	}
	p, ok := value.(ai.Vec2)
	return p, ok
}

// Layer returns the layer that has a name. If several share it, put its groups before it
// ("House/Walls"), or its kind ("objects:Walls"), and if that is still ambiguous, put its
// number after it ("tiles:Walls#2"). An error lists the valid names.
func (l *Level) Layer(name string) (*Layer, error) {
	index := indexOf(l.Layers)
	layer, err := index.find(name)
	if err != nil {
		return nil, l.errorf("%w", err)
	}
	if layer == nil {
		return nil, l.errorf("there is no layer %q; %s", name, levelfile.Choices(name, index.labels(l.Layers)))
	}
	return layer, nil
}

// layerIndex finds layers by each of the ways to name them.
type layerIndex struct {
	byName map[string][]*Layer
	names  map[*Layer][]string // the plainest first
}

func indexOf(layers []*Layer) layerIndex {
	index := layerIndex{map[string][]*Layer{}, map[*Layer][]string{}}
	for _, layer := range layers {
		name := composed(layer.Name)
		path, kind := name, string(layer.Kind)+":"
		for group := layer.Group; group != nil; group = group.Group {
			path = composed(group.Name) + "/" + path
		}
		numbered := fmt.Sprintf("%s%s#%d", kind, name, len(index.byName[kind+name])+1)
		for _, form := range []string{name, path, kind + name, kind + path, numbered} {
			if !slices.Contains(index.names[layer], form) {
				index.names[layer], index.byName[form] = append(index.names[layer], form), append(index.byName[form], layer)
			}
		}
	}
	return index
}

// find returns nil if no layer has the name, and an error if several do.
func (index layerIndex) find(name string) (*Layer, error) {
	switch found := index.byName[composed(name)]; len(found) {
	case 0:
		return nil, nil
	case 1:
		return found[0], nil
	default:
		return nil, fmt.Errorf("%d layers are called %q; %s", len(found), name, levelfile.Choices("", index.labels(found)))
	}
}

// labels returns the plainest name of each layer that is its alone.
func (index layerIndex) labels(layers []*Layer) (labels []string) {
	for _, layer := range layers {
		names := index.names[layer]
		labels = append(labels, names[max(0, slices.IndexFunc(names, func(name string) bool { return len(index.byName[name]) == 1 }))])
	}
	return labels
}

func (l *Level) errorf(format string, args ...any) error {
	place := l.File
	if l.Name != "" && !strings.Contains(place, l.Name+".") {
		place += ": level " + l.Name
	}
	return fmt.Errorf("%s: %w", place, fmt.Errorf(format, args...))
}
