package ai_test

import (
	"fmt"
	"log/slog"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/ebimiso/ebimiso/ai"
	"github.com/ebimiso/ebimiso/ai/aitest"
	"github.com/ebimiso/ebimiso/ai/bt"
	"github.com/ebimiso/ebimiso/ai/fsm"
	"github.com/ebimiso/ebimiso/ai/utility"
	"github.com/ebimiso/ebimiso/internal/test/testkit"
)

func lookupAmong(graphs ...*ai.Graph) func(string) *ai.Graph {
	return func(id string) *ai.Graph {
		if i := slices.IndexFunc(graphs, func(g *ai.Graph) bool { return g.ID() == id }); i >= 0 {
			return graphs[i]
		}
		return nil
	}
}

func TestTheRuleOfKeptProgress(t *testing.T) {
	type leaves = func(name string) ai.Node
	number, other := ai.NewKey[int]("number"), ai.NewKey[int]("other")
	usesKeys := func(do leaves, keys ...ai.AnyKey) ai.Node { return bt.Use(ai.MustCompile("used", do("A"), keys...)) }
	for name, c := range map[string]struct {
		before, after func(do leaves) ai.Node
		restarts      string
		stops, then   string // the hooks at a reload, and in the next tick
	}{
		"a number changes": {
			func(do leaves) ai.Node { return bt.Timeout(time.Hour, do("A")) },
			func(do leaves) ai.Node { return bt.Timeout(time.Minute, do("A")) },
			"", "", "update A",
		},
		"a timer keeps its start": {
			func(do leaves) ai.Node { return bt.Timeout(time.Hour, do("A")) },
			func(do leaves) ai.Node { return bt.Timeout(3*tick, do("A")) },
			"", "", "stop A interrupted",
		},
		"steps come before and after": {
			func(do leaves) ai.Node { return bt.Sequence(do("ok"), do("A")) },
			func(do leaves) ai.Node { return bt.Sequence(do("B"), do("ok"), do("A"), do("C")) },
			"", "", "update A",
		},
		"the running step is deleted": {
			func(do leaves) ai.Node { return bt.Sequence(do("ok"), bt.Sequence(do("A"), do("B"))) },
			func(do leaves) ai.Node { return bt.Sequence(do("ok"), bt.Sequence(do("B"))) },
			"g/sequence/sequence/A: it is no longer in the graph", "stop A interrupted", "start B, update B",
		},
		"a parent changes its kind": {
			func(do leaves) ai.Node { return ai.Named("top", bt.Sequence(do("A"))) },
			func(do leaves) ai.Node { return ai.Named("top", bt.Selector(do("A"))) },
			"g/top: it is now another kind of node", "stop A interrupted", "start A, update A",
		},
		"one branch of a parallel is replaced": {
			func(do leaves) ai.Node { return bt.Parallel(do("ok"), do("A"), do("B")) },
			func(do leaves) ai.Node { return bt.Parallel(do("C"), do("A"), do("ok")) },
			"g/parallel/B: it is no longer in the graph", "stop B interrupted", "start C, update C, update A",
		},
		"states are reordered": {
			func(do leaves) ai.Node {
				return fsm.Machine(fsm.State("a", do("A"), fsm.To("b")), fsm.State("b", do("B")))
			},
			func(do leaves) ai.Node {
				return fsm.Machine(fsm.State("b", do("B")).Enter(do("C")), fsm.State("x", nil), fsm.State("a", do("A"), fsm.To("x"))).Initial("a")
			},
			"", "", "update B",
		},
		"the current state is deleted": {
			func(do leaves) ai.Node {
				return fsm.Machine(fsm.State("a", nil, fsm.To("b")), fsm.State("b", do("B")).Exit(do("ok")))
			},
			func(do leaves) ai.Node { return fsm.Machine(fsm.State("a", do("A")), fsm.State("c", do("C"))) },
			"g/machine: a child that it had chosen is no longer there", "stop B interrupted, start ok, update ok, stop ok succeeded", "start A, update A",
		},
		"an option comes first": {
			func(do leaves) ai.Node { return utility.System(utility.Option(ai.Number(0.5), do("A"))) },
			func(do leaves) ai.Node {
				return utility.System(utility.Option(ai.Number(0.6), do("B")), utility.Option(ai.Number(0.5), do("A")))
			},
			"", "", "update A",
		},
		"a cooldown outlasts its parent's change": {
			func(do leaves) ai.Node {
				return ai.Named("top", bt.Sequence(bt.Cooldown(time.Hour, do("ok")), do("A")))
			},
			func(do leaves) ai.Node {
				return ai.Named("top", bt.Selector(bt.Cooldown(time.Hour, do("ok")), do("B")))
			},
			"g/top: it is now another kind of node", "stop A interrupted", "start B, update B",
		},
		"a kept child is deleted": {
			func(do leaves) ai.Node {
				return bt.Sequence(bt.AlwaysSucceed(bt.Timeout(tick, bt.Keep(do("A")))), do("B"))
			},
			func(do leaves) ai.Node { return bt.Sequence(do("B")) },
			"g/sequence/always_succeed/timeout/keep/A: it is no longer in the graph", "stop A interrupted", "update B",
		},
		"a used graph's keys change places": {
			func(do leaves) ai.Node { return usesKeys(do, number, other) },
			func(do leaves) ai.Node { return usesKeys(do, other, number) },
			"g/use: its state is laid out differently now", "stop A interrupted", "start A, update A",
		},
		"a sleeper gets something to do": {
			func(leaves) ai.Node { return bt.Parallel(bt.Idle()) },
			func(do leaves) ai.Node { return bt.Parallel(bt.Idle(), do("A")) },
			"", "", "start A, update A",
		},
	} {
		for _, how := range []string{"reload", "load"} {
			t.Run(name+" in a "+how, func(t *testing.T) {
				var stage aitest.Stage
				do := func(name string) ai.Node {
					return stage.Action(name, map[bool]string{true: "S", false: "R"}[name == "ok"])
				}
				hooks := func() string { return strings.Join(stage.Next(ai.None).Hooks, ", ") }
				rt := ai.NewRuntime(ai.Options{})
				agent := rt.NewInstance(ai.MustCompile("g", c.before(do)))
				stage.Run(agent, 3, tick)
				lookup, wantStops := lookupAmong(ai.MustCompile("g", c.after(do))), c.stops
				var restarts []ai.Restart
				if how == "reload" {
					restarts = rt.Reload(lookup)
				} else {
					rt, restarts = loadInto(t, ai.NewRuntime(ai.Options{}), saveOf(t, rt), lookup)
					wantStops = ""
				}
				assertEqual(t, "restarts", strings.Trim(fmt.Sprint(restarts), "[]"), c.restarts)
				assertEqual(t, "hooks at once", hooks(), wantStops)
				rt.Update(tick)
				assertEqual(t, "hooks in the next tick", hooks(), c.then)
			})
		}
	}
}

// playAcrossReloads moves agents from one kit to the next, every few frames.
func playAcrossReloads(t *testing.T, configs ...testkit.Config) (trace testkit.Trace, restarts []ai.Restart) {
	rt := ai.NewRuntime(ai.Options{Logger: slog.New(slog.DiscardHandler), OnFault: func(f *ai.Fault) { t.Fatal(f) }})
	kit := testkit.New(configs[0])
	agents := []*ai.Instance{rt.NewInstance(kit.Main()), rt.NewInstance(kit.Main()), rt.NewInstance(kit.Main())}
	agents[0].Watch(func(ai.Change) {})
	for frame := range 84 {
		if frame%7 == 6 && len(configs) > 1 {
			old := kit
			kit = testkit.New(configs[(frame/7+1)%len(configs)])
			restarts = append(restarts, rt.Reload(lookupAmong(kit.Graphs...))...)
			trace = append(trace, old.Take()...)
		}
		kit.Disturb(frame, agents...)
		rt.Update(testkit.Step)
	}
	for _, agent := range agents {
		agent.Stop()
	}
	return append(trace, kit.Take()...), restarts
}

func TestAReloadWithNoEditChangesNothing(t *testing.T) {
	for seed := range uint64(80) {
		config := testkit.Config{Seed: seed, Sleepy: seed%3 == 0}
		want, _ := playAcrossReloads(t, config)
		got, restarts := playAcrossReloads(t, config, config)
		if diff := got.Diff(want); diff != "" || len(restarts) > 0 {
			t.Fatalf("seed %d: %v %s", seed, restarts, diff)
		}
	}
}

func TestEveryStartGetsOneStopAcrossEdits(t *testing.T) {
	restarted := 0
	for seed := range uint64(150) {
		trace, restarts := playAcrossReloads(t, testkit.Config{Seed: seed}, testkit.Config{Seed: seed, Edit: 1}, testkit.Config{Seed: seed, Edit: 2})
		if err := trace.Balanced(); err != nil {
			t.Fatalf("seed %d: %v", seed, err)
		}
		restarted += len(restarts)
	}
	if restarted < 100 {
		t.Errorf("only %d nodes restarted, so the edits test too little", restarted)
	}
}

func TestAReloadKeepsTransientStateAndReachesSlotsAndPushedGraphs(t *testing.T) {
	var seen []string
	version := func(id, text string) *ai.Graph {
		return ai.MustCompile(id, ai.Action[ai.Transient[*int]]{
			Name:  "Count",
			Start: func(_ *ai.Context, ticks *ai.Transient[*int]) { ticks.Value = new(int) },
			Update: func(_ *ai.Context, ticks *ai.Transient[*int]) ai.Status {
				*ticks.Value++
				seen = append(seen, fmt.Sprint(id, " ", text, " ", *ticks.Value))
				return ai.Running
			},
		})
	}
	rt := ai.NewRuntime(ai.Options{})
	agent := rt.NewInstance(ai.MustCompile("base", bt.Slot("job")))
	agent.Fill("job", version("filled", "old"))
	rt.Update(tick)
	agent.Push(version("pushed", "old"))
	rt.Update(tick)
	assertEqual(t, "restarts", len(rt.Reload(lookupAmong(version("filled", "new"), version("pushed", "new")))), 0)
	rt.Update(tick)
	agent.Pop()
	rt.Update(tick)
	assertEqual(t, "updates", strings.Join(seen, ", "), "filled old 1, pushed old 1, pushed new 2, filled new 2")
}
