package ai

import (
	"cmp"
	"fmt"
	"reflect"

	"github.com/ebimiso/ebimiso/internal/params"
)

// ForEach puts each item of a list into a key in turn, and runs do for it. It
// fails as soon as do fails, and otherwise succeeds. It goes through a copy of
// the list that it takes as it starts, so the list may change meanwhile.
func ForEach[T any](item Key[T], in Value[[]T], do Node) ForEachNode {
	return ForEachNode{item: item.Any(), in: in.Any(), until: Failure, do: do}
}

// ForEachTarget is like [ForEach], for a list of targets, which it reads as it starts. It
// skips any target that no longer exists when its turn comes.
func ForEachTarget(target Key[Entity], over Targets, do Node) ForEachNode {
	return ForEachNode{item: target.Any(), over: over, until: Failure, do: do}
}

// ForEachNode is what [ForEach] and [ForEachTarget] return.
type ForEachNode struct {
	item  Key[any]   `ai:"key,main" doc:"The key that holds each item in turn."`
	in    Value[any] `ai:"in" like:"list of key" doc:"The list to go through."`
	over  Targets    `ai:"over" doc:"The targets to go through, in place of a list."`
	index Key[int]   `ai:"index" doc:"A key that holds each item's index, from 0."`
	until Status     `ai:"until" default:"failure" choices:"success failure" doc:"End at the first item for which the child has this result."`
	do    Node       `ai:"do,required"`
}

// Index puts each item's index, from 0, into a key.
func (n ForEachNode) Index(into Key[int]) ForEachNode {
	n.index = into
	return n
}

// Until sets which result of the child ends the node early. The default is Failure. With
// Success the node is a search, which fails if the child fails for every item.
func (n ForEachNode) Until(result Status) ForEachNode {
	n.until = result
	return n
}

// Kind implements [Part].
func (ForEachNode) Kind() Kind {
	return Kind{Name: "for_each", Summary: "Runs the child for each item of a list, or for each target, until it fails."}
}

// Build implements [Node].
func (n ForEachNode) Build(b *Builder) Runner {
	b.Passive()
	t := cmp.Or(n.item.Type(), reflect.TypeFor[Entity]()) // a missing key has been reported
	switch {
	case n.over != nil && n.in.IsSet():
		b.Errorf("in", "it has both in and over; keep one")
	case n.over == nil && !n.in.IsSet():
		b.Errorf("in", "there is nothing to go through; give a list as in, or targets as over")
	case n.over != nil && t != reflect.TypeFor[Entity]():
		b.Errorf("key", "$%s is %s, but targets are entities; change the key's type", n.item.Name(), params.TypeName(t))
	}
	n.until = cmp.Or(n.until, Failure)
	r := &forEachRunner{ForEachNode: n, progress: NewState[forEachProgress](b), items: b.newCell(reflect.SliceOf(t), true)}
	if n.over != nil {
		r.lister = b.Lister(n.over)
	}
	r.child = b.Child(n.do)
	return r
}

type forEachRunner struct {
	ForEachNode
	lister   Lister
	child    Child
	progress State[forEachProgress]
	items    cell // the copy of the list; it is memory so that each run reuses its storage
}

type forEachProgress struct {
	_     Versioned
	index int
	begun bool // the item is in its key, and the child has started on it
}

func (r *forEachRunner) list(c *Context) reflect.Value { return c.frame.room(&r.items) }

func (r *forEachRunner) Start(c *Context) {
	list := r.list(c)
	list.SetLen(0)
	if r.over != nil {
		targets := list.Addr().Interface().(*[]Entity)
		r.lister.Each(c, func(e Entity) { *targets = append(*targets, e) })
	} else if in := r.in.reflect(c); lengthOf(in) > 0 {
		remember(list, in)
	}
}

// Stop keeps a finished list out of saves and snapshots.
func (r *forEachRunner) Stop(c *Context, _ Outcome) { r.list(c).SetLen(0) }

// itemsPerTick bounds the items that a for_each and all those inside it finish in
// one tick. Each having a bound of its own would let nesting multiply them.
const itemsPerTick = 256

// allowance is what is left of itemsPerTick while a for_each is being updated.
type allowance struct {
	open bool
	left int
}

func (r *forEachRunner) Update(c *Context) Status {
	allowed := Scratch[allowance](c)
	if !allowed.open {
		*allowed = allowance{true, itemsPerTick}
		defer func() { allowed.open = false }() // a panic in the child comes this way too
	}
	list := r.list(c)
	p := r.progress.Get(c)
	for first := true; p.index < list.Len(); p.index, p.begun = p.index+1, false {
		if !p.begun {
			item := list.Index(p.index)
			if r.over != nil && !c.Exists(Entity(item.Uint())) {
				c.Report(Change{Type: Noted, Entity: Entity(item.Uint()), Text: "skipped, since it is gone"})
				continue
			}
			if !first && allowed.left <= 0 {
				return Running
			}
			r.begin(c, p, list)
		}
		status := r.child.Update(c)
		if status == Running {
			return status
		}
		if first, allowed.left = false, allowed.left-1; status == r.until {
			r.reportEnd(c, p, list)
			return status
		}
	}
	if r.until == Success {
		return failBecause(c, "no item succeeded")
	}
	return Success
}

func (r *forEachRunner) begin(c *Context, p *forEachProgress, list reflect.Value) {
	p.begun = true
	c.assign(r.item.key, list.Index(p.index))
	if r.index.Name() != "" {
		r.index.Set(c, p.index)
	}
}

func (r *forEachRunner) reportEnd(c *Context, p *forEachProgress, list reflect.Value) {
	if c.Watched() {
		c.Report(Change{Type: Noted, Status: r.until, Text: "at item " + placeIn(p, list)})
	}
}

func placeIn(p *forEachProgress, list reflect.Value) string {
	return fmt.Sprintf("%d of %d", p.index+1, list.Len())
}

func (r *forEachRunner) Explain(c *Context) []Fact {
	list := r.list(c)
	if p := r.progress.Get(c); p.index < list.Len() {
		return []Fact{{Name: "item " + placeIn(p, list), Value: list.Index(p.index).Interface()}}
	}
	return nil
}
