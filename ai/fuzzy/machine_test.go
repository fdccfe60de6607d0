package fuzzy_test

import (
	"fmt"
	"maps"
	"math"
	"testing"
	"time"

	"github.com/ebimiso/ebimiso/ai"
	"github.com/ebimiso/ebimiso/ai/aitest"
	"github.com/ebimiso/ebimiso/ai/bt"
	"github.com/ebimiso/ebimiso/ai/fuzzy"
	"github.com/ebimiso/ebimiso/ai/inspect"
	"github.com/ebimiso/ebimiso/internal/test/testkit"
)

var frameRates = []int{10, 60, 240}

func degreesOf(agent *ai.Instance) map[string]float64 { return maps.Collect(fuzzy.Degrees(agent)) }

// play returns the degrees after each tenth of a second.
func play(t *testing.T, root ai.Node, framesPerSecond, tenths int) (history []map[string]float64) {
	rt, agent := start(t, root)
	for range tenths {
		for range framesPerSecond / 10 {
			rt.Update(time.Second / time.Duration(framesPerSecond))
		}
		history = append(history, degreesOf(agent))
	}
	return history
}

func TestSteadyRatesGiveTheExactDegreesAtAnyFrameRate(t *testing.T) {
	chain := fuzzy.Machine(fuzzy.State("a", nil, fuzzy.To("b", ai.Number(5))), fuzzy.State("b", nil, fuzzy.To("c", nil).Per(time.Second/2)), fuzzy.State("c", nil))
	pair := fuzzy.Machine(fuzzy.State("a", nil, fuzzy.To("b", ai.Number(30))), fuzzy.State("b", nil, fuzzy.To("a", ai.Number(10))))
	for _, rate := range frameRates {
		for i, got := range play(t, chain, rate, 30) {
			seconds := float64(i+1) / 10
			a := math.Exp(-5 * seconds)
			b := 5.0 / 3 * (math.Exp(-2*seconds) - a)
			for name, want := range map[string]float64{"a": a, "b": b, "c": 1 - a - b} {
				near(t, fmt.Sprintf("%s after %vs at %d a second", name, seconds, rate), got[name], want, 2e-6)
			}
		}
		for i, got := range play(t, pair, rate, 10) {
			near(t, fmt.Sprintf("a of the pair at %d a second", rate), got["a"], 0.25+0.75*math.Exp(-4*float64(i+1)), 2e-6)
		}
	}
}

func TestChangingRatesHardlyDependOnTheFrameRate(t *testing.T) {
	threat := ai.Measure("Threat", func(c *ai.Context) float64 { return 1 + math.Sin(c.Now().Seconds()) })
	moods := fuzzy.Machine(
		fuzzy.State("calm", nil, fuzzy.To("wary", threat)),
		fuzzy.State("wary", nil, fuzzy.To("angry", threat), fuzzy.To("calm", ai.Number(0.5))),
		fuzzy.State("angry", nil, fuzzy.To("calm", ai.Number(0.7))))
	finest := play(t, moods, 240, 100)
	for rate, tolerance := range map[int]float64{10: 0.02, 60: 0.003} {
		worst := 0.0
		for i, got := range play(t, moods, rate, 100) {
			near(t, "the sum", got["calm"]+got["wary"]+got["angry"], 1, 1e-12)
			for name, want := range finest[i] {
				worst = max(worst, math.Abs(got[name]-want))
			}
		}
		t.Logf("%d frames a second differ from 240 by %.2g at most", rate, worst)
		near(t, fmt.Sprint("the difference at ", rate), worst, 0, tolerance)
	}
}

func TestWildRatesAndStepsKeepTheDegreesSound(t *testing.T) {
	for _, rate := range []float64{math.NaN(), math.Inf(-1), -1, 5e-324, 1e300, math.Inf(1)} {
		for _, dt := range []time.Duration{0, 1, step, 1000 * time.Hour} {
			rt, agent := start(t, fuzzy.Machine(
				fuzzy.State("a", nil, fuzzy.To("b", ai.Number(level))), fuzzy.State("b", nil, fuzzy.To("a", nil).Per(0))))
			level.Set(agent, rate)
			rt.Update(dt)
			want := 1.0
			if rate > 1 && dt >= step {
				want = 0.5 // both are at the limit
			}
			near(t, fmt.Sprintf("a after %v at %v", dt, rate), degreesOf(agent)["a"], want, 1e-6)
		}
	}
}

func TestAStatesActionRunsAboveTheThreshold(t *testing.T) {
	// Half of the degree moves in each tick.
	half := func(s *aitest.Stage) fuzzy.MachineNode {
		return fuzzy.Machine(
			fuzzy.State("b", s.Action("B", "RSR")),
			fuzzy.State("a", s.Action("A", "R"), fuzzy.To("b", ai.Number(math.Ln2)).Per(testkit.Step).When(s.Perception("p", "FS")))).Initial("a")
	}
	testkit.Check(t, []testkit.Play{
		{Name: "both", Want: "running A | running B A | running B A | running B !A", Root: func(s *aitest.Stage) ai.Node { return half(s).Threshold(0.2) }},
		{Name: "neither", Want: "running A | running !A | running B", Root: func(s *aitest.Stage) ai.Node { return half(s).Threshold(0.6) }},
		{Name: "begun again", Want: "running A | running B A | failure !A | running B A", Root: func(s *aitest.Stage) ai.Node {
			return bt.ReactiveSequence(s.Perception("q", "SSFS"), half(s).Threshold(0.3))
		}},
	})
}

func TestMachinesNestWithTheirDegreesAsIntensities(t *testing.T) {
	var a, b float64
	halving := func(from, to ai.Node) ai.Node {
		return fuzzy.Machine(fuzzy.State("from", from, fuzzy.To("to", ai.Number(10*math.Ln2))), fuzzy.State("to", to))
	}
	rt, _ := start(t, halving(halving(nil, gauging(&a)), gauging(&b)))
	run(rt, 2)
	near(t, "the inner intensity", a, 0.25*0.75, 1e-6)
	near(t, "the outer one", b, 0.75, 1e-6)
}

func TestAMachineSleepsOnceItHasSettledAndWatchingChangesNothing(t *testing.T) {
	root := fuzzy.Machine(fuzzy.State("a", bt.Idle(), fuzzy.To("b", ai.Number(level))), fuzzy.State("b", bt.Idle(), fuzzy.To("a", ai.Number(3))))
	rt, agent := start(t, root)
	watched := rt.NewInstance(agent.Graph())
	watched.Watch(func(ai.Change) {})
	for _, rate := range []float64{0, 1, 0} {
		level.Set(agent, rate)
		level.Set(watched, rate)
		for range 80 {
			if run(rt, 1); !maps.Equal(degreesOf(agent), degreesOf(watched)) {
				t.Fatalf("the degrees are %v, and %v when watched", degreesOf(agent), degreesOf(watched))
			}
		}
		if near(t, "b", degreesOf(agent)["b"], rate/(rate+3), 1e-7); !agent.Asleep() {
			t.Errorf("it is awake at the rate %v", rate)
		}
	}
	if status, _ := agent.StatusOf("b"); status != ai.None {
		t.Errorf("the empty state is %v", status)
	}
}

func TestTheInspectorShowsDegrees(t *testing.T) {
	var s aitest.Stage
	rt, agent := start(t, fuzzy.Machine(
		fuzzy.State("calm", s.Action("Stroll", "R"), fuzzy.To("angry", ai.Number(10*math.Ln2))), fuzzy.State("angry", s.Action("Shout", "R"))).Threshold(0.2))
	recorder := inspect.Record(agent, inspect.Options{})
	run(rt, 2)
	contains(t, recorder.View().String(), "calm; degree: 0.25", "angry; degree: 0.75")
	contains(t, fmt.Sprint(recorder.Why(recorder.View())), "angry rose above 0.2, mostly from calm")
	run(rt, 1)
	contains(t, fmt.Sprint(recorder.Why(recorder.View())), "Stroll interrupted by fuzzy_machine: calm fell to 0.2 or less")
}

func TestBadMachinesAndBlendsAreRefused(t *testing.T) {
	calm := fuzzy.State("calm", nil)
	testkit.CheckRefused(t, map[string]ai.Node{
		`"clam", which is not a state; did you mean "calm"?`: fuzzy.Machine(fuzzy.State("a", nil, fuzzy.To("clam", nil)), calm),
		`initial is "b"`:          fuzzy.Machine(calm).Initial("b"),
		`two states named "calm"`: fuzzy.Machine(calm, calm),
		"to itself":               fuzzy.Machine(fuzzy.State("a", nil, fuzzy.To("a", nil))),
		"to is empty":             fuzzy.Machine(fuzzy.State("a", nil, fuzzy.To("", nil))),
		"per is -1s":              fuzzy.Machine(fuzzy.State("a", nil, fuzzy.To("calm", nil).Per(-time.Second)), calm),
		"states is empty":         fuzzy.Machine(),
		"the list is empty":       fuzzy.Blend(),
		"a node is missing":       fuzzy.Blend(fuzzy.Option(nil, nil)),
		"threshold is 2":          fuzzy.Blend(fuzzy.Option(ai.Number(1), bt.Idle()).Threshold(2)),
	})
	_, problems := (&ai.Definition{ID: "a", Root: fuzzy.Machine(calm, fuzzy.State("lost", nil))}).Compile()
	contains(t, problems.Error(), `warning: a/fuzzy_machine: no transition leads to the state "lost"`)
}
