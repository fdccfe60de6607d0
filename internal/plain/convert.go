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

// Read sets the zero, addressable v from a text that was saved with a layout.
func (d *Decoder) Read(v reflect.Value, layout string, text []byte) error {
	if f := formOf(v.Type()); layout == f.layout {
		return d.from(text, func() error { return d.decode(f, addressOf(v)) })
	}
	return d.convert(v, layout, text, false)
}

// ReadByName is Read as if v's type were versioned. Fields that the layout lacks keep their values.
func (d *Decoder) ReadByName(v reflect.Value, layout string, text []byte) error {
	return d.convert(v, layout, text, true)
}

func (d *Decoder) convert(v reflect.Value, layout string, text []byte, byName bool) error {
	s := d.shapes[layout]
	if s == nil {
		if s = parseLayout(layout); s == nil {
			return fmt.Errorf("%.60q is not a layout", layout)
		}
		if d.shapes == nil {
			d.shapes = map[string]*shape{}
		}
		d.shapes[layout] = s
	}
	if len(text) == 0 {
		text = zeroText
	}
	return s.readFrom(d, text, v, byName)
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

func (s *shape) readFrom(d *Decoder, text []byte, v reflect.Value, byName bool) error {
	return d.from(text, func() error { return s.read(d, v, byName) })
}

func (s *shape) read(d *Decoder, v reflect.Value, byName bool) error {
	f := formOf(v.Type())
	if s.needsMigration(f.typ) {
		return s.migrate(d, v, d.r.Value())
	}
	byName = byName || f.version > 0
	if s.kind != reflect.Struct && s.text == f.layout {
		v.SetZero()
		return d.decode(f, addressOf(v))
	}
	switch err := s.mismatch(f.typ, byName); {
	case err != nil:
		return err
	case s.kind == reflect.Struct:
		return s.readFields(d, v, byName, false)
	case s.kind != reflect.Invalid:
		return s.readItems(d, v, byName)
	}
	v.SetZero()
	return d.decode(f, addressOf(v))
}

func (s *shape) readItems(d *Decoder, v reflect.Value, byName bool) (err error) {
	r, start := &d.r, d.r.At
	if r.TakeZero() || s.kind == reflect.Slice && r.TakeText("null") {
		if s.kind == reflect.Slice {
			v.SetZero()
		}
		for i := 0; i < v.Len() && err == nil; i++ {
			err = s.parts[0].readFrom(d, zeroText, v.Index(i), byName)
		}
		return err
	}
	if d.depth > maxDepth || !r.Take('[') {
		return d.misfit(start, s.text)
	}
	if s.kind == reflect.Slice {
		formOf(v.Type()).makeSlice(addressOf(v), r.Count())
	}
	d.depth++
	read := 0
	for ; read < v.Len() && err == nil && (read == 0 || r.Take(',')); read++ {
		err = s.parts[0].read(d, v.Index(read), byName)
	}
	if d.depth--; err == nil && (read < v.Len() || !r.Take(']')) {
		return d.misfit(start, s.text)
	}
	return err
}

// readFields passes over the fields that v has lost and, if lenient, those that no longer fit.
func (s *shape) readFields(d *Decoder, v reflect.Value, byName, lenient bool) error {
	r, start := &d.r, d.r.At
	listed := !r.TakeZero()
	if listed && !r.Take('[') {
		return d.misfit(start, s.text)
	}
	for i, name := range s.names {
		field, written := fieldNamed(v.Type(), name), listed && (i == 0 || r.Take(','))
		if field >= 0 && written && !lenient {
			if err := s.parts[i].read(d, raw.Field(v, field), byName); err != nil {
				return fmt.Errorf("the field %s: %w", name, err)
			}
			continue
		}
		text := zeroText
		if written {
			text = r.Value()
		}
		if field < 0 || lenient && !s.parts[i].fits(v.Field(field).Type(), true, map[pairing]bool{}) {
			continue
		}
		if err := s.parts[i].readFrom(d, text, raw.Field(v, field), byName); err != nil && !lenient {
			return fmt.Errorf("the field %s: %w", name, err)
		}
	}
	if listed && !r.Take(']') {
		return d.misfit(start, s.text)
	}
	return nil
}

// migrate fills the fields that still fit, and leaves the rest to v's own method.
func (s *shape) migrate(d *Decoder, v reflect.Value, text []byte) error {
	if s.kind == reflect.Struct {
		_ = d.from(text, func() error { return s.readFields(d, v, true, true) }) // the method meets any damage too
	}
	return v.Addr().Interface().(migrator).Migrate(s.version, func(old any) error {
		into := reflect.ValueOf(old)
		if into.Kind() != reflect.Pointer || into.IsNil() || into.Type() == v.Addr().Type() {
			return errors.New("its Migrate must read into a pointer to a type that is laid out as the old version was")
		}
		unversioned := *s
		unversioned.version = 1
		return unversioned.readFrom(d, text, into.Elem(), true)
	})
}
