package expr

import "slices"

func (c *compiler) prefix(s *syntax) value {
	if s.token.text == "not" {
		operand := c.need(s.operands[0], boolKind, "true or false").boolean
		return boolValue(func(e Env) bool { return !operand(e) })
	}
	v := c.compile(s.operands[0])
	switch v.kind {
	case intKind, durationKind:
		v.integer = apply(negateInt, v.integer)
	case floatKind:
		v.float = apply2(subtractFloats, constant(0.0), v.float)
	case vectorKind:
		v.vector = apply2(subtractVectors, constant(Vector{}), v.vector)
	default:
		failAt(s.token.offset, "- cannot take %s", described(v.typ))
	}
	return v
}

func (c *compiler) infix(s *syntax) value {
	operator := s.token.text
	switch operator {
	case "and", "or":
		a, b := c.need(s.operands[0], boolKind, "true or false").boolean, c.need(s.operands[1], boolKind, "true or false").boolean
		if operator == "and" {
			return boolValue(func(e Env) bool { return a(e) && b(e) })
		}
		return boolValue(func(e Env) bool { return a(e) || b(e) })
	case "in":
		return boolValue(c.membership(s))
	}
	a, b := c.compile(s.operands[0]), c.compile(s.operands[1])
	combine := c.arithmetic
	if slices.Contains(comparisons, operator) {
		combine = comparison
	}
	v, ok := combine(operator, a, b)
	if !ok {
		failAt(s.token.offset, "%s cannot take %s and %s%s", operator, described(a.typ), described(b.typ), mismatchRemedy(a, b))
	}
	return v
}

func mismatchRemedy(a, b value) string {
	switch {
	case a.kind == durationKind && b.isNumber() || a.isNumber() && b.kind == durationKind:
		return "; give the number a unit, as in 2s or $n * 1s"
	case a.kind == entityKind && b.isNumber():
		return "; for no entity, write nobody"
	case a.kind == gameKind || b.kind == gameKind:
		return "; a type of the game's can only be compared with a key of that type, or with a constant by the kind compare"
	}
	return ""
}

var (
	intOperators    = map[string]func(a, b int64) int64{"+": addInts, "-": subtractInts, "*": multiplyInts, "%": moduloInts}
	floatOperators  = map[string]func(a, b float64) float64{"+": addFloats, "-": subtractFloats, "*": multiplyFloats, "/": divideFloats, "%": moduloFloats}
	vectorOperators = map[string]func(a, b Vector) Vector{"+": addVectors, "-": subtractVectors}

	// These have a number on their right.
	durationScalers = map[string]func(int64, float64) int64{"*": scaleDuration, "/": divideDuration}
	vectorScalers   = map[string]func(Vector, float64) Vector{"*": scaleVector, "/": divideVector}
)

func (c *compiler) arithmetic(operator string, a, b value) (value, bool) {
	both := func(k kind) bool { return a.kind == k && b.kind == k }
	x, y := a.asFloat().float, b.asFloat().float
	switch {
	case both(intKind) && operator != "/", both(durationKind) && operator != "/" && operator != "*":
		a.integer = apply2(intOperators[operator], a.integer, b.integer)
		return a, true
	case a.isNumber() && b.isNumber():
		return floatValue(apply2(floatOperators[operator], x, y)), true
	case both(durationKind) && operator == "/":
		return floatValue(apply2(func(a, b int64) float64 { return divideFloats(float64(a), float64(b)) }, a.integer, b.integer)), true
	case both(vectorKind) && vectorOperators[operator] != nil:
		return c.vectorValue(apply2(vectorOperators[operator], a.vector, b.vector)), true
	case a.kind == durationKind && b.isNumber() && durationScalers[operator] != nil:
		return durationValue(apply2(durationScalers[operator], a.integer, y)), true
	case a.kind == vectorKind && b.isNumber() && vectorScalers[operator] != nil:
		return c.vectorValue(apply2(vectorScalers[operator], a.vector, y)), true
	case a.isNumber() && operator == "*":
		return c.scaleBy(a, b)
	}
	return value{}, false
}

// scaleBy multiplies a duration or a vector by a number that stands before it.
func (c *compiler) scaleBy(number, other value) (value, bool) {
	x := number.asFloat().float
	switch other.kind {
	case durationKind:
		return durationValue(apply2(func(x float64, d int64) int64 { return scaleDuration(d, x) }, x, other.integer)), true
	case vectorKind:
		return c.vectorValue(apply2(func(x float64, v Vector) Vector { return scaleVector(v, x) }, x, other.vector)), true
	}
	return value{}, false
}

func comparison(operator string, a, b value) (value, bool) {
	a, b = alike(a, b)
	isEquality := operator == "==" || operator == "!="
	var test func(Env) bool
	switch {
	case a.typ != b.typ || !a.typ.Comparable():
	case a.kind == intKind || a.kind == durationKind || a.kind == entityKind && isEquality:
		test = compareNumbers(operator, a.integer, b.integer)
	case a.kind == floatKind:
		test = compareNumbers(operator, a.float, b.float)
	case !isEquality:
	case a.kind == boolKind:
		test = equality(operator, a.boolean, b.boolean)
	case a.kind == textKind:
		test = equality(operator, a.text, b.text)
	case a.kind == vectorKind:
		test = equality(operator, a.vector, b.vector)
	default:
		test = func(e Env) bool {
			return reflectAt(a.typ, a.address(e)).Equal(reflectAt(a.typ, b.address(e))) == (operator == "==")
		}
	}
	return boolValue(test), test != nil
}

func compareNumbers[T int64 | float64](operator string, a, b func(Env) T) func(Env) bool {
	switch operator {
	case "<":
		return func(e Env) bool { return a(e) < b(e) }
	case "<=":
		return func(e Env) bool { return a(e) <= b(e) }
	case ">":
		return func(e Env) bool { return a(e) > b(e) }
	case ">=":
		return func(e Env) bool { return a(e) >= b(e) }
	}
	return equality(operator, a, b)
}

func equality[T comparable](operator string, a, b func(Env) T) func(Env) bool {
	same := operator == "=="
	return func(e Env) bool { return (a(e) == b(e)) == same }
}
