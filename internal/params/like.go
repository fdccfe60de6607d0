package params

import (
	"reflect"
	"strings"
)

// Relation says how a parameter's type follows from the key that its like tag names.
type Relation uint8

// The relations, with the tags that give them.
const (
	Same   Relation = iota // like:"key"
	ItemOf                 // like:"item of key"
	ListOf                 // like:"list of key"
)

// SplitLike returns the parameter that a like tag names, and the relation to it.
func SplitLike(tag string) (name string, relation Relation) {
	if name, ok := strings.CutPrefix(tag, "item of "); ok {
		return name, ItemOf
	}
	if name, ok := strings.CutPrefix(tag, "list of "); ok {
		return name, ListOf
	}
	return tag, Same
}

// Of returns the type that stands in the relation to t, or nil for an item of what is no list.
func (r Relation) Of(t reflect.Type) reflect.Type {
	switch {
	case r == Same:
		return t
	case r == ListOf:
		return reflect.SliceOf(t)
	case t.Kind() == reflect.Slice:
		return t.Elem()
	}
	return nil
}
