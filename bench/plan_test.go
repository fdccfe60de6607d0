package bench

import "testing"

func BenchmarkPlan(b *testing.B) { benchmarkAlone(b, Plans) }

func TestAWarmPlannerAllocatesNothing(t *testing.T) {
	for _, impl := range Plans.Impls {
		run := Start(impl, 1)
		run.Advance(500)
		if allocations := testing.AllocsPerRun(1, func() { run.Advance(200) }); allocations != 0 {
			t.Errorf("%s: %v allocations", impl.Name, allocations)
		}
	}
}

func TestThePlanHasTenSteps(t *testing.T) {
	if steps := Start(Plans.Impls[0], 1).Checksum(); steps != 10 {
		t.Errorf("it has %d", steps)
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
