package fuzzy

import (
	"math"
	"strconv"

	"github.com/ebimiso/ebimiso/ai"
)

// inference is a compiled factor of rules.
type inference struct {
	inputs    []input
	rules     []rule
	centroid  *centroid // for an output of shapes
	constants []float64 // for an output of constants
	otherwise float64
}

type input struct {
	variable
	gauge  ai.Gauge
	shapes []shape
}

type rule struct {
	text      string
	condition condition
	set       int // of the output
	weight    float64
}

type operation uint8

const (
	opIs operation = iota
	opNot
	opVery
	opSomewhat
	opAnd
	opOr
)

type condition struct {
	op       operation
	set      int // for opIs, its place among the degrees
	operands []condition
}

// degrees holds how true each set of each input is.
type degrees [maxInputs * maxSets]float64

func (cond *condition) degree(d *degrees) float64 {
	if cond.op == opIs {
		return d[cond.set]
	}
	x := cond.operands[0].degree(d)
	switch cond.op {
	case opNot:
		return 1 - x
	case opVery:
		return x * x
	case opSomewhat:
		return math.Sqrt(x)
	case opAnd:
		for i := 1; i < len(cond.operands) && x > 0; i++ {
			x = min(x, cond.operands[i].degree(d))
		}
	default:
		for i := 1; i < len(cond.operands); i++ {
			x = max(x, cond.operands[i].degree(d))
		}
	}
	return x
}

// leastStrength keeps a rule that is all but false from deciding the result alone.
const leastStrength = 1e-6

// strength is 0 for a rule that does not fire.
func (r *rule) strength(d *degrees) float64 {
	if strength := r.condition.degree(d) * r.weight; strength >= leastStrength {
		return strength
	}
	return 0
}

func (e *inference) Score(c *ai.Context) float64 {
	// An input may be other rules, which use the same scratch storage, so all are read first.
	var values [maxInputs]float64
	for i := range e.inputs {
		values[i] = read(c, e.inputs[i].gauge)
	}
	d := ai.Scratch[degrees](c)
	for i := range e.inputs {
		in := &e.inputs[i]
		for k := range in.shapes {
			d[in.first+k] = in.shapes[k].degree(values[i])
		}
	}
	result, fired := e.conclude(d)
	if !fired {
		result = e.otherwise
	}
	if c.Watched() {
		e.report(c, d, result)
	}
	return result
}

func (e *inference) conclude(d *degrees) (result float64, fired bool) {
	if e.centroid != nil {
		var strengths [maxSets]float64
		for i := range e.rules {
			r := &e.rules[i]
			strengths[r.set] = max(strengths[r.set], r.strength(d))
		}
		return e.centroid.of(&strengths)
	}
	total := 0.0
	for i := range e.rules {
		strength := e.rules[i].strength(d)
		result, total = result+strength*e.constants[e.rules[i].set], total+strength
	}
	return result / total, total > 0
}

func (e *inference) report(c *ai.Context, d *degrees, result float64) {
	for _, in := range e.inputs {
		for k := range in.sets {
			c.Report(ai.Change{Type: ai.Scored, Item: in.setID(k), Value: d[in.first+k]})
		}
	}
	for i := range e.rules {
		c.Report(ai.Change{Type: ai.Scored, Item: ruleID(i), Value: e.rules[i].strength(d)})
	}
	c.Report(ai.Change{Type: ai.Scored, Value: result})
}

func (v *variable) setID(k int) string { return v.name + " is " + v.sets[k] }
func ruleID(i int) string              { return "rule " + strconv.Itoa(i+1) }

// Describe implements [ai.Describer].
func (e *inference) Describe() (d ai.Description) {
	for _, in := range e.inputs {
		group := ai.Item{Kind: "input", ID: "input " + in.name, Title: in.name}
		for k, name := range in.sets {
			group.Items = append(group.Items, ai.Item{Kind: "set", ID: in.setID(k), Title: name})
		}
		group.Items = append(group.Items, ai.Item{Element: in.gauge.Element(), Role: "value", Inline: true})
		d.Items = append(d.Items, group)
	}
	for i, r := range e.rules {
		d.Items = append(d.Items, ai.Item{Kind: "fuzzy rule", ID: ruleID(i), Title: r.text})
	}
	return d
}
