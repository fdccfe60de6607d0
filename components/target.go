package components

import (
	"slices"

	"github.com/ebimiso/ebimiso/ai"
	"github.com/ebimiso/ebimiso/internal/params"
	"github.com/ebimiso/ebimiso/world"
)

// Target is a place to move to or measure from. It can be a point, a key that holds a
// point or an entity, or a function that returns a point and reports false when there is
// none.
type Target interface {
	ai.Vec2 | ai.Key[ai.Vec2] | ai.Key[ai.Entity] | func(c *ai.Context) (ai.Vec2, bool)
}

// Self is the agent, as a [Place].
type Self struct{}

// Place is a [Target], or else [Self]. In a file, a Place that is left out is the agent.
type Place interface{ Target | Self }

// Locator is a compiled [Place], for authors of node kinds. It reports false when the
// place does not exist.
type Locator func(*ai.Context) (ai.Vec2, bool)

// PlaceParams splits a place into the two values that [Locate] takes. It is for authors
// of node kinds, which keep both as parameters.
func PlaceParams[P Place](place P) (ai.Value[any], Locator) {
	switch place := any(place).(type) {
	case Self:
		return ai.Value[any]{}, nil
	case ai.AnyKey:
		return place.Any().Value(), nil
	case func(*ai.Context) (ai.Vec2, bool):
		return ai.Value[any]{}, place
	}
	return ai.Const[any](place), nil
}

// Locate compiles the place in the named parameter. It is for authors of node kinds. If
// place is not set and find is nil, the result is the agent's own position.
func Locate(b *ai.Builder, name string, place ai.Value[any], find Locator) Locator {
	if find == nil && !place.IsSet() {
		return world.OwnPosition
	}
	return target{place, find}.compile(b, name)
}

// target is the main parameter of the kinds that take a place.
type target struct {
	place ai.Value[any] `ai:"the target,main,optional" doc:"A point, or a key that holds a point or an entity."`
	find  Locator       `ai:"a target function"`
}

func newTarget[P Place](place P) (t target) {
	t.place, t.find = PlaceParams(place)
	return t
}

// locator compiles a part's only target, and makes the promise that it allows.
func (t target) locator(b *ai.Builder) Locator {
	promiseFor(b, t)
	return t.compile(b, "the target")
}

// promiseFor makes a part isolated if its targets involve no other entity, and
// an observer if they do. Nothing is known of a function.
func promiseFor(b *ai.Builder, targets ...target) {
	switch {
	case slices.ContainsFunc(targets, func(t target) bool { return t.find != nil }):
	case slices.ContainsFunc(targets, func(t target) bool { _, is := t.entity(); return is }):
		b.Observes()
	default:
		b.Isolated()
	}
}

func (t target) entity() (ai.Value[ai.Entity], bool) { return ai.ValueAs[ai.Entity](t.place) }

func (t target) isSelf() bool { return t.find == nil && !t.place.IsSet() }

func (t target) compile(b *ai.Builder, name string) Locator {
	if t.find != nil {
		return func(c *ai.Context) (ai.Vec2, bool) {
			at, ok := t.find(c)
			c.AbandonIfDetached()
			return at, ok
		}
	}
	key, _ := t.place.Key()
	if point, ok := ai.As[ai.Vec2](key); ok {
		return func(c *ai.Context) (ai.Vec2, bool) { return point.Lookup(c) }
	}
	if entity, ok := t.entity(); ok {
		return func(c *ai.Context) (ai.Vec2, bool) { return PositionOf(c, entity.Get(c)) }
	}
	if point, ok := ai.ValueAs[ai.Vec2](t.place); ok {
		return func(c *ai.Context) (ai.Vec2, bool) { return point.Get(c), true }
	}
	given := "missing"
	if key.Type() != nil {
		given = "a key of type " + params.TypeName(key.Type())
	} else if t.place.Type() != nil {
		given = "of type " + params.TypeName(t.place.Type())
	}
	b.Errorf(name, "%s is %s; give a point as [x, y], or a key of type vec2 or entity", name, given)
	return nil
}

// between is the parameters of the kinds that measure from one place to another.
type between struct {
	target
	from     ai.Value[any] `ai:"from" doc:"Where it is measured from; the agent if left out."`
	findFrom Locator       `ai:"a function for from"`
}

func newBetween[F, T Place](from F, to T) (p between) {
	p.target = newTarget(to)
	p.from, p.findFrom = PlaceParams(from)
	return p
}

func (p between) origin() target { return target{p.from, p.findFrom} }

// ends compiles both places, and makes the promise that they allow.
func (p between) ends(b *ai.Builder) ends {
	promiseFor(b, p.target, p.origin())
	return p.compileEnds(b)
}

// compileEnds takes a missing target for the agent only if the other end is given.
func (p between) compileEnds(b *ai.Builder) ends {
	if p.origin().isSelf() {
		return ends{world.OwnPosition, p.compile(b, "the target")}
	}
	return ends{p.origin().compile(b, "from"), Locate(b, "the target", p.place, p.find)}
}

type ends struct{ from, to Locator }

func (e ends) locate(c *ai.Context) (from, to ai.Vec2, ok bool) {
	if from, ok = e.from(c); ok {
		to, ok = e.to(c)
	}
	return from, to, ok
}
