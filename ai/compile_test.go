package ai_test

import (
	"errors"
	"fmt"
	"slices"
	"testing"
	"time"

	"github.com/ebimiso/ebimiso/ai"
	"github.com/ebimiso/ebimiso/ai/bt"
	"github.com/ebimiso/ebimiso/ai/fsm"
	"github.com/ebimiso/ebimiso/ai/utility"
	"github.com/ebimiso/ebimiso/internal/test/allocs"
	"github.com/ebimiso/ebimiso/internal/test/testkit"
)

func withState[S any]() ai.Node {
	return ai.Action[S]{Name: "Stateful", Update: func(*ai.Context, *S) ai.Status { return ai.Success }}
}

type stride struct {
	Speed float64 `min:"0" max:"10"`
	Steps int
}

func (s stride) Validate() error {
	if s.Steps%2 != 0 {
		return errors.New("steps is odd; walk on both feet")
	}
	return nil
}

func TestBadDefinitions(t *testing.T) {
	a, name := bt.Idle(), ai.NewKey[string]("name")
	walk := ai.WithParams("Walk", func(stride) ai.Node { return a })
	testkit.CheckRefused(t, map[string]ai.Node{
		"bad: a node is missing":                          nil,
		"bad/Act: its function is nil":                    ai.Do("Act", nil),
		"bad/Now: its function is nil":                    ai.Instant("Now", nil),
		"bad/Hooks: its function is nil":                  ai.Action[int]{Name: "Hooks"},
		"Ask: its function is nil":                        ai.Check("Ask", nil),
		"Sense: its function is nil":                      ai.Sensor[int]{Name: "Sense"},
		"Score: its function is nil":                      bt.Branch(ai.Measure("Score", nil), a),
		"and: the list is empty":                          ai.And(),
		"or: the list is empty":                           ai.Or(),
		"after: duration is -1s":                          ai.After(-time.Second),
		"linger: for is -1s":                              ai.Linger(ai.Has(gold), -time.Second),
		"received: the event is empty":                    ai.Received(""),
		"$name is string, which has no order":             ai.Below(name, ai.Const("z")),
		"there is nothing to compare $gold with":          ai.Equals(gold, ai.Value[int]{}),
		"equals is string, but $gold is int":              ai.Equals(gold.Any(), ai.Const[any]("much")),
		`no node is named "wlak"; did you mean`:           bt.Sequence(ai.Named("walk", a), ai.StatusOf("wlak", ai.Running)),
		"status_of: is is empty":                          ai.Named("self", bt.Invert(ai.StatusOf("self"))),
		`the name "x" is already used by bad/sequence/x;`: bt.Sequence(ai.Named("x", a), bt.Invert(ai.Named("x", a))),
		"a name is empty":                                 ai.Named("", a),
		"is named twice":                                  ai.Named("x", ai.Named("y", a)),
		"$gold is string here but int elsewhere":          ai.And(ai.Has(gold), ai.Has(ai.NewKey[string]("gold"))),
		"the key $next ":                                  ai.Has(ai.NewKey[*int]("next")),
		"bad/Stateful: its state ":                        withState[struct{ Seen map[int]bool }](),
		"an agent's state takes more than":                withState[[1 << 25]byte](),
		"bad/Walk: speed is 11; use 0 to 10":              walk(stride{Speed: 11}),
		"bad/Walk: steps is odd":                          walk(stride{Steps: 1}),
	})
}

func TestStateThatCanBeSavedOrIsTransientCompiles(t *testing.T) {
	if _, err := ai.Compile("test", bt.Sequence(withState[[]struct{ Names []string }](), withState[time.Time](), withState[ai.Transient[map[int]int]]())); err != nil {
		t.Error(err)
	}
}

func TestCompileListsEveryProblem(t *testing.T) {
	_, err := ai.Compile("", bt.Sequence(bt.Wait(-tick), fsm.Machine(), utility.System(), nil), gold, gold)
	var problems ai.Problems
	if !errors.As(err, &problems) || len(problems) != 6 {
		t.Errorf("want 6 problems, got:\n%v", err)
	}
}

func TestGraphsThatUseEachOtherAreRefused(t *testing.T) {
	definitions := map[string]*ai.Definition{}
	for id, used := range map[string]string{"a": "b", "b": "a"} {
		definitions[id] = &ai.Definition{ID: id, Root: bt.UseID(used), Lookup: func(id string) (*ai.Definition, error) { return definitions[id], nil }}
	}
	_, problems := definitions["a"].Compile()
	assertContains(t, problems, "in a cycle (a → b → a)")
}

func TestLimitsOnAGraph(t *testing.T) {
	deep := func(depth int) ai.Node {
		node := bt.Succeed()
		for range depth - 1 {
			node = bt.Sequence(node)
		}
		return node
	}
	wide := func(nodes int) ai.Node { return bt.Sequence(slices.Repeat([]ai.Node{bt.Succeed()}, nodes-1)...) }
	for _, atLimit := range []ai.Node{deep(ai.MaxDepth), wide(ai.MaxNodes)} {
		assertEqual(t, "at a limit", newBench(t).spawn(atLimit).Update(tick), ai.Success)
	}
	doubling := bt.Succeed()
	for range 60 {
		doubling = bt.Sequence(doubling, doubling)
	}
	for want, roots := range map[string][]ai.Node{
		"nest more than 500 deep": {deep(ai.MaxDepth + 1), deep(100_000)},
		"more than 50000 nodes":   {wide(ai.MaxNodes + 1), doubling},
	} {
		for _, root := range roots {
			testkit.CheckRefused(t, map[string]ai.Node{want: root})
		}
	}
}

func TestASteadyTickDoesNotAllocate(t *testing.T) {
	// Each of these changes with the clock, so that branches start and stop all the time.
	often := ai.Check("Often", func(c *ai.Context) bool { return c.Now()/tick%5 < 3 })
	wave := ai.Measure("Wave", func(c *ai.Context) float64 { return float64(c.Now()/tick%7) / 6 })
	act := ai.Action[int]{Stop: func(*ai.Context, *int, ai.Outcome) {}, Update: func(c *ai.Context, n *int) ai.Status {
		gold.Set(c, gold.Get(c)+1)
		*n++
		return []ai.Status{ai.Running, ai.Success}[*n/3]
	}}
	targets := ai.List("Targets", func(_ *ai.Context, list []ai.Entity) []ai.Entity { return append(list, 1, 2) })
	used := ai.MustCompile("used", bt.Sequence(bt.Set(price, purse.Value()), act), price, purse)
	for name, root := range map[string]ai.Node{
		"tree": bt.Priority(bt.When(ai.Linger(often, tick), bt.Cooldown(tick, bt.Sequence(act, bt.Wait(tick)).Shuffle())).Retry(tick),
			bt.Otherwise(bt.Keep(bt.Parallel(act, bt.Random(act, bt.WaitTicks(2)).Weights(1, 2))))),
		"keys":   bt.Sequence(bt.Use(used, bt.Bind(purse, ai.Const(3))), ai.Above(gold, ai.Const(0)), ai.Has(gold), bt.Slot("job")),
		"events": bt.Sequence(bt.Send("hit").Payload(1), ai.Received("hit").Into(gold)),
		"conditions": bt.Guard(bt.WaitTicks(1), bt.During(ai.Or(often, ai.StatusOf("act", ai.Success), ai.StatusOf("act", ai.Running).Agent(testkit.Peer)),
			bt.Timeout(4*tick, bt.Delay(testkit.Patience, bt.Branch(wave, ai.Named("act", act), bt.WaitBetween(tick, 2*tick))))).Interrupt(bt.PauseChild)),
		"machine": fsm.Machine(fsm.State("a", act, fsm.Push("b").When(often).Hold(tick)).Exit(bt.Send("back")),
			fsm.State("b", act, fsm.Pop().Event("back"), fsm.Finish(ai.Success).Weight(0.2))),
		"concurrent": fsm.Concurrent(fsm.State("a", act, fsm.To("b").Chance(0.5)).Credits(2), fsm.State("b", act, fsm.To("a").When(often))),
		"utility": utility.System(utility.Bucket(utility.Option(utility.Sigmoid(wave, 9, 0.5), act).Commit(tick)).Threshold(0.8),
			utility.Option(utility.Product(wave, ai.Number(gold)), act).Over(targets, testkit.Target), utility.Option(utility.Manual(ai.Number(0.3)), act)),
	} {
		for _, options := range []ai.Options{{}, {MaxTicks: 2}, {Workers: 1}} {
			options.OnFault = func(f *ai.Fault) { t.Error(f) }
			rt, graph := ai.NewRuntime(options), ai.MustCompile(name, root)
			for i := range 3 {
				agent := rt.NewInstance(graph)
				agent.Fill("job", used)
				agent.SetSchedule(ai.Schedule{Every: time.Duration(i) * tick})
			}
			// AllocsPerRun warms up with one call, and rounds down, so a run is many ticks.
			allocations := allocs.Steady(func() {
				for range 300 {
					rt.Update(tick)
				}
			})
			assertEqual(t, fmt.Sprintf("allocations of %s with a cap of %d and %d workers", name, options.MaxTicks, options.Workers), allocations, 0)
		}
	}
}
