package expr

import (
	"reflect"
	"slices"

	"github.com/ebimiso/ebimiso/internal/raw"
)

// membership compiles `a in $list` and `a in [b, c]`.
func (c *compiler) membership(s *syntax) func(Env) bool {
	sought, among := c.compile(s.operands[0]), s.operands[1]
	if among.form == brackets {
		return c.oneOf(sought, among.operands, s.token)
	}
	list := c.need(among, listKind, "a list")
	elem := list.typ.Elem()
	sought, item := alike(sought, c.load(elem, nil))
	if sought.typ != item.typ || !elem.Comparable() {
		failAt(s.token.offset, "in cannot look for %s in %s", described(sought.typ), described(list.typ))
	}
	switch sought.kind {
	case boolKind:
		return search(list, sought.boolean, equalsAt(valueAt[bool]))
	case intKind:
		return search(list, sought.integer, equalsAt(intReader(elem)))
	case floatKind:
		return search(list, sought.float, equalsAt(floatReader(elem)))
	case durationKind, entityKind:
		return search(list, sought.integer, equalsAt(valueAt[int64]))
	case textKind:
		return search(list, sought.text, equalsAt(valueAt[string]))
	case vectorKind:
		return search(list, sought.vector, equalsAt(valueAt[Vector]))
	}
	return search(list, sought.address, func(a, b raw.Pointer) bool { return reflectAt(elem, a).Equal(reflect.NewAt(elem, b).Elem()) })
}

func equalsAt[T comparable](read func(raw.Pointer) T) func(T, raw.Pointer) bool {
	return func(x T, item raw.Pointer) bool { return x == read(item) }
}

func search[T any](list value, sought func(Env) T, matches func(x T, item raw.Pointer) bool) func(Env) bool {
	address, size := list.address, list.typ.Elem().Size()
	return func(e Env) bool {
		x, p := sought(e), address(e)
		for i := range listLength(p) {
			if matches(x, raw.Item(raw.First(p), i, size)) {
				return true
			}
		}
		return false
	}
}

// oneOf compiles a search among values that are written out.
func (c *compiler) oneOf(sought value, written []*syntax, in token) func(Env) bool {
	values := []value{sought}
	for _, s := range written {
		values = append(values, c.compile(s))
	}
	if odd := allAlike(values); odd >= 0 {
		failAt(written[odd-1].start, "%s is %s, but what is looked for is %s", c.quoted(written[odd-1]), described(values[odd].typ), described(sought.typ))
	}
	switch values[0].kind {
	case boolKind:
		return firstAmongRest(values, func(v value) func(Env) bool { return v.boolean })
	case intKind, durationKind, entityKind:
		return firstAmongRest(values, func(v value) func(Env) int64 { return v.integer })
	case floatKind:
		return firstAmongRest(values, func(v value) func(Env) float64 { return v.float })
	case textKind:
		return firstAmongRest(values, func(v value) func(Env) string { return v.text })
	case vectorKind:
		return firstAmongRest(values, func(v value) func(Env) Vector { return v.vector })
	}
	failAt(in.offset, "in cannot look for %s here; use == and or", described(sought.typ))
	return nil
}

// allAlike turns ints into floats if any value is a float. It returns the first value whose type is not that of the first, or -1.
func allAlike(values []value) int {
	if slices.ContainsFunc(values, func(v value) bool { return v.kind == floatKind }) {
		for i := range values {
			values[i] = values[i].asFloat()
		}
	}
	return slices.IndexFunc(values, func(v value) bool { return v.typ != values[0].typ })
}

func firstAmongRest[T comparable](values []value, function func(value) func(Env) T) func(Env) bool {
	sought, rest := function(values[0]), make([]func(Env) T, len(values)-1)
	for i := range rest {
		rest[i] = function(values[i+1])
	}
	return func(e Env) bool {
		x := sought(e)
		for _, other := range rest {
			if x == other(e) {
				return true
			}
		}
		return false
	}
}
