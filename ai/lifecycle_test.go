package ai_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/ebimiso/ebimiso/ai"
	"github.com/ebimiso/ebimiso/ai/bt"
	"github.com/ebimiso/ebimiso/ai/fsm"
	"github.com/ebimiso/ebimiso/ai/utility"
)

func TestAGuardedWalkStopsBeforeTheFallbackStarts(t *testing.T) {
	b := newBench(t)
	b.spawn(bt.Priority(bt.When(b.Perception("Clear", "SF"), bt.Sequence(b.Action("Walk", "R"))), bt.Otherwise(b.Action("Rest", "R"))))
	b.expect("start Walk, update Walk", "stop Walk interrupted, start Rest, update Rest", "update Rest")
}

func TestAParallelStopsEachChildOnce(t *testing.T) {
	const begun = "start A, update A, start B, update B"
	b := newBench(t)
	b.spawn(bt.While(b.Perception("P", "SF"), bt.Parallel(b.Action("A", "R"), b.Action("B", "R"))))
	b.expect(begun, "stop A interrupted, stop B interrupted", "")

	b = newBench(t)
	b.spawn(bt.Parallel(b.Action("A", "RF"), b.Action("B", "R")).Failures(1)).SetRunOnce(true)
	b.expect(begun, "update A, stop A failed, stop B interrupted", "")
}

func TestEachLapGivesTheSameTrace(t *testing.T) {
	b := newBench(t)
	define := func() ai.Node {
		return bt.Sequence(
			bt.Loop(b.Action("A", "S")).Times(2),
			fsm.Machine(fsm.State("a", bt.Wait(tick), fsm.Push("b").Status(fsm.Success)), fsm.State("b", b.Action("B", "R"), fsm.Finish(ai.Success).When(ai.After(2*tick)))),
			fsm.Concurrent(fsm.State("a", b.Action("C", "R"), fsm.To("b")).Credits(2), fsm.State("b", nil, fsm.Finish(ai.Success).When(ai.After(tick)))),
			utility.System(utility.Option(ai.Number(1), bt.WaitTicks(1)).Final()),
		)
	}
	agent := b.spawn(define())
	definition := fmt.Sprintf("%+v", agent.Graph().Definition().Root)
	lap := b.Stage.Run(agent, 7, tick)
	assertEqual(t, "the first lap", strings.Join(lap, ", "), "running A, running A, running, running B, running B C !B, running C !C, success")
	for range 2 {
		if again := b.Stage.Run(agent, len(lap), tick); !slices.Equal(again, lap) {
			t.Errorf("a later lap is %q", again)
		}
	}
	assertEqual(t, "the definition", fmt.Sprintf("%+v", agent.Graph().Definition().Root), definition)
}

func TestTwoAgentsKeepTheirOwnCooldownsCountersCreditsAndDefaults(t *testing.T) {
	b := newBench(t)
	stock := ai.NewKey[[]int]("stock").WithDefault([]int{2})
	spend := ai.Do("Spend", func(c *ai.Context) ai.Status {
		left := stock.Get(c)
		left[0]--
		return ai.Result(left[0] >= 0)
	})
	for _, root := range []ai.Node{
		bt.Cooldown(time.Hour, b.Action("A", "S")),
		bt.Loop(b.Action("A", "S")).Times(2),
		fsm.Concurrent(fsm.State("a", b.Action("A", "R"), fsm.To("b")).Credits(2), fsm.State("b", nil)),
		spend,
	} {
		first := b.spawn(root)
		second := b.rt.NewInstance(first.Graph())
		if one, other := b.Stage.Run(first, 3, tick), b.Stage.Run(second, 3, tick); !slices.Equal(one, other) || one[0] == one[1] && one[1] == one[2] {
			t.Errorf("%s: %q, then %q", root.Kind().Name, one, other)
		}
	}
}

func TestOneNodeInTwoPlacesHasStateInEach(t *testing.T) {
	b := newBench(t)
	twice := bt.Loop(b.Action("A", "S")).Times(2)
	assertEqual(t, "frames", strings.Join(b.Stage.Run(b.spawn(bt.Parallel(twice, twice)), 2, tick), ", "), "running A A, success A A")
}

func TestAnActionsStateIsZeroedAtEachStart(t *testing.T) {
	b := newBench(t)
	type state struct {
		Count int
		Names []string
	}
	var seen []string
	b.spawn(ai.Action[state]{Update: func(_ *ai.Context, s *state) ai.Status {
		seen = append(seen, fmt.Sprint(*s))
		s.Count, s.Names = s.Count+1, append(s.Names, "x")
		return []ai.Status{ai.Running, ai.Success}[s.Count-1]
	}})
	b.skip(3)
	assertEqual(t, "states", fmt.Sprint(seen), "[{0 []} {1 [x]} {0 []}]")
}

func TestOrdersFromOutside(t *testing.T) {
	const begin = "start A, update A"
	orders := map[string]func(*ai.Instance){
		"pause": (*ai.Instance).Pause, "unpause": (*ai.Instance).Unpause, "stop": (*ai.Instance).Stop, "start": (*ai.Instance).Start,
		"restart": (*ai.Instance).Restart, "pop": (*ai.Instance).Pop,
		"finish": func(in *ai.Instance) { in.Finish(ai.Failure) },
		"once":   func(in *ai.Instance) { in.SetRunOnce(true) },
		"empty":  func(in *ai.Instance) { in.Swap(nil) },
		"swap":   func(in *ai.Instance) { in.Swap(in.Graph()) },
	}
	for _, test := range []struct {
		orders string
		status ai.Status
		hooks  string // up to the end of the next update
	}{
		{"unpause start pop", ai.Running, "update A"},
		{"pause pause", ai.Paused, "pause A"},
		{"pause unpause unpause", ai.Running, "pause A, unpause A, update A"},
		{"pause stop unpause", ai.None, "pause A, stop A interrupted"},
		{"pause swap", ai.Paused, "pause A, stop A interrupted"},
		{"pause restart", ai.None, "pause A, stop A interrupted, " + begin},
		{"stop stop pause finish", ai.None, "stop A interrupted"},
		{"stop start", ai.None, "stop A interrupted, " + begin},
		{"stop swap", ai.None, "stop A interrupted, " + begin},
		{"finish finish", ai.Failure, "stop A failed, " + begin},
		{"once finish", ai.Failure, "stop A failed"},
		{"once finish start", ai.None, "stop A failed, " + begin},
		{"empty start pause finish pop", ai.None, "stop A interrupted"},
	} {
		t.Run(test.orders, func(t *testing.T) {
			b := newBench(t)
			agent := b.spawn(b.Action("A", "R"))
			b.expect(begin)
			for name := range strings.FieldsSeq(test.orders) {
				orders[name](agent)
			}
			assertEqual(t, "status", agent.Status(), test.status)
			b.expect(test.hooks)
		})
	}
}

func TestADespawnIsDeferredAndIsTheEnd(t *testing.T) {
	b := newBench(t)
	agent := b.spawn(bt.Sequence(ai.Instant("Die", func(c *ai.Context) { c.Despawn(c.Entity()) }), b.Action("A", "R")))
	b.expect("start A, update A, stop A interrupted")
	agent.Restart()
	agent.Swap(agent.Graph())
	agent.Update(tick)
	b.expect("")
	assertEqual(t, "the agent found", b.rt.Find(agent.Entity()), nil)
}

func TestAnActionSwapsItsOwnGraphAfterTheTick(t *testing.T) {
	b := newBench(t)
	next := ai.MustCompile("next", b.Action("New", "R"))
	agent := b.spawn(bt.Parallel(b.Action("A", "R"), ai.Instant("Swap", func(c *ai.Context) { c.Agent().Swap(next) }), b.Action("B", "R")))
	b.expect("start A, update A, start B, update B, stop A interrupted, stop B interrupted", "start New, update New")
	assertEqual(t, "graph", agent.Graph(), next)
}

func TestAPatrolContinuesAtItsStepAfterAPop(t *testing.T) {
	b := newBench(t)
	agent := b.spawn(bt.Sequence(b.Action("One", "S"), b.Action("Two", "S"), b.Action("Three", "R")))
	patrol, talk := agent.Graph(), ai.MustCompile("talk", b.Action("Talk", "RRRS"))
	b.skip(1)
	agent.Push(talk)
	b.expect("pause Three, start Talk, update Talk")
	assertEqual(t, "graphs", [...]*ai.Graph{agent.Graph(), agent.Pushed()}, [...]*ai.Graph{patrol, talk})
	agent.Pop()
	b.expect("stop Talk interrupted, unpause Three, update Three")

	agent.Push(talk)
	b.expect("pause Three, start Talk, update Talk, stop Talk succeeded, unpause Three", "update Three")
	assertEqual(t, "pushed, once it has finished", agent.Pushed(), nil)
}

func TestASwapStopsPushedGraphsTopmostFirst(t *testing.T) {
	b := newBench(t)
	agent := b.spawn(b.Action("A", "R"))
	for _, name := range []string{"B", "C"} {
		b.skip(1)
		agent.Push(ai.MustCompile(name, b.Action(name, "R")))
	}
	b.skip(1)
	agent.Swap(agent.Graph())
	b.expect("stop C interrupted, stop B interrupted, stop A interrupted, start A, update A")
}

func TestStatusByNameAndByPath(t *testing.T) {
	b := newBench(t)
	agent := b.spawn(bt.Sequence(ai.Named("first", bt.Succeed()), bt.Succeed(), bt.Invert(bt.Fail()), bt.Invert(bt.Idle()), bt.Fail()))
	read := func() (statuses []string) {
		for _, node := range []string{"first", "test/sequence/succeed", "sequence/invert#2", "sequence/invert#2/idle", "sequence/fail"} {
			status, ok := agent.StatusOf(node)
			assertEqual(t, "found "+node, ok, true)
			statuses = append(statuses, status.String())
		}
		return statuses
	}
	b.skip(1)
	assertEqual(t, "unwatched", fmt.Sprint(read()), "[success none running running none]")
	agent.Watch(func(ai.Change) {})
	agent.Restart()
	b.skip(1)
	agent.Pause()
	assertEqual(t, "watched and paused", fmt.Sprint(read()), "[success success paused paused none]")
	if _, ok := agent.StatusOf("sequence/invert#3"); ok {
		t.Error("a node that is not there was found")
	}
}

func TestStatusReachesIntoSlotsAndUnderPushedGraphs(t *testing.T) {
	b := newBench(t)
	agent := b.spawn(bt.Slot("job"))
	agent.Fill("job", ai.MustCompile("job", ai.Named("dig", bt.Idle())))
	b.skip(1)
	assertEqual(t, "in a slot", fmt.Sprint(agent.StatusOf("dig")), "running true")
	agent.Push(ai.MustCompile("talk", bt.Idle()))
	assertEqual(t, "under a pushed graph", fmt.Sprint(agent.StatusOf("job/dig")), "paused true")
}

func TestAListenerFollowsChangesUntilItCancels(t *testing.T) {
	b := newBench(t)
	agent := b.spawn(bt.While(b.Perception("Awake", "SF"), bt.Idle()))
	var changes []string
	cancel := agent.Watch(func(change ai.Change) {
		changes = append(changes, strings.Join(strings.Fields(fmt.Sprint(change.Type, " ", change.Node.Path(), " ", change.Status, " ", change.By.Path())), " "))
	})
	b.skip(2)
	cancel()
	b.skip(1)
	assertEqual(t, "changes", strings.Join(changes, "\n"), `ticked none
started test/while running
perceived test/while/Awake success
started test/while/idle running
ticked none
perceived test/while/Awake failure
stopped test/while/idle none test/while
stopped test/while failure`)
}

func TestRandomStreamsFollowTheSeedAndTheSerial(t *testing.T) {
	draws := func(seed uint64, agents int) (all []uint64) {
		rt := ai.NewRuntime(ai.Options{Seed: seed})
		for range agents {
			rt.NewInstance(ai.MustCompile("draw", onEachTick(func(c *ai.Context) { all = append(all, c.Rand().Uint64()) })))
		}
		rt.Update(tick)
		rt.Update(tick)
		return all
	}
	pair := draws(1, 2)
	assertEqual(t, "an agent's draws when alone", [2]uint64(draws(1, 1)), [2]uint64{pair[0], pair[2]})
	all := slices.Concat(pair, draws(2, 2), draws(0, 2))
	assertEqual(t, "different draws", len(slices.Compact(slices.Sorted(slices.Values(all)))), len(all))
}

func TestAPerceptionOrFactorThatDetachesItsAgentIsTheLastCall(t *testing.T) {
	var rt *ai.Runtime
	var calls []string
	leave := ai.Check("Leave", func(c *ai.Context) bool {
		rt.Detach(c.Agent())
		return true
	})
	leaveScoring := ai.Measure("Leave", func(c *ai.Context) float64 {
		rt.Detach(c.Agent())
		return 1
	})
	late := func(*ai.Context) bool {
		calls = append(calls, "a later leaf")
		return true
	}
	sensor := ai.Sensor[int]{Name: "Late", Test: func(c *ai.Context, _ *int) bool { return late(c) }}
	lateScoring := ai.Measure("Late", func(c *ai.Context) float64 { return float64(ai.Result(late(c))) })
	for name, root := range map[string]ai.Node{
		"alone":           leave,
		"last in a tree":  bt.Sequence(leave),
		"before a check":  bt.Sequence(leave, ai.Check("Late", late)),
		"before a sensor": bt.Sequence(leave, sensor),
		"before a factor": utility.System(utility.Option(leaveScoring, bt.Idle()), utility.Option(lateScoring, bt.Idle())),
	} {
		for _, watched := range []bool{false, true} {
			rt, calls = ai.NewRuntime(ai.Options{}), nil
			agent := rt.NewInstance(ai.MustCompile("g", root))
			if watched {
				agent.Watch(func(change ai.Change) {
					if change.Type == ai.Stopped && change.Status.Finished() {
						calls = append(calls, "a second stop")
					}
				})
			}
			if rt.Update(time.Second); len(calls) > 0 || agent.Status() != ai.None {
				t.Errorf("%s, watched %v: then came %q, and the status is %v", name, watched, calls, agent.Status())
			}
		}
	}
}
