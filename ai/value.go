package ai

import (
	"reflect"
	"time"

	"github.com/ebimiso/ebimiso/internal/params"
	"github.com/ebimiso/ebimiso/internal/raw"
)

// Value is a parameter that is a constant, a key or an expression: in a file,
// `3s`, `$patience` or `{expr: "$patience * 2"}`. The zero Value is not set, and reads as zero.
type Value[T any] struct {
	_       [0]*T
	operand params.Operand
}

// Const returns the Value that is always v.
func Const[T any](v T) Value[T] {
	if isAny[T]() && any(v) != nil {
		return Value[T]{operand: params.Operand{Constant: params.Copy(reflect.ValueOf(v)).Addr().Interface()}}
	}
	return Value[T]{operand: params.Operand{Constant: &v}}
}

// Value returns the Value that reads the key.
func (k Key[T]) Value() Value[T] { return Value[T]{operand: params.Operand{Key: k.key}} }

// DurationOrKey is what a built-in kind takes as a duration.
type DurationOrKey interface {
	time.Duration | Key[time.Duration]
}

// IntOrKey is what a built-in kind takes as a count.
type IntOrKey interface{ int | Key[int] }

// StringOrKey is what a built-in kind takes as a name that may change.
type StringOrKey interface{ string | Key[string] }

// ValueOf returns the Value for a T or a Key[T], and panics for anything else.
func ValueOf[T any](constantOrKey any) Value[T] {
	if key, ok := constantOrKey.(Key[T]); ok {
		return key.Value()
	}
	return Const(constantOrKey.(T))
}

// IsSet reports whether v is a constant, a key or an expression.
func (v Value[T]) IsSet() bool {
	return v.operand.Key != nil || v.operand.Constant != nil || v.operand.Expr != nil
}

// Key returns the key that v reads, if it reads one.
func (v Value[T]) Key() (Key[T], bool) { return Key[T]{key: v.operand.Key}, v.operand.Key != nil }

// Constant returns v's constant, if it is one.
func (v Value[T]) Constant() (constant T, ok bool) {
	if p, ok := v.operand.Constant.(*T); ok {
		return *p, true
	}
	if v.operand.Constant == nil {
		return constant, false
	}
	return reflect.ValueOf(v.operand.Constant).Elem().Interface().(T), true
}

// Get returns the value now.
func (v Value[T]) Get(c *Context) T {
	if v.operand.Key != nil {
		return Key[T]{key: v.operand.Key}.Get(c)
	}
	if v.operand.Expr != nil {
		return v.evaluate(c)
	}
	constant, _ := v.Constant()
	return constant
}

func (v Value[T]) evaluate(c *Context) (value T) {
	switch p := c.evaluate(programOf(v.operand)); {
	case p == nil:
		return value
	case isAny[T]():
		return reflect.NewAt(v.Type(), p).Elem().Interface().(T)
	default:
		return *raw.As[T](p)
	}
}

// ValueAs returns v as a Value[T], if that is its type.
func ValueAs[T any](v Value[any]) (Value[T], bool) {
	if v.Type() != reflect.TypeFor[T]() {
		return Value[T]{}, false
	}
	return Value[T]{operand: v.operand}, true
}

// Any returns the same Value without its static type.
func (v Value[T]) Any() Value[any] { return Value[any]{operand: v.operand} }

// Type returns the type of what v gives, or nil if it is not set.
func (v Value[T]) Type() reflect.Type {
	if v.operand.Expr != nil {
		return v.operand.Expr.Type()
	}
	if v.operand.Constant != nil {
		return reflect.TypeOf(v.operand.Constant).Elem()
	}
	return Key[T]{key: v.operand.Key}.Type()
}

// reflect returns the value now, addressable and without allocating. It is not
// valid if there is none.
func (v Value[T]) reflect(c *Context) reflect.Value {
	if v.operand.Constant != nil {
		return reflect.ValueOf(v.operand.Constant).Elem()
	}
	if v.operand.Key != nil {
		if p, _ := c.locate(v.operand.Key, false); p != nil {
			return reflect.NewAt(v.operand.Key.Type, p).Elem()
		}
	}
	if v.operand.Expr != nil {
		if p := c.evaluate(programOf(v.operand)); p != nil {
			return reflect.NewAt(v.Type(), p).Elem()
		}
	}
	return reflect.Value{}
}

// Number makes a factor from a constant or a numeric key.
func Number[N float64 | int | Key[float64] | Key[int] | Key[any]](n N) Factor {
	if key, ok := any(n).(AnyKey); ok {
		return &number{Value[any]{operand: params.Operand{Key: key.info()}}}
	}
	return &number{Const[any](n)}
}

type number struct {
	value Value[any] `ai:"value,main"`
}

func (*number) Kind() Kind {
	return Kind{Name: "number", Summary: "A constant or a numeric key. Files give it bare: `0.5` or `$fear`."}
}

func (n *number) BuildFactor(b *Builder) Scorer {
	b.Passive()
	if t := n.value.Type(); t != nil && !isNumeric(t) {
		b.Errorf("value", "a factor is a number, but this is %s", params.TypeName(t))
	}
	return n
}

func (n *number) Score(c *Context) float64 {
	if p, ok := n.value.operand.Constant.(*float64); ok {
		return *p
	}
	v := n.value.reflect(c)
	if !v.IsValid() {
		return 0
	}
	x, _ := asNumber(v)
	return x
}
