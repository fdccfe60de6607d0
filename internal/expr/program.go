package expr

import (
	"math"
	"math/rand/v2"
	"reflect"
	"time"

	"github.com/ebimiso/ebimiso/internal/params"
	"github.com/ebimiso/ebimiso/internal/raw"
)

// Env is the agent for which an expression is worked out.
type Env interface {
	// Read returns where a key's value is, or nil if it has none.
	Read(key *params.Key) raw.Pointer
	Rand() *rand.Rand
	Self() int64
	Position(entity int64) (Vector, bool)
}

// Types names the types of package ai, which lies above this one.
type Types struct{ Vec2, Entity reflect.Type }

// Program is a compiled expression. It never changes. One with an [Program.Err] must not be run.
type Program struct {
	source     string
	err        *Error
	keys       []*params.Key
	shown      []shown
	readsWorld bool

	typ    reflect.Type
	result value
	store  func(Env, *Result) raw.Pointer
}

// Result has room for the value of any expression.
type Result struct {
	words [2]uint64
	text  string
}

// Compile reads an expression that is to give a want, or whatever it gives if want is nil.
// keys holds those that it may read, by their names with a $.
func Compile(source string, want reflect.Type, keys map[string]*params.Key, types Types) *Program {
	p := &Program{source: source, typ: want}
	p.err = catch(source, func() {
		c := &compiler{Types: types, program: p, keys: keys}
		tree := parse(source)
		if p.result = c.compile(tree); want == nil {
			p.typ = p.result.typ
		}
		p.result = c.convert(tree, p.result, p.typ)
		p.store = storer(p.result, p.typ)
	})
	return p
}

// convert gives a value the type that is wanted. As elsewhere in a file, a number counts as seconds, and the other way round.
func (c *compiler) convert(s *syntax, v value, want reflect.Type) value {
	to := c.kindOf(want)
	switch {
	case v.typ == want || v.kind == to && v.isNumber():
		return v
	case to == floatKind && v.kind == intKind:
		return v.asFloat()
	case to == floatKind && v.kind == durationKind:
		return floatValue(apply(func(d int64) float64 { return time.Duration(d).Seconds() }, v.integer))
	case to == durationKind && v.isNumber():
		return durationValue(apply2(scaleDuration, constant(int64(time.Second)), v.asFloat().float))
	}
	failAt(s.start, "it gives %s, but %s is needed here; %s", described(v.typ), described(want), conversion(v.kind, to))
	return v
}

// storer returns what lays a value out as a t. A number that t cannot hold stops at t's limit.
func storer(v value, t reflect.Type) func(Env, *Result) raw.Pointer {
	switch {
	case v.kind == boolKind:
		return storeAs(v.boolean)
	case v.kind == vectorKind:
		return storeAs(v.vector)
	case t.Kind() == reflect.Float32 && v.kind == floatKind:
		return storeAs(apply(func(x float64) float32 { return float32(min(max(x, -math.MaxFloat32), math.MaxFloat32)) }, v.float))
	case v.kind == floatKind:
		return storeAs(v.float)
	case v.kind == intKind:
		return storeInt(v.integer, t)
	case v.kind == durationKind || v.kind == entityKind:
		return storeAs(v.integer)
	case v.kind == textKind:
		return func(e Env, r *Result) raw.Pointer {
			r.text = v.text(e)
			return raw.Pointer(&r.text)
		}
	}
	return func(e Env, _ *Result) raw.Pointer { return v.address(e) }
}

func storeAs[T bool | int64 | float32 | float64 | Vector](f func(Env) T) func(Env, *Result) raw.Pointer {
	return func(e Env, r *Result) raw.Pointer {
		*raw.As[T](raw.Pointer(&r.words)) = f(e)
		return raw.Pointer(&r.words)
	}
}

func storeInt(f func(Env) int64, t reflect.Type) func(Env, *Result) raw.Pointer {
	unused, signed := 64-t.Bits(), reflect.Zero(t).CanInt()
	if signed && unused == 0 {
		return storeAs(f)
	}
	return func(e Env, r *Result) raw.Pointer {
		x, into := f(e), reflect.NewAt(t, raw.Pointer(&r.words)).Elem()
		if signed {
			into.SetInt(min(max(x, math.MinInt64>>unused), math.MaxInt64>>unused))
		} else {
			into.SetUint(min(uint64(max(x, 0)), math.MaxUint64>>unused))
		}
		return raw.Pointer(&r.words)
	}
}

// Err returns the fault in the expression, or nil.
func (p *Program) Err() *Error { return p.err }

// String returns the expression as it was written.
func (p *Program) String() string { return p.source }

// Keys returns the keys that it reads, each once.
func (p *Program) Keys() []*params.Key { return p.keys }

// Type returns the type that it gives. After an error that is nil, unless one was asked for.
func (p *Program) Type() reflect.Type { return p.typ }

// ReadsWorld reports whether it asks where an entity is.
func (p *Program) ReadsWorld() bool { return p.readsWorld }

// Run returns where the value is: in r, or in a key. It is nil for a list or a game's value that is not set.
func (p *Program) Run(e Env, r *Result) raw.Pointer { return p.store(e, r) }

// Test returns the function of a program that gives a bool.
func (p *Program) Test() func(Env) bool { return p.result.boolean }

// Score returns the function of a program that gives a float.
func (p *Program) Score() func(Env) float64 { return p.result.float }
