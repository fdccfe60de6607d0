package plain

import (
	"reflect"
	"strings"
	"sync"

	"github.com/ebimiso/ebimiso/internal/raw"
)

// form is all that copying, encoding and decoding need to know of a type.
// It is worked out once, so that they need no reflection for each value.
type form struct {
	facts
	typ         reflect.Type
	kind        reflect.Kind
	size        uintptr
	layout      string
	hasEntities bool

	item   *form   // of a list
	length int     // of an array
	saved  []field // of a struct: those in its layout
	pieces []field // of a struct: all, with flat neighbours joined into one that has no form
}

type field struct {
	*form
	offset, span uint32
}

var forms sync.Map // reflect.Type to *form

func formOf(t reflect.Type) *form {
	f, ok := forms.Load(t)
	if !ok {
		f, _ = forms.LoadOrStore(t, newForm(t, map[reflect.Type]*form{}))
	}
	return f.(*form)
}

// newForm takes the forms that have been begun, since a type may contain itself.
func newForm(t reflect.Type, begun map[reflect.Type]*form) *form {
	if f := begun[t]; f != nil {
		return f
	}
	f := &form{facts: factsOf(t), typ: t, kind: t.Kind(), size: t.Size(), layout: Layout(t)}
	begun[t], f.hasEntities = f, f.class == loose || strings.Contains(f.layout, "entity") || strings.Contains(f.layout, dynamicLayout)
	switch f.class {
	case list:
		if f.item = newForm(t.Elem(), begun); f.kind == reflect.Array {
			f.length = t.Len()
		}
	case record:
		for member := range t.Fields() {
			f.addField(field{newForm(member.Type, begun), uint32(member.Offset), uint32(member.Type.Size())}, member.Name)
		}
	}
	return f
}

func (f *form) addField(next field, name string) {
	if name != "_" && next.layout != "" {
		f.saved = append(f.saved, next)
	}
	switch last := len(f.pieces) - 1; {
	case next.span == 0:
	case !next.flat:
		f.pieces = append(f.pieces, next)
	case last >= 0 && f.pieces[last].form == nil:
		f.pieces[last].span = next.offset + next.span - f.pieces[last].offset
	default:
		f.pieces = append(f.pieces, field{nil, next.offset, next.span})
	}
}

func (f *form) at(p raw.Pointer) reflect.Value { return reflect.NewAt(f.typ, p).Elem() }

func addressOf(v reflect.Value) raw.Pointer { return v.Addr().UnsafePointer() }

// items returns the first item of the list at p, and how many it has.
func (f *form) items(p raw.Pointer) (first raw.Pointer, count int) {
	if f.kind == reflect.Array {
		return p, f.length
	}
	return raw.First(p), len(*raw.Slice(p))
}

// makeSlice puts a new slice at p.
func (f *form) makeSlice(p raw.Pointer, length int) {
	if *raw.Slice(p) = []byte{}; length > 0 {
		v := f.at(p)
		v.Grow(length)
		v.SetLen(length)
	}
}
