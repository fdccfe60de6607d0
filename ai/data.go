package ai

import (
	"github.com/ebimiso/ebimiso/internal/raw"
	"github.com/ebimiso/ebimiso/internal/table"
)

// Data says how to find an agent's T, such as one of its components. Leaves made from a
// Data get the T as an argument. It is looked up once for a series of perceptions and the
// action that follows them. If the agent has no T, those leaves fail, and one warning is
// logged.
//
// Package components makes these for donburi; make your own for another ECS.
type Data[T any] struct {
	ID   any    // comparable, and equal for all Data that find the same T
	Name string // what the warning calls a missing T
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

// Need returns the agent's T. If the agent has none, it logs a warning and returns nil.
func (d Data[T]) Need(c *Context) *T {
	data := d.Find(c)
	if data == nil {
		c.warnMissing(d.Name)
	}
	return data
}

// source finds one sort of data. A Context remembers what the latest one found.
type source struct {
	find   func(*Context) raw.Pointer
	column table.Column
	name   string
}

// departed is a Context's source once its agent is detached. No leaf has it, so the next one looks, and halts.
var departed = new(source)

func (d Data[T]) source(b *Builder) *source {
	s := b.comp.sources[d.ID]
	if s == nil {
		s = &source{raw.EraseResult(d.Find), table.NoColumn, d.Name}
		if column, ok := d.ID.(table.Column); ok {
			s.column = column
		}
		b.comp.sources[d.ID] = s
	}
	return s
}

// has reports whether c.data is now the argument for a leaf with source s.
func (c *Context) has(s *source) bool { return s == c.source || c.fetch(s) }

func (c *Context) fetch(s *source) bool {
	if c.checkHalted(); s == nil {
		return true
	}
	data := c.agent.cell(s.column)
	if data == nil {
		if data = s.find(c); data == nil {
			c.source = nil
			c.warnMissing(s.name)
			return false
		}
	}
	c.source, c.data = s, data
	return true
}

// find returns the agent's data, or nil with no warning.
func (c *Context) find(s *source) raw.Pointer {
	if data := c.agent.cell(s.column); data != nil {
		return data
	}
	return s.find(c)
}

// cell is the short way to an agent's component. Where it gives nil, the host must be asked.
func (in *Instance) cell(column table.Column) raw.Pointer {
	return in.row.Find(uint64(in.entity), column)
}

func (c *Context) warnMissing(name string) {
	if c.firstWarning(name) {
		c.Log().Warn("the agent has no " + name + ", so this leaf fails; give the entity one")
	}
}

// directAction is the runner of an action whose update is one call.
type directAction interface{ direct() *actRunner }

type actRunner call[Status]

func (r *actRunner) direct() *actRunner { return r }

func (r *actRunner) Update(c *Context) Status {
	if c.has(r.source) {
		return r.fn(c, c.data)
	}
	return Failure
}

type testRunner call[bool]

func (r *testRunner) Update(c *Context) Status { return Result(c.has(r.source) && r.fn(c, c.data)) }

type measureScorer call[float64]

func (r *measureScorer) Score(c *Context) float64 {
	if c.has(r.source) {
		return r.fn(c, c.data)
	}
	return 0
}

func untyped[R any](f func(*Context) R) func(*Context, raw.Pointer) R {
	return func(c *Context, _ raw.Pointer) R { return f(c) }
}
