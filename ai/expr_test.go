package ai_test

import (
	"fmt"
	"testing"
	"time"

	"github.com/ebimiso/ebimiso/ai"
	"github.com/ebimiso/ebimiso/ai/bt"
	"github.com/ebimiso/ebimiso/internal/test/allocs"
)

func ExampleExpr() {
	ammo, reloading := ai.NewKey[int]("ammo").WithDefault(2), ai.NewKey[bool]("reloading")
	shoot := bt.Sequence(
		ai.Expr("$ammo > 0 and not $reloading", ammo, reloading),
		bt.Set(ammo, ai.ExprValue[int]("$ammo - 1", ammo)),
	)

	agent := ai.NewRuntime(ai.Options{}).NewInstance(ai.MustCompile("gunner", shoot))
	for range 3 {
		fmt.Println(agent.Update(time.Second), ammo.Get(agent))
	}
	// Output:
	// success 1
	// success 0
	// failure 0
}

func TestAnExpressionLetsItsAgentSleepUntilAKeyChanges(t *testing.T) {
	b, alarm := newBench(t), ai.NewKey[int]("alarm")
	calm := b.spawn(bt.ReactiveSelector(bt.Sequence(ai.Expr("$alarm > 1", alarm), b.Action("Run", "R")), bt.Idle()))
	gambler := b.spawn(bt.ReactiveSelector(ai.Expr("random() > 2"), bt.Idle()))
	b.skip(3)
	assertEqual(t, "asleep", calm.Asleep(), true)
	assertEqual(t, "asleep while it draws", gambler.Asleep(), false)
	alarm.Set(calm, 2)
	b.expect("start Run, update Run")
}

func TestExpressionsAllocateNothingInATick(t *testing.T) {
	b, n, word := newBench(t), ai.NewKey[int]("n"), ai.NewKey[string]("word")
	agent := b.spawn(bt.Sequence(
		bt.Set(n, ai.ExprValue[int]("$n + 1", n)),
		bt.Set(word, ai.ExprValue[string]("$n % 2 == 0 ? 'even' : 'odd'", n)),
		ai.Below(n, ai.ExprValue[int]("$n + 1", n)),
		ai.ScoreOf(ai.ExprFactor("$n / 2", n)).Above(0),
		ai.Expr("length($word) > 2", word),
	))
	assertEqual(t, "allocations", allocs.Steady(func() { b.rt.Update(tick) }), 0)
	assertEqual(t, "status", agent.Status(), ai.Success)
}

func TestAFaultInAnExpressionFromGoIsACompileError(t *testing.T) {
	n := ai.NewKey[int]("n")
	for want, root := range map[string]ai.Node{
		`"$n > $m": column 6 of the expression: $m is not a key`: ai.Expr("$n > $m", n),
		"it gives a float, but an int is needed":                 bt.Set(n, ai.ExprValue[int]("$n / 2", n)),
		"column 3 of the expression":                             bt.Set(n.Any(), ai.ExprValue[any]("1+")),
		"$n is float here but int elsewhere":                     bt.Sequence(ai.Has(n), ai.Expr("$n > 1", ai.NewKey[float64]("n"))),
	} {
		_, err := ai.Compile("test", root)
		assertContains(t, err, want)
	}
}

// explained tells its parameter to the inspector.
type explained struct{ Value ai.Value[float64] }

func (explained) Kind() ai.Kind                     { return ai.Kind{Name: "explained"} }
func (n explained) Build(*ai.Builder) ai.Runner     { return n }
func (explained) Update(*ai.Context) ai.Status      { return ai.Running }
func (n explained) Explain(c *ai.Context) []ai.Fact { return []ai.Fact{{Value: n.Value.Get(c)}} }

func TestExplainingARandomParameterLeavesTheAgentsStreamAlone(t *testing.T) {
	b := newBench(t)
	agent := b.spawn(explained{ai.ExprValue[float64]("random()")})
	b.skip(1)
	explain := func() (value any) {
		agent.Walk(func(e ai.Element, c *ai.Context) bool { value = e.Explain(c)[0].Value; return false })
		return value
	}
	first := explain()
	assertEqual(t, "the second draw", explain(), first)
}
