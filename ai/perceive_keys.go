package ai

import (
	"reflect"

	"github.com/ebimiso/ebimiso/internal/params"
)

// Equals is true when the key's value is v.
func Equals[T comparable](key Key[T], v Value[T]) Perception {
	return &compare{key: key.Any(), equals: v.Any()}
}

// Below is true when a numeric key's value is less than v.
func Below[T any](key Key[T], v Value[T]) Perception {
	return &compare{key: key.Any(), below: v.Any()}
}

// Above is true when a numeric key's value is more than v.
func Above[T any](key Key[T], v Value[T]) Perception {
	return &compare{key: key.Any(), above: v.Any()}
}

// AtLeast is true when a numeric key's value is v or more.
func AtLeast[T any](key Key[T], v Value[T]) Perception {
	return &compare{key: key.Any(), atLeast: v.Any()}
}

// AtMost is true when a numeric key's value is v or less.
func AtMost[T any](key Key[T], v Value[T]) Perception {
	return &compare{key: key.Any(), atMost: v.Any()}
}

type compare struct {
	key     Key[any]   `ai:"key,main"`
	equals  Value[any] `ai:"equals" like:"key" doc:"The value that it must have."`
	below   Value[any] `ai:"below" like:"key" doc:"What it must be less than."`
	above   Value[any] `ai:"above" like:"key" doc:"What it must be more than."`
	atLeast Value[any] `ai:"at_least" like:"key" doc:"The least that it may be."`
	atMost  Value[any] `ai:"at_most" like:"key" doc:"The most that it may be."`
}

func (*compare) IsPerception() {}

func (*compare) Kind() Kind {
	return Kind{Name: "compare", Summary: "True when the key meets every bound given. A key with no value counts as zero."}
}

func (p *compare) Build(b *Builder) Runner {
	b.Passive()
	t := p.key.Type()
	switch ordered := p.below.IsSet() || p.above.IsSet() || p.atLeast.IsSet() || p.atMost.IsSet(); {
	case t == nil:
		return nil
	case !ordered && !p.equals.IsSet():
		b.Errorf(nil, "there is nothing to compare $%s with; give equals, below, above, at_least or at_most", p.key.Name())
	case ordered && !isNumeric(t):
		b.Errorf(nil, "$%s is %s, which has no order; use equals", p.key.Name(), params.TypeName(t))
	case !t.Comparable():
		b.Errorf(nil, "$%s is %s, which cannot be compared; use a perception of your own", p.key.Name(), params.TypeName(t))
	}
	zero := reflect.Zero(t)
	read := func(c *Context, v Value[any]) reflect.Value {
		if value := v.reflect(c); value.IsValid() {
			return value
		}
		return zero
	}
	return RunnerFunc(func(c *Context) Status {
		value := read(c, p.key.Value())
		return Result((!p.equals.IsSet() || value.Equal(read(c, p.equals))) &&
			(!p.below.IsSet() || less(value, read(c, p.below))) &&
			(!p.above.IsSet() || less(read(c, p.above), value)) &&
			(!p.atLeast.IsSet() || lessOrEqual(read(c, p.atLeast), value)) &&
			(!p.atMost.IsSet() || lessOrEqual(value, read(c, p.atMost))))
	})
}

// lessOrEqual is false if either is NaN, as less is.
func lessOrEqual(a, b reflect.Value) bool { return less(a, b) || a.Equal(b) }

func less(a, b reflect.Value) bool {
	switch {
	case a.CanInt():
		return a.Int() < b.Int()
	case a.CanUint():
		return a.Uint() < b.Uint()
	}
	return a.Float() < b.Float()
}

// Has is true when the key has a value or a default.
func Has(key AnyKey) Perception { return &has{Key[any]{key: key.info()}} }

type has struct {
	key Key[any] `ai:"key,main"`
}

func (*has) IsPerception() {}

func (*has) Kind() Kind {
	return Kind{Name: "has", Summary: "True when the key has a value or a default."}
}

func (p *has) Build(b *Builder) Runner {
	b.Passive()
	return RunnerFunc(func(c *Context) Status {
		value, _ := c.locate(p.key.key, false)
		return Result(value != nil)
	})
}
