package inspect_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/ebimiso/ebimiso/ai"
	"github.com/ebimiso/ebimiso/ai/aitest"
	"github.com/ebimiso/ebimiso/ai/bt"
	"github.com/ebimiso/ebimiso/ai/fsm"
	"github.com/ebimiso/ebimiso/ai/inspect"
	"github.com/ebimiso/ebimiso/ai/utility"
)

func reasons(r *inspect.Recorder, heading string) string {
	var texts []string
	for _, reason := range r.Why(r.View()) {
		if reason.Heading == heading {
			texts = append(texts, reason.Text)
		}
	}
	return strings.Join(texts, " | ")
}

func wantReasons(t *testing.T, r *inspect.Recorder, heading, want string) {
	t.Helper()
	if got := reasons(r, heading); got != want {
		t.Errorf("%s %q\nwant %q", heading, got, want)
	}
}

func TestALowerScoreThatWinsNamesWhatDecided(t *testing.T) {
	option, system := utility.Option, utility.System
	for want, root := range map[string]func(low ai.Factor, eat, play ai.Node, s *aitest.Stage) ai.Node{
		"Eat at 0.25 over Play at 0.54 (inertia 2.5 makes the running option's 0.25 count as 0.625)": func(low ai.Factor, eat, play ai.Node, s *aitest.Stage) ai.Node {
			return system(option(low, eat), option(s.Factor("Fun", 0, 0.54), play)).Inertia(2.5)
		},
		"Eat at 0.25 over Play at 0.54 (inertia 3 makes the running bucket's 0.25 count as 0.75)": func(low ai.Factor, eat, play ai.Node, s *aitest.Stage) ai.Node {
			return system(option(s.Factor("Fun", 0, 0.54), play), utility.Bucket(option(low, eat))).Inertia(3)
		},
		"Eat at 0.25 (committed for 800ms more) over Play at 0.54": func(low ai.Factor, eat, play ai.Node, s *aitest.Stage) ai.Node {
			return system(option(low, eat).Commit(time.Second), option(s.Factor("Fun", 0, 0.54), play))
		},
		"Eat at 0.25 over Trip (it failed, and waits to retry)": func(low ai.Factor, eat, _ ai.Node, s *aitest.Stage) ai.Node {
			return system(option(low, eat), option(ai.Number(0.54), s.Action("Trip", "F")).Retry(time.Second))
		},
		"Eat at 0.25 over Play at 0.54 (below the threshold of 0.6)": func(low ai.Factor, eat, play ai.Node, _ *aitest.Stage) ai.Node {
			return system(utility.Bucket(option(ai.Number(0.54), play)).Threshold(0.6), option(low, eat))
		},
		"Eat at 0.25 over Play (an earlier bucket is above its threshold)": func(low ai.Factor, eat, play ai.Node, _ *aitest.Stage) ai.Node {
			return system(utility.Bucket(option(low, eat)), option(ai.Number(0.54), play))
		},
	} {
		r := play(3, func(s *aitest.Stage) ai.Node {
			return root(ai.Number(0.25), s.Action("Eat", "R"), s.Action("Play", "R"), s)
		})
		wantReasons(t, r, "Because", "utility: "+want)
	}
}

func TestAnOptionThatWaitsToRetryShowsNoOldScoreAndNoBucket(t *testing.T) {
	// The wait is over by the last tick, but the system has not scored since.
	r := play(5, func(s *aitest.Stage) ai.Node {
		return utility.System(
			utility.Option(ai.Number(0.25), s.Action("Eat", "R")),
			utility.Option(s.Factor("Fun", 0.54), s.Action("Trip", "F")).Retry(2*step),
		).Every(time.Second)
	})
	if v := r.View(); stateOf(t, v, "Fun").Scored || !strings.Contains(v.String(), "Trip; passed over: it failed, and waits to retry") {
		t.Errorf("Fun is %+v in:\n%s", stateOf(t, v, "Fun"), v)
	}
}

func TestATargetKeptByInertiaShowsItsOwnFactors(t *testing.T) {
	target := ai.NewKey[ai.Entity]("target")
	two := ai.List("Two", func(_ *ai.Context, list []ai.Entity) []ai.Entity { return append(list, 1, 2) })
	appeal := ai.Measure("Appeal", func(c *ai.Context) float64 {
		if target.Get(c) == 1 {
			return 0.25
		}
		return min(0.54, 5.4*(c.Now()-step).Seconds())
	})
	r := play(3, func(s *aitest.Stage) ai.Node {
		return utility.System(utility.Option(appeal, s.Action("Eat", "R")).Over(two, target)).Inertia(2.5)
	})
	wantReasons(t, r, "Because", "utility: Eat at 0.25 (inertia decided among its targets, of which the best scores 0.54)")
	if s := stateOf(t, r.View(), "Appeal"); s.Value != 0.25 {
		t.Errorf("Appeal shows %v", s.Value)
	}
}

func wishes(first, second string) *ai.Graph {
	scores := map[string]float64{"Eat": 0.6, "Play": 0.3}
	option := func(name string) utility.Entry {
		return utility.Option(ai.Number(scores[name]), ai.Named(name, bt.Idle()))
	}
	return ai.MustCompile("g", utility.System(option(first), option(second)).Every(5*step))
}

func TestScoresAreNotKnownAfterALoadOrAReloadUntilTheNextScoring(t *testing.T) {
	for name, disturb := range map[string]func(rt *ai.Runtime, g *ai.Graph) error{
		"load": func(rt *ai.Runtime, g *ai.Graph) error {
			save, err := rt.Save(nil)
			if err == nil {
				_, err = rt.Load(save, nil, func(string) *ai.Graph { return g })
			}
			return err
		},
		"reload": func(rt *ai.Runtime, _ *ai.Graph) error {
			reordered := wishes("Play", "Eat")
			rt.Reload(func(string) *ai.Graph { return reordered })
			return nil
		},
	} {
		rt, g := ai.NewRuntime(ai.Options{}), wishes("Eat", "Play")
		agent := rt.NewInstance(g)
		r := inspect.Record(agent, inspect.Options{})
		rt.Update(step)
		if err := disturb(rt, g); err != nil {
			t.Fatal(err)
		}
		for _, v := range []*inspect.View{r.View(), inspect.Look(agent, inspect.Options{})} {
			if text := v.String(); strings.Count(text, "score: not known") != 2 || strings.Contains(text, " = ") || strings.Contains(text, "passed over") {
				t.Errorf("after a %s:\n%s", name, v)
			}
		}
		wantReasons(t, r, "Because", "utility: why it runs Eat is not known, since that choice was not recorded")
		for range 5 {
			rt.Update(step)
		}
		wantReasons(t, r, "Because", "utility: Eat at 0.6 over Play at 0.3")
	}
}

func TestATransitionsConditionIsWrittenOut(t *testing.T) {
	for want, guard := range map[string]func(s *aitest.Stage, to fsm.Transition) fsm.Transition{
		"when Sees and not Hurt": func(s *aitest.Stage, to fsm.Transition) fsm.Transition {
			return to.When(ai.And(s.Perception("Sees", "FS"), ai.Not(s.Perception("Hurt", "F"))))
		},
		"when Hears, held for 100ms": func(s *aitest.Stage, to fsm.Transition) fsm.Transition {
			return to.When(ai.Or(s.Perception("Sees", "F"), s.Perception("Hears", "S"))).Hold(step)
		},
		"when after 100ms": func(_ *aitest.Stage, to fsm.Transition) fsm.Transition { return to.When(ai.After(step)) },
	} {
		r := play(3, func(s *aitest.Stage) ai.Node {
			return fsm.Machine(fsm.State("patrol", s.Action("Walk", "R"), guard(s, fsm.To("fight"))), fsm.State("fight", nil))
		})
		wantSentence(t, r, "Walk interrupted by machine: patrol → fight: "+want)
		wantReasons(t, r, "Because", "machine: patrol → fight: "+want)
	}
}

func TestAMachineThatStartsAgainHasNoLastMove(t *testing.T) {
	r := play(2, func(s *aitest.Stage) ai.Node {
		return fsm.Machine(fsm.State("a", nil, fsm.Finish(ai.Success).When(s.Perception("Done", "SF"))))
	})
	wantReasons(t, r, "Because", "")
}

func TestOnlyWhatDecidedIsBlamedForAnInterruption(t *testing.T) {
	for want, root := range map[string]func(s *aitest.Stage, walk ai.Node) ai.Node{
		"priority: Hurt became true": func(s *aitest.Stage, walk ai.Node) ai.Node {
			hurt := ai.Or(ai.And(s.Perception("Cold", "FFS"), s.Perception("Wet", "F")), s.Perception("Hurt", "FFS"))
			return bt.Priority(bt.When(hurt, bt.Idle()), bt.Otherwise(walk))
		},
		"priority: Calm became false": func(s *aitest.Stage, walk ai.Node) ai.Node {
			return bt.Priority(bt.When(s.Perception("Calm", "SSF"), walk), bt.When(s.Perception("Awake", "S"), bt.Idle()))
		},
		"parallel: Look succeeded": func(s *aitest.Stage, walk ai.Node) ai.Node {
			return bt.Parallel(walk, bt.During(s.Perception("Dry", "FFS"), bt.Idle()), s.Action("Look", "RRS")).Successes(1)
		},
		"b: Walk may run for one tick only": func(_ *aitest.Stage, walk ai.Node) ai.Node {
			return fsm.Machine(fsm.State("b", nil).Enter(walk))
		},
	} {
		wantSentence(t, play(3, func(s *aitest.Stage) ai.Node { return root(s, s.Action("Walk", "R")) }), "Walk interrupted by "+want)
	}
}

func TestAnAnswerThatWasNeverHeardBeforeHasNotBecomeAnything(t *testing.T) {
	var s aitest.Stage
	agent := newAgent(bt.Priority(bt.When(s.Perception("Hurt", "FS"), bt.Idle()), bt.Otherwise(s.Action("Walk", "R"))))
	s.Run(agent, 1, step)
	r := inspect.Record(agent, inspect.Options{})
	wantReasons(t, r, "Because", "priority: why it runs Walk is not known, since that choice was not recorded")
	s.Run(agent, 1, step)
	wantSentence(t, r, "Walk interrupted by priority: Hurt is true")
}

func TestAConditionThatIsNoLongerAskedWasTrue(t *testing.T) {
	r := play(3, func(s *aitest.Stage) ai.Node {
		return bt.Priority(
			bt.When(s.Perception("Hungry", "S"), s.Action("Eat", "F")).Retry(time.Second),
			bt.Otherwise(bt.If(s.Perception("Dry", "SSF"), bt.Idle())),
		)
	})
	wantReasons(t, r, "Because", "Dry was true")
	wantReasons(t, r, "Ruled out", "when Hungry failed, and waits to retry")
}

func TestOneGraphInTwoSlotsKeepsItsCausesApart(t *testing.T) {
	errand := ai.MustCompile("errand", bt.Timeout(2*step, bt.Idle()))
	agent := newAgent(bt.Parallel(bt.Slot("a"), bt.Delay(step, bt.Slot("b"))))
	r := inspect.Record(agent, inspect.Options{})
	agent.Fill("a", errand)
	agent.Fill("b", errand)
	for range 3 {
		agent.Update(step)
	}
	a, b := stateOf(t, r.View(), "g/parallel/slot/#/errand/timeout/idle"), stateOf(t, r.View(), "g/parallel/delay/slot/#/errand/timeout/idle")
	if !a.Interrupted || b.Cause != "" || b.Since != 2*step {
		t.Errorf("the first is %+v\nand the second %+v", a, b)
	}
}

func TestALoadDropsWhatItUndid(t *testing.T) {
	mood := ai.NewKey[int]("mood")
	for _, foreign := range []bool{false, true} {
		g := ai.MustCompile("g", bt.Sequence(ai.Named("Nap", bt.Wait(3*step)), ai.Named("Work", bt.Idle())))
		rt := ai.NewRuntime(ai.Options{})
		agent := rt.NewInstance(g)
		r := inspect.Record(agent, inspect.Options{})
		rt.Update(step)
		if r.Flush(); foreign {
			mood.Set(agent, 1) // which the history has not seen at this time
		}
		save, err := rt.Save(nil)
		mood.Clear(agent)
		for range 5 {
			rt.Update(step)
		}
		wantSentence(t, r, "Work started")
		if err == nil {
			_, err = rt.Load(save, nil, func(string) *ai.Graph { return g })
		}
		want := []string{"sequence started", "Nap started", "the game was loaded, so how the agent came to its state is not known"}
		if foreign {
			want = want[2:]
		}
		if got := sentences(r); err != nil || !slices.Equal(got, want) || r.At(4) != nil {
			t.Errorf("the history is %q (%v), with tick 4 as %v", got, err, r.At(4))
		}
	}
}

func TestARewoundGameKeepsItsFutureUntilItPlaysOn(t *testing.T) {
	rt, tick := ai.NewRuntime(ai.Options{}), 0
	agent := rt.NewInstance(wishes("Eat", "Play"))
	r := inspect.Record(agent, inspect.Options{Clock: func() int { return tick }})
	past := make([]ai.Snapshot, 5)
	for tick < 4 {
		tick++
		rt.Update(step)
		r.Flush()
		_ = rt.Snapshot(&past[tick])
	}
	for _, to := range []int{1, 3, 2} {
		_, _ = rt.Restore(&past[to], nil)
		tick = to
		if _, last := r.Range(); last != 4 || r.View().Tick != to {
			t.Errorf("at tick %d the view is of %d, and the history ends at %d", to, r.View().Tick, last)
		}
	}
	tick++
	rt.Update(step)
	if _, last := r.Range(); last != 3 {
		t.Errorf("the history ends at %d", last)
	}
	wantReasons(t, r, "Because", "utility: Eat at 0.6 over Play at 0.3")
}

func TestBreakpointsOnGroups(t *testing.T) {
	for _, c := range []struct {
		path   string
		onFail bool
		want   string
	}{
		{"g/parallel/priority/#rule 1", false, "2: Flee started"},
		{"g/parallel/priority/#rule 1", true, "3: Flee failed"},
		{"g/parallel/utility/#option 2", false, "2: utility chose Eat at 0.9 over idle at 0.3, finish with success at 0"},
		{"g/parallel/utility/#bucket 1", false, "2: utility chose Eat at 0.9 over idle at 0.3, finish with success at 0"},
		{"g/parallel/utility/#option 3", false, "4: utility chose finish with success at 1 over idle at 0.3, Eat at 0"},
		{"g/parallel/machine/a/#transition 2", false, "1: a: stays: when Waits"},
		{"g/parallel/machine/a/#transition 3", false, "3: machine: a → b"},
		{"g/parallel/machine/a/#transition 1", false, "4: machine: b → c: when Alarm"}, // from any state
	} {
		var s aitest.Stage
		agent := newAgent(bt.Parallel(
			bt.Priority(bt.When(s.Perception("Hurt", "FS"), s.Action("Flee", "RRF")), bt.Otherwise(bt.Idle())),
			utility.System(
				utility.Option(ai.Number(0.3), bt.Idle()),
				utility.Bucket(utility.Option(s.Factor("Hunger", 0, 0.9, 0.9, 0), s.Action("Eat", "R"))).Threshold(0.9),
				utility.Exit(s.Factor("Done", 0, 0, 0, 1), ai.Success),
			),
			fsm.Machine(fsm.State("a", nil, fsm.Stay().When(s.Perception("Waits", "SSF")), fsm.To("b")), fsm.State("b", nil), fsm.State("c", nil)).
				Any(fsm.To("c").When(s.Perception("Alarm", "FFFS"))),
		))
		r := inspect.Record(agent, inspect.Options{})
		var hits []string
		for range 4 {
			s.Run(agent, 1, step)
			if e, _, ok := r.Hit(map[inspect.Breakpoint]bool{{Path: c.path, OnFail: c.onFail}: true}); ok {
				hits = append(hits, fmt.Sprint(e.Tick, ": ", e))
			}
		}
		outline := r.View().Outline
		if start, _ := outline.Breaks(outline.Find(c.path)); start == "" || len(hits) != 1 || hits[0] != c.want {
			t.Errorf("%s, which %q: got %q, want %q", c.path, start, hits, c.want)
		}
	}
}

func TestTheJournalCoversTheRecordingWithoutItsNoise(t *testing.T) {
	r := play(3000, func(s *aitest.Stage) ai.Node {
		hurt := ai.Check("Hurt", func(c *ai.Context) bool { return c.Now() >= 10*step })
		return bt.ReactiveSequence(bt.Sequence(s.Action("Scan", "S")), bt.AlwaysSucceed(hurt), bt.Priority(bt.When(hurt, bt.Delay(time.Hour, bt.Idle())), bt.Otherwise(s.Action("Walk", "R"))))
	})
	for until, want := range map[int]string{
		3000: "[Walk interrupted by priority: Hurt became true Hurt is true Walk started Hurt is false Scan started and succeeded (repeated to tick 3000)]",
		5:    "[Walk started Hurt is false Scan started and succeeded (repeated to tick 5)]",
	} {
		if got := fmt.Sprint(slices.Collect(r.Journal(until))); got != want {
			t.Errorf("up to tick %d: %s", until, got)
		}
	}
	if e, ok := r.Interruption(3000); !ok || e.Tick != 10 || e.Title != "Walk" {
		t.Errorf("the last interruption is %v", e)
	}
	if e, ok := r.Interruption(10); ok {
		t.Errorf("before the first there is %v", e)
	}
}
