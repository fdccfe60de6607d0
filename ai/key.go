package ai

import (
	"reflect"

	"github.com/ebimiso/ebimiso/internal/params"
	"github.com/ebimiso/ebimiso/internal/raw"
)

// Key names a T on an agent's blackboard; see [State] for what T may hold. Keys with the
// same name and type are the same key, in Go and in files. Values survive a swap.
//
// A Key[any] comes only from [Key.Any], and keeps the type that it was made with.
type Key[T any] struct {
	_   [0]*T
	key *params.Key
}

// AnyKey is a [Key] of any type.
type AnyKey interface {
	Name() string
	Any() Key[any]
	info() *params.Key
}

// Blackboard is where keys are read and written: a [*Context] inside a tick,
// or an [*Instance] or a team's [*Board] from outside.
type Blackboard interface {
	locate(key *params.Key, write bool) (value raw.Pointer, set *bool)
}

// NewKey returns the key with that name. Files spell it $name.
func NewKey[T any](name string) Key[T] {
	if name == "" {
		panic("ai: a key's name is empty")
	}
	return Key[T]{key: params.NewKey(name, reflect.TypeFor[T]())}
}

// WithDefault returns the key with a default, which it gives until a value is set. If the
// running graph declares a default for the key, that one is used instead.
func (k Key[T]) WithDefault(value T) Key[T] {
	key := *k.key
	key.Default = reflect.ValueOf(&value).Elem()
	return Key[T]{key: &key}
}

// Name returns the key's name, or "" for the zero Key.
func (k Key[T]) Name() string {
	if k.key == nil {
		return ""
	}
	return k.key.Name()
}

// Type returns the type of the key's values, or nil for the zero Key.
func (k Key[T]) Type() reflect.Type {
	if k.key == nil {
		return nil
	}
	return k.key.Type
}

func (k Key[T]) info() *params.Key { return k.key }

// Any returns the same key without its static type, for kinds that take keys of every type.
func (k Key[T]) Any() Key[any] { return Key[any]{key: k.key} }

// Get returns the key's value, else its default, else zero.
func (k Key[T]) Get(b Blackboard) T {
	value, _ := k.Lookup(b)
	return value
}

// Lookup is Get, and also reports whether the key has a value or a default.
func (k Key[T]) Lookup(b Blackboard) (value T, ok bool) {
	p, _ := b.locate(k.key, false)
	switch {
	case p == nil:
		return value, false
	case isAny[T]():
		return reflect.NewAt(k.key.Type, p).Elem().Interface().(T), true
	}
	return *raw.As[T](p), true
}

// Set gives the key a value. A slice is stored as it is, not copied.
func (k Key[T]) Set(b Blackboard, value T) {
	p, set := b.locate(k.key, true)
	if isAny[T]() {
		reflect.NewAt(k.key.Type, p).Elem().Set(reflect.ValueOf(any(value)))
	} else {
		*raw.As[T](p) = value
	}
	*set = true
}

// SetFrom sets the key to a copy of the current value of from. If from has no value, it
// clears the key.
func (k Key[T]) SetFrom(c *Context, from Value[T]) { c.assign(k.key, from.reflect(c)) }

// Clear takes the key's value away, so that it has its default again.
func (k Key[T]) Clear(b Blackboard) {
	_, set := b.locate(k.key, true)
	*set = false
}

func isAny[T any]() bool {
	_, ok := any((*T)(nil)).(*any)
	return ok
}

// As returns k as a Key[T], if that is its type.
func As[T any](k Key[any]) (Key[T], bool) {
	if k.Type() != reflect.TypeFor[T]() {
		return Key[T]{}, false
	}
	return Key[T]{key: k.key}, true
}
