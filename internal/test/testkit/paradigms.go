package testkit

import (
	"fmt"

	"github.com/ebimiso/ebimiso/ai"
	"github.com/ebimiso/ebimiso/ai/bt"
	"github.com/ebimiso/ebimiso/ai/fsm"
	"github.com/ebimiso/ebimiso/ai/utility"
)

func (p *place) tree() ai.Node {
	if p.oneIn(2) {
		return p.decorator()
	}
	if p.oneIn(5) {
		return bt.Priority(several(p, 1, 3, (*place).rule)...)
	}
	children := several(p, 1, 3, (*place).node)
	series, parallel := pick(p, bt.Sequence, bt.Selector)(children...), bt.Parallel(children...)
	switch p.IntN(10) {
	case 0:
		return pick(p, series.Shuffle(), series.Resume())
	case 1, 2, 3:
		return pick(p, bt.ReactiveSequence, bt.ReactiveSelector)(children...)
	case 4, 5:
		return pick(p, parallel, parallel.Successes(1+p.IntN(len(children))), parallel.Failures(1), parallel.SuccessesFrom(Count).Failures(2))
	case 6:
		return pick[ai.Node](p, bt.Random(children...), bt.Random(children...).Weights([]float64{3, 1, 2}[:len(children)]...), bt.Branch(ai.Number(Count), children...))
	case 7:
		return pick[ai.Node](p, series, p.dealt(children))
	}
	return series
}

func (p *place) rule() bt.Rule {
	p.depth++
	do := p.next().node()
	rule := bt.Otherwise(do)
	if !p.oneIn(4) {
		rule = bt.When(p.next().perception(), do)
	}
	return pick(p, rule, rule, rule, rule.Retry(p.duration()))
}

func (p *place) decorator() ai.Node {
	child := p.next().node()
	switch p.IntN(9) {
	case 0:
		return pick(p, bt.Invert, bt.AlwaysSucceed, bt.AlwaysFail)(child)
	case 1:
		loop := bt.Loop(child)
		return pick(p, loop, loop.Times(2), loop.TimesFrom(Count), loop.Until(ai.Failure), loop.Until(ai.Success).Times(3))
	case 2, 3:
		return pick(p, bt.If, bt.While, bt.While)(p.next().perception(), child)
	case 4:
		return bt.Guard(p.next().node(), child)
	case 5:
		return bt.During(p.next().perception(), child).Interrupt(pick(p, bt.StopChild, bt.PauseChild, bt.LeaveChild))
	case 6:
		return bt.Keep(child).Interrupt(pick(p, bt.PauseChild, bt.PauseChild, bt.LeaveChild))
	}
	if p.oneIn(5) {
		return p.forEach(child)
	}
	if p.oneIn(2) {
		return p.locked(child)
	}
	d := p.duration()
	return pick(p, bt.Delay(d, child), bt.Timeout(d, child), bt.Timeout(Patience, child), bt.Cooldown(d, child))
}

func (p *place) machine() ai.Node {
	count, concurrent, made := 1+p.IntN(3), p.oneIn(4), 0
	transition := func(t *place) fsm.Transition { return t.transition(count, concurrent) }
	states := several(p, count, count, func(s *place) fsm.StateDef {
		s.depth++
		var do ai.Node
		if !s.oneIn(6) {
			do = s.next().node()
		}
		state := fsm.State(fmt.Sprint("s", made), do, several(s, 1, 3, transition)...)
		if made++; s.oneIn(3) {
			state = state.Enter(s.next().brief())
		}
		if s.oneIn(3) {
			state = state.Exit(s.next().brief())
		}
		if concurrent && made == 1 {
			state = state.Credits(1 + s.IntN(3))
		}
		return state
	})
	machine := fsm.Machine(states...).Initial("s0")
	if concurrent {
		machine = fsm.Concurrent(states...).MaxActive(p.IntN(3))
	}
	machine = machine.Any(several(p, 0, 1, transition)...)
	return pick(p, machine, machine, machine.CheckBefore())
}

// brief makes a one-tick action.
func (p *place) brief() ai.Node {
	p.depth = min(p.depth, p.IntN(2))
	return p.node()
}

func (p *place) transition(states int, concurrent bool) fsm.Transition {
	state := fmt.Sprint("s", p.IntN(states))
	t := pick(p, fsm.To(state), fsm.To(state), fsm.To(state), fsm.To(state), fsm.Finish(ai.Result(p.oneIn(2))), fsm.Stay())
	if !concurrent && p.oneIn(4) {
		t = pick(p, fsm.Push(state), fsm.Pop())
	}
	when := t.When(p.next().perception())
	t = pick(p, when, when, when.Hold(p.duration()), when.Weight(0.4), t.Weight(0.1), t.Chance(0.2),
		t.Event(pick(p, events...)), when.Event(Hit.Name()).Into(Count),
		t.Status(fsm.Finished), t.Status(pick(p, fsm.Success, fsm.Failure, fsm.Never)), when.Status(fsm.Running))
	if p.oneIn(4) {
		t = t.Do(p.next().brief())
	}
	return pick(p, t, t.Name(pick(p, transitions...)))
}

func (p *place) utility() ai.Node {
	shared := p.next().factor()
	system := utility.System(several(p, 1, 3, func(e *place) utility.Entry { return e.entry(shared) })...)
	return pick(p, system, system, system.Inertia(1), system.Threshold(0.3), system.Every(p.duration()))
}

func (p *place) entry(shared ai.Factor) utility.Entry {
	if p.oneIn(6) && p.depth > 0 {
		bucket := utility.Bucket(several(p, 1, 2, func(e *place) utility.Entry { return e.entry(shared) })...)
		return pick(p, bucket.Inertia(2), bucket.Threshold(0.5))
	}
	p.depth++
	score := p.next().factor()
	score = pick(p, score, score, utility.Product(score, shared), utility.Linear(shared, -1, 1))
	if p.oneIn(8) {
		return utility.Exit(score, ai.Result(p.oneIn(2)))
	}
	option := utility.Option(score, p.next().node())
	if p.oneIn(6) && p.lively() && !p.config.Isolated {
		option = option.Over(ai.List("SelfAndPeer", selfAndPeer), Target)
	}
	return pick(p, option, option, option.Final(), option.Commit(p.duration()), option.Retry(p.duration()))
}

func (p *place) factor() ai.Factor {
	if p.depth < 0 || !p.oneIn(3) {
		if p.lively() && !p.oneIn(4) {
			return promised(p, p.measure(p.name))
		}
		return pick(p, ai.Number(p.Float64()), ai.Number(Level), utility.Variable(ai.Number(Count), 3, 0))
	}
	all := several(p, 1, 3, (*place).factor)
	x := all[0]
	return pick(p, utility.Min(all...), utility.Max(all...), utility.Product(all...), utility.Weighted(nil, all...),
		utility.Linear(x, 0.5, 0.2), utility.Power(x, 0, 2, 0), utility.Sigmoid(x, 8, 0.5), utility.Step(x, 0.5),
		utility.Points(x, ai.Vec2{X: 0.2, Y: 1}, ai.Vec2{X: 0.8}), utility.Manual(x))
}
