package expr

import (
	"math"
	"reflect"
	"strings"
	"time"

	"github.com/ebimiso/ebimiso/internal/params"
	"github.com/ebimiso/ebimiso/internal/raw"
)

// kind is the type of a value, as far as operators care.
type kind uint8

const (
	boolKind kind = iota
	intKind
	floatKind
	durationKind
	textKind
	vectorKind
	entityKind
	listKind
	gameKind // a type of the game's own, which can only be compared and passed on
)

// value is a compiled piece of an expression. It has the one function that goes with its kind.
type value struct {
	kind kind
	typ  reflect.Type

	boolean func(Env) bool
	integer func(Env) int64 // of an int, a duration or an entity
	float   func(Env) float64
	text    func(Env) string
	vector  func(Env) Vector
	address func(Env) raw.Pointer // of a list or a game's value; nil stands for zero
}

var durationType = reflect.TypeFor[time.Duration]()

func boolValue(f func(Env) bool) value {
	return value{kind: boolKind, typ: reflect.TypeFor[bool](), boolean: f}
}

func intValue(f func(Env) int64) value {
	return value{kind: intKind, typ: reflect.TypeFor[int](), integer: f}
}

func floatValue(f func(Env) float64) value {
	return value{kind: floatKind, typ: reflect.TypeFor[float64](), float: f}
}

func durationValue(f func(Env) int64) value {
	return value{kind: durationKind, typ: durationType, integer: f}
}

func textValue(f func(Env) string) value {
	return value{kind: textKind, typ: reflect.TypeFor[string](), text: f}
}

func (ts Types) vectorValue(f func(Env) Vector) value {
	return value{kind: vectorKind, typ: ts.Vec2, vector: f}
}

func (ts Types) entityValue(f func(Env) int64) value {
	return value{kind: entityKind, typ: ts.Entity, integer: f}
}

func (ts Types) kindOf(t reflect.Type) kind {
	switch zero := reflect.Zero(t); {
	case t == durationType:
		return durationKind
	case t == ts.Vec2:
		return vectorKind
	case t == ts.Entity:
		return entityKind
	case t.Kind() == reflect.Slice:
		return listKind
	case t.PkgPath() != "":
	case t.Kind() == reflect.Bool:
		return boolKind
	case t.Kind() == reflect.String:
		return textKind
	case zero.CanInt() || zero.CanUint():
		return intKind
	case zero.CanFloat():
		return floatKind
	}
	return gameKind
}

// load reads a t from where address says.
func (ts Types) load(t reflect.Type, address func(Env) raw.Pointer) value {
	switch k := ts.kindOf(t); k {
	case boolKind:
		return boolValue(func(e Env) bool { return valueAt[bool](address(e)) })
	case intKind:
		read := intReader(t)
		return intValue(func(e Env) int64 { return read(address(e)) })
	case floatKind:
		read := floatReader(t)
		return floatValue(func(e Env) float64 { return read(address(e)) })
	case durationKind, entityKind:
		return value{kind: k, typ: t, integer: func(e Env) int64 { return valueAt[int64](address(e)) }}
	case textKind:
		return textValue(func(e Env) string { return valueAt[string](address(e)) })
	case vectorKind:
		return ts.vectorValue(func(e Env) Vector { return valueAt[Vector](address(e)) })
	default:
		return value{kind: k, typ: t, address: address}
	}
}

// loadKey is load for a key. It spares the commonest types two calls.
func (ts Types) loadKey(key *params.Key) value {
	switch key.Type {
	case reflect.TypeFor[bool]():
		return boolValue(func(e Env) bool { return valueAt[bool](e.Read(key)) })
	case reflect.TypeFor[int]():
		return intValue(func(e Env) int64 { return int64(valueAt[int](e.Read(key))) })
	case reflect.TypeFor[float64]():
		return floatValue(func(e Env) float64 { return valueAt[float64](e.Read(key)) })
	}
	return ts.load(key.Type, func(e Env) raw.Pointer { return e.Read(key) })
}

func valueAt[T any](p raw.Pointer) (zero T) {
	if p == nil {
		return zero
	}
	return *raw.As[T](p)
}

func reflectAt(t reflect.Type, p raw.Pointer) reflect.Value {
	if p == nil {
		return reflect.Zero(t)
	}
	return reflect.NewAt(t, p).Elem()
}

// intReader reads an integer of any size.
func intReader(t reflect.Type) func(raw.Pointer) int64 {
	if reflect.Zero(t).CanUint() {
		return func(p raw.Pointer) int64 { return int64(min(reflectAt(t, p).Uint(), math.MaxInt64)) }
	}
	return func(p raw.Pointer) int64 { return reflectAt(t, p).Int() }
}

// floatReader reads any number as a float.
func floatReader(t reflect.Type) func(raw.Pointer) float64 {
	if reflect.Zero(t).CanFloat() {
		return func(p raw.Pointer) float64 { return reflectAt(t, p).Float() }
	}
	read := intReader(t)
	return func(p raw.Pointer) float64 { return float64(read(p)) }
}

func (v value) isNumber() bool { return v.kind == intKind || v.kind == floatKind }

// asFloat turns an int into a float, and leaves any other value as it is.
func (v value) asFloat() value {
	if v.kind != intKind {
		return v
	}
	integer := v.integer
	return floatValue(func(e Env) float64 { return float64(integer(e)) })
}

// described names a type with its article: "an int".
func described(t reflect.Type) string {
	name := params.TypeName(t)
	if strings.ContainsAny(name[:1], "aeio") {
		return "an " + name
	}
	return "a " + name
}

func constant[T any](x T) func(Env) T { return func(Env) T { return x } }

func apply[A, R any](f func(A) R, a func(Env) A) func(Env) R {
	return func(e Env) R { return f(a(e)) }
}

func apply2[A, B, R any](f func(A, B) R, a func(Env) A, b func(Env) B) func(Env) R {
	return func(e Env) R { return f(a(e), b(e)) }
}

// choose has no function unless yes has one, so that it can be tried on each of a value's.
func choose[T any](condition func(Env) bool, yes, no func(Env) T) func(Env) T {
	if yes == nil {
		return nil
	}
	return func(e Env) T {
		if condition(e) {
			return yes(e)
		}
		return no(e)
	}
}
