package ai

import (
	"github.com/ebimiso/ebimiso/internal/raw"
)

// Data says how to find an agent's T, such as one of its components. Leaves
// made from it get the T as an argument, looked up once for all the perceptions
// between two actions. Where the T is missing they fail, with one warning.
//
// Package components makes these for donburi; make your own for another ECS.
type Data[T any] struct {
	ID   any    // comparable, and equal for all Data that find the same T
	Name string // for the warning
	Find func(c *Context) *T
}

// Do is [Do] with the agent's T.
func (d Data[T]) Do(name string, update func(c *Context, data *T) Status) Node {
	return &action{leaf{name, update == nil}, func(b *Builder) Runner {
		return &actRunner{raw.EraseArgument(update), d.source(b)}
	}}
}

// Check is [Check] with the agent's T.
func (d Data[T]) Check(name string, test func(c *Context, data *T) bool) Perception {
	return &perception{action{leaf{name, test == nil}, func(b *Builder) Runner {
		return &testRunner{raw.EraseArgument(test), d.source(b)}
	}}}
}

// Measure is [Measure] with the agent's T.
func (d Data[T]) Measure(name string, score func(c *Context, data *T) float64) Factor {
	return &factor{leaf{name, score == nil}, func(b *Builder) Scorer {
		return &measureScorer{raw.EraseArgument(score), d.source(b)}
	}}
}

// Need returns the agent's T, or nil after the warning.
func (d Data[T]) Need(c *Context) *T {
	data := d.Find(c)
	if data == nil {
		c.warnMissing(d.Name)
	}
	return data
}

// A Context caches one pointer for each of a graph's first sources. Slot 0 is
// for leaves with none, and the last is shared, uncached, by all the rest.
const dataSlots = 16

type source struct {
	find func(*Context) raw.Pointer
	slot uint8
	bit  uint16 // what a leaf needs in Context.fetched
	mark uint16 // what a fetch adds to it
	name string
}

func (d Data[T]) source(b *Builder) *source {
	s := b.comp.sources[d.ID]
	if s == nil {
		s = &source{find: raw.EraseResult(d.Find), slot: uint8(min(len(b.comp.sources)+1, dataSlots-1)), name: d.Name}
		s.bit = 1 << s.slot
		if s.slot < dataSlots-1 {
			s.mark = s.bit
		}
		b.comp.sources[d.ID] = s
	}
	return s
}

func (c *Context) fetch(s *source) bool {
	c.checkHalted()
	data := s.find(c)
	if data == nil {
		c.warnMissing(s.name)
		return false
	}
	c.data[s.slot%dataSlots] = data
	c.fetched |= s.mark
	return true
}

func (c *Context) warnMissing(name string) {
	if c.firstWarning(name) {
		c.Log().Warn("the agent has no " + name + ", so this leaf fails; give the entity one")
	}
}

// dataFor returns the argument for a leaf with source s.
func (c *Context) dataFor(s *source) (raw.Pointer, bool) {
	if s == nil {
		return nil, true
	}
	ok := c.fetched&s.bit != 0 || c.fetch(s)
	return c.data[s.slot%dataSlots], ok
}

type actRunner call[Status]

func (r *actRunner) Update(c *Context) Status {
	if data, ok := c.dataFor(r.source); ok {
		return r.fn(c, data)
	}
	return Failure
}

type testRunner call[bool]

func (r *testRunner) Update(c *Context) Status {
	data, ok := c.dataFor(r.source)
	return Result(ok && r.fn(c, data))
}

type measureScorer call[float64]

func (r *measureScorer) Score(c *Context) float64 {
	if data, ok := c.dataFor(r.source); ok {
		return r.fn(c, data)
	}
	return 0
}

func untyped[R any](f func(*Context) R) func(*Context, raw.Pointer) R {
	return func(c *Context, _ raw.Pointer) R { return f(c) }
}
