package plain

import (
	"encoding/base64"
	"encoding/json"
	"errors"
	"math"
	"reflect"
	"strconv"
	"unicode/utf8"

	"github.com/ebimiso/ebimiso/internal/raw"
)

// A tree is a value on its way to or from JSON: nil, a bool, a json.Number, a
// string, an Entity, or a []any or map[string]any of trees. A struct is the
// list of its saved fields, in the order of its layout.

// Entity is an entity in a tree.
type Entity uint64

// Loose is a value from a save whose Go type is not known yet. It never changes.
type Loose struct {
	Layout string
	Tree   any
}

// As returns a pointer to the value as a t, or nil if it does not fit one.
func (l *Loose) As(t reflect.Type) any {
	if v := reflect.New(t); Fits(l.Layout, t) && Read(v.Elem(), l.Layout, l.Tree) == nil {
		return v.Interface()
	}
	return nil
}

func (l Loose) String() string {
	text, _ := json.Marshal(l.Tree) // a tree is always valid JSON
	return string(text)
}

const maxDepth = 1000

// Encode returns the tree of v, which must be addressable, and whether that
// is the tree of a zero value.
func Encode(v reflect.Value) (tree any, zero bool, err error) {
	var e encoder
	tree = e.encode(v)
	return tree, !e.nonzero, e.err
}

type encoder struct {
	depth   int
	nonzero bool
	err     error
}

func (e *encoder) encode(v reflect.Value) any {
	switch factsOf(v.Type()).class {
	case scalar:
		e.nonzero = e.nonzero || !v.IsZero() || v.CanFloat() && math.Signbit(v.Float())
		return encodeScalar(v)
	case entity:
		e.nonzero = e.nonzero || v.Uint() != 0
		return Entity(v.Uint())
	case loose:
		e.nonzero = true
		return v.Interface().(Loose).Tree
	case coded:
		e.nonzero = e.nonzero || !v.IsZero()
		data, present, err := marshal(v)
		if e.err = errors.Join(e.err, err); present {
			return base64.StdEncoding.EncodeToString(data)
		}
	case list:
		if v.Kind() == reflect.Array || !v.IsNil() {
			e.nonzero = e.nonzero || v.Kind() == reflect.Slice
			return e.encodeAll(v.Len(), v.Index)
		}
	case record:
		fields := savedFields(v.Type())
		return e.encodeAll(len(fields), func(i int) reflect.Value { return raw.Field(v, fields[i]) })
	}
	return nil
}

func (e *encoder) encodeAll(count int, item func(int) reflect.Value) []any {
	if e.depth++; e.depth > maxDepth && e.err == nil {
		e.err = errors.New("it nests more than " + strconv.Itoa(maxDepth) + " deep, or contains itself")
	}
	items := make([]any, count)
	for i := 0; i < count && e.err == nil; i++ {
		items[i] = e.encode(item(i))
	}
	e.depth--
	return items
}

func encodeScalar(v reflect.Value) any {
	switch {
	case v.CanInt():
		return json.Number(strconv.FormatInt(v.Int(), 10))
	case v.CanUint():
		return json.Number(strconv.FormatUint(v.Uint(), 10))
	case v.CanFloat():
		text := strconv.FormatFloat(v.Float(), 'g', -1, v.Type().Bits())
		if math.IsNaN(v.Float()) || math.IsInf(v.Float(), 0) {
			return text
		}
		return json.Number(text)
	case v.Kind() == reflect.Bool:
		return v.Bool()
	case utf8.ValidString(v.String()):
		return v.String()
	}
	return map[string]any{"bytes": base64.StdEncoding.EncodeToString([]byte(v.String()))}
}
