package utility

import (
	"reflect"

	"github.com/ebimiso/ebimiso/ai"
)

// Manual caches a factor's value from when it is first read until [Refresh] is called. In
// a file, add `pull: false` to a curve, a fusion or an option. The cached value is
// clamped, so put Manual around a [Variable], not inside it.
func Manual(f ai.Factor) ai.Factor { return withPull(f, ai.Const(false)) }

type puller interface{ setPull(ai.Value[bool]) }

// withPull returns a copy of f that has that pull.
func withPull(f ai.Factor, pull ai.Value[bool]) ai.Factor {
	if _, ours := f.(puller); !ours {
		f = Variable(f, 0, 1)
	}
	kept := reflect.New(reflect.TypeOf(f).Elem())
	kept.Elem().Set(reflect.ValueOf(f).Elem())
	kept.Interface().(puller).setPull(pull)
	return kept.Interface().(ai.Factor)
}

var refreshes = ai.NewKey[int]("utility.refreshes")

// Refresh makes each of an agent's [Manual] factors compute again when next read.
func Refresh(agent ai.Blackboard) { refreshes.Set(agent, refreshes.Get(agent)+1) }

type pulled struct {
	pull ai.Value[bool] `ai:"pull" doc:"If false, it is computed once, and again only after utility.Refresh; true if left out."`
}

func (p *pulled) setPull(pull ai.Value[bool]) { p.pull = pull }

// manual reports whether the value may ever be kept.
func (p *pulled) manual() bool {
	always, _ := p.pull.Constant()
	return p.pull.IsSet() && !always
}

func (p *pulled) finish(b *ai.Builder, f *formula) ai.Scorer {
	b.Passive()
	if !p.manual() {
		return f
	}
	return &latch{f, p.pull, ai.NewMemory[kept](b)}
}

type latch struct {
	formula *formula
	pull    ai.Value[bool]
	memory  ai.State[kept]
}

type kept struct {
	_     ai.Versioned
	value float64
	asOf  int64 // 1 + the count of refreshes when it was computed
}

func (l *latch) Score(c *ai.Context) float64 {
	k := l.memory.Get(c)
	if now := int64(refreshes.Get(c)) + 1; k.asOf != now || l.pull.Get(c) {
		*k = kept{value: l.formula.Score(c), asOf: now}
	}
	return k.value
}
