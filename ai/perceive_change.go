package ai

import (
	"fmt"
	"reflect"

	"github.com/ebimiso/ebimiso/internal/plain"
)

// Changed is true when the key's value differs from the value that it had when this
// perception was last evaluated, however long ago that was. The first time, it is false.
// A key with no value counts as zero, and writing an equal value is not a change.
func Changed(key AnyKey) Perception { return &changed{key.Any(), sinceAsked} }

// ChangedSinceStart is true while the key's value differs from the value that it had when
// the host, the nearest node above, started.
func ChangedSinceStart(key AnyKey) Perception { return &changed{key.Any(), sinceStart} }

const sinceAsked, sinceStart = "asked", "start"

type changed struct {
	key   Key[any] `ai:"key,main"`
	since string   `ai:"since" default:"asked" choices:"asked start" doc:"Compare with the value at the last check, or with the value when the node above it started."`
}

func (*changed) IsPerception() {}

func (*changed) Kind() Kind {
	return Kind{Name: "changed", Summary: "True when the key's value is not what it was. A key with no value counts as zero."}
}

func (p *changed) Build(b *Builder) Runner {
	b.Passive()
	t := p.key.Type()
	if t == nil {
		return nil
	}
	// The copy is memory for both, since state would give up a list's storage at each start.
	earlier := earlierValue{p.key, b.newCell(t, true), reflect.New(t).Elem()}
	if p.since == sinceStart {
		return &changedSinceStart{earlier}
	}
	return &changedSinceAsked{earlier, NewMemory[bool](b)}
}

// earlierValue is a copy of a key's value that each agent keeps.
type earlierValue struct {
	key  Key[any]
	copy cell
	zero reflect.Value
}

// values returns the copy, and the key's value now.
func (e *earlierValue) values(c *Context) (was, is reflect.Value) {
	if is = e.key.Value().reflect(c); !is.IsValid() {
		is = e.zero
	}
	return c.frame.room(&e.copy), is
}

// remember copies a value into a cell of a node, whose storage nothing else shares.
func remember(into, value reflect.Value) {
	if err := plain.CopyInPlace(into, value); err != nil {
		panic(err)
	}
}

type changedSinceStart struct{ earlierValue }

func (r *changedSinceStart) Start(c *Context)         { remember(r.values(c)) }
func (r *changedSinceStart) Update(c *Context) Status { return Result(!plain.Equal(r.values(c))) }

type changedSinceAsked struct {
	earlierValue
	asked State[bool]
}

func (r *changedSinceAsked) Update(c *Context) Status {
	was, is := r.values(c)
	asked := r.asked.Get(c)
	differs := *asked && !plain.Equal(was, is)
	if differs {
		c.StayAwake() // the next tick has another answer
		r.report(c, was, is)
	}
	if differs || !*asked {
		*asked = true
		remember(was, is)
	}
	return Result(differs)
}

// report tells of a change in a value that is short enough to read.
func (r *changedSinceAsked) report(c *Context, was, is reflect.Value) {
	if kind := is.Kind(); c.Watched() && (isNumeric(is.Type()) || kind == reflect.Bool || kind == reflect.String) {
		c.Report(Change{Type: Noted, Text: fmt.Sprintf("it went from %v to %v", was, is)})
	}
}
