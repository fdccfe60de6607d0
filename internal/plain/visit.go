package plain

import (
	"reflect"
	"sync"

	"github.com/ebimiso/ebimiso/internal/raw"
)

// Visit calls visit with each T within the saved part of the addressable v.
func Visit[T any](v reflect.Value, visit func(*T)) {
	wanted := reflect.TypeFor[T]()
	if f := formOf(v.Type()); f.holds(wanted) {
		f.walk(addressOf(v), func(part *form, p raw.Pointer) bool {
			if part.typ == wanted {
				visit(raw.As[T](p))
			}
			return part.typ != wanted && part.holds(wanted)
		})
	}
}

type holding struct {
	outer *form
	inner reflect.Type
}

var holdings sync.Map // holding to bool

// holds reports whether the saved part of a value can have a t in it.
func (f *form) holds(t reflect.Type) bool {
	known, ok := holdings.Load(holding{f, t})
	if !ok {
		known, _ = holdings.LoadOrStore(holding{f, t}, f.reaches(t, map[*form]bool{}))
	}
	return known.(bool)
}

func (f *form) reaches(t reflect.Type, seen map[*form]bool) bool {
	if f == nil || seen[f] {
		return false
	}
	seen[f] = true
	for _, field := range f.saved {
		if field.reaches(t, seen) {
			return true
		}
	}
	return f.typ == t || f.item.reaches(t, seen)
}

// MapEntities replaces each entity within the addressable v.
func MapEntities(v reflect.Value, to func(Entity) Entity) {
	formOf(v.Type()).walk(addressOf(v), func(part *form, p raw.Pointer) bool {
		switch part.class {
		case entity:
			*raw.As[Entity](p) = to(*raw.As[Entity](p))
		case dynamic:
			if held := raw.As[Dynamic](p); held.Pointer != nil {
				MapEntities(held.value(), to)
			}
		case loose:
			held := raw.As[Loose](p)
			held.Text = appendMapped(nil, held.Text, func(id uint64, _ bool) (uint64, bool) { return uint64(to(Entity(id))), false })
		}
		return part.hasEntities
	})
}

// walk visits the value at p and its saved parts.
func (f *form) walk(p raw.Pointer, visit func(*form, raw.Pointer) (descend bool)) {
	if !visit(f, p) {
		return
	}
	for _, field := range f.saved {
		field.walk(raw.Offset(p, field.offset), visit)
	}
	if f.class == list {
		first, count := f.items(p)
		for i := range count {
			f.item.walk(raw.Item(first, i, f.item.size), visit)
		}
	}
}
