package expr

import (
	"fmt"
	"math"
	"math/big"
	"math/rand/v2"
	"slices"
	"testing"
	"time"
)

// term is a random expression, with the value that plain Go gives it. It shares no code with the compiler.
type term struct {
	text  string
	rank  int // how tightly its outermost operator binds
	value any
}

const (
	rankConditional = iota
	rankOr
	rankAnd
	rankNot
	rankComparison
	rankSum
	rankProduct
	rankSign
	rankAtom
)

// at gives the text brackets only if its place needs them, so that the parser's precedence is tested too.
func (t term) at(rank int) string {
	if t.rank < rank {
		return "(" + t.text + ")"
	}
	return t.text
}

func (t term) float() float64 {
	if n, ok := t.value.(int); ok {
		return float64(n)
	}
	return t.value.(float64)
}

type generator struct {
	*rand.Rand
	keys map[string]any
}

func oneOf[T any](g generator, items ...T) T { return items[g.IntN(len(items))] }

func newGenerator(seed uint64) generator {
	g := generator{Rand: rand.New(rand.NewPCG(seed, 0))}
	whole := func() int { return oneOf(g, 0, -1, g.IntN(20)-10, int(g.Uint64()), math.MaxInt, math.MinInt) }
	fraction := func() float64 { return oneOf(g, 0, g.NormFloat64(), 1e6*g.NormFloat64(), -1e308, 1e-300) }
	g.keys = map[string]any{
		"i": whole(), "j": whole(), "x": fraction(), "y": fraction(), "b": g.IntN(2) == 0,
		"d": time.Duration(whole()), "v": Vector{fraction(), fraction()}, "l": []int{whole(), 1, whole()}[:g.IntN(4)],
	}
	return g
}

func (g generator) key(name string) term { return term{"$" + name, rankAtom, g.keys[name]} }

func binary(a term, operator string, b term, rank int, value any) term {
	return term{a.at(rank) + " " + operator + " " + b.at(rank+1), rank, value}
}

func called(name string, value any, arguments ...term) term {
	text := arguments[0].text
	for _, a := range arguments[1:] {
		text += ", " + a.text
	}
	return term{name + "(" + text + ")", rankAtom, value}
}

func (g generator) conditional(depth int, of func(int) term) term {
	condition, yes, no := g.boolean(depth), of(depth), of(depth)
	chosen := map[any]term{true: yes, false: no}[condition.value]
	return term{condition.at(rankOr) + " ? " + yes.text + " : " + no.text, rankConditional, chosen.value}
}

func saturated(n *big.Int) int {
	if n.IsInt64() {
		return int(n.Int64())
	}
	return map[int]int{1: math.MaxInt, -1: math.MinInt}[n.Sign()]
}

func wholeResult(a int, operator string, b int) int {
	x, y, result := big.NewInt(int64(a)), big.NewInt(int64(b)), new(big.Int)
	switch {
	case operator == "+":
		result.Add(x, y)
	case operator == "-":
		result.Sub(x, y)
	case operator == "*":
		result.Mul(x, y)
	case b != 0:
		if result.Mod(x, y); b < 0 && result.Sign() != 0 {
			result.Add(result, y)
		}
	}
	return saturated(result)
}

func capped(x float64) float64 { return max(-math.MaxFloat64, min(x, math.MaxFloat64)) }

func wholeOf(x float64) int {
	n, _ := big.NewFloat(capped(x)).Int(nil)
	return saturated(n)
}

var ranks = map[string]int{"+": rankSum, "-": rankSum, "*": rankProduct, "/": rankProduct, "%": rankProduct}

func (g generator) integer(depth int) term {
	if depth--; depth < 0 {
		n := g.IntN(5)
		return oneOf(g, g.key("i"), g.key("j"), term{fmt.Sprint(n), rankAtom, n})
	}
	a, b, list := g.integer(depth), g.integer(depth), g.keys["l"].([]int)
	m, n := a.value.(int), b.value.(int)
	switch g.IntN(10) {
	case 0:
		return g.conditional(depth, g.integer)
	case 1:
		return term{"-" + a.at(rankSign), rankSign, wholeResult(0, "-", m)}
	case 2:
		return oneOf(g, called("min", min(m, n), a, b), called("max", max(m, n), a, b), called("abs", saturated(new(big.Int).Abs(big.NewInt(int64(m)))), a))
	case 3:
		x := g.float(depth)
		return oneOf(g, called("floor", wholeOf(math.Floor(x.float())), x), called("round", wholeOf(math.Round(x.float())), x))
	case 4:
		item := 0
		if m >= 0 && m < len(list) {
			item = list[m]
		}
		return oneOf(g, term{"$l[" + a.text + "]", rankAtom, item}, called("length", len(list), g.key("l")))
	}
	operator := oneOf(g, "+", "-", "*", "%")
	return binary(a, operator, b, ranks[operator], wholeResult(m, operator, n))
}

func (g generator) number(depth int) term { return oneOf(g, g.integer, g.float)(depth) }

func quotient(x, y float64) float64 {
	if y == 0 {
		return 0
	}
	return capped(x / y)
}

func (g generator) float(depth int) term {
	if depth--; depth < 0 {
		return oneOf(g, g.key("x"), g.key("y"), term{"0.25", rankAtom, 0.25})
	}
	a, b := g.float(depth), g.number(depth)
	if g.IntN(2) == 0 {
		a, b = b, a
	}
	x, y := a.float(), b.float()
	switch g.IntN(8) {
	case 0:
		return g.conditional(depth, g.float)
	case 1:
		most := g.number(depth)
		return called("clamp", min(max(x, y), most.float()), a, b, most)
	case 2:
		v := g.vector(depth)
		return term{v.at(rankAtom) + ".y", rankAtom, v.value.(Vector).Y}
	case 3:
		m, n := g.integer(depth), g.integer(depth)
		return binary(m, "/", n, rankProduct, quotient(m.float(), n.float()))
	}
	operator := oneOf(g, "+", "-", "*", "/")
	return binary(a, operator, b, ranks[operator], capped(map[string]float64{"+": x + y, "-": x - y, "*": x * y, "/": quotient(x, y)}[operator]))
}

func (g generator) duration(depth int) term {
	if depth--; depth < 0 {
		return oneOf(g, g.key("d"), term{"1.5s", rankAtom, 1500 * time.Millisecond})
	}
	a := g.duration(depth)
	d := a.value.(time.Duration)
	if g.IntN(2) == 0 {
		by := g.number(depth)
		return binary(a, "*", by, rankProduct, time.Duration(wholeOf(math.Round(float64(d)*by.float()))))
	}
	operator, b := oneOf(g, "+", "-", "%"), g.duration(depth)
	return binary(a, operator, b, ranks[operator], time.Duration(wholeResult(int(d), operator, int(b.value.(time.Duration)))))
}

func (g generator) vector(depth int) term {
	if depth--; depth < 0 {
		return g.key("v")
	}
	a, b, n, m := g.vector(depth), g.vector(depth), g.number(depth), g.number(depth)
	v, w := a.value.(Vector), b.value.(Vector)
	return oneOf(g,
		term{"[" + n.text + ", " + m.text + "]", rankAtom, Vector{n.float(), m.float()}},
		binary(a, "-", b, rankSum, Vector{capped(v.X - w.X), capped(v.Y - w.Y)}),
		binary(n, "*", a, rankProduct, Vector{capped(v.X * n.float()), capped(v.Y * n.float())}),
		binary(a, "/", n, rankProduct, Vector{quotient(v.X, n.float()), quotient(v.Y, n.float())}))
}

func holds[T int | float64 | time.Duration](a T, operator string, b T) bool {
	return map[string]bool{"<": a < b, "<=": a <= b, ">": a > b, ">=": a >= b, "==": a == b, "!=": a != b}[operator]
}

func (g generator) boolean(depth int) term {
	if depth--; depth < 0 {
		return oneOf(g, g.key("b"), term{"true", rankAtom, true}, term{"false", rankAtom, false})
	}
	operator := oneOf(g, "<", "<=", ">", ">=", "==", "!=")
	switch g.IntN(7) {
	case 0:
		a, b := g.integer(depth), g.integer(depth)
		return binary(a, operator, b, rankComparison, holds(a.value.(int), operator, b.value.(int)))
	case 1:
		a, b := g.number(depth), g.float(depth)
		return binary(a, operator, b, rankComparison, holds(a.float(), operator, b.float()))
	case 2:
		a, b := g.duration(depth), g.duration(depth)
		return binary(a, operator, b, rankComparison, holds(a.value.(time.Duration), operator, b.value.(time.Duration)))
	case 3:
		a := g.integer(depth)
		return binary(a, "not in", g.key("l"), rankComparison, !slices.Contains(g.keys["l"].([]int), a.value.(int)))
	}
	a, b := g.boolean(depth), g.boolean(depth)
	p, q := a.value.(bool), b.value.(bool)
	return oneOf(g, binary(a, "and", b, rankAnd, p && q), binary(a, "or", b, rankOr, p || q), term{"not " + a.at(rankNot), rankNot, !p})
}

func TestCompiledExpressionsAgreeWithPlainEvaluation(t *testing.T) {
	for seed := range uint64(5000) {
		g := newGenerator(seed)
		want := oneOf(g, g.integer, g.float, g.boolean, g.duration, g.vector)(1 + g.IntN(4))
		if got := agentWith(g.keys).eval(want.text, nil); got != want.value {
			t.Fatalf("seed %d: %s\nwith %v\ngives %v, want %v", seed, want.text, g.keys, got, want.value)
		}
	}
}
