package goap

import (
	"fmt"
	"slices"
	"testing"
	"time"

	"github.com/ebimiso/ebimiso/ai"
	"github.com/ebimiso/ebimiso/ai/bt"
)

// liveWork is how many states the agent's search under way has really examined.
func liveWork(agent *ai.Instance) (examined int) {
	agent.Walk(func(e ai.Element, c *ai.Context) bool {
		if p, ok := e.Runner().(*planner); ok && p.searcherOf(c).live != nil {
			examined = p.searcherOf(c).live.examined
		}
		return true
	})
	return examined
}

func TestARestoreRepeatsNoWorkOfTheSearchUnderWay(t *testing.T) {
	coins := ai.NewKey[int]("coins")
	earn := Step("earn", bt.Idle(), "coins += 1")
	for name, test := range map[string]struct{ ahead, work int }{"still under way": {3, 80}, "ended since": {8, 0}} {
		rt := ai.NewRuntime(ai.Options{})
		agent := rt.NewInstance(ai.MustCompile("miser", Planner(Goal("rich", "coins >= 95")).Facts(Kept(coins)).Steps(earn).Budget(10)))
		play := func(ticks int) (trace []string) {
			for range ticks {
				rt.Update(time.Second)
				plan, _ := PlanOf(agent)
				trace = append(trace, fmt.Sprint(plan.Examined, len(plan.Steps)))
			}
			return trace
		}
		play(5)
		var snapshot ai.Snapshot
		if err := rt.Snapshot(&snapshot); err != nil {
			t.Fatal(err)
		}
		want := play(test.ahead)
		if _, err := rt.Restore(&snapshot, nil); err != nil {
			t.Fatal(err)
		}
		got := play(1)
		if work := liveWork(agent); work != test.work { // a search made again would be at 60
			t.Errorf("%s: the search is at %d; want %d", name, work, test.work)
		}
		if got = append(got, play(test.ahead-1)...); !slices.Equal(got, want) {
			t.Errorf("%s: it went on to %q; want %q", name, got, want)
		}
	}
}
