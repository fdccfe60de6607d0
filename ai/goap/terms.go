package goap

import (
	"fmt"
	"maps"
	"math"
	"slices"

	"github.com/ebimiso/ebimiso/ai"
)

// bound holds when a fact's value is within it. Lists of them have each fact
// once, in order. Saves hold these fields, and those of effect.
type bound struct {
	Fact        int32
	Least, Most int64
}

// endless stands for no bound. Sums of a limit's worth of effects stay far inside it.
const endless = 1 << 62

func (b bound) admits(value int64) bool { return value >= b.Least && value <= b.Most }

// free returns the bound that any value of a fact is within.
func free(fact int32) bound { return bound{fact, -endless, endless} }

func (b bound) isFree() bool { return b.Least == -endless && b.Most == endless }

func (b bound) and(other bound) bound {
	return bound{b.Fact, max(b.Least, other.Least), min(b.Most, other.Most)}
}

func (b bound) shifted(by int64) bound {
	if b.Least != -endless {
		b.Least += by
	}
	if b.Most != endless {
		b.Most += by
	}
	return b
}

func hasFact(bounds []bound, fact int32) bool {
	return slices.ContainsFunc(bounds, func(b bound) bool { return b.Fact == fact })
}

// firstUnmet returns the index of the first bound that values are outside, or -1.
func firstUnmet(bounds []bound, values []int64) int {
	return slices.IndexFunc(bounds, func(b bound) bool { return !b.admits(values[b.Fact]) })
}

// narrow adds b to a list of bounds.
func narrow(bounds []bound, b bound) []bound {
	i := 0
	for i < len(bounds) && bounds[i].Fact < b.Fact {
		i++
	}
	if i == len(bounds) || bounds[i].Fact != b.Fact {
		return slices.Insert(bounds, i, b)
	}
	bounds[i] = bounds[i].and(b)
	return bounds
}

// effect sets a fact or adds to it. A list has each fact once.
type effect struct {
	Fact  int32
	Adds  bool
	Value int64
}

func (e effect) on(value int64) int64 {
	if e.Adds {
		return value + e.Value
	}
	return e.Value
}

// serves reports whether b could hold after e and not before.
func (e effect) serves(b bound) bool {
	if e.Fact != b.Fact || !e.Adds {
		return e.Fact == b.Fact && b.admits(e.Value)
	}
	return e.Value > 0 && b.Least != -endless || e.Value < 0 && b.Most != endless
}

// spoils reports whether b, a bound on e's fact, could hold before e and not after.
func (e effect) spoils(b bound) bool {
	if !e.Adds {
		return !b.admits(e.Value)
	}
	return e.Value < 0 && b.Least != -endless || e.Value > 0 && b.Most != endless
}

// commutesWith reports whether two effects on one fact give the same in either order.
func (e effect) commutesWith(other effect) bool { return e.Adds && other.Adds || e == other }

// follow adds e to a list of effects, as the last to happen.
func follow(effects []effect, e effect) []effect {
	i := slices.IndexFunc(effects, func(earlier effect) bool { return earlier.Fact == e.Fact })
	if i < 0 {
		return append(effects, e)
	}
	effects[i].Value, effects[i].Adds = e.on(effects[i].Value), effects[i].Adds && e.Adds
	return effects
}

// boundOf resolves a requirement. ok is false if the planner lacks its fact, or after an error.
func (p *planner) boundOf(r ai.Requirement) (b bound, name string, ok bool, err error) {
	name, least, most, err := r.Bounds()
	i, ok := p.factNamed[name]
	b = bound{int32(i), int64(least), int64(most)}
	if least == math.MinInt32 {
		b.Least = -endless
	}
	if most == math.MaxInt32 {
		b.Most = endless
	}
	return b, name, ok && err == nil, err
}

// effectOf is boundOf for an effect. Adding to a true or false fact sets it.
func (p *planner) effectOf(e ai.Effect) (resolved effect, name string, ok bool, err error) {
	name, value, adds, err := e.Change()
	i, ok := p.factNamed[name]
	if resolved = (effect{int32(i), adds, int64(value)}); ok && p.facts[i].boolean {
		resolved.Adds, resolved.Value = false, oneIf(value > 0)
	}
	return resolved, name, ok && err == nil, err
}

func (p *planner) buildBounds(b *ai.Builder, requirements []ai.Requirement) (bounds []bound) {
	for i, r := range requirements {
		one, name, ok, err := p.boundOf(r)
		if !ok {
			p.reportTerm(b, &requirements[i], name, err)
			continue
		}
		if p.facts[one.Fact].boolean && !one.admits(0) && !one.admits(1) {
			b.Errorf(&requirements[i], "%q can never hold, since %s is true or false; write %[2]s or not %[2]s", r, name)
			continue
		}
		if bounds = narrow(bounds, one); slices.ContainsFunc(bounds, func(b bound) bool { return b.Fact == one.Fact && b.Least > b.Most }) {
			b.Errorf(&requirements[i], "%q contradicts what comes before it; change or remove one", r)
		}
	}
	return bounds
}

func (p *planner) buildEffects(b *ai.Builder, written []ai.Effect) (effects []effect) {
	for i, e := range written {
		one, name, ok, err := p.effectOf(e)
		if !ok {
			p.reportTerm(b, &written[i], name, err)
			continue
		}
		if _, value, adds, _ := e.Change(); adds != one.Adds || int64(value) != one.Value {
			b.Errorf(&written[i], "%q treats %s as a number, but it is true or false; write %[2]s or not %[2]s", e, name)
		}
		effects = follow(effects, one)
	}
	return effects
}

func (p *planner) reportTerm(b *ai.Builder, at any, name string, err error) {
	if err != nil {
		b.Errorf(at, "%v", err)
	} else {
		b.Unknownf(at, name, slices.Sorted(maps.Keys(p.factNamed)), "there is no fact %q", name)
	}
}

// wording writes a bound as a requirement would.
func (p *planner) wording(name string, b bound) string {
	i, known := p.factNamed[name]
	switch boolean := known && p.facts[i].boolean; {
	case boolean && b.admits(1):
		return name
	case boolean:
		return "not " + name
	case b.Least == b.Most:
		return fmt.Sprintf("%s = %d", name, b.Least)
	case b.Most == endless:
		return fmt.Sprintf("%s >= %d", name, b.Least)
	case b.Least == -endless:
		return fmt.Sprintf("%s <= %d", name, b.Most)
	}
	return fmt.Sprintf("%s from %d to %d", name, b.Least, b.Most)
}
