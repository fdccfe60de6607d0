package ai_test

import (
	"fmt"
	"math"
	"strings"
	"testing"
	"time"

	"github.com/ebimiso/ebimiso/ai"
	"github.com/ebimiso/ebimiso/ai/bt"
	"github.com/ebimiso/ebimiso/internal/test/testkit"
)

var verdict = ai.NewKey[bool]("verdict")

// polled asks p in every tick under a host that never ends, and lets the agent sleep. verdict has the answer.
func polled(p ai.Perception) ai.Node {
	hold := func(value bool) ai.Node { return bt.Sequence(bt.Set(verdict, ai.Const(value)), bt.Idle()) }
	return bt.Priority(bt.When(p, hold(true)), bt.Otherwise(hold(false)))
}

// answersTo gives the key each value in turn for one update, and spells what p says with T and F.
// It asks once under a host that runs on, and once under a host that starts afresh in each tick.
func answersTo[T any](t *testing.T, p ai.Perception, key ai.Key[T], values ...T) (polledAnswers, freshAnswers string) {
	t.Helper()
	b := newBench(t)
	steady, fresh := b.spawn(polled(p)), b.spawn(p)
	letter := map[bool]string{true: "T", false: "F"}
	for _, value := range values {
		key.Set(steady, value)
		key.Set(fresh, value)
		b.skip(1)
		polledAnswers += letter[verdict.Get(steady)]
		freshAnswers += letter[fresh.Status() == ai.Success]
	}
	return polledAnswers, freshAnswers
}

func TestChanged(t *testing.T) {
	level, route := ai.NewKey[float64]("level"), ai.NewKey[[]string]("route")
	nan := math.NaN()
	assertEqual(t, "numbers", fmt.Sprintln(answersTo(t, ai.Changed(level), level, 5, 5, 6, 6, nan, nan, 0)), "FFTFTFT FFTFTFT\n")
	assertEqual(t, "since the start", fmt.Sprintln(answersTo(t, ai.ChangedSinceStart(level), level, 5, 6, 6, 5)), "FTTF FFFF\n")
	assertEqual(t, "lists", fmt.Sprintln(answersTo(t, ai.Changed(route), route, nil, []string{}, []string{"a"}, []string{"a"}, []string{"b"})), "FFTFT FFTFT\n")

	b := newBench(t)
	agent, list := b.spawn(polled(ai.Changed(route))), []string{"a"}
	route.Set(agent, list)
	b.skip(3)
	assertEqual(t, "asleep", agent.Asleep(), true)
	list[0] = "b"
	route.Set(agent, list)
	b.skip(1)
	assertEqual(t, "a change in place", verdict.Get(agent), true)
	b.skip(1)
	assertEqual(t, "a tick later", verdict.Get(agent), false)
	route.Clear(agent)
	b.skip(1)
	assertEqual(t, "cleared", verdict.Get(agent), true)
}

func TestChangedKeepsTheAgentAwakeForItsNextAnswer(t *testing.T) {
	level := ai.NewKey[int]("level")
	b := newBench(t)
	agent := b.spawn(bt.During(ai.Or(ai.Not(ai.Has(level)), ai.Changed(level), ai.Equals(level, ai.Const(1))), ai.Named("rest", bt.Idle())))
	level.Set(agent, 1)
	b.skip(3)
	level.Set(agent, 2)
	b.skip(2)
	status, _ := agent.StatusOf("rest")
	assertEqual(t, "the child", status, ai.None)
}

func TestHysteresis(t *testing.T) {
	level := ai.NewKey[float64]("level")
	low, high := ai.Hysteresis(ai.Number(level), 30.0, 80.0), ai.Hysteresis(ai.Number(level), 80.0, 30.0)
	assertEqual(t, "low", fmt.Sprintln(answersTo(t, low, level, 50, 30, 31, 79, math.NaN(), 80, 31)), "FTTTTFF FTTTTFF\n")
	assertEqual(t, "high", fmt.Sprintln(answersTo(t, high, level, 50, 80, 31, 30, 79)), "FTTFF FTTFF\n")
	testkit.CheckRefused(t, map[string]ai.Node{"on_at and off_at are both 1": ai.Hysteresis(ai.Number(level), 1.0, 1.0)})
}

func TestExists(t *testing.T) {
	foe := ai.NewKey[ai.Entity]("foe")
	b := newBench(t)
	agent, other := b.spawn(polled(ai.Exists(foe))), b.spawn(bt.Idle())
	b.skip(1)
	assertEqual(t, "with no value", verdict.Get(agent), false)
	foe.Set(agent, other.Entity())
	b.skip(3)
	assertEqual(t, "there", verdict.Get(agent), true)
	b.rt.Detach(other)
	b.skip(1)
	assertEqual(t, "removed", verdict.Get(agent), false)
}

func wantShare(t *testing.T, what string, count, of int, want float64) {
	t.Helper()
	if got := float64(count) / float64(of); math.Abs(got-want) > 4*math.Sqrt(want*(1-want)/float64(of)) {
		t.Errorf("%s: a share of %.3f, want %.3f", what, got, want)
	}
}

// everTrue counts the agents for which p is true at some time in one second.
func everTrue(root func(ai.Perception, ai.Node) ai.Node, p ai.Perception, agents, ticks int) (count int) {
	rt := ai.NewRuntime(ai.Options{Seed: 3})
	graph := ai.MustCompile("test", root(p, bt.Set(verdict, ai.Const(true))))
	for range agents {
		rt.NewInstance(graph)
	}
	for range ticks {
		rt.Update(time.Second / time.Duration(ticks))
	}
	for agent := range rt.Agents() {
		if verdict.Get(agent) {
			count++
		}
	}
	return count
}

func TestAChanceIsTheSameAtAnyFrameRate(t *testing.T) {
	const agents = 3000
	waiting := func(p ai.Perception, do ai.Node) ai.Node { return bt.During(p, do) }
	for _, ticks := range []int{1, 10, 120} {
		wantShare(t, fmt.Sprint("one draw at ", ticks), everTrue(waiting, ai.Chance(0.3), agents, ticks), agents, 0.3)
		wantShare(t, fmt.Sprint("per second at ", ticks), everTrue(waiting, ai.ChancePer(0.3, time.Second), agents, ticks), agents, 0.3)
		wantShare(t, fmt.Sprint("under a host of one tick at ", ticks), everTrue(bt.If, ai.ChancePer(0.3, time.Second), agents, ticks), agents, 0.3)
	}
}

func TestAChanceAtItsEdges(t *testing.T) {
	odds := ai.NewKey[float64]("odds")
	for _, p := range []ai.Perception{ai.Chance(odds), ai.ChancePer(odds, time.Second)} {
		assertEqual(t, "answers", fmt.Sprintln(answersTo(t, p, odds, 0, 1, -1, 2, math.NaN(), 1e-320, 0)), "FTFTFFF FTFTFFF\n")
	}
	testkit.CheckRefused(t, map[string]ai.Node{
		"the probability is 30; use 0 to 1": ai.Chance(30.0),
		"per is 0s":                         ai.ChancePer(0.5, time.Duration(0)),
	})
}

func TestAnAgentSleepsUntilItsChanceAndDecidesAsIfAwake(t *testing.T) {
	run := func(watched bool) (answers string, slept int) {
		b := newBench(t)
		agent := b.spawn(polled(ai.ChancePer(0.5, time.Second)))
		if watched {
			agent.Watch(func(ai.Change) {})
		}
		for range 300 {
			b.skip(1)
			if answers += fmt.Sprint(verdict.Get(agent)); agent.Asleep() {
				slept++
			}
		}
		return answers, slept
	}
	answers, slept := run(false)
	watched, _ := run(true)
	assertEqual(t, "answers", answers, watched)
	if moments := strings.Count(answers, "true"); moments < 10 || moments > 35 || slept < 200 {
		t.Errorf("%d moments, and asleep after %d ticks of 300", moments, slept)
	}
}
