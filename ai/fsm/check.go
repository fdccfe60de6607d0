package fsm

import (
	"slices"

	"github.com/ebimiso/ebimiso/ai"
)

// checked reports what is wrong with a machine, and returns its plan with empty states.
func (n MachineNode) checked(b *ai.Builder) *plan {
	p := &plan{def: n, byName: map[string]*state{}, credits: make([]int, len(n.states)), before: n.check == "before"}
	var names []string
	for i := range n.states {
		def := &n.states[i]
		s := &state{name: def.name, index: i}
		if p.byName[s.name] != nil {
			b.Errorf(def, "there are two states named %q; rename one", s.name)
		}
		if def.credits != 0 && !n.concurrent {
			b.Errorf(&def.credits, "%s has credits, which only a concurrent machine uses; remove them", s.name)
		}
		p.states, p.byName[s.name], p.credits[i], names = append(p.states, s), s, def.credits, append(names, s.name)
	}
	sound := p.checkInitial(b, names)
	for i := range n.fromAny {
		sound = p.checkTransition(b, &n.fromAny[i], names) && sound
	}
	for _, def := range n.states {
		for i := range def.transitions {
			sound = p.checkTransition(b, &def.transitions[i], names) && sound
		}
	}
	if sound {
		p.warnOfUnreachable(b)
	}
	return p
}

func (p *plan) checkInitial(b *ai.Builder, names []string) bool {
	n := &p.def
	switch initial := p.byName[n.initial]; {
	case initial != nil:
		p.credits[initial.index] = max(1, p.credits[initial.index])
	case n.initial != "":
		b.Unknownf("initial", n.initial, names, "initial is %q, which is not a state", n.initial)
		return false
	case len(p.credits) > 0 && slices.Max(p.credits) <= 0:
		p.credits[0] = 1
	}
	active := len(slices.DeleteFunc(slices.Clone(p.credits), func(credits int) bool { return credits <= 0 }))
	if n.maxActive > 0 && !n.concurrent {
		b.Errorf("max_active", "only a concurrent machine uses max_active; remove it")
	} else if n.maxActive > 0 && active > n.maxActive {
		b.Errorf("max_active", "%d states start active, but max_active is %d; raise it, or give fewer states credits", active, n.maxActive)
	}
	return true
}

func (p *plan) checkTransition(b *ai.Builder, t *Transition, names []string) bool {
	targets := 0
	for _, given := range [...]bool{t.to != "", t.push != "", t.pop, t.finish != ai.None, t.stay} {
		if given {
			targets++
		}
	}
	stacks := t.push != "" || t.pop
	p.stacks = p.stacks || stacks
	if t.into.Name() != "" && t.event == "" {
		b.Errorf(&t.into, "into needs an event to take the payload from; give one")
	}
	switch target, at := t.target(); {
	case targets != 1:
		b.Errorf(t, "a transition has %d targets; give exactly one of to, push, pop, finish and stay", targets)
	case stacks && p.def.concurrent:
		b.Errorf(t, "a concurrent machine has no stack; use to")
	case target != "" && p.byName[target] == nil:
		b.Unknownf(at, target, names, "a transition leads to %q, which is not a state", target)
	default:
		return true
	}
	return false
}

func (p *plan) warnOfUnreachable(b *ai.Builder) {
	reached := make([]bool, len(p.states))
	var queue []int
	reach := func(i int) {
		if !reached[i] {
			reached[i], queue = true, append(queue, i)
		}
	}
	follow := func(transitions []Transition) {
		for i := range transitions {
			if target, _ := transitions[i].target(); target != "" {
				reach(p.byName[target].index)
			}
		}
	}
	for i, credits := range p.credits {
		if credits > 0 {
			reach(i)
		}
	}
	follow(p.def.fromAny)
	for ; len(queue) > 0; queue = queue[1:] {
		follow(p.def.states[queue[0]].transitions)
	}
	for i, s := range p.states {
		if !reached[i] && p.byName[s.name] == s {
			b.Warnf(&p.def.states[i], "no transition leads to the state %q; add one, or remove it", s.name)
		}
	}
}
