// Package plain knows the data that an agent may hold: scalars and entities,
// alone or in structs, arrays and slices; types that marshal themselves; and
// transient values. It checks, copies and encodes such data.
package plain

import (
	"encoding"
	"fmt"
	"reflect"
	"slices"
	"strings"
	"sync"
)

// TransientMark, as a struct's first field, keeps the struct out of saves.
type TransientMark struct{}

type codec interface {
	encoding.BinaryMarshaler
	encoding.BinaryUnmarshaler
}

// class says how the values of a type are treated.
type class uint8

const (
	unsupported class = iota
	scalar
	entity
	loose
	dynamic
	list
	record
	coded
	transient
)

type facts struct {
	class   class
	flat    bool // holds no pointers of any sort
	version int  // 0 unless it is a versioned struct
}

var cache sync.Map // reflect.Type to facts

func factsOf(t reflect.Type) facts {
	f, ok := cache.Load(t)
	if !ok {
		version, _ := versionOf(t) // Check reports a bad one
		f, _ = cache.LoadOrStore(t, facts{classify(t), isFlat(t), version})
	}
	return f.(facts)
}

func classify(t reflect.Type) class {
	kind, codecType := t.Kind(), reflect.TypeFor[codec]()
	switch {
	case kind == reflect.Uint64 && isEntity(t):
		return entity
	case t == reflect.TypeFor[Loose]():
		return loose
	case t == reflect.TypeFor[Dynamic]():
		return dynamic
	case kind >= reflect.Bool && kind <= reflect.Uint64, kind == reflect.Float32, kind == reflect.Float64, kind == reflect.String:
		return scalar
	case kind == reflect.Struct && t.NumField() > 0 && t.Field(0).Type == reflect.TypeFor[TransientMark]():
		return transient
	case kind == reflect.Pointer && t.Implements(codecType), reflect.PointerTo(t).Implements(codecType):
		return coded
	case kind == reflect.Slice, kind == reflect.Array:
		return list
	case kind == reflect.Struct:
		return record
	}
	return unsupported
}

// isEntity knows ai's and donburi's by name, since this package may import neither.
func isEntity(t reflect.Type) bool {
	from := t.PkgPath()
	return t.Name() == "Entity" && (from == "github.com/ebimiso/ebimiso/ai" || strings.HasPrefix(from, "github.com/yohamta/donburi"))
}

func isFlat(t reflect.Type) bool {
	switch t.Kind() {
	case reflect.Array:
		return isFlat(t.Elem())
	case reflect.Struct:
		for field := range t.Fields() {
			if !isFlat(field.Type) {
				return false
			}
		}
		return true
	}
	return t.Kind() >= reflect.Bool && t.Kind() <= reflect.Complex128
}

// Flat reports whether values of t hold no pointers, and so may live in an
// untyped block.
func Flat(t reflect.Type) bool { return factsOf(t).flat }

// Check returns an error that names the first part of t that cannot be saved.
func Check(t reflect.Type) error { return check(t, "", nil) }

func check(t reflect.Type, where string, open []reflect.Type) error {
	if slices.Contains(open, t) {
		return nil
	}
	switch factsOf(t).class {
	case unsupported:
		if where != "" {
			where = " in the field " + where[1:]
		}
		return fmt.Errorf("holds a %s%s, which cannot be saved; use numbers, strings, entities, and slices or structs of them, "+
			"give the type MarshalBinary and UnmarshalBinary, or wrap it in ai.Transient", t, where)
	case list:
		return check(t.Elem(), where, append(open, t))
	case record:
		if _, err := versionOf(t); err != nil {
			return err
		}
		for field := range t.Fields() {
			if err := check(field.Type, where+"."+field.Name, append(open, t)); err != nil {
				return err
			}
		}
	}
	return nil
}

// Offsets returns where values of type wanted lie within a t, outside slices.
func Offsets(t, wanted reflect.Type) []uint32 {
	if t == wanted {
		return []uint32{0}
	}
	var offsets []uint32
	add := func(inner []uint32, base uintptr) {
		for _, offset := range inner {
			offsets = append(offsets, uint32(base)+offset)
		}
	}
	switch {
	case t.Kind() == reflect.Array:
		inner := Offsets(t.Elem(), wanted)
		for i := 0; len(inner) > 0 && i < t.Len(); i++ {
			add(inner, uintptr(i)*t.Elem().Size())
		}
	case factsOf(t).class == record:
		for field := range t.Fields() {
			add(Offsets(field.Type, wanted), field.Offset)
		}
	}
	return offsets
}
