package plain

import (
	"reflect"
	"strings"

	"github.com/ebimiso/ebimiso/internal/raw"
)

// Visit calls visit with each value of type wanted within the saved part of v.
func Visit(v reflect.Value, wanted reflect.Type, visit func(reflect.Value)) {
	walk(v, Layout(wanted), func(part reflect.Value) bool {
		if part.Type() == wanted {
			visit(part)
		}
		return part.Type() != wanted
	})
}

// MapEntities replaces each entity within v.
func MapEntities(v reflect.Value, to func(Entity) Entity) {
	if held, ok := v.Addr().Interface().(*Loose); ok {
		held.Tree = MapTree(held.Tree, func(leaf any) any {
			if e, ok := leaf.(Entity); ok {
				return to(e)
			}
			return leaf
		})
		return
	}
	walk(v, "entity", func(part reflect.Value) bool {
		if factsOf(part.Type()).class == entity {
			part.SetUint(uint64(to(Entity(part.Uint()))))
		}
		return true
	})
}

// walk visits v and its parts, passing over those whose layout lacks hint.
func walk(v reflect.Value, hint string, visit func(reflect.Value) (descend bool)) {
	if !strings.Contains(Layout(v.Type()), hint) || !visit(v) {
		return
	}
	switch factsOf(v.Type()).class {
	case list:
		for i := range v.Len() {
			walk(v.Index(i), hint, visit)
		}
	case record:
		for _, i := range savedFields(v.Type()) {
			walk(raw.Field(v, i), hint, visit)
		}
	}
}

// MapTree returns a copy of a tree with all that is not a list replaced, in order.
func MapTree(tree any, replace func(leaf any) any) any {
	items, ok := tree.([]any)
	if !ok {
		return replace(tree)
	}
	mapped := make([]any, len(items))
	for i, item := range items {
		mapped[i] = MapTree(item, replace)
	}
	return mapped
}
