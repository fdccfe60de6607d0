package expr

import (
	"math"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/ebimiso/ebimiso/internal/params"
	"github.com/ebimiso/ebimiso/internal/raw"
	"github.com/ebimiso/ebimiso/internal/suggest"
)

// compiler checks the types of a parsed expression, and makes its closures.
type compiler struct {
	Types
	program *Program
	keys    map[string]*params.Key // those that it may read, by their names with a $
	draws   int                    // how many calls of random it has met
}

func (c *compiler) compile(s *syntax) value {
	switch s.form {
	case atom:
		return c.atom(s)
	case prefix:
		return c.prefix(s)
	case infix:
		return c.infix(s)
	case conditional:
		return c.conditional(s)
	case call:
		return c.call(s)
	case brackets:
		return c.vector(s)
	case index:
		return c.index(s)
	}
	vector := c.need(s.operands[0], vectorKind, "a vec2").vector
	if s.token.text == "x" {
		return floatValue(func(e Env) float64 { return vector(e).X })
	}
	return floatValue(func(e Env) float64 { return vector(e).Y })
}

// quoted returns a piece of the source, for a message.
func (c *compiler) quoted(s *syntax) string {
	const most = 60
	text := []rune(strings.Join(strings.Fields(c.program.source[s.start:s.end]), " "))
	if len(text) > most {
		return string(text[:most]) + "…"
	}
	return string(text)
}

// need compiles a value that must be of one kind. An int serves as a float.
func (c *compiler) need(s *syntax, k kind, wanted string) value {
	v := c.compile(s)
	switch {
	case v.kind == k || v.kind == intKind && k == floatKind:
	case k == boolKind || k == intKind && v.kind == floatKind:
		failAt(s.start, "%s is %s, but %s is needed here; %s", c.quoted(s), described(v.typ), wanted, conversion(v.kind, k))
	default:
		failAt(s.start, "%s is %s, but %s is needed here", c.quoted(s), described(v.typ), wanted)
	}
	if k == floatKind {
		return v.asFloat()
	}
	return v
}

// conversion says how to get from one kind to another.
func conversion(from, to kind) string {
	switch {
	case to == boolKind && from == entityKind:
		return "compare it, as in $foe != nobody"
	case to == boolKind:
		return "compare it with something"
	case from == boolKind:
		return "choose between two values, as in condition ? 1 : 0"
	case from == floatKind && to == intKind:
		return "put it in round(), floor() or ceil()"
	case from == durationKind && to == intKind:
		return "count its seconds, as in round(duration / 1s)"
	}
	return "give both one type"
}

func (c *compiler) atom(s *syntax) value {
	text := s.token.text
	if name, ok := s.token.keyName(); ok {
		return c.key(s, name)
	}
	switch {
	case isNumber(text):
		return number(s.token)
	case isText(text):
		return textValue(constant(text[1 : len(text)-1]))
	case text == "true" || text == "false":
		return boolValue(constant(text == "true"))
	case text == "nobody":
		return c.entityValue(constant[int64](0))
	case text == "self":
		return c.entityValue(Env.Self)
	case c.keys["$"+text] != nil:
		failAt(s.start, "%q is not a known word; for the key, write $%[2]s", text, text)
	case slices.Contains(functionNames, text):
		failAt(s.start, "%s is a function; write %[2]s(...)", text, text)
	}
	remedy := "put text in quotes, and a $ before a key"
	if nearest, ok := suggest.Nearest(text, []string{"true", "false", "nobody", "self"}); ok {
		remedy = "did you mean " + nearest + "?"
	}
	failAt(s.start, "%q is not a known word; %s", text, remedy)
	return value{}
}

func number(t token) value {
	if whole, err := strconv.ParseInt(t.text, 10, 64); err == nil {
		return intValue(constant(whole))
	}
	x, err := strconv.ParseFloat(t.text, 64)
	if err == nil {
		return floatValue(constant(x))
	}
	if math.IsInf(x, 0) {
		failAt(t.offset, "%s is too large a number", t.text)
	}
	d, err := time.ParseDuration(t.text)
	if err != nil {
		failAt(t.offset, "%s is not a number or a duration; write one like 3, 0.5, 400ms or 1m30s", t.text)
	}
	return durationValue(constant(int64(d)))
}

func (c *compiler) key(s *syntax, name string) value {
	key := c.keys["$"+name]
	if key == nil {
		failAt(s.start, "%s is not a key that it can read; %s", s.token.text, c.keyRemedy(s, name))
	}
	v := c.loadKey(key)
	if !slices.Contains(c.program.keys, key) {
		c.program.keys = append(c.program.keys, key)
		c.program.shown = append(c.program.shown, shown{spellKey(name), v})
	}
	return v
}

func (c *compiler) keyRemedy(s *syntax, name string) string {
	if word := strings.Fields(c.program.source[s.start:])[0]; c.keys[word] != nil {
		return "for the key " + word + ", write " + spellKey(word[1:])
	}
	if nearest, ok := suggest.Nearest("$"+name, suggest.Keys(c.keys)); ok {
		return "did you mean " + spellKey(nearest[1:]) + "?"
	}
	return "declare it under blackboard or, in Go, give it after the text"
}

func (c *compiler) conditional(s *syntax) value {
	condition := c.need(s.operands[0], boolKind, "true or false").boolean
	yes, no := alike(c.compile(s.operands[1]), c.compile(s.operands[2]))
	if yes.typ != no.typ {
		failAt(s.operands[2].start, "one choice is %s and the other is %s; give both one type", described(yes.typ), described(no.typ))
	}
	return value{
		kind: yes.kind, typ: yes.typ,
		boolean: choose(condition, yes.boolean, no.boolean), integer: choose(condition, yes.integer, no.integer),
		float: choose(condition, yes.float, no.float), text: choose(condition, yes.text, no.text),
		vector: choose(condition, yes.vector, no.vector), address: choose(condition, yes.address, no.address),
	}
}

// alike turns an int into a float where the other value is one.
func alike(a, b value) (value, value) {
	if a.kind == floatKind || b.kind == floatKind {
		return a.asFloat(), b.asFloat()
	}
	return a, b
}

func (c *compiler) vector(s *syntax) value {
	if len(s.operands) != 2 {
		failAt(s.start, "a vec2 is two numbers, as in [3, 4]; a longer list is allowed only after the word in")
	}
	x, y := c.need(s.operands[0], floatKind, "a number"), c.need(s.operands[1], floatKind, "a number")
	return c.vectorValue(apply2(func(x, y float64) Vector { return Vector{x, y} }, x.float, y.float))
}

func (c *compiler) index(s *syntax) value {
	list, place := c.need(s.operands[0], listKind, "a list"), c.need(s.operands[1], intKind, "an int").integer
	address, size := list.address, list.typ.Elem().Size()
	return c.load(list.typ.Elem(), func(e Env) raw.Pointer {
		p, i := address(e), place(e)
		if i < 0 || i >= int64(listLength(p)) {
			return nil
		}
		return raw.Item(raw.First(p), int(i), size)
	})
}

func listLength(list raw.Pointer) int {
	if list == nil {
		return 0
	}
	return len(*raw.Slice(list))
}
