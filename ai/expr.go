package ai

import (
	"math/rand/v2"
	"reflect"

	"github.com/ebimiso/ebimiso/internal/expr"
	"github.com/ebimiso/ebimiso/internal/params"
	"github.com/ebimiso/ebimiso/internal/raw"
)

// Expr is a perception that evaluates an expression, such as "$ammo > 0 and not
// $reloading". keys are the keys that the expression reads. [Compile] reports any mistake
// in the expression. docs/expressions.md describes the language.
func Expr(source string, keys ...AnyKey) Perception {
	return &exprPerception{ExprValue[bool](source, keys...)}
}

// ExprFactor is [Expr] for a number, such as "1 - $health / 100".
func ExprFactor(source string, keys ...AnyKey) Factor {
	return &exprFactor{ExprValue[float64](source, keys...)}
}

// ExprValue is [Expr] for a parameter. The expression is evaluated each time the node
// reads the parameter.
func ExprValue[T any](source string, keys ...AnyKey) Value[T] {
	byName := map[string]*params.Key{}
	for _, key := range keys {
		checkMade(key.info())
		byName["$"+key.Name()] = key.info()
	}
	want := reflect.TypeFor[T]()
	if isAny[T]() {
		want = nil
	}
	types := expr.Types{Vec2: reflect.TypeFor[Vec2](), Entity: reflect.TypeFor[Entity]()}
	return Value[T]{operand: params.Operand{Expr: expr.Compile(source, want, byName, types)}}
}

// programOf returns an operand's expression, or nil.
func programOf(operand params.Operand) *expr.Program {
	program, _ := operand.Expr.(*expr.Program)
	return program
}

// checkExpr reports an expression's fault, and holds its keys to their declarations.
func (b *Builder) checkExpr(program *expr.Program, at any) {
	if err := program.Err(); err != nil {
		b.Errorf(at, "%q: %v", clipSource(program.String()), err)
	}
	for _, key := range program.Keys() {
		b.checkKey(key, at)
	}
	b.comp.readsWorld = b.comp.readsWorld || program.ReadsWorld()
}

func clipSource(source string) string {
	const most = 60
	if runes := []rune(source[:min(len(source), 4*most+1)]); len(runes) > most {
		return string(runes[:most]) + "…"
	}
	return source
}

// exprResults is where expressions leave their values. It has several places,
// so that a kind may read a few parameters before it uses the first.
type exprResults struct {
	places [4]expr.Result
	next   int
}

// evaluate returns where an expression's value is for now, or nil if that is a key with no value.
func (c *Context) evaluate(program *expr.Program) raw.Pointer {
	results := Scratch[exprResults](c)
	results.next = (results.next + 1) % len(results.places)
	return program.Run((*exprEnv)(c), &results.places[results.next])
}

// exprEnv is a Context as an expression sees it.
type exprEnv Context

func (e *exprEnv) Read(key *params.Key) raw.Pointer {
	value, _ := (*Context)(e).locate(key, false)
	return value
}

func (e *exprEnv) Rand() *rand.Rand { return e.rand }

func (e *exprEnv) Self() int64 { return int64(e.agent.entity) }

// Position asks the host, if that knows of places. Entities move unannounced, so the agent stays awake.
func (e *exprEnv) Position(entity int64) (expr.Vector, bool) {
	host, ok := e.rt.options.Host.(interface{ Position(Entity) (Vec2, bool) })
	if !ok || entity == 0 {
		return expr.Vector{}, false
	}
	e.restless = true
	at, found := host.Position(Entity(entity))
	return expr.Vector(at), found
}

type exprPerception struct {
	value Value[bool] `ai:"the expression,main,expr" doc:"Such as $ammo > 0 and not $reloading."`
}

func (*exprPerception) IsPerception() {}

func (p *exprPerception) Kind() Kind {
	return exprKind("True when the expression is true.", programOf(p.value.operand))
}

func exprKind(summary string, program *expr.Program) Kind {
	return Kind{Name: "expr", Summary: summary, NeedsWorld: program != nil && program.ReadsWorld()}
}

func (p *exprPerception) Build(b *Builder) Runner {
	b.Passive()
	program := programOf(p.value.operand)
	if program == nil {
		return nil
	}
	return &exprRunner{program, program.Test()}
}

type exprRunner struct {
	program *expr.Program
	test    func(expr.Env) bool
}

func (r *exprRunner) Update(c *Context) Status { return Result(r.test((*exprEnv)(c))) }

// valuesBehind words the values that a perception went by, if it is an expression.
func (c *Context) valuesBehind(n *node) string {
	if r, ok := n.runner.(*exprRunner); ok && c.agent.watched() {
		// This may measure a distance that the expression skipped, which must not keep the agent awake.
		defer func(was bool) { c.restless = was }(c.restless)
		return r.program.Values((*exprEnv)(c))
	}
	return ""
}

type exprFactor struct {
	value Value[float64] `ai:"the expression,main,expr" doc:"Such as 1 - $health / 100."`
}

func (f *exprFactor) Kind() Kind {
	return exprKind("The value of a numeric expression.", programOf(f.value.operand))
}

func (f *exprFactor) BuildFactor(b *Builder) Scorer {
	b.Passive()
	program := programOf(f.value.operand)
	if program == nil {
		return nil
	}
	return exprScorer(program.Score())
}

type exprScorer func(expr.Env) float64

func (score exprScorer) Score(c *Context) float64 { return score((*exprEnv)(c)) }

// argument is a key of a used graph that is bound to an expression.
type argument struct {
	into  *variable
	value Value[any]
}

// argumentStarter works out a node's arguments as it starts, before the node's own Start, if any.
type argumentStarter struct {
	arguments []argument
	own       Starter
}

func (s argumentStarter) Start(c *Context) {
	for _, a := range s.arguments {
		if value := a.value.reflect(c); value.IsValid() {
			mustCopy(reflect.NewAt(a.into.key.Type, c.frame.ensure(&a.into.value)).Elem(), value)
			*raw.As[bool](c.frame.ensure(&a.into.set)) = true
		}
	}
	if s.own != nil {
		s.own.Start(c)
	}
}
