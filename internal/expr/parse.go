package expr

import (
	"slices"
	"strconv"
	"strings"
)

// form says what a piece of syntax is.
type form uint8

const (
	atom        form = iota // a literal, a word or a key
	prefix                  // -a, not a
	infix                   // a + b
	conditional             // a ? b : c
	call                    // min(a, b)
	brackets                // [a, b]
	index                   // a[b]
	member                  // a.x
)

// syntax is a node of the parsed expression.
type syntax struct {
	form       form
	token      token // the atom, the operator, the function or the member
	operands   []*syntax
	start, end int // its bytes in the source
}

type parser struct {
	tokens []token
	last   token
	depth  int
}

var comparisons = []string{"==", "!=", "<", "<=", ">", ">=", "in"}

// misspellings gives the remedy for what people type who know other languages.
var misspellings = map[string]string{
	"&&": "write and", "&": "write and", "||": "write or", "|": "write or", "!": "write not", "=": "write == to compare",
	"AND": "write and", "OR": "write or", "NOT": "write not", "if": "write condition ? this : that",
	"^": "multiply the value by itself, or use the factor power", "'": "close the text with another '", `"`: `close the text with another "`,
	"$": "put a key's name after it, as in $health", "“": `use a straight quote, ' or "`, "‘": `use a straight quote, ' or "`,
}

func parse(source string) *syntax {
	if len(source) > MaxLength {
		failAt(0, "it is longer than %d bytes; store parts of it in keys, or split it into several shorter expressions", MaxLength)
	}
	p := &parser{tokens: tokenize(source)}
	tree := p.expression()
	if p.peek().text != "" {
		p.unexpected("an operator")
	}
	return tree
}

func (p *parser) peek() token { return p.tokens[0] }

func (p *parser) next() token {
	if p.last = p.tokens[0]; len(p.tokens) > 1 {
		p.tokens = p.tokens[1:]
	}
	return p.last
}

// accept takes the next token if it is one of texts.
func (p *parser) accept(texts ...string) bool {
	ok := slices.Contains(texts, p.peek().text)
	if ok {
		p.next()
	}
	return ok
}

func (p *parser) expect(text string) {
	if !p.accept(text) {
		p.unexpected(strconv.Quote(text))
	}
}

func (p *parser) unexpected(wanted string) {
	switch t := p.peek(); {
	case t.text == "":
		failAt(t.offset, "it ends where %s should be", wanted)
	case misspellings[t.text] != "":
		failAt(t.offset, "%q is not allowed here; %s", t.text, misspellings[t.text])
	case t.text == "," && isNumber(p.last.text) && isNumber(p.tokens[1].text):
		failAt(t.offset, "%s,%s has a decimal comma; use a point", p.last.text, p.tokens[1].text)
	default:
		failAt(t.offset, "found %q where %s is expected", t.text, wanted)
	}
}

// node makes a piece of syntax that ends with the token last taken.
func (p *parser) node(f form, t token, operands ...*syntax) *syntax {
	start := t.offset
	if len(operands) > 0 {
		start = min(start, operands[0].start)
	}
	return &syntax{f, t, operands, start, p.last.end()}
}

// nested reads something that stands within another, and holds it to the limit of depth.
func (p *parser) nested(read func() *syntax) *syntax {
	if p.depth++; p.depth > MaxDepth {
		failAt(p.peek().offset, "it nests more than %d deep; flatten it", MaxDepth)
	}
	defer func() { p.depth-- }()
	return read()
}

// The methods below go from the operator that binds least to the one that binds most.

func (p *parser) expression() *syntax {
	condition := p.chain(func() *syntax { return p.chain(p.negation, "and") }, "or")
	if !p.accept("?") {
		return condition
	}
	sign, yes := p.last, p.nested(p.expression)
	p.expect(":")
	no := p.nested(p.expression)
	return p.node(conditional, sign, condition, yes, no)
}

// chain reads operands with any of the operators between them, and groups them from the left.
func (p *parser) chain(operand func() *syntax, operators ...string) *syntax {
	left := operand()
	for p.accept(operators...) {
		operator := p.last
		right := operand()
		left = p.node(infix, operator, left, right)
	}
	return left
}

func (p *parser) negation() *syntax {
	if p.accept("not") {
		return p.prefixed(p.negation)
	}
	return p.comparison()
}

func (p *parser) prefixed(read func() *syntax) *syntax {
	operator := p.last
	operand := p.nested(read)
	return p.node(prefix, operator, operand)
}

func (p *parser) comparison() *syntax {
	left := p.sum()
	not := p.peek()
	negated := not.text == "not" && p.tokens[1].text == "in" && p.accept("not")
	if !p.accept(comparisons...) {
		return left
	}
	operator := p.last
	right := p.sum()
	if slices.Contains(comparisons, p.peek().text) {
		failAt(p.peek().offset, "two comparisons follow each other; write a < b and b < c")
	}
	if negated {
		return p.node(prefix, not, p.node(infix, operator, left, right))
	}
	return p.node(infix, operator, left, right)
}

func (p *parser) sum() *syntax {
	return p.chain(func() *syntax { return p.chain(p.signed, "*", "/", "%") }, "+", "-")
}

func (p *parser) signed() *syntax {
	if p.accept("-") {
		return p.prefixed(p.signed)
	}
	return p.suffixed()
}

func (p *parser) suffixed() *syntax {
	value := p.primary()
	for p.accept("[", ".") {
		if open := p.last; open.text == "[" {
			place := p.nested(p.expression)
			p.expect("]")
			value = p.node(index, open, value, place)
		} else if p.accept("x", "y") {
			value = p.node(member, p.last, value)
		} else {
			p.unexpected("x or y")
		}
	}
	return value
}

func (p *parser) primary() *syntax {
	t := p.peek()
	_, isKey := t.keyName()
	isWord := plainName.MatchString(t.text) && !isNumber(t.text)
	switch {
	case p.accept("("):
		inner := p.nested(p.expression)
		p.expect(")")
		inner.start, inner.end = t.offset, p.last.end()
		return inner
	case p.accept("["):
		items := p.list("]")
		return p.node(brackets, t, items...)
	case misspellings[t.text] != "" || slices.Contains([]string{"and", "or", "not", "in"}, t.text), !isKey && !isWord && !isNumber(t.text) && !isText(t.text):
		p.unexpected("a value")
	}
	if p.next(); isWord && p.accept("(") {
		arguments := p.list(")")
		return p.node(call, t, arguments...)
	}
	return p.node(atom, t)
}

// list reads values with commas between them, and the bracket that closes them.
func (p *parser) list(closing string) (items []*syntax) {
	for more := p.peek().text != closing; more; more = p.accept(",") {
		items = append(items, p.nested(p.expression))
	}
	p.expect(closing)
	return items
}

func isNumber(text string) bool {
	digits := strings.TrimPrefix(text, ".")
	return digits != "" && digits[0] >= '0' && digits[0] <= '9'
}

func isText(text string) bool { return len(text) > 1 && (text[0] == '\'' || text[0] == '"') }

// IsCalculation reports whether text can only be meant as an expression: it has an operator
// or a function, and does something with a key or begins with a function.
func IsCalculation(text string) bool {
	var tree *syntax
	if catch(text, func() { tree = parse(text) }) != nil || tree.form == atom || tree.form == brackets {
		return false
	}
	return len(KeyNames(text)) > 0 || slices.Contains(functionNames, tokenize(text)[0].text)
}
