package params

import (
	"reflect"
	"strings"
	"unique"

	"github.com/ebimiso/ebimiso/internal/raw"
)

// Key is what an ai.Key points to. It never changes once made.
type Key struct {
	ID      unique.Handle[string]
	Type    reflect.Type
	Default reflect.Value // addressable; not valid if there is none
	Shared  bool          // a used graph takes it from its caller without a binding
	Team    bool          // it has one value for a whole team
}

// NewKey returns a key with no default.
func NewKey(name string, t reflect.Type) *Key { return &Key{ID: unique.Make(name), Type: t} }

// Name returns the key's name, without a dollar sign.
func (k *Key) Name() string { return k.ID.Value() }

// Operand is the inside of an ai.Value: a key, a constant, an expression, or none of them.
type Operand struct {
	Key      *Key
	Constant any // a pointer to the constant
	Expr     Expr
}

// Expr is a compiled expression, from package expr.
type Expr interface {
	String() string // as it was written
	Keys() []*Key
	Type() reflect.Type
}

var (
	keyType     = reflect.TypeFor[*Key]()
	operandType = reflect.TypeFor[Operand]()
)

// Both ai.Key[T] and ai.Value[T] are a [0]*T, then the field of interest.
func wraps(t, inner reflect.Type) (reflect.Type, bool) {
	if t.Kind() != reflect.Struct || t.NumField() != 2 || t.Field(1).Type != inner {
		return nil, false
	}
	return t.Field(0).Type.Elem().Elem(), true
}

// KeyElem returns T if t is ai.Key[T].
func KeyElem(t reflect.Type) (reflect.Type, bool) { return wraps(t, keyType) }

// ValueElem returns T if t is ai.Value[T].
func ValueElem(t reflect.Type) (reflect.Type, bool) { return wraps(t, operandType) }

// KeyIn returns the inside of v, an addressable ai.Key.
func KeyIn(v reflect.Value) **Key { return raw.Field(v, 1).Addr().Interface().(**Key) }

// OperandIn returns the inside of v, an addressable ai.Value.
func OperandIn(v reflect.Value) *Operand { return raw.Field(v, 1).Addr().Interface().(*Operand) }

// KeyOf returns the inside of any ai.Key.
func KeyOf(key any) *Key { return *KeyIn(Copy(reflect.Indirect(reflect.ValueOf(key)))) }

// TypeName spells a key's type as files do: "float", "duration" and "entity"
// for the stock types, and the Go name for a game's own.
func TypeName(t reflect.Type) string {
	if t.Kind() == reflect.Slice && t.Name() == "" {
		return "list of " + TypeName(t.Elem())
	}
	switch name := t.String(); name {
	case "float64":
		return "float"
	case "ai.SharedCooldown":
		return "cooldown"
	case "native.gameValue": // stands for any type of a game that is not there
		return "type of the game's"
	case "time.Duration", "ai.Entity", "ai.Vec2":
		return strings.ToLower(t.Name())
	default:
		return name
	}
}
