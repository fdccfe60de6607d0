package goap

import (
	"math"

	"github.com/ebimiso/ebimiso/ai"
)

// Fact is a named value that goals and steps refer to, together with where the value
// comes from.
type Fact struct {
	name  string        `ai:"name,label,required"`
	when  ai.Perception `ai:"when" doc:"A perception that gives a true or false fact. The planner does not write it, so a step's behaviour must make the change."`
	count ai.Factor     `ai:"count" doc:"A factor that gives a number, rounded down. The planner does not write it, so a step's behaviour must make the change."`
	key   ai.Key[any]   `ai:"key" doc:"A bool or int key, to which the planner writes the effects of each step that succeeds."`
}

// Sensed is a fact that is true while a perception is. The planner does not write it: a
// step's behaviour must really make the change.
func Sensed(name string, when ai.Perception) Fact { return Fact{name: name, when: when} }

// Counted is a fact that is a factor's value, unclamped and rounded down. The planner
// does not write it: a step's behaviour must really make the change.
func Counted(name string, count ai.Factor) Fact { return Fact{name: name, count: count} }

// Kept is a fact that is stored in a key, and has the key's name. When a step succeeds,
// the planner writes the step's effects to the key.
func Kept[T bool | int](key ai.Key[T]) Fact { return Fact{name: key.Name(), key: key.Any()} }

func (f Fact) label() string { return f.name }

// fact is a compiled [Fact].
type fact struct {
	*Fact
	boolean   bool
	condition ai.Condition
	gauge     ai.Gauge
	flag      ai.Key[bool]
	number    ai.Key[int]
}

func (p *planner) buildFact(b *ai.Builder, def *Fact) fact {
	f, sources := fact{Fact: def}, 0
	if read, _, _, err := ai.Requirement(def.name).Bounds(); def.name != "" && (err != nil || read != def.name) {
		b.Errorf(def, "a requirement cannot name the fact %q; the name must not contain <, > or =, begin or end with a space, or begin with the word not", def.name)
	}
	if def.when != nil {
		f.condition, f.boolean = b.Condition(def.when), true
		sources++
	}
	if def.count != nil {
		f.gauge = b.Gauge(def.count)
		sources++
	}
	if f.isKept() {
		var whole bool
		f.flag, f.boolean = ai.As[bool](def.key)
		if f.number, whole = ai.As[int](def.key); !whole && !f.boolean {
			b.Errorf(&def.key, "the fact %s is kept in $%s, which is neither bool nor int; change its type, or only read it with count", def.name, def.key.Name())
		}
		sources++
	}
	if sources != 1 {
		b.Errorf(def, "the fact %s needs exactly one of when, count and key", def.name)
	}
	return f
}

func (f *fact) isKept() bool { return f.key.Name() != "" }

func (f *fact) read(c *ai.Context) int64 {
	switch {
	case f.when != nil:
		return oneIf(f.condition.Holds(c))
	case f.count != nil:
		return int64(max(-largest, min(largest, math.Floor(measure(c, f.gauge)))))
	case f.boolean:
		return oneIf(f.flag.Get(c))
	}
	return max(-largest, min(largest, int64(f.number.Get(c))))
}

// largest is the most that a fact is read as, either side of zero.
const largest = math.MaxInt32 - 1

func (f *fact) write(c *ai.Context, e effect) {
	switch {
	case !f.isKept():
	case f.boolean:
		f.flag.Set(c, e.Value > 0)
	default:
		f.number.Set(c, int(e.on(int64(f.number.Get(c)))))
	}
}

func oneIf(yes bool) int64 {
	if yes {
		return 1
	}
	return 0
}

// measure reads a factor, with NaN as 0, and tells any listener.
func measure(c *ai.Context, g ai.Gauge) float64 {
	value := g.Read(c)
	if math.IsNaN(value) {
		value = 0
	}
	c.Report(ai.Change{Type: ai.Scored, Node: g.Element(), Value: value})
	return value
}
