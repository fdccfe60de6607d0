package ai

import (
	"reflect"

	"github.com/ebimiso/ebimiso/internal/plain"
	"github.com/ebimiso/ebimiso/internal/raw"
)

// State is a handle to one T for each agent, which the runtime keeps, saves and restores.
// Authors of node kinds get one from [NewState] or [NewMemory]. T must be plain data:
// booleans, numbers, strings and entities, alone or in structs, arrays and slices.
// Compile refuses a map, a func or a pointer, except inside a [Transient] or a type with
// MarshalBinary and UnmarshalBinary.
type State[T any] struct{ place statePlace }

// NewState declares state that is zeroed at each start of the node.
func NewState[T any](b *Builder) State[T] { return declareState[T](b, false) }

// NewMemory declares state that is kept when the node stops, as a cooldown's is. It is
// zeroed only when the agent is given the graph or is restarted.
func NewMemory[T any](b *Builder) State[T] { return declareState[T](b, true) }

func declareState[T any](b *Builder, lasting bool) State[T] {
	t := reflect.TypeFor[T]()
	if err := plain.Check(t); err != nil {
		b.Errorf(nil, "its state %v", err)
	}
	c := b.newCell(t, lasting)
	return State[T]{statePlace{c.offset, c.box}}
}

// Get returns the agent's T. Do not keep the pointer beyond the call that got c.
func (s State[T]) Get(c *Context) *T { return (*T)(s.place.in(c, (*Context).boxed)) }

type statePlace struct {
	offset uint32
	box    int32
}

// in takes the rare way as an argument, which keeps Get cheap enough to inline.
func (p statePlace) in(c *Context, boxed func(*Context, int32) raw.Pointer) raw.Pointer {
	if p.box != 0 {
		return boxed(c, p.box)
	}
	return c.block.At(p.offset)
}

func (c *Context) boxed(number int32) raw.Pointer {
	box := c.frame.box(number)
	if *box == nil {
		*box = reflect.New(c.frame.graph.boxTypes[number-1]).UnsafePointer()
	}
	return *box
}

// Transient holds a value of any type in a key, a payload or a node's state,
// and declares that it is not saved: after a load it is zero. A snapshot in
// memory keeps it without copying what it points to.
type Transient[T any] struct {
	_     plain.TransientMark
	Value T
}

// Versioned lets a struct change without breaking old saves. Make it the struct's first
// field. Add a version tag once a change needs a [Migrator]:
//
//	type errand struct {
//		_    ai.Versioned `version:"2"` // 1 if left out
//		Goal ai.Vec2
//	}
//
// A load then matches the fields by name, in the structs within it too. A new field is
// zero, one that was removed is ignored, and a number may change its type if the value
// fits. The Versioned field may be added together with the first change.
type Versioned plain.VersionMark

// Migrator is a pointer to a [Versioned] struct that can convert older versions of
// itself.
type Migrator interface {
	// Migrate is called by a load, after the fields that still match have been filled in.
	// read decodes the saved data into a value of your own, such as a struct with the old
	// names of renamed fields. Migrate is not called for node state that was all zero.
	Migrate(version int, read func(old any) error) error
}

// Pick identifies one of a node's children, so that a node kind can keep the choice in
// its state. Unlike a plain index, it follows the child when an edit reorders the
// children. The zero Pick is no child. It has nothing to do with tactics.Pick.
type Pick struct{ number int32 }

// PickOf returns the Pick for the child from call i of [Builder.Child],
// counting from 0, or none for -1.
func PickOf(i int) Pick { return Pick{int32(i + 1)} }

// Index is the inverse of PickOf.
func (p Pick) Index() int { return int(p.number) - 1 }

// cell is one declared value: in the block if it holds no pointers, and
// otherwise in a box made on first use.
type cell struct {
	typ     reflect.Type
	offset  uint32
	size    uint32
	box     int32 // counts from 1; 0 means the block
	lasting bool
	label   string   // for a used graph's key, which tells it from others of its type
	timers  []uint32 // offsets of the Timers within it
}

func (b *Builder) newCell(t reflect.Type, lasting bool) cell {
	c := cell{typ: t, size: uint32(t.Size()), lasting: lasting}
	comp := b.comp
	switch {
	case t.Size() == 0:
		return c
	case !plain.Flat(t):
		comp.graph.boxTypes = append(comp.graph.boxTypes, t)
		c.box = int32(len(comp.graph.boxTypes))
	case t.Size() > uintptr(maxBlockSize-comp.size):
		b.refuse(b.place, "an agent's state takes more than %d bytes; keep large data in components", maxBlockSize)
	default:
		align := uint32(t.Align())
		c.offset = (comp.size + align - 1) / align * align
		comp.size = c.offset + c.size
	}
	if !lasting {
		c.timers = plain.Offsets(t, reflect.TypeFor[Timer]())
	}
	b.node.cells = append(b.node.cells, c)
	return c
}
