package ai_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/ebimiso/ebimiso/ai"
	"github.com/ebimiso/ebimiso/ai/aitest"
	"github.com/ebimiso/ebimiso/ai/bt"
	"github.com/ebimiso/ebimiso/ai/fsm"
	"github.com/ebimiso/ebimiso/internal/test/testkit"
)

// answers asks p on each tick under one host, and spells the answers with S and F.
func (b *bench) answers(p ai.Perception, ticks int, beside ...ai.Node) string {
	var letters []byte
	note := func(letter byte) ai.Node { return onEachTick(func(*ai.Context) { letters = append(letters, letter) }) }
	b.spawn(bt.Parallel(append(beside, bt.Priority(bt.When(p, note('S')), bt.Otherwise(note('F'))))...))
	b.skip(ticks)
	return string(letters)
}

func TestPerceptions(t *testing.T) {
	type stage = *aitest.Stage
	trap := ai.Check("Trap", func(*ai.Context) bool { panic("asked") })
	fixed := func(p ai.Perception) func(stage) ai.Perception { return func(stage) ai.Perception { return p } }
	five, name := gold.WithDefault(5), ai.NewKey[string]("name")
	for title, test := range map[string]struct {
		p    func(stage) ai.Perception
		want string
	}{
		"and":                 {func(s stage) ai.Perception { return ai.And(s.Perception("P", "SSFF"), s.Perception("Q", "SFSF")) }, "SFFF"},
		"or":                  {func(s stage) ai.Perception { return ai.Or(s.Perception("P", "SSFF"), s.Perception("Q", "SFSF")) }, "SSSF"},
		"not":                 {func(s stage) ai.Perception { return ai.Not(s.Perception("P", "SF")) }, "FS"},
		"and stops early":     {func(s stage) ai.Perception { return ai.And(s.Perception("P", "F"), trap) }, "F"},
		"or stops early":      {func(s stage) ai.Perception { return ai.Or(s.Perception("P", "S"), trap) }, "S"},
		"linger":              {func(s stage) ai.Perception { return ai.Linger(s.Perception("P", "FSFSF"), 2*tick) }, "FSSSSFF"},
		"after, asked late":   {func(s stage) ai.Perception { return ai.And(s.Perception("P", "FFS"), ai.After(2*tick)) }, "FFS"},
		"after":               {fixed(ai.After(2 * tick)), "FFSS"},
		"equals":              {fixed(ai.Equals(five, ai.Const(5))), "S"},
		"equals another key":  {fixed(ai.Equals(five, purse.Value())), "F"},
		"no value is zero":    {fixed(ai.Equals(name, ai.Const(""))), "S"},
		"below":               {fixed(ai.And(ai.Below(five, ai.Const(6)), ai.Not(ai.Below(five, ai.Const(5))))), "S"},
		"above":               {fixed(ai.And(ai.Above(five, ai.Const(4)), ai.Not(ai.Above(five, ai.Const(5))))), "S"},
		"a float, a duration": {fixed(ai.And(ai.Above(testkit.Level, ai.Const(0.4)), ai.Below(testkit.Patience, ai.Const(3*tick)))), "S"},
		"has a default":       {fixed(ai.Has(five)), "S"},
		"has nothing":         {fixed(ai.Has(purse)), "F"},
	} {
		b := newBench(t)
		assertEqual(t, title, b.answers(test.p(&b.Stage), len(test.want)), test.want)
	}
}

func TestStatusOf(t *testing.T) {
	b := newBench(t)
	walk := bt.Delay(tick, ai.Named("walk", b.Action("Walk", "RRF")))
	assertEqual(t, "in this agent", b.answers(ai.StatusOf("walk", ai.None, ai.Failure), 4, walk), "SFSS")

	b = newBench(t)
	leader := b.spawn(ai.Named("walk", b.Action("Walk", "RRS")))
	meet := bt.Delay(tick, bt.Set(testkit.Peer, ai.Const(leader.Entity())))
	assertEqual(t, "in another", b.answers(ai.StatusOf("walk", ai.Running).Agent(testkit.Peer), 3, meet), "FSF")
}

func TestASensorFollowsItsHost(t *testing.T) {
	var calls []string
	note := func(call string) func(*ai.Context, *int) {
		return func(_ *ai.Context, asked *int) { calls = append(calls, fmt.Sprint(call, *asked)) }
	}
	thirdTime := ai.Sensor[int]{Init: note("init"), Reset: note("reset"), Pause: note("pause"), Unpause: note("unpause"),
		Test: func(_ *ai.Context, asked *int) bool {
			*asked++
			return *asked == 3
		}}
	for _, host := range []ai.Node{
		bt.During(ai.And(thirdTime), bt.Succeed()),
		bt.ReactiveSelector(thirdTime, bt.Idle()),
		fsm.Machine(fsm.State("a", nil, fsm.Finish(ai.Success).When(thirdTime))),
	} {
		b := newBench(t)
		calls = nil
		agent := b.spawn(host)
		b.skip(1)
		agent.Pause()
		agent.Unpause()
		b.skip(3)
		agent.Stop()
		assertEqual(t, host.Kind().Name, strings.Join(calls, " "), "init0 pause1 unpause1 reset3 init0 reset1")
	}
}
