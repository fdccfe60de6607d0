package fuzzy

import (
	"slices"
	"unicode/utf8"

	"github.com/ebimiso/ebimiso/ai"
)

// Limits on the size of one [Rules] factor.
const (
	maxRules    = 1000
	maxLength   = 1000 // of a rule, in characters
	maxBrackets = 16
	maxInputs   = 16
	maxSets     = 16 // of an input, or of the output
)

// Rules is a factor that follows rules in words, such as
//
//	if distance is near and ammo is not low then aggression is high
//
// [RulesFactor.Input] and [RulesFactor.Output] say what the words mean. All rules
// must call the output by one name, which is yours to choose.
//
// A condition may use "and" (the minimum), "or" (the maximum) and brackets. A set's name
// may follow "not", "very" (which squares its degree) or "somewhat" (which takes the
// square root). A rule that ends in "with 0.5" counts half as strongly.
func Rules(rules ...string) RulesFactor { return RulesFactor{rules: rules, bounds: [2]float64{0, 1}} }

// RulesFactor is what [Rules] returns.
type RulesFactor struct {
	rules     []string   `ai:"the list,main" doc:"Each reads like: if distance is near and ammo is not low then aggression is high."`
	inputs    []inputDef `ai:"inputs,required" doc:"What the rules ask about, by name."`
	output    []Set      `ai:"output,required" doc:"The sets of the result, by name: all shapes, or all constants."`
	bounds    [2]float64 `ai:"range" doc:"The part of the output's shapes that counts. Constants ignore it."`
	otherwise float64    `ai:"otherwise" doc:"The result when no rule fires."`
}

type inputDef struct {
	name  string    `ai:"name,label,required"`
	value ai.Factor `ai:"value,required" doc:"The number, which is not clamped."`
	sets  []Set     `ai:"sets,required" doc:"The fuzzy sets that describe the input, by name."`
}

// Input adds a named number that the rules can test, with the sets that describe it, such
// as near and far. The number is not clamped.
func (f RulesFactor) Input(name string, value ai.Factor, sets ...Set) RulesFactor {
	f.inputs = append(slices.Clip(f.inputs), inputDef{name, value, sets})
	return f
}

// Output defines the sets that describe the result. If they are shapes, the result is the
// centroid of the area that the rules leave of them (Mamdani inference). If every set is
// a [Constant], the result is their mean, weighted by the rules' strengths.
func (f RulesFactor) Output(sets ...Set) RulesFactor {
	f.output = sets
	return f
}

// Range says what part of the output's shapes counts. It is 0 to 1 by default.
func (f RulesFactor) Range(from, to float64) RulesFactor {
	f.bounds = [2]float64{from, to}
	return f
}

// Otherwise gives the result for when no rule fires. It is 0 by default.
func (f RulesFactor) Otherwise(value float64) RulesFactor {
	f.otherwise = value
	return f
}

// Kind implements [ai.Part]. Its label is the output's name.
func (f RulesFactor) Kind() ai.Kind {
	return ai.Kind{Name: "rules", Label: f.outputName(), Summary: "Computes a number from fuzzy rules that are written as sentences."}
}

// outputName returns the name after the first "then", or "".
func (f RulesFactor) outputName() string {
	for _, text := range f.rules[:min(len(f.rules), maxRules)] {
		if isTooLong(text) {
			continue
		}
		words := split(text)
		if i := slices.IndexFunc(words, func(w word) bool { return w.is("then") }); i >= 0 && words[i+1].isName() {
			return words[i+1].text
		}
	}
	return ""
}

func isTooLong(rule string) bool {
	return len(rule) > utf8.UTFMax*maxLength || utf8.RuneCountInString(rule) > maxLength
}

// BuildFactor implements [ai.Factor].
func (f RulesFactor) BuildFactor(b *ai.Builder) ai.Scorer {
	b.Passive()
	e := &inference{otherwise: f.otherwise}
	if !f.isWithinLimits(b) {
		return e
	}
	p, sets := parser{used: make([]bool, len(f.inputs))}, 0
	for i := range f.inputs {
		def := &f.inputs[i]
		checkName(b, def, def.name, slices.ContainsFunc(p.inputs, func(v variable) bool { return v.name == def.name }))
		names, shapes, _ := compileSets(b, def.sets)
		if k := slices.IndexFunc(def.sets, isConstant); k >= 0 {
			b.Errorf(&def.sets[k], "%s is a constant, which only the output can have; give it a shape", names[k])
		}
		v := variable{def.name, names, sets}
		p.inputs, e.inputs, sets = append(p.inputs, v), append(e.inputs, input{v, b.Gauge(def.value), shapes}), sets+len(names)
	}
	p.output = variable{name: f.outputName(), sets: f.compileOutput(b, e)}
	if len(f.inputs) > 0 && len(f.output) > 0 {
		e.rules = f.compileRules(b, &p)
	}
	return e
}

func (f RulesFactor) isWithinLimits(b *ai.Builder) bool {
	ok := true
	limit := func(at any, what string, count, most int) {
		if count > most {
			ok = false
			b.Errorf(at, "there are %d %s; use %d at most", count, what, most)
		}
	}
	limit("the list", "rules", len(f.rules), maxRules)
	limit("inputs", "inputs", len(f.inputs), maxInputs)
	limit("output", "sets", len(f.output), maxSets)
	for i := range f.inputs {
		limit(&f.inputs[i], "sets", len(f.inputs[i].sets), maxSets)
	}
	return ok
}

func checkName(b *ai.Builder, at any, name string, taken bool) {
	switch words := split(name); {
	case name == "": // the compiler has reported it
	case taken:
		b.Errorf(at, "the name %q is used twice; rename one", name)
	case words[0].text != name || !words[0].isName():
		b.Errorf(at, "a rule cannot say %q; use one word that is not among %v", name, keywords)
	}
}

func isConstant(s Set) bool { return s.constant != nil }

func compileSets(b *ai.Builder, sets []Set) (names []string, shapes []shape, ok bool) {
	ok = len(sets) > 0
	for i := range sets {
		s := &sets[i]
		checkName(b, s, s.name, slices.Contains(names, s.name))
		shape, sound := s.compile(b)
		names, shapes, ok = append(names, s.name), append(shapes, shape), ok && sound
	}
	return names, shapes, ok
}

// compileOutput gives e its constants or its centroid, and returns the names of the sets.
func (f RulesFactor) compileOutput(b *ai.Builder, e *inference) []string {
	names, shapes, ok := compileSets(b, f.output)
	from, to := f.bounds[0], f.bounds[1]
	for i := 0; ok && i < len(shapes); i++ {
		switch s := &f.output[i]; {
		case isConstant(*s) != isConstant(f.output[0]):
			b.Errorf(s, "of %s and %s, only one is a constant; make the output all constants or all shapes", names[0], s.name)
		case isConstant(*s):
			e.constants = append(e.constants, shapes[i][0])
		case !(from < to && from >= -maxValue && to <= maxValue):
			b.Errorf("range", "range is from %v to %v; put the lower end first, and keep both within ±%g", from, to, maxValue)
			return names
		case max(shapes[i][0], from) >= min(shapes[i][3], to):
			b.Errorf(s, "%s has no area in the range from %v to %v; give a range that covers it, or widen the set", s.name, from, to)
		}
	}
	if ok && e.constants == nil && from < to {
		e.centroid = newCentroid(shapes, from, to)
	}
	return names
}

func (f RulesFactor) compileRules(b *ai.Builder, p *parser) (rules []rule) {
	for i, text := range f.rules {
		if isTooLong(text) {
			b.Errorf(&f.rules[i], "rule %d is longer than %d characters; split it", i+1, maxLength)
			continue
		}
		switch r, m := p.parse(text); {
		case m == nil:
			rules = append(rules, r)
		case m.known != nil:
			b.Unknownf(&f.rules[i], m.at.text, m.known, "rule %d, column %d: %s", i+1, m.at.column, m.message)
		default:
			b.Errorf(&f.rules[i], "rule %d, column %d: %s", i+1, m.at.column, m.message)
		}
	}
	for i, used := range p.used {
		if !used && len(rules) == len(f.rules) {
			b.Warnf(&f.inputs[i], "no rule asks about %s; add one, or remove the input", f.inputs[i].name)
		}
	}
	return rules
}
