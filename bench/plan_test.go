package bench

import (
	"testing"

	"github.com/ebimiso/ebimiso/ai"
	"github.com/ebimiso/ebimiso/ai/goap"
	"github.com/ebimiso/ebimiso/internal/test/allocs"
)

func BenchmarkPlan(b *testing.B) { benchmarkAlone(b, Plans) }

func TestAWarmPlannerAllocatesNothing(t *testing.T) {
	for _, impl := range Plans.Impls {
		run := Start(impl, 1)
		run.Advance(500)
		if allocations := allocs.Steady(func() { run.Advance(200) }); allocations != 0 {
			t.Errorf("%s: %v allocations", impl.Name, allocations)
		}
	}
}

func TestThePlanHasTenSteps(t *testing.T) {
	if steps := Start(Plans.Impls[0], 1).Checksum(); steps != 10 {
		t.Errorf("it has %d", steps)
	}
}

func TestPartsThatOthersImplyMakeNoStatesOfTheirOwn(t *testing.T) {
	agent := ai.NewRuntime(ai.Options{}).NewInstance(ai.MustCompile("maker", workshop("part9").Budget(100_000)))
	agent.Update(frame)
	// Three branches of four stages, with 0 to 8 coins in pairs, make 320 states.
	if plan, _ := goap.PlanOf(agent); plan.Cost != 24.5 || plan.Examined > 320 {
		t.Errorf("it is at %+v", plan)
	}
}

func TestAnImpossibleGoalKeepsToItsBudget(t *testing.T) {
	run, failures := Plans.Impls[1].New(1), 0
	for range 500 {
		before := run.Checksum()
		run.Tick()
		switch after := run.Checksum(); {
		case after == 0:
			failures++
		case after != before+planBudget:
			t.Fatalf("a tick went from %d states to %d", before, after)
		}
	}
	if failures == 0 || failures > 100 {
		t.Errorf("it failed in %d of 500 ticks", failures)
	}
}
