package level

import (
	"cmp"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/ebimiso/ebimiso/ai"
	"github.com/ebimiso/ebimiso/ai/nav"
)

// isLink lets an object's own "link" property overrule its class and its layer.
func (r *rules) isLink(m meaning, o *Object) bool {
	s := settingsOf(o.Properties, r.Prefix)
	switch s.values["link"].(type) {
	case *Object, Ref, ai.Vec2:
		return true
	}
	if is, has := s.flag("link"); has {
		return is
	}
	return m.link
}

// errNoEnd is no fault in an object that is the other end of a link.
var errNoEnd = errors.New(`it leads nowhere; draw it as a polyline of two points, or give it a property "to" that is a point or refers to an object. ` +
	`If it is no link, name its class in Options.Ignore`)

// farEnd returns the value of the property that says where a link leads.
func farEnd(o *Object, s settings) (any, error) {
	isPlace := func(value any) bool {
		_, isRef := value.(Ref)
		_, isHere := placeOf(value)
		return isRef || isHere
	}
	for _, key := range []string{"to", "link"} {
		if isPlace(s.values[key]) {
			return s.values[key], nil
		}
	}
	names := slices.DeleteFunc(slices.Sorted(maps.Keys(o.Properties)), func(name string) bool { return !isPlace(o.Properties[name]) })
	switch len(names) {
	case 0:
		return nil, errNoEnd
	case 1:
		return o.Properties[names[0]], nil
	}
	return nil, fmt.Errorf(`it could lead to its %s; call one of them "to"`, strings.Join(names, " or its "))
}

// linkOf also returns the object at the far end, if there is one.
func (r *rules) linkOf(o *Object) (link nav.Link, target *Object, err error) {
	s := settingsOf(o.Properties, r.Prefix)
	link = nav.Link{From: o.At, Kind: s.text("kind"), Cost: s.number("cost", 0, maxCoordinate), Movers: s.list("movers"), Behaviour: s.text("behaviour")}
	link.OneWay, _ = s.flag("oneway")
	link.Instant, _ = s.flag("instant")
	if link.Kind == "" && singular(o.Class) != "link" {
		link.Kind = strings.ToLower(o.Class)
	}
	if points := o.Shape.Points; o.isDrawnByPoints() && !o.Shape.Closed {
		if len(points) != 2 {
			return link, nil, fmt.Errorf("it has %d points; draw it with two", len(points))
		}
		link.From, link.To = points[0], points[1]
		return link, nil, cmp.Or(s.err, link.Check())
	}
	end, err := farEnd(o, s)
	switch ref, isRef := end.(Ref); {
	case err != nil:
		return link, nil, err
	case isRef && ref.Level != "":
		return link, nil, fmt.Errorf(`it leads to the level %s, but a link must stay in its level; name its class in Options.Ignore, or give it a field "link" that is false`, ref.Level)
	case isRef:
		return link, nil, fmt.Errorf("it leads to object %s, which is gone; choose another", ref.ID)
	}
	link.To, _ = placeOf(end)
	target, _ = end.(*Object)
	return link, target, cmp.Or(s.err, link.Check())
}

// setLinks names each link as its object is named. If that has no name, or shares it, "#" and its ID follow.
func (b *builder) setLinks(objects []*Object) error {
	links, problems := make([]nav.Link, len(objects)), make([]error, len(objects))
	targets, uses := map[*Object]bool{}, map[string]int{}
	for i, o := range objects {
		var target *Object
		if links[i], target, problems[i] = b.linkOf(o); problems[i] == nil {
			targets[target] = true
			uses[o.Name]++
		}
	}
	movers, names := map[string]bool{}, map[string]bool{}
	for i, o := range objects {
		link, err, name := links[i], problems[i], o.Name
		if errors.Is(err, errNoEnd) && targets[o] {
			continue
		}
		if name == "" || uses[name] > 1 {
			name += "#" + o.ID
		}
		for _, mover := range link.Movers {
			movers[mover] = true
		}
		switch {
		case err != nil:
		case names[name]:
			err = errors.New("another link has the same name and ID; rename one")
		case len(names) == nav.MaxLinks:
			err = fmt.Errorf("a level can have at most %d links", nav.MaxLinks)
		case len(movers) > maxMovers:
			err = fmt.Errorf("the links of a level can name at most %d kinds of mover", maxMovers)
		default:
			names[name] = true
			err = b.surface.setLink(name, link)
		}
		if err != nil {
			return fmt.Errorf("layer %q: %v is a link: %w", o.Layer.Name, o, err)
		}
	}
	return nil
}

// checkEnds refuses a link that nobody could take. Named movers may yet be given costs that open the ground.
func checkEnds(link nav.Link, groundAt func(ai.Vec2) (ground nav.Ground, inside bool)) error {
	for _, end := range []ai.Vec2{link.From, link.To} {
		if ground, inside := groundAt(end); !inside {
			return fmt.Errorf("its end at %g, %g is outside the level; move it in", end.X, end.Y)
		} else if ground.Blocked && len(link.Movers) == 0 {
			return fmt.Errorf("its end at %g, %g is in a blocked cell; move it to open ground", end.X, end.Y)
		}
	}
	return nil
}
