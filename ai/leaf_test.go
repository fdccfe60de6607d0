package ai_test

import (
	"fmt"
	"log/slog"
	"strings"
	"testing"

	"github.com/ebimiso/ebimiso/ai"
	"github.com/ebimiso/ebimiso/ai/bt"
	"github.com/ebimiso/ebimiso/ai/utility"
	"github.com/ebimiso/ebimiso/internal/test/testkit"
)

func TestDataIsFoundOnceBetweenActions(t *testing.T) {
	health, finds := new(3), 0
	data := ai.Data[int]{ID: "health", Find: func(*ai.Context) *int {
		finds++
		return health
	}}
	is := func(want int) ai.Node {
		return data.Check("Is", func(_ *ai.Context, hp *int) bool { return *hp == want })
	}
	move := ai.Instant("Move", func(*ai.Context) { health = new(4) })
	assertEqual(t, "status", newBench(t).spawn(bt.Sequence(is(3), is(3), move, is(4), is(4))).Update(tick), ai.Success)
	assertEqual(t, "finds", finds, 2)
}

func TestEachLeafGetsItsOwnDataHoweverManySortsThereAre(t *testing.T) {
	var checks []ai.Node
	for i := range 40 {
		data := ai.Data[int]{ID: i, Find: func(*ai.Context) *int { return &i }}
		checks = append(checks, data.Check("IsMine", func(_ *ai.Context, got *int) bool { return *got == i }))
	}
	assertEqual(t, "status", newBench(t).spawn(bt.Sequence(append(checks, checks...)...)).Update(tick), ai.Success)
}

func TestALeafWhoseDataIsMissingFailsWithOneWarning(t *testing.T) {
	data := ai.Data[int]{ID: "health", Name: "Health", Find: func(*ai.Context) *int { return nil }}
	do := data.Do("Heal", func(*ai.Context, *int) ai.Status { return ai.Success })
	check := data.Check("Hurt", func(*ai.Context, *int) bool { return true })
	measure := data.Measure("Health", func(*ai.Context, *int) float64 { return 1 })
	for _, root := range []ai.Node{do, bt.Sequence(do), check, bt.Sequence(check), bt.Branch(measure, bt.Fail(), bt.Succeed())} {
		var log strings.Builder
		rt, graph := ai.NewRuntime(ai.Options{Logger: slog.New(slog.NewTextHandler(&log, nil))}), ai.MustCompile("test", root)
		for range 2 {
			assertEqual(t, root.Kind().Name, rt.NewInstance(graph).Update(tick), ai.Failure)
		}
		assertEqual(t, "warnings", strings.Count(log.String(), "the agent has no Health"), 1)
	}
}

func TestLeavesWithParametersOfEverySort(t *testing.T) {
	type amount struct{ N int }
	rich := ai.WithParams("Rich", func(p amount) ai.Perception { return ai.Above(gold, ai.Const(p.N)) })
	worth := ai.WithParams("Worth", func(p amount) ai.Factor { return ai.Number(float64(p.N) / 10) })
	only := ai.WithParams("Only", func(p amount) ai.Targets {
		return ai.List("", func(_ *ai.Context, list []ai.Entity) []ai.Entity { return append(list, ai.Entity(p.N)) })
	})
	earn := ai.WithParams("Earn", func(p amount) ai.Node { return ai.Instant("", func(c *ai.Context) { gold.Set(c, p.N) }) })
	trade := ai.Leaf("Trade", bt.Sequence(earn(amount{5}), rich(amount{4}), bt.Invert(rich(amount{5}))))
	agent := newBench(t).spawn(utility.System(
		utility.Option(worth(amount{2}), bt.Idle()),
		utility.Option(worth(amount{3}), trade).Over(only(amount{9}), testkit.Target).Final()))
	assertEqual(t, "status and target", fmt.Sprint(agent.Update(tick), testkit.Target.Get(agent)), "success 9")
	if _, ok := agent.Graph().Find("utility/Trade/sequence/Earn"); !ok {
		t.Error("a leaf's body has no path")
	}
}

func TestALeafReachesTheGameAndItsServices(t *testing.T) {
	var got string
	look := ai.Instant("Look", func(c *ai.Context) {
		service, _ := ai.Service[fmt.Stringer](c)
		_, found := ai.Service[error](c)
		got = fmt.Sprint(c.Game(), service, found)
	})
	ai.NewRuntime(ai.Options{Game: 7, Services: []any{"text", tick, 2 * tick}}).NewInstance(ai.MustCompile("test", look)).Update(tick)
	assertEqual(t, "found", got, "7 100ms false")
}
