package goap_test

import (
	"fmt"
	"runtime"
	"slices"
	"testing"

	"github.com/ebimiso/ebimiso/ai"
	"github.com/ebimiso/ebimiso/ai/bt"
	"github.com/ebimiso/ebimiso/ai/goap"
)

// chores wants 30 things done, each by a step of its own, which edit may replace.
func chores(edit func(i int, plain goap.StepDef) goap.StepDef, more ...goap.StepDef) goap.PlannerNode {
	facts := []goap.Fact{goap.Kept(ai.NewKey[int]("coins").WithDefault(29)), goap.Kept(fire), goap.Kept(safe)}
	var wants []ai.Requirement
	for i := range 30 {
		name := fmt.Sprint("c", i)
		facts, wants = append(facts, goap.Kept(ai.NewKey[int](name))), append(wants, ai.Requirement(name))
		more = append(more, edit(i, chore(i)))
	}
	return goap.Planner(goap.Goal("tidy", wants...)).Facts(facts...).Steps(more...)
}

func chore(i int, also ...ai.Effect) goap.StepDef {
	return goap.Step(fmt.Sprint("c", i), bt.Idle(), append(also, ai.Effect(fmt.Sprint("c", i)))...)
}

// ring makes each of the last few chores undo the next. All take coins, so that no two are independent.
func ring(size int) goap.PlannerNode {
	return chores(func(i int, _ goap.StepDef) goap.StepDef {
		effects := []ai.Effect{"coins -= 1"}
		if first := 30 - size; i >= first {
			effects = append(effects, ai.Effect(fmt.Sprint("not c", first+(i-first+1)%size)))
		}
		return chore(i, effects...).Requires("coins >= 1")
	}, goap.Step("earn", bt.Idle(), "coins += 1"))
}

func firstTick(planner goap.PlannerNode) (agent *ai.Instance, status ai.Status) {
	agent = newAgent(planner)
	return agent, agent.Update(tick)
}

func TestAHopelessGoalIsProvedSoInOneTick(t *testing.T) {
	for name, test := range map[string]struct {
		planner goap.PlannerNode
		missing string
	}{
		"two undo each other": {ring(2), "c28"},
		"a ring of three":     {ring(3), "c27"},
		"a ring of thirty":    {ring(30), "c0"},
		"a step needs two that undo each other": {chores(func(i int, _ goap.StepDef) goap.StepDef {
			if i == 20 {
				return chore(i).Requires("fire", "safe")
			}
			return chore(i, "coins -= 1").Requires("coins >= 1")
		}, goap.Step("light", bt.Idle(), "fire", "not safe"), goap.Step("douse", bt.Idle(), "safe", "not fire")), "fire"},
		"two counts are traded": {chores(func(i int, plain goap.StepDef) goap.StepDef {
			if i < 2 {
				return goap.Step(fmt.Sprint("trade", i), bt.Idle(), ai.Effect(fmt.Sprint("c", i, " += 1")), ai.Effect(fmt.Sprint("c", 1-i, " -= 1")))
			}
			return plain
		}), "c0"},
		"a coin too few": {chores(func(i int, _ goap.StepDef) goap.StepDef { return chore(i, "coins -= 1").Requires("coins >= 1") }), "coins"},
	} {
		agent, status := firstTick(test.planner.Budget(20))
		if got := goap.LastFailure(agent); status != ai.Failure || got != test.missing {
			t.Errorf("%s: it is %v for want of %q, not %q", name, status, got, test.missing)
		}
	}
}

func TestIndependentStepsAreTriedInOneOrder(t *testing.T) {
	// The estimate cannot see that the first chore must be done twice.
	agent, _ := firstTick(chores(func(i int, plain goap.StepDef) goap.StepDef {
		if i == 1 {
			return chore(i, "not c0").Requires("c0")
		}
		return plain
	}).Limit(60))
	if plan, _ := goap.PlanOf(agent); len(plan.Steps) != 31 {
		t.Errorf("it is at %+v", plan)
	}
}

func TestAStepThatNeedsMoreThanItPaysComesFirst(t *testing.T) {
	for _, terms := range []struct {
		pay          ai.Effect
		much, little ai.Requirement
	}{{"coins -= 1", "coins >= 29", "coins >= 0"}, {"coins += 1", "coins <= 29", "coins <= 99"}} {
		agent, _ := firstTick(chores(func(i int, _ goap.StepDef) goap.StepDef {
			if i == 7 {
				return chore(i, terms.pay).Requires(terms.much)
			}
			return chore(i, terms.pay).Requires(terms.little)
		}).Budget(1000))
		if plan, _ := goap.PlanOf(agent); len(plan.Steps) != 30 || plan.Steps[0] != "c7" {
			t.Errorf("with %s it is at %+v", terms.pay, plan)
		}
	}
}

// ticksToFail updates an agent until its planner fails.
func ticksToFail(agent *ai.Instance) (ticks int) {
	for ticks = 1; agent.Update(tick) != ai.Failure && ticks < 1000; ticks++ {
	}
	return ticks
}

func TestAFailedSearchIsRepeatedOnlyIfItsGroundsChange(t *testing.T) {
	goal, steps := hopeless()
	fee := ai.NewKey[float64]("fee")
	steps = append(steps, goap.Step("beg", bt.Succeed(), "coins += 2").Requires("safe").Plus(ai.Number(fee)), goap.Step("rub", bt.Succeed(), "fire"))
	graph := ai.MustCompile("miser", goap.Planner(goal).Facts(camp...).Steps(steps...).Budget(10).Limit(100).Retry(0))
	rt := newRuntime()
	agent := rt.NewInstance(graph)
	for _, test := range []struct {
		what     string
		change   func()
		searches bool
	}{
		{"the start", func() {}, true},
		{"nothing", func() {}, false},
		{"a fact that has no bearing", func() { fire.Set(agent, true) }, false},
		{"a load", func() { rt = loadedCopy(t, rt, ai.Options{}, graph); agent = rt.Find(1) }, false},
		{"the goal's fact", func() { coins.Set(agent, 2) }, true},
		{"a fact that a step requires", func() { safe.Set(agent, true) }, true},
		{"a cost", func() { fee.Set(agent, 3) }, true},
	} {
		test.change()
		if ticks := ticksToFail(agent); (ticks > 1) != test.searches || goap.LastFailure(agent) != "coins" {
			t.Errorf("after %s it took %d ticks to fail for want of %q", test.what, ticks, goap.LastFailure(agent))
		}
	}
}

func loadedCopy(t *testing.T, rt *ai.Runtime, options ai.Options, graphs ...*ai.Graph) *ai.Runtime {
	t.Helper()
	save, err := rt.Save(nil)
	if err != nil {
		t.Fatal(err)
	}
	loaded := ai.NewRuntime(options)
	restarts, err := loaded.Load(save, nil, func(id string) *ai.Graph {
		return graphs[slices.IndexFunc(graphs, func(g *ai.Graph) bool { return g.ID() == id })]
	})
	if err != nil || len(restarts) > 0 {
		t.Fatal(restarts, err)
	}
	return loaded
}

func heapInUse() int64 {
	var stats runtime.MemStats
	runtime.GC()
	runtime.GC() // pools are emptied by the second
	runtime.ReadMemStats(&stats)
	return int64(stats.HeapAlloc)
}

func TestASearchGivesItsMemoryBackThoughASnapshotRemains(t *testing.T) {
	const agents, limit = 10, 20_000
	goal, steps := hopeless()
	rt, graph := newRuntime(), ai.MustCompile("miser", goap.Planner(goal).Facts(camp...).Steps(steps...).Budget(limit*9/10))
	for range agents {
		rt.NewInstance(graph)
	}
	before := heapInUse()
	rt.Update(tick)
	var snapshot ai.Snapshot
	if err := rt.Snapshot(&snapshot); err != nil {
		t.Fatal(err)
	}
	if perState := (heapInUse() - before) / agents / limit; perState < 16 || perState > 64 {
		t.Errorf("a state takes %d bytes", perState)
	}
	rt.Update(tick)
	if kept := (heapInUse() - before) / agents; kept > 10_000 {
		t.Errorf("an agent keeps %d bytes", kept)
	}
	runtime.KeepAlive(rt)
	runtime.KeepAlive(&snapshot)
}
