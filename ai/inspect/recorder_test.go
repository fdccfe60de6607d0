package inspect_test

import (
	"encoding/json"
	"fmt"
	"log/slog"
	"math"
	"reflect"
	"runtime"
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
	"github.com/ebimiso/ebimiso/internal/test/testkit"
)

const step = 100 * time.Millisecond

func newAgent(root ai.Node) *ai.Instance {
	return ai.NewRuntime(ai.Options{}).NewInstance(ai.MustCompile("g", root))
}

func play(frames int, root func(s *aitest.Stage) ai.Node) *inspect.Recorder {
	var s aitest.Stage
	agent := newAgent(root(&s))
	r := inspect.Record(agent, inspect.Options{})
	s.Run(agent, frames, step)
	return r
}

func sentences(r *inspect.Recorder) (list []string) {
	for _, e := range r.Entries(r.Range()) {
		list = append(list, e.String())
	}
	return list
}

func wantSentence(t *testing.T, r *inspect.Recorder, want string) {
	t.Helper()
	if got := sentences(r); !slices.Contains(got, want) {
		t.Errorf("no entry says %q:\n%s", want, strings.Join(got, "\n"))
	}
}

func stateOf(t *testing.T, v *inspect.View, title string) *inspect.State {
	t.Helper()
	i := v.Outline.Find(title)
	if i < 0 {
		t.Fatalf("the view has no %q:\n%s", title, v)
	}
	return &v.States[i]
}

func TestWhyAnActionWasInterrupted(t *testing.T) {
	for want, root := range map[string]func(s *aitest.Stage, walk ai.Node) ai.Node{
		"priority: Hurt became true": func(s *aitest.Stage, walk ai.Node) ai.Node {
			hurt := ai.And(ai.Linger(s.Perception("Hurt", "FFS"), step), ai.Not(s.Perception("Cornered", "F")))
			return bt.Priority(bt.When(hurt, s.Action("Flee", "R")), bt.Otherwise(bt.Sequence(walk)))
		},
		"while: Safe became false": func(s *aitest.Stage, walk ai.Node) ai.Node { return bt.While(s.Perception("Safe", "SSF"), walk) },
		"reactive_selector: Alarm became true, so sequence took over": func(s *aitest.Stage, walk ai.Node) ai.Node {
			return bt.ReactiveSelector(bt.Sequence(s.Perception("Alarm", "FFS"), s.Action("Hide", "R")), walk)
		},
		"timeout 200ms: it failed": func(_ *aitest.Stage, walk ai.Node) ai.Node { return bt.Timeout(2*step, walk) },
		"parallel: Look succeeded": func(s *aitest.Stage, walk ai.Node) ai.Node {
			return bt.Parallel(walk, s.Action("Look", "RRS")).Successes(1)
		},
		"machine: patrol → fight: when Sees": func(s *aitest.Stage, walk ai.Node) ai.Node {
			return fsm.Machine(fsm.State("patrol", walk, fsm.To("fight").When(s.Perception("Sees", "FFS"))), fsm.State("fight", nil))
		},
		"utility: chose Eat at 0.9": func(s *aitest.Stage, walk ai.Node) ai.Node {
			return utility.System(utility.Option(ai.Number(0.3), walk), utility.Option(s.Factor("Hunger", 0, 0, 0.9), s.Action("Eat", "R")))
		},
	} {
		t.Run(want, func(t *testing.T) {
			r := play(3, func(s *aitest.Stage) ai.Node { return root(s, s.Action("Walk", "R")) })
			wantSentence(t, r, "Walk interrupted by "+want)
			if s := stateOf(t, r.View(), "Walk"); !s.Interrupted || s.Cause != "interrupted by "+want || s.Ended != 3*step {
				t.Errorf("Walk is %+v", s)
			}
		})
	}
}

func TestWhyAnOptionWon(t *testing.T) {
	r := play(3, func(s *aitest.Stage) ai.Node {
		return utility.System(
			utility.Option(ai.Number(0.3), s.Action("Stroll", "R")),
			utility.Option(utility.Product(utility.Variable(s.Factor("Hunger", 10, 35, 80), 0, 100), s.Factor("Food", 1)), s.Action("Eat", "R")),
			utility.Bucket(utility.Option(s.Factor("Fear", 0.1), s.Action("Hide", "R"))).Threshold(0.5),
		)
	})
	wantSentence(t, r, "utility chose Eat at 0.8 over Stroll at 0.3, Hide at 0.1")
	// Eat was ahead a tick earlier too, but not by enough.
	want := `g: utility
  Stroll = 0.3; with inertia: 0.39
    Stroll
  Eat = 0.35
    Hide = 0.1; passed over: below the threshold of 0.5
`
	if got := r.At(2).String(); got != want {
		t.Errorf("after tick 2:\n%s\nwant:\n%s", got, want)
	}
	for title, want := range map[string]float64{"Hunger": 80, "variable": 0.8, "Food": 1, "product": 0.8} {
		if s := stateOf(t, r.View(), title); !s.Scored || s.Value != want {
			t.Errorf("%s is %+v; want %v", title, s, want)
		}
	}
}

func TestFactorsAreThoseOfTheBestTarget(t *testing.T) {
	target := ai.NewKey[ai.Entity]("target")
	three := ai.List("Three", func(_ *ai.Context, list []ai.Entity) []ai.Entity { return append(list, 2, 7, 4) })
	size := ai.Measure("Size", func(c *ai.Context) float64 { return float64(target.Get(c)) })
	agent := newAgent(utility.System(utility.Option(utility.Variable(size, 0, 10), bt.Idle()).Over(three, target)))
	r := inspect.Record(agent, inspect.Options{Name: func(e ai.Entity) string { return fmt.Sprint("pig ", e) }})
	agent.Update(step)
	if v := r.View(); stateOf(t, v, "Size").Value != 7 || !strings.Contains(v.String(), "idle = 0.7; target: pig 7") {
		t.Errorf("Size is %v in:\n%s", stateOf(t, v, "Size").Value, v)
	}
}

func TestAMachineTellsItsStateStackAndLastMove(t *testing.T) {
	agent := newAgent(fsm.Machine(fsm.State("work", nil, fsm.Push("chat").Event("hello")), fsm.State("chat", nil, fsm.Pop().Event("bye"))))
	r := inspect.Record(agent, inspect.Options{})
	agent.Update(step)
	_ = agent.Send(ai.Event{Name: "hello"})
	agent.Update(step)
	wantSentence(t, r, "event hello")
	if s := stateOf(t, r.View(), "machine"); fmt.Sprint(s.Facts) != "[state: chat stack: [work]]" || s.Decision != "work → chat: push, event hello" {
		t.Errorf("the machine is %+v", s)
	}
}

func TestTheViewFollowsSwapsPushesAndSlots(t *testing.T) {
	errand := ai.MustCompile("errand", bt.Sequence(bt.Wait(step), bt.Idle()))
	agent := newAgent(bt.Parallel(bt.Slot("a"), bt.Delay(2*step, bt.Slot("b"))))
	r := inspect.Record(agent, inspect.Options{})
	agent.Fill("a", errand)
	agent.Fill("b", errand)
	for range 3 {
		agent.Update(step)
	}
	// One graph runs in both slots, and each copy has its own progress.
	v := r.View()
	for path, since := range map[string]time.Duration{
		"g/parallel/slot/#/errand/sequence/idle":       2 * step,
		"g/parallel/delay/slot/#/errand/sequence/wait": 3 * step,
	} {
		if s := stateOf(t, v, path); s.Status != ai.Running || s.Since != since || s.Earlier {
			t.Errorf("%s is %+v; want it running since %v", path, s, since)
		}
	}
	agent.Update(step)
	agent.Push(errand)
	agent.Update(step)
	if v := r.View(); stateOf(t, v, "g/parallel").Status != ai.Paused || stateOf(t, v, "errand/sequence/wait").Status != ai.Running {
		t.Errorf("after a push:\n%s", v)
	}
	agent.Swap(ai.MustCompile("nap", bt.Idle()))
	agent.Update(step)
	wantSentence(t, r, "wait 100ms interrupted by swap")
	if got := r.View().String(); got != "nap: idle\n" {
		t.Errorf("after a swap:\n%s", got)
	}
	if got := r.At(3); !reflect.DeepEqual(got, v) {
		t.Errorf("tick 3 has become:\n%s\nit was:\n%s", got, v)
	}
}

func TestWhyANodeOfAPushedGraphWasInterrupted(t *testing.T) {
	for want, root := range map[string]ai.Node{
		"idle interrupted by the end of its graph": bt.Timeout(step, bt.Keep(bt.Idle())),
		"idle interrupted by parallel":             bt.Parallel(bt.Idle(), bt.Succeed()).Successes(1), // within one tick
	} {
		agent := newAgent(bt.Wait(time.Hour))
		r := inspect.Record(agent, inspect.Options{})
		agent.Push(ai.MustCompile("errand", root))
		agent.Update(step)
		agent.Update(step)
		wantSentence(t, r, want)
	}
}

func TestKeys(t *testing.T) {
	type loot struct {
		gold  int
		Owner ai.Entity
	}
	speed, goal := ai.NewKey[float64]("speed").WithDefault(2.5), ai.NewKey[ai.Vec2]("goal")
	inner := ai.MustCompile("walk", bt.Idle(), speed, goal)
	agent := ai.NewRuntime(ai.Options{}).NewInstance(ai.MustCompile("g", bt.Use(inner, bt.Bind(goal, goal.Value())), ai.NewKey[int]("ammo").WithDefault(6)))
	ai.NewKey[[]loot]("bag").Set(agent, []loot{{3, 9}})
	ai.NewKey[float64]("odd").Set(agent, math.NaN())
	agent.Update(step)
	want := "[ammo: 6 bag: [{gold 3, Owner entity 9}] goal: not set odd: NaN speed in walk: 2.5]"
	if got := fmt.Sprint(inspect.Look(agent, inspect.Options{}).Keys); got != want {
		t.Errorf("got  %s\nwant %s", got, want)
	}
}

func TestRewindForgetsTheFuture(t *testing.T) {
	var s aitest.Stage
	agent := newAgent(bt.Sequence(s.Action("A", "RS"), s.Action("B", "R")))
	r := inspect.Record(agent, inspect.Options{})
	s.Run(agent, 1, step)
	want := r.View()
	s.Run(agent, 3, step)
	r.Stop()
	r.Rewind(1)
	if got := r.View(); !reflect.DeepEqual(got, want) || len(r.Entries(2, 9)) != 0 {
		t.Errorf("got:\n%s%v\nwant:\n%s", got, r.Entries(2, 9), want)
	}
	if r.Rewind(-1); r.At(1) != nil || len(r.View().Outline) != 0 {
		t.Errorf("after a rewind to before it began:\n%s", r.View())
	}
}

// Random graphs of every paradigm, under random orders.
func TestRecordingChangesNothingAndThePastStaysAsItWas(t *testing.T) {
	for seed := range uint64(40) {
		run := func(each func(agent *ai.Instance, frame int)) testkit.Trace {
			kit := testkit.New(testkit.Config{Seed: seed, Sleepy: seed%4 == 0})
			rt := ai.NewRuntime(ai.Options{Seed: seed, Logger: slog.New(slog.DiscardHandler)})
			agent := rt.NewInstance(kit.Main())
			for frame := range 80 {
				each(agent, frame)
				kit.Disturb(frame, agent)
				rt.Update(testkit.Step)
			}
			return kit.Take()
		}
		var eager, lazy *inspect.Recorder
		var views []*inspect.View
		now := 0
		recorded := run(func(agent *ai.Instance, frame int) {
			if frame == 0 {
				eager, lazy = inspect.Record(agent, inspect.Options{Clock: func() int { return now }}), inspect.Record(agent, inspect.Options{})
			}
			v := eager.View()
			checkAgainstAgent(t, v, agent)
			views, now = append(views, v), frame+1
		})
		if !reflect.DeepEqual(recorded, run(func(*ai.Instance, int) {})) {
			t.Fatalf("seed %d: recording changed what the agent did", seed)
		}
		for tick, want := range views {
			if got := eager.At(tick); !reflect.DeepEqual(got, want) {
				t.Fatalf("seed %d: tick %d has become:\n%s\nit was:\n%s", seed, tick, got, want)
			}
		}
		entries := eager.Entries(eager.Range())
		if _, err := json.Marshal([]any{views[len(views)-1], entries}); err != nil {
			t.Fatalf("seed %d: %v", seed, err)
		}
		for _, e := range entries {
			if e.Type == ai.Stopped && e.Status == ai.None && e.Text == "" {
				t.Fatalf("seed %d: no cause is given for %s in %q", seed, e.Path, eager.Entries(e.Tick, e.Tick))
			}
		}
		stops := func(r *inspect.Recorder) (list []string) {
			for _, e := range r.Entries(r.Range()) {
				if e.Type == ai.Stopped {
					list = append(list, fmt.Sprint(e.Time, e.Status))
				}
			}
			return list
		}
		if !slices.Equal(stops(eager), stops(lazy)) {
			t.Fatalf("seed %d: a recorder that is never read has other stops", seed)
		}
	}
}

func checkAgainstAgent(t *testing.T, v *inspect.View, agent *ai.Instance) {
	t.Helper()
	var want, got []string
	elements := 0
	agent.Walk(func(e ai.Element, c *ai.Context) bool {
		if elements++; e.Status(c) == ai.Running || e.Status(c) == ai.Paused {
			want = append(want, e.Path()+" "+e.Status(c).String())
		}
		return true
	})
	paths := map[string]bool{}
	for i, n := range v.Outline {
		if paths[n.Path] {
			t.Fatalf("two nodes are at %s", n.Path)
		}
		if paths[n.Path] = true; n.Sort == inspect.Group {
			continue
		}
		if elements--; v.States[i].Live() {
			own := n.Path[strings.LastIndex(n.Path, "/#/")+1:]
			if strings.HasPrefix(own, "#") {
				_, own, _ = strings.Cut(own, "/")
			}
			got = append(got, own+" "+v.States[i].Status.String())
		}
	}
	slices.Sort(got)
	if slices.Sort(want); !slices.Equal(got, want) || elements != 0 {
		t.Fatalf("the view has %d elements too few, and these live:\n%v\nwant:\n%v", elements, got, want)
	}
}

func heap() int {
	var stats runtime.MemStats
	runtime.GC()
	runtime.ReadMemStats(&stats)
	return int(stats.HeapAlloc)
}

func TestMemoryIsBounded(t *testing.T) {
	const limit = 2 << 20
	busy := func() *ai.Graph {
		return ai.MustCompile("busy", bt.Sequence(slices.Repeat([]ai.Node{bt.Succeed()}, 1000)...))
	}
	noise := ai.Measure("Noise", func(c *ai.Context) float64 { return c.Rand().Float64() })
	for name, c := range map[string]struct {
		graph *ai.Graph
		turns int
		turn  func(*ai.Instance)
	}{
		"1,000 nodes run in each tick": {busy(), 200, func(a *ai.Instance) { a.Update(step) }},
		"a new graph for each tick":    {busy(), 40, func(a *ai.Instance) { a.Swap(busy()); a.Update(step) }},
		"scores never settle": {
			ai.MustCompile("u", utility.System(slices.Repeat([]utility.Entry{utility.Option(utility.Linear(noise, 1, 0), bt.Idle())}, 20)...)),
			2000, func(a *ai.Instance) { a.Update(step) },
		},
		"orders and no ticks": {ai.MustCompile("idle", bt.Idle()), 100_000, func(a *ai.Instance) { a.Pause(); a.Unpause() }},
	} {
		agent := ai.NewRuntime(ai.Options{}).NewInstance(c.graph)
		agent.Update(step)
		before := heap()
		r := inspect.Record(agent, inspect.Options{MaxBytes: limit})
		for range c.turns {
			c.turn(agent)
		}
		if grown := heap() - before; grown > 3*limit {
			t.Errorf("%s: the heap grew by %d bytes under a limit of %d", name, grown, limit)
		}
		if len(r.View().Outline) == 0 {
			t.Errorf("%s: the present was dropped too", name)
		}
	}
}

func TestOnlyTheLatestTicksAreKept(t *testing.T) {
	agent := newAgent(bt.Succeed())
	r := inspect.Record(agent, inspect.Options{Ticks: 10})
	for range 100 {
		agent.Update(step)
	}
	if first, last := r.Range(); first != 91 || last != 100 || r.At(90) != nil || r.At(91).Time != 91*step {
		t.Errorf("it has ticks %d to %d", first, last)
	}
}

func TestAnAgentThatIsNoLongerRecordedAllocatesNothing(t *testing.T) {
	flips := ai.Check("Flips", func(c *ai.Context) bool { return c.Now()/step%2 == 0 })
	rt := ai.NewRuntime(ai.Options{})
	agent := rt.NewInstance(ai.MustCompile("g", bt.Priority(bt.When(flips, bt.Idle()), bt.Otherwise(bt.Wait(time.Second)))))
	r := inspect.Record(agent, inspect.Options{})
	tick := func() { rt.Update(step) }
	if testing.AllocsPerRun(20, tick) == 0 {
		t.Fatal("even recording allocates nothing, so this test shows nothing")
	}
	r.Stop()
	inspect.Look(agent, inspect.Options{})
	if allocs := testing.AllocsPerRun(20, tick); allocs != 0 {
		t.Errorf("a tick allocates %v times", allocs)
	}
}

func TestALoadLeavesNoTimeFromTheFuture(t *testing.T) {
	for _, readEachTick := range []bool{true, false} {
		var s aitest.Stage
		rt := ai.NewRuntime(ai.Options{})
		graph := ai.MustCompile("g", bt.Sequence(s.Perception("Fit", "S"), bt.Wait(2*step), s.Action("Work", "R")))
		agent := rt.NewInstance(graph)
		r := inspect.Record(agent, inspect.Options{})
		run := func(ticks int) {
			for range ticks {
				if rt.Update(step); readEachTick {
					r.Flush()
				}
			}
		}
		run(5)
		save, err := rt.Save(nil)
		if err != nil {
			t.Fatal(err)
		}
		run(20)
		agent.Swap(ai.MustCompile("g", bt.Sequence(s.Action("Rest", "S"), bt.Wait(50*step))))
		run(5)
		if _, err := rt.Load(save, nil, func(string) *ai.Graph { return graph }); err != nil {
			t.Fatal(err)
		}
		run(6)
		v := r.View()
		for i, state := range v.States {
			if max(state.Since, state.Ended) > v.Time || state.Live() && (!state.Earlier || state.Since != v.States[0].Since) {
				t.Errorf("at %v, %s is %+v", v.Time, v.Outline[i].Path, state)
			}
		}
	}
}
