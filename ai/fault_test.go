package ai_test

import (
	"errors"
	"fmt"
	"log/slog"
	"strings"
	"testing"

	"github.com/ebimiso/ebimiso/ai"
	"github.com/ebimiso/ebimiso/ai/bt"
	"github.com/ebimiso/ebimiso/ai/fsm"
	"github.com/ebimiso/ebimiso/ai/utility"
)

var errBoom = errors.New("boom")

func explode[T any](*ai.Context) T { panic(errBoom) }

func explodeInHook(c *ai.Context, _ *int) { explode[int](c) }

func newFaultyBench(t *testing.T) (*bench, *[]*ai.Fault) {
	faults := new([]*ai.Fault)
	return &bench{T: t, rt: ai.NewRuntime(ai.Options{OnFault: func(f *ai.Fault) { *faults = append(*faults, f) }})}, faults
}

func TestAPanicStopsItsAgentAlone(t *testing.T) {
	run := func(*ai.Context, *int) ai.Status { return ai.Running }
	act, ask, score := ai.Do("Act", explode[ai.Status]), ai.Check("Ask", explode[bool]), ai.Measure("Score", explode[float64])
	option := func(f ai.Factor) utility.Entry { return utility.Option(f, bt.Idle()) }
	for path, node := range map[string]ai.Node{
		"Act":                  act,
		"sequence/invert/Act":  bt.Sequence(bt.Succeed(), bt.Invert(act)),
		"priority/and/Ask":     bt.Priority(bt.When(ai.And(ask), bt.Idle())),
		"machine/a/Ask":        fsm.Machine(fsm.State("a", nil, fsm.Stay().When(ask))),
		"machine/exiting/Act":  fsm.Machine(fsm.State("exiting", nil, fsm.To("exiting")).Exit(act)),
		"utility/linear/Score": utility.System(option(utility.Linear(score, 1, 0))),
		"utility/List":         utility.System(option(ai.Number(1)).Over(ai.List("List", func(c *ai.Context, _ []ai.Entity) []ai.Entity { return explode[[]ai.Entity](c) }), ai.NewKey[ai.Entity]("target"))),
		"Start":                ai.Action[int]{Name: "Start", Update: run, Start: explodeInHook},
		"Pause":                ai.Action[int]{Name: "Pause", Update: run, Pause: explodeInHook},
		"Unpause":              ai.Action[int]{Name: "Unpause", Update: run, Unpause: explodeInHook},
		"timeout/Stop":         bt.Timeout(tick, ai.Action[int]{Name: "Stop", Update: run, Stop: func(c *ai.Context, _ *int, _ ai.Outcome) { explode[int](c) }}),
		"own":                  bt.Decorate("own", func(c *ai.Context, _ ai.Status) ai.Status { return explode[ai.Status](c) }, bt.Idle()),
	} {
		t.Run(path, func(t *testing.T) {
			b, faults := newFaultyBench(t)
			others := 0
			count := onEachTick(func(*ai.Context) { others++ })
			b.spawn(count)
			agent := b.spawn(bt.Parallel(b.Action("A", "R"), node))
			b.spawn(count)
			for range 3 {
				b.rt.Update(tick)
				agent.Pause()
				agent.Unpause()
			}
			hooks := strings.Join(b.Next(ai.None).Hooks, ", ")
			if len(*faults) != 1 || strings.Count(hooks, "stop") != 1 || !strings.HasSuffix(hooks, "stop A interrupted") {
				t.Fatalf("faults: %v; hooks: %s", *faults, hooks)
			}
			fault := (*faults)[0]
			assertEqual(t, "where", fmt.Sprint(fault.Entity, " ", fault.Path), "2 test/parallel/"+path)
			assertEqual(t, "it wraps the error", errors.Is(fault, errBoom), true)
			assertContains(t, string(fault.Stack), "ai_test.explode")
			assertEqual(t, "status", agent.Status(), ai.None)
			assertEqual(t, "the others' ticks", others, 6)
		})
	}
}

func TestEveryStopRunsThoughEachPanics(t *testing.T) {
	b, faults := newFaultyBench(t)
	brittle := ai.Action[int]{
		Update: func(*ai.Context, *int) ai.Status { return ai.Running },
		Stop:   func(c *ai.Context, _ *int, _ ai.Outcome) { explode[int](c) },
	}
	agent := b.spawn(bt.Parallel(brittle, brittle, b.Action("A", "R")))
	b.skip(1)
	agent.Stop()
	b.expect("stop A interrupted")
	assertEqual(t, "faults", len(*faults), 2)
	agent.Start()
	b.expect("start A, update A")
}

func TestAStatusThatNoUpdateMayReturnIsAFault(t *testing.T) {
	for _, status := range []ai.Status{ai.None, ai.Paused, 99} {
		bad := ai.Do("Bad", func(*ai.Context) ai.Status { return status })
		for _, root := range []ai.Node{bad, bt.Sequence(bad), bt.Parallel(bad)} {
			b, faults := newFaultyBench(t)
			b.spawn(root)
			b.skip(2)
			assertContains(t, *faults, "/Bad: ai: an update returned "+status.String())
		}
	}
}

func TestAFaultIsLoggedByDefault(t *testing.T) {
	var log strings.Builder
	rt := ai.NewRuntime(ai.Options{Logger: slog.New(slog.NewTextHandler(&log, nil))})
	rt.NewInstance(ai.MustCompile("test", ai.Do("Act", explode[ai.Status]))).Update(tick)
	assertContains(t, &log, "level=ERROR", "entity=1", "node=test/Act", "panic=boom", "ai_test.explode")
}

func TestAFaultPropagatesFromOnFault(t *testing.T) {
	for _, workers := range []int{0, 2} {
		b := &bench{T: t, rt: ai.NewRuntime(ai.Options{Workers: workers, OnFault: func(f *ai.Fault) { panic(f) }})}
		b.spawn(bt.Parallel(ai.Isolated(b.Action("A", "R")), ai.Isolated(ai.Do("Act", explode[ai.Status]))))
		b.spawn(b.Action("B", "R"))
		if fault, ok := panicOf(func() { b.rt.Update(tick) }).(*ai.Fault); !ok || fault.Path != "test/parallel/Act" {
			t.Fatalf("the update panicked with %v", fault)
		}
		// A game that recovers can go on.
		b.expect("start A, update A, stop A interrupted, start B, update B", "update B")
	}
}

func TestPushingHasALimit(t *testing.T) {
	b, faults := newFaultyBench(t)
	agent := b.spawn(b.Action("A", "R"))
	b.skip(1)
	for range ai.MaxPushed {
		agent.Push(agent.Graph())
	}
	assertEqual(t, "faults at the limit", len(*faults), 0)
	agent.Push(agent.Graph())
	assertContains(t, *faults, "pushed over 64 other graphs")
	b.expect("pause A, stop A interrupted")
}

func TestASlotInsideItselfFails(t *testing.T) {
	for name, root := range map[string]ai.Node{
		"as a child": bt.Selector(bt.Slot("job"), bt.Idle()),
		"as an exit": fsm.Machine(fsm.State("a", nil).Exit(bt.Slot("job"))),
	} {
		var log strings.Builder
		rt := ai.NewRuntime(ai.Options{Logger: slog.New(slog.NewTextHandler(&log, nil))})
		agent := rt.NewInstance(ai.MustCompile("test", bt.Slot("job")))
		agent.Fill("job", ai.MustCompile("job", root))
		assertEqual(t, name, agent.Update(tick), ai.Running)
		agent.Stop()
		assertContains(t, &log, "contains that same slot")
	}
}

func TestMisusePanicsWithTheRemedy(t *testing.T) {
	b := newBench(t)
	agent := b.spawn(bt.Idle(), gold)
	for want, misuse := range map[string]func(){
		"the time step is -100ms; use zero or more":   func() { b.rt.Update(-tick) },
		"the time scale is -1":                        func() { agent.SetTimeScale(-1) },
		"a negative interval":                         func() { agent.SetSchedule(ai.Schedule{Every: -1}) },
		"Push was given a nil graph":                  func() { agent.Push(nil) },
		"Finish was given running":                    func() { agent.Finish(ai.Running) },
		"End was given none":                          func() { _ = agent.End("walk", ai.None) },
		"a key's name is empty":                       func() { ai.NewKey[int]("") },
		"make it with ai.NewKey":                      func() { ai.Key[int]{}.Get(agent) },
		"$gold is used as string, but the graph decl": func() { ai.NewKey[string]("gold").Set(agent, "") },
		"the key $table ":                             func() { ai.NewKey[map[int]int]("table").Set(agent, nil) },
		`the payload of the event "call"`:             func() { ai.NewEvent[func()]("call") },
		"so it is not a plain leaf":                   func() { ai.Isolated(bt.Invert(bt.Idle())) },
		"a node is missing":                           func() { ai.MustCompile("bad", nil) },
	} {
		assertContains(t, panicOf(misuse), want)
	}
}
