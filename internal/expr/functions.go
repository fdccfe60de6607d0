package expr

import (
	"maps"
	"math"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/ebimiso/ebimiso/internal/params"
	"github.com/ebimiso/ebimiso/internal/suggest"
)

// usages says what each function takes.
var usages = map[string]string{
	"min":      "two or more numbers, or two or more durations",
	"max":      "two or more numbers, or two or more durations",
	"clamp":    "a value, the least and the most, all numbers or all durations",
	"abs":      "a number or a duration",
	"floor":    "a number",
	"ceil":     "a number",
	"round":    "a number",
	"length":   "a list, a vec2 or a string",
	"distance": "one or two places, each a vec2 or an entity",
	"random":   "nothing, or two numbers, or two durations",
}

var functionNames = slices.Sorted(maps.Keys(usages))

func (c *compiler) call(s *syntax) value {
	name := s.token.text
	if usages[name] == "" {
		failAt(s.start, "%q is not a known function; %s", name, suggest.Remedy(name, functionNames, "the functions are "+strings.Join(functionNames, ", ")))
	}
	drawsBefore := c.draws
	arguments, types := make([]value, len(s.operands)), make([]string, len(s.operands))
	for i, operand := range s.operands {
		arguments[i] = c.compile(operand)
		types[i] = params.TypeName(arguments[i].typ)
	}
	v, ok := c.function(name, arguments)
	if !ok {
		failAt(s.start, "%s takes %s, but is given (%s)", name, usages[name], strings.Join(types, ", "))
	}
	if name == "distance" && c.draws == drawsBefore {
		c.program.shown = append(c.program.shown, shown{c.quoted(s), v})
	}
	return v
}

func (c *compiler) function(name string, arguments []value) (value, bool) {
	count := len(arguments)
	switch {
	case name == "random":
		c.draws++
		return random(arguments)
	case count == 0:
	case name == "distance":
		return c.distance(arguments)
	case name == "min" || name == "max":
		return extremum(name == "min", arguments)
	case name == "clamp" && count == 3:
		if raised, ok := extremum(false, arguments[:2]); ok {
			return extremum(true, []value{raised, arguments[2]})
		}
	case name == "clamp" || count > 1:
	case name == "abs":
		return absolute(arguments[0])
	case name == "length":
		return length(arguments[0])
	default:
		return rounded(roundings[name], arguments[0])
	}
	return value{}, false
}

// areAmounts reports whether the values are all numbers or all durations, and makes them alike.
func areAmounts(values []value) bool {
	return allAlike(values) < 0 && (values[0].isNumber() || values[0].kind == durationKind)
}

func extremum(least bool, values []value) (value, bool) {
	if len(values) < 2 || !areAmounts(values) {
		return value{}, false
	}
	best := values[0]
	for _, v := range values[1:] {
		if best.kind == floatKind {
			best.float = apply(finite, lesserOrGreater(least, best.float, v.float))
		} else {
			best.integer = lesserOrGreater(least, best.integer, v.integer)
		}
	}
	return best, true
}

func lesserOrGreater[T int64 | float64](lesser bool, a, b func(Env) T) func(Env) T {
	if lesser {
		return func(e Env) T { return min(a(e), b(e)) }
	}
	return func(e Env) T { return max(a(e), b(e)) }
}

func absolute(v value) (value, bool) {
	switch v.kind {
	case floatKind:
		v.float = apply(func(x float64) float64 { return finite(math.Abs(x)) }, v.float)
	case intKind, durationKind:
		v.integer = apply(func(x int64) int64 { return max(x, negateInt(x)) }, v.integer)
	default:
		return v, false
	}
	return v, true
}

var roundings = map[string]func(float64) float64{"floor": math.Floor, "ceil": math.Ceil, "round": math.Round}

func rounded(round func(float64) float64, v value) (value, bool) {
	if v.kind == floatKind {
		return intValue(apply(func(x float64) int64 { return nearestInt(round(x)) }, v.float)), true
	}
	return v, v.kind == intKind
}

func length(v value) (value, bool) {
	switch v.kind {
	case listKind:
		return intValue(func(e Env) int64 { return int64(listLength(v.address(e))) }), true
	case textKind:
		return intValue(apply(func(text string) int64 { return int64(utf8.RuneCountInString(text)) }, v.text)), true
	case vectorKind:
		return floatValue(apply(vectorLength, v.vector)), true
	}
	return value{}, false
}

// distance measures from the agent if it is given one place. An entity that is nowhere is as far away as can be.
func (c *compiler) distance(places []value) (value, bool) {
	if len(places) == 1 {
		places = []value{c.entityValue(Env.Self), places[0]}
	}
	from, to := c.place(places[0]), c.place(places[1])
	return floatValue(func(e Env) float64 {
		a, foundA := from(e)
		b, foundB := to(e)
		if !foundA || !foundB {
			return math.MaxFloat64
		}
		return vectorLength(subtractVectors(a, b))
	}), len(places) == 2 && from != nil && to != nil
}

// place returns nil for a value that is no place.
func (c *compiler) place(v value) func(Env) (Vector, bool) {
	switch v.kind {
	case vectorKind:
		return func(e Env) (Vector, bool) { return v.vector(e), true }
	case entityKind:
		c.program.readsWorld = true
		return func(e Env) (Vector, bool) { return e.Position(v.integer(e)) }
	}
	return nil
}

func random(bounds []value) (value, bool) {
	if len(bounds) == 0 {
		return floatValue(func(e Env) float64 { return e.Rand().Float64() }), true
	}
	if len(bounds) != 2 || !areAmounts(bounds) {
		return value{}, false
	}
	a, b, drawn := bounds[0], bounds[1], bounds[0]
	if a.kind == floatKind {
		drawn.float = func(e Env) float64 { return drawFloat(e.Rand(), a.float(e), b.float(e)) }
	} else {
		drawn.integer = func(e Env) int64 { return drawInt(e.Rand(), a.integer(e), b.integer(e)) }
	}
	return drawn, true
}
