package goap_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/ebimiso/ebimiso/ai"
	"github.com/ebimiso/ebimiso/ai/bt"
	"github.com/ebimiso/ebimiso/ai/goap"
)

// misers returns an open and a closed planner whose searches go on for thousands of states.
func misers() []*ai.Graph {
	goal, steps := hopeless()
	planner := goap.Planner(goal).Facts(camp...).Steps(steps...).Budget(10)
	return []*ai.Graph{ai.MustCompile("open", planner), ai.MustCompile("closed", planner.Closed())}
}

func examined(rt *ai.Runtime) (each []int, total int) {
	for agent := range rt.Agents() {
		plan, _ := goap.PlanOf(agent)
		each, total = append(each, plan.Examined), total+plan.Examined
	}
	return each, total
}

func TestPlanBudgetCapsAnUpdateAndStarvesNobody(t *testing.T) {
	const agents, budget, updates = 20, 35, 200
	rt, graphs := ai.NewRuntime(ai.Options{PlanBudget: budget}), misers()
	for i := range agents {
		rt.NewInstance(graphs[i%2])
	}
	rt.Find(3).SetSchedule(ai.Schedule{Every: 3 * tick})
	rt.Find(4).SetSchedule(ai.Schedule{Every: 3 * tick})
	for update := range updates {
		if update == 20 {
			rt.Find(5).Pause() // which must hold up nobody
		}
		_, before := examined(rt)
		rt.Update(tick)
		if _, after := examined(rt); after-before != budget {
			t.Fatalf("update %d examined %d states", update, after-before)
		}
	}
	each, _ := examined(rt)
	if each = slices.Delete(each, 4, 5); slices.Min(each) < budget*updates/agents/2 {
		t.Errorf("the shares were %v", each)
	}
}

func TestPlanBudgetServesEveryPlannerOfOneAgent(t *testing.T) {
	goal, steps := hopeless()
	endless := goap.Planner(goal).Facts(camp...).Steps(steps...)
	quick := goap.Planner(warm).Facts(camp...).Steps(goap.Step("rub", bt.Succeed(), "fire"))
	rt := ai.NewRuntime(ai.Options{PlanBudget: 5})
	agent := rt.NewInstance(ai.MustCompile("both", bt.Parallel(endless, quick)))
	for range 4 {
		rt.Update(tick)
	}
	if !fire.Get(agent) {
		t.Error("the second planner never had a turn")
	}
}

func TestPlanBudgetDelaysNoOpenPlannerWhileSomeIsLeft(t *testing.T) {
	rt := ai.NewRuntime(ai.Options{PlanBudget: 100})
	graph := ai.MustCompile("quick", goap.Planner(warm).Facts(camp...).Steps(goap.Step("rub", bt.Succeed(), "fire")))
	for range 51 {
		rt.NewInstance(graph)
	}
	if rt.Update(tick); !fire.Get(rt.Find(50)) || fire.Get(rt.Find(51)) {
		t.Error("100 states did not serve just 50 searches of two")
	}
}

func TestPlanBudgetGivesTheSameWithWorkersAndAfterALoadOrARestore(t *testing.T) {
	earner := goap.Planner(goap.Goal("rich", "coins >= 6")).Facts(camp...).Steps(goap.Step("earn", bt.Succeed(), "coins += 1")).Budget(4)
	spend := bt.Set(coins, ai.Const(0))
	graphs := append(misers(), ai.MustCompile("earner", bt.Sequence(earner, spend)), ai.MustCompile("closed earner", bt.Sequence(earner.Closed(), spend)))
	play := func(rt *ai.Runtime) string {
		var trace strings.Builder
		for range 15 {
			rt.Update(tick)
			for agent := range rt.Agents() {
				plan, _ := goap.PlanOf(agent)
				fmt.Fprint(&trace, plan.Examined, coins.Get(agent), ";")
			}
		}
		return trace.String()
	}
	var want string
	for _, workers := range []int{0, 1, 3} {
		options := ai.Options{PlanBudget: 503, Workers: workers}
		rt := ai.NewRuntime(options)
		for i := range 400 {
			rt.NewInstance(graphs[i%len(graphs)])
		}
		play(rt)
		var snapshot ai.Snapshot
		if err := rt.Snapshot(&snapshot); err != nil {
			t.Fatal(err)
		}
		loaded, got := loadedCopy(t, rt, options, graphs...), play(rt)
		if workers == 0 {
			want = got
		}
		if _, err := rt.Restore(&snapshot, nil); err != nil {
			t.Fatal(err)
		}
		for how, trace := range map[string]string{"playing on": got, "a load": play(loaded), "a restore": play(rt)} {
			if trace != want {
				t.Errorf("with %d workers, %s gives another game", workers, how)
			}
		}
	}
}
