package fuzzy

import (
	"fmt"
	"slices"
	"strconv"
	"strings"
	"unicode"
)

// This file reads one rule:
//
//	rule   = "if" either "then" output "is" set [ "with" weight ]
//	either = both { "or" both }
//	both   = test { "and" test }
//	test   = "(" either ")" | input "is" { "not" | "very" | "somewhat" } set

var (
	hedges   = map[string]operation{"not": opNot, "very": opVery, "somewhat": opSomewhat}
	keywords = []string{"if", "then", "is", "and", "or", "with", "not", "very", "somewhat", "(", ")"}
)

// word is a name, a keyword, a number or a bracket. Its text is "" at the end of the rule.
type word struct {
	text   string
	column int // in characters, from 1
}

func (w word) is(keyword string) bool { return strings.EqualFold(w.text, keyword) }

func (w word) isName() bool { return w.text != "" && !slices.ContainsFunc(keywords, w.is) }

func (w word) String() string {
	if w.text == "" {
		return "the end"
	}
	return strconv.Quote(w.text)
}

// split returns a rule's words, and then its end.
func split(text string) (words []word) {
	runes := []rune(text)
	isBracket := func(r rune) bool { return r == '(' || r == ')' }
	for i := 0; i < len(runes); i++ {
		if unicode.IsSpace(runes[i]) {
			continue
		}
		start := i
		for !isBracket(runes[start]) && i+1 < len(runes) && !isBracket(runes[i+1]) && !unicode.IsSpace(runes[i+1]) {
			i++
		}
		words = append(words, word{string(runes[start : i+1]), start + 1})
	}
	return append(words, word{column: len(runes) + 1})
}

// variable is an input or the output, as the rules can name it.
type variable struct {
	name  string
	sets  []string
	first int // the place of its first set among the degrees of all inputs
}

// mistake is the first thing that is wrong with a rule.
type mistake struct {
	at      word
	message string
	known   []string // what the word might have been; if there are none, the message has its own remedy
}

type parser struct {
	inputs []variable
	output variable
	used   []bool // by input, over all rules

	words   []word
	depth   int
	mistake *mistake
}

func (p *parser) parse(text string) (rule, *mistake) {
	p.words, p.depth, p.mistake = split(text), 0, nil
	r := rule{text: text, weight: 1}
	p.expect("if")
	r.condition = p.either()
	p.expect("then", "and", "or")
	switch name := p.next(); {
	case !name.isName():
		p.fail(name, nil, "found %v where the output's name should be; give it a name, as in \"then aggression is high\"", name)
	case slices.ContainsFunc(p.inputs, func(v variable) bool { return v.name == name.text }):
		p.fail(name, nil, "%v is an input, which a rule cannot set; give the output a name of its own", name)
	case name.text != p.output.name:
		p.fail(name, []string{p.output.name}, "%v is not what the first rule calls the output, and there is only one", name)
	}
	p.expect("is")
	if hedge := p.words[0]; hedges[strings.ToLower(hedge.text)] != 0 {
		p.fail(hedge, nil, "%v goes only before a set of an input; give the output another set, or weaken the rule, as in \"with 0.5\"", hedge)
	}
	if r.set = p.set(p.output, nil); p.accept("with") {
		r.weight = p.weight()
	} else if extra := p.words[0]; extra.text != "" {
		p.fail(extra, nil, "found %v after the output's set; end the rule there, or give it a weight, as in \"with 0.5\"", extra)
	}
	return r, p.mistake
}

func (p *parser) weight() float64 {
	w := p.next()
	weight, err := strconv.ParseFloat(w.text, 64)
	if err != nil || !(weight >= 0 && weight <= 1) {
		p.fail(w, nil, "found %v where the weight should be; use a number from 0 to 1", w)
	}
	if extra := p.words[0]; extra.text != "" {
		p.fail(extra, nil, "found %v after the weight; end the rule there", extra)
	}
	return weight
}

func (p *parser) either() condition { return p.joined("or", opOr, p.both) }
func (p *parser) both() condition   { return p.joined("and", opAnd, p.test) }

func (p *parser) joined(keyword string, op operation, operand func() condition) condition {
	operands := []condition{operand()}
	for p.accept(keyword) {
		operands = append(operands, operand())
	}
	if len(operands) == 1 {
		return operands[0]
	}
	return condition{op: op, operands: operands}
}

func (p *parser) test() condition {
	if bracket := p.words[0]; p.accept("(") {
		if p.depth++; p.depth > maxBrackets {
			p.fail(bracket, nil, "brackets nest more than %d deep; split the rule", maxBrackets)
		}
		inner := p.either()
		p.expect(")", "and", "or")
		p.depth--
		return inner
	}
	name := p.next()
	i := slices.IndexFunc(p.inputs, func(v variable) bool { return v.name == name.text })
	if i < 0 {
		p.failAtInput(name)
		return condition{}
	}
	p.used[i] = true
	p.expect("is")
	return p.hedged(p.inputs[i])
}

func (p *parser) failAtInput(name word) {
	if name.is("not") {
		p.fail(name, nil, "found %v where an input should be; put it before the set, as in \"ammo is not low\"", name)
		return
	}
	var names []string
	for _, v := range p.inputs {
		names = append(names, v.name)
	}
	p.fail(name, names, "found %v where an input should be", name)
}

func (p *parser) hedged(input variable) condition {
	if op := hedges[strings.ToLower(p.words[0].text)]; op != 0 {
		p.next()
		return condition{op: op, operands: []condition{p.hedged(input)}}
	}
	return condition{op: opIs, set: input.first + p.set(input, []string{"not", "very", "somewhat"})}
}

// set reads the name of a set. If another name follows a wrong one, the wrong one was probably meant as a hedge.
func (p *parser) set(of variable, hedges []string) int {
	name := p.next()
	i := slices.Index(of.sets, name.text)
	switch {
	case i >= 0:
	case name.isName() && hedges != nil && slices.Contains(of.sets, p.words[0].text):
		p.fail(name, hedges, "found %v before a set of %s", name, of.name)
	default:
		p.fail(name, of.sets, "found %v where a set of %s should be", name, of.name)
	}
	return i
}

func (p *parser) next() word {
	w := p.words[0]
	if len(p.words) > 1 {
		p.words = p.words[1:]
	}
	return w
}

func (p *parser) accept(keyword string) bool {
	found := p.words[0].is(keyword)
	if found {
		p.next()
	}
	return found
}

// expect reads the first of some keywords. The others could have stood in its place.
func (p *parser) expect(allowed ...string) {
	if w := p.words[0]; !p.accept(allowed[0]) {
		p.fail(w, allowed, "found %v where %q should be", w, allowed[0])
	}
}

// fail notes the first mistake and skips to the end, so that all that is being read returns.
func (p *parser) fail(at word, known []string, format string, args ...any) {
	if p.mistake == nil {
		p.mistake, p.words = &mistake{at, fmt.Sprintf(format, args...), known}, p.words[len(p.words)-1:]
	}
}
