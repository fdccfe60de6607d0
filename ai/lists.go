package ai

import (
	"reflect"

	"github.com/ebimiso/ebimiso/internal/params"
	"github.com/ebimiso/ebimiso/internal/plain"
)

// The nodes here never change a list in place, since the game, another key or
// another agent may hold the same slice. Each change stores a new one.

// maxListItems is the length beyond which add_to makes no list grow.
const maxListItems = 4096

// AddTo puts an item at the end of the list in a key, and succeeds. It fails if
// that would make the list longer than 4,096 items.
func AddTo[T any](list Key[[]T], item Value[T]) AddNode {
	return AddNode{list: list.Any(), item: item.Any()}
}

// AddNode is what [AddTo] returns.
type AddNode struct {
	list   Key[any]   `ai:"list,main"`
	item   Value[any] `ai:"item,required" like:"item of list" doc:"What to add. It fails if this is a key with no value."`
	unique bool       `ai:"unique" doc:"Add nothing if the list has an equal item."`
	most   Value[int] `ai:"most" min:"1" max:"4096" doc:"Drop the oldest items, to leave no more than this many."`
}

// Unique adds nothing if the list has an equal item. The node still succeeds.
func (n AddNode) Unique() AddNode {
	n.unique = true
	return n
}

// Most limits the list to count items, by dropping the oldest.
func (n AddNode) Most(count int) AddNode {
	n.most = Const(count)
	return n
}

// MostFrom is Most with the count from a key. The new item always stays.
func (n AddNode) MostFrom(count Key[int]) AddNode {
	n.most = count.Value()
	return n
}

// Kind implements [Part].
func (AddNode) Kind() Kind {
	return Kind{Name: "add_to", Summary: "Puts an item at the end of a list, and succeeds."}
}

// Build implements [Node].
func (n AddNode) Build(b *Builder) Runner {
	b.Isolated()
	checkList(b, n.list)
	return Do("", n.add).Build(b)
}

func (n AddNode) add(c *Context) Status {
	list := n.list.Value().reflect(c)
	count, dropped := lengthOf(list), 0
	if n.most.IsSet() {
		dropped = max(0, count+1-max(1, n.most.Get(c)))
	}
	item := n.item.reflect(c)
	switch {
	case !item.IsValid():
		return failBecause(c, "the item has no value")
	case n.unique && indexOf(list, item) >= 0:
		return Success
	case count-dropped >= maxListItems:
		const full = "the list is full, at 4,096 items; remove some, or set most on add_to"
		c.Warn(full)
		return failBecause(c, full)
	}
	edited := draftOf(c, n.list.Type(), count-dropped+1)
	for i := dropped; i < count; i++ {
		edited.Index(i - dropped).Set(list.Index(i))
	}
	edited.Index(count - dropped).Set(item)
	c.assign(n.list.key, edited)
	return Success
}

// RemoveFrom takes the first equal item out of the list in a key. It fails if there is none.
func RemoveFrom[T any](list Key[[]T], item Value[T]) Node {
	return &removeFrom{list: list.Any(), item: item.Any()}
}

// RemoveAt takes the item at an index out of the list in a key: 0 is the first, and -1
// the last. It fails if there is none. The removed item is stored in into, unless into is
// the zero Key.
func RemoveAt[T any, I IntOrKey](list Key[[]T], index I, into Key[T]) Node {
	return &removeFrom{list: list.Any(), at: ValueOf[int](index), into: into.Any()}
}

type removeFrom struct {
	list Key[any]   `ai:"list,main"`
	item Value[any] `ai:"item" like:"item of list" doc:"Remove the first item that equals this."`
	at   Value[int] `ai:"at" doc:"Remove the item at this index: 0 is the first, and -1 the last."`
	into Key[any]   `ai:"into" doc:"A key in which to store the removed item."`
}

func (*removeFrom) Kind() Kind {
	return Kind{Name: "remove_from", Summary: "Takes one item out of a list; fails if it is not there."}
}

func (n *removeFrom) Build(b *Builder) Runner {
	b.Isolated()
	if n.item.IsSet() && n.at.IsSet() {
		b.Errorf("at", "it has both item and at; keep one")
	} else if !n.item.IsSet() && !n.at.IsSet() {
		b.Errorf("item", "it does not say what to remove; give item or at")
	}
	if t := n.into.Type(); checkList(b, n.list) && t != nil && t != n.list.Type().Elem() {
		b.Errorf("into", "$%s is %s, but $%s is %s; give it the type of the items",
			n.into.Name(), params.TypeName(t), n.list.Name(), params.TypeName(n.list.Type()))
	}
	return Do("", n.remove).Build(b)
}

func (n *removeFrom) remove(c *Context) Status {
	list := n.list.Value().reflect(c)
	count, at := lengthOf(list), n.at.Get(c)
	if n.item.IsSet() {
		at = indexOf(list, n.item.reflect(c))
	} else if at < 0 {
		at += count
	}
	switch {
	case count == 0:
		return failBecause(c, "the list is empty")
	case at < 0 || at >= count:
		return failBecause(c, "the list has no such item")
	case n.into.Type() != nil:
		c.assign(n.into.key, list.Index(at))
	}
	edited := draftOf(c, n.list.Type(), count-1)
	reflect.Copy(edited, list)
	for i := at + 1; i < count; i++ {
		edited.Index(i - 1).Set(list.Index(i))
	}
	c.assign(n.list.key, edited)
	return Success
}

// Contains is true when the list in a key has an item that equals this one.
func Contains[T any](list Key[[]T], item Value[T]) Perception {
	return &contains{list.Any(), item.Any()}
}

type contains struct {
	list Key[any]   `ai:"list,main"`
	item Value[any] `ai:"item,required" like:"item of list" doc:"What to look for."`
}

func (*contains) IsPerception() {}

func (*contains) Kind() Kind {
	return Kind{Name: "contains", Summary: "True when a list has an item that equals the one given."}
}

func (p *contains) Build(b *Builder) Runner {
	b.Passive()
	checkList(b, p.list)
	return RunnerFunc(func(c *Context) Status {
		return Result(indexOf(p.list.Value().reflect(c), p.item.reflect(c)) >= 0)
	})
}

// checkList reports whether the parameter called list is the key of one.
func checkList(b *Builder, list Key[any]) bool {
	t := list.Type()
	if t != nil && t.Kind() != reflect.Slice {
		b.Errorf("list", "$%s is %s, which is not a list; declare it as list of %[2]s", list.Name(), params.TypeName(t))
	}
	return t != nil && t.Kind() == reflect.Slice
}

// lengthOf takes a key with no value for an empty list.
func lengthOf(list reflect.Value) int {
	if !list.IsValid() {
		return 0
	}
	return list.Len()
}

// indexOf returns the place of the first equal item, or -1.
func indexOf(list, item reflect.Value) int {
	for i := 0; item.IsValid() && i < lengthOf(list); i++ {
		if plain.Equal(list.Index(i), item) {
			return i
		}
	}
	return -1
}

// drafts holds a list of each type, in which a change is put together before it is copied to its key.
type drafts map[reflect.Type]reflect.Value

func draftOf(c *Context, t reflect.Type, length int) reflect.Value {
	all := Scratch[drafts](c)
	if *all == nil {
		*all = drafts{}
	}
	draft, ok := (*all)[t]
	if !ok {
		draft = reflect.New(t).Elem()
		(*all)[t] = draft
	}
	draft.SetLen(0)
	draft.Grow(length + 1) // so that an empty list is never nil, which saves would write differently
	draft.SetLen(length)
	return draft
}

// failBecause gives the inspector the reason for a failure.
func failBecause(c *Context, reason string) Status {
	c.Report(Change{Type: Noted, Status: Failure, Text: reason})
	return Failure
}
