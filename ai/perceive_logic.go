package ai

import "slices"

// Kinds returns this package's perceptions, factors and nodes, for a library.
func Kinds() []Part {
	return []Part{And(), Or(), Not(nil), &after{}, &linger{}, StatusPerception{}, EventPerception{}, &compare{}, &has{}, &ready{}, &reset{}, ScorePerception{}, &number{}, &exprPerception{}, &exprFactor{},
		&changed{}, &exists{}, &chance{}, &hysteresis{}, &contains{}, ForEachNode{}, AddNode{}, &removeFrom{}}
}

// And is true when all of ps are. It evaluates them left to right, and stops early.
func And(ps ...Perception) Perception { return &junction{all: true, operands: ps} }

// Or is true when any of ps is. It evaluates them left to right, and stops early.
func Or(ps ...Perception) Perception { return &junction{operands: ps} }

type junction struct {
	all      bool
	operands []Perception `ai:"the list,main"`
}

func (*junction) IsPerception() {}

func (p *junction) Kind() Kind {
	if p.all {
		return Kind{Name: "and", Summary: "True when every perception in the list is true; stops at the first that is false."}
	}
	return Kind{Name: "or", Summary: "True when any perception in the list is true; stops at the first that is true."}
}

func (p *junction) Build(b *Builder) Runner {
	conditions := make([]Condition, len(p.operands))
	for i, operand := range p.operands {
		conditions[i] = b.Condition(operand)
	}
	return b.Lower(func(j *Jumps, yes, no Label) Label {
		for _, cond := range slices.Backward(conditions) {
			if p.all {
				yes = j.Test(cond, yes, no)
			} else {
				no = j.Test(cond, yes, no)
			}
		}
		if p.all {
			return yes
		}
		return no
	})
}

// Not is true when p is false.
func Not(p Perception) Perception { return &not{p} }

type not struct {
	operand Perception `ai:"perception,main"`
}

func (*not) IsPerception() {}

func (*not) Kind() Kind { return Kind{Name: "not", Summary: "True when the perception is false."} }

func (p *not) Build(b *Builder) Runner {
	cond := b.Condition(p.operand)
	return b.Lower(func(j *Jumps, yes, no Label) Label { return j.Test(cond, no, yes) })
}
