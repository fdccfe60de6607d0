package plain

import (
	"errors"
	"fmt"
	"reflect"
	"slices"

	"github.com/ebimiso/ebimiso/internal/raw"
)

// This file reads a value into a type that has changed since it was saved. A
// versioned struct, and all within it, is matched by field name. Anything else
// must have the layout that it had.

// Fits reports whether values saved with a layout can be read into a t.
func Fits(layout string, t reflect.Type) bool {
	if layout == Layout(t) {
		return true
	}
	s := parseLayout(layout)
	return s != nil && s.fits(t, false, map[pairing]bool{})
}

// Read sets the zero, addressable v from a tree that was saved with a layout.
func Read(v reflect.Value, layout string, tree any) error {
	if layout == Layout(v.Type()) {
		return Decode(v, tree)
	}
	return read(v, layout, tree, false)
}

// ReadByName is Read as if v's type were versioned. Fields that the save lacks keep their values.
func ReadByName(v reflect.Value, layout string, tree any) error { return read(v, layout, tree, true) }

func read(v reflect.Value, layout string, tree any, byName bool) error {
	s := parseLayout(layout)
	if s == nil {
		return fmt.Errorf("%.60q is no layout", layout)
	}
	return s.read(v, tree, byName)
}

type pairing struct {
	saved *shape
	now   reflect.Type
}

func (s *shape) fits(t reflect.Type, byName bool, seen map[pairing]bool) bool {
	if seen[pairing{s, t}] || s.needsMigration(t) {
		return true
	}
	seen[pairing{s, t}], byName = true, byName || factsOf(t).version > 0
	if s.mismatch(t, byName) != nil {
		return false
	}
	if s.kind == reflect.Slice || s.kind == reflect.Array {
		return s.parts[0].fits(t.Elem(), byName, seen)
	}
	for i, name := range s.names {
		if field := fieldNamed(t, name); field >= 0 && !s.parts[i].fits(t.Field(field).Type, byName, seen) {
			return false
		}
	}
	return true
}

func (s *shape) needsMigration(t reflect.Type) bool { return s.version < Version(t) && migrates(t) }

// mismatch says why s cannot be read into a t, leaving its parts aside.
func (s *shape) mismatch(t reflect.Type, byName bool) error {
	var fits bool
	switch class := factsOf(t).class; {
	case s.version > Version(t):
		return fmt.Errorf("it has version %d, and this program reads up to %d", s.version, Version(t))
	case s.kind == reflect.Struct:
		sameName := func(i int, name string) bool { return t.Field(i).Name == name }
		fits = class == record && (byName || slices.EqualFunc(savedFields(t), s.names, sameName))
	case s.kind != reflect.Invalid:
		fits = class == list && t.Kind() == s.kind && (s.kind == reflect.Slice || t.Len() == s.length)
	default:
		fits = s.text == Layout(t) || byName && s.isNumber() && (&shape{text: Layout(t)}).isNumber()
	}
	if !fits {
		return fmt.Errorf("it was saved as %.60s, and is now %.60s", s.text, Layout(t))
	}
	return nil
}

func fieldNamed(t reflect.Type, name string) int {
	for _, i := range savedFields(t) {
		if t.Field(i).Name == name {
			return i
		}
	}
	return -1
}

func (s *shape) read(v reflect.Value, tree any, byName bool) error {
	t := v.Type()
	if s.needsMigration(t) {
		return s.migrate(v, tree)
	}
	byName = byName || factsOf(t).version > 0
	if err := s.mismatch(t, byName); err != nil {
		return err
	}
	items, isList := tree.([]any)
	switch {
	case s.kind == reflect.Struct && len(items) == len(s.names):
		return s.readFields(v, items, byName, false)
	case s.kind == reflect.Struct:
		return fmt.Errorf("%.60s is no %.60s", Loose{Tree: tree}, s.text)
	case s.kind == reflect.Invalid || s.text == Layout(t) || !isList || s.kind == reflect.Array && len(items) != s.length:
		v.SetZero()
		return Decode(v, tree)
	case s.kind == reflect.Slice:
		v.Set(reflect.MakeSlice(t, len(items), len(items)))
	}
	for i, item := range items {
		if err := s.parts[0].read(v.Index(i), item, byName); err != nil {
			return err
		}
	}
	return nil
}

// readFields passes over the fields that v has lost and, if lenient, those that no longer fit.
func (s *shape) readFields(v reflect.Value, items []any, byName, lenient bool) error {
	for i, name := range s.names {
		field := fieldNamed(v.Type(), name)
		if field < 0 || lenient && !s.parts[i].fits(v.Field(field).Type(), true, map[pairing]bool{}) {
			continue
		}
		if err := s.parts[i].read(raw.Field(v, field), items[i], byName); err != nil && !lenient {
			return fmt.Errorf("the field %s: %w", name, err)
		}
	}
	return nil
}

// migrate fills the fields that still fit, and leaves the rest to v's own method.
func (s *shape) migrate(v reflect.Value, tree any) error {
	if items, _ := tree.([]any); s.kind == reflect.Struct && len(items) == len(s.names) {
		_ = s.readFields(v, items, true, true) // lenient, so it does not fail
	}
	return v.Addr().Interface().(migrator).Migrate(s.version, func(old any) error {
		into := reflect.ValueOf(old)
		if into.Kind() != reflect.Pointer || into.IsNil() || into.Type() == v.Addr().Type() {
			return errors.New("its Migrate must read into a pointer to a type that is laid out as the old version was")
		}
		unversioned := *s
		unversioned.version = 1
		return unversioned.read(into.Elem(), tree, true)
	})
}
