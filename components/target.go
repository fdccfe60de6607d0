package components

import (
	"reflect"

	"github.com/ebimiso/ebimiso/ai"
	"github.com/ebimiso/ebimiso/internal/params"
)

// Target is a place: a point, a key that holds a point or an entity, or a
// function that reports false when there is none.
type Target interface {
	ai.Vec2 | ai.Key[ai.Vec2] | ai.Key[ai.Entity] | func(c *ai.Context) (ai.Vec2, bool)
}

type locator func(*ai.Context) (ai.Vec2, bool)

// target is the main parameter of the kinds that take a place.
type target struct {
	place ai.Value[any] `ai:"the target,main,optional" doc:"A point, or a key that holds a point or an entity."`
	find  locator       `ai:"a target function"`
}

func newTarget[T Target](t T) target {
	switch t := any(t).(type) {
	case ai.AnyKey:
		return target{place: t.Any().Value()}
	case func(*ai.Context) (ai.Vec2, bool):
		return target{find: t}
	}
	return target{place: ai.Const[any](t)}
}

// locator compiles the target. One that involves no other entity makes the part isolated, and an entity makes it an observer.
func (t target) locator(b *ai.Builder) locator {
	if t.find != nil {
		return func(c *ai.Context) (ai.Vec2, bool) {
			at, ok := t.find(c)
			c.AbandonIfDetached()
			return at, ok
		}
	}
	key, _ := t.place.Key()
	if point, ok := ai.As[ai.Vec2](key); ok {
		b.Isolated()
		return func(c *ai.Context) (ai.Vec2, bool) { return point.Lookup(c) }
	}
	if entity, ok := ai.As[ai.Entity](key); ok {
		b.Observes()
		return func(c *ai.Context) (ai.Vec2, bool) { return PositionOf(c, entity.Get(c)) }
	}
	constant, _ := t.place.Constant()
	if point, ok := constant.(ai.Vec2); ok {
		b.Isolated()
		return func(*ai.Context) (ai.Vec2, bool) { return point, true }
	}
	given := "missing"
	if key.Type() != nil {
		given = "a key of type " + params.TypeName(key.Type())
	} else if constant != nil {
		given = "of type " + params.TypeName(reflect.TypeOf(constant))
	}
	b.Errorf("the target", "the target is %s; give a point as [x, y], or a key of type vec2 or entity", given)
	return nil
}
