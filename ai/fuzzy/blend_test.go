package fuzzy_test

import (
	"fmt"
	"math"
	"testing"

	"github.com/ebimiso/ebimiso/ai"
	"github.com/ebimiso/ebimiso/ai/aitest"
	"github.com/ebimiso/ebimiso/ai/bt"
	"github.com/ebimiso/ebimiso/ai/fuzzy"
	"github.com/ebimiso/ebimiso/ai/inspect"
	"github.com/ebimiso/ebimiso/internal/test/testkit"
)

func TestBlendStartsAndStopsOptionsAtTheirThresholds(t *testing.T) {
	testkit.Check(t, []testkit.Play{
		{Name: "all above run", Want: "running A | running A B | running B !A | running !B", Root: func(s *aitest.Stage) ai.Node {
			return fuzzy.Blend(
				fuzzy.Option(s.Factor("a", 1, 0.1, 0, math.NaN()), s.Action("A", "R")),
				fuzzy.Option(s.Factor("b", 0.2, 0.3, 5, -1), s.Action("B", "R")).Threshold(0.2))
		}},
		{Name: "stops come before starts", Hooks: true, Want: "start B, update B | stop B interrupted, start A, update A", Root: func(s *aitest.Stage) ai.Node {
			return fuzzy.Blend(fuzzy.Option(s.Factor("a", 0, 1), s.Action("A", "R")), fuzzy.Option(s.Factor("b", 1, 0), s.Action("B", "R")))
		}},
		{Name: "one that finishes starts again", Hooks: true, Want: "start A, update A, stop A failed | start A, update A", Root: func(s *aitest.Stage) ai.Node {
			return fuzzy.Blend(fuzzy.Option(ai.Number(1), s.Action("A", "FR")))
		}},
		{Name: "final", Want: "running A B C | failure A B !A !C | running A B C", Root: func(s *aitest.Stage) ai.Node {
			return fuzzy.Blend(fuzzy.Option(ai.Number(1), s.Action("A", "R")), fuzzy.Option(ai.Number(1), s.Action("B", "RFR")).Final(),
				fuzzy.Option(ai.Number(1), s.Action("C", "R")))
		}},
		{Name: "interrupted from above", Want: "running A B | running C !A !B", Root: func(s *aitest.Stage) ai.Node {
			return bt.Priority(bt.When(s.Perception("p", "FS"), s.Action("C", "R")),
				bt.Otherwise(fuzzy.Blend(fuzzy.Option(ai.Number(1), s.Action("A", "R")), fuzzy.Option(ai.Number(1), s.Action("B", "R")))))
		}},
	})
}

func TestIntensitiesMultiplyAndEndWithTheirOption(t *testing.T) {
	var outer, inner, factor, slotted, after, walk, reload float64
	rt, agent := start(t, bt.Parallel(
		fuzzy.Blend(
			fuzzy.Option(ai.Number(0.5), fuzzy.Blend(fuzzy.Option(ai.Number(0.4), bt.Parallel(gauging(&inner), probe{fuzzy.Intensity(), &factor}, bt.Slot("job"))))),
			fuzzy.Option(ai.Number(7), gauging(&outer))),
		fuzzy.Blend(fuzzy.Option(ai.Number(1), gauging(&walk)), fuzzy.Option(ai.Number(level), gauging(&reload))).Share(),
		gauging(&after)))
	agent.Fill("job", ai.MustCompile("job", gauging(&slotted)))
	level.Set(agent, 0.25)
	run(rt, 1)
	if got := fmt.Sprint(outer, inner, factor, slotted, after, walk, reload); got != "1 0.2 0.2 0.2 1 0.8 0.2" {
		t.Errorf("the intensities are %s", got)
	}
}

func TestAPanicLeavesNoIntensityBehind(t *testing.T) {
	var next float64
	rt := ai.NewRuntime(ai.Options{OnFault: func(*ai.Fault) {}})
	rt.NewInstance(ai.MustCompile("broken", fuzzy.Blend(fuzzy.Option(ai.Number(0.5), ai.Instant("Panic", func(*ai.Context) { panic("planted") })))))
	rt.NewInstance(ai.MustCompile("next", gauging(&next)))
	run(rt, 1)
	near(t, "the next agent's intensity", next, 1, 0)
}

func TestABlendOfWaitsSleeps(t *testing.T) {
	rt, agent := start(t, fuzzy.Blend(fuzzy.Option(ai.Number(level), ai.Named("rest", bt.Idle()))))
	for _, want := range []ai.Status{ai.None, ai.Running} {
		run(rt, 3)
		if got, _ := agent.StatusOf("rest"); got != want || !agent.Asleep() {
			t.Errorf("the option is %v, want %v; asleep: %v", got, want, agent.Asleep())
		}
		level.Set(agent, 1)
	}
}

func TestTheInspectorShowsIntensities(t *testing.T) {
	var s aitest.Stage
	rt, agent := start(t, fuzzy.Blend(
		fuzzy.Option(ai.Number(1), s.Action("Walk", "R")), fuzzy.Option(ai.Number(level), s.Action("Reload", "R")).Threshold(0.1)).Share())
	level.Set(agent, 0.25)
	run(rt, 1)
	contains(t, inspect.Look(agent, inspect.Options{}).String(), "Walk = 1; intensity: 0.8", "Reload = 0.25; intensity: 0.2")

	recorder := inspect.Record(agent, inspect.Options{})
	run(rt, 1)
	contains(t, fmt.Sprint(recorder.Why(recorder.View())), "Walk at 1 (intensity 0.8) and Reload at 0.25 (intensity 0.2)")
	level.Set(agent, 0.05)
	run(rt, 1)
	contains(t, fmt.Sprint(recorder.Why(recorder.View())), "option 2 fell to 0.05, not above its threshold of 0.1")
}
