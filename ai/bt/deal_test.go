package bt_test

import (
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/ebimiso/ebimiso/ai"
	"github.com/ebimiso/ebimiso/ai/aitest"
	"github.com/ebimiso/ebimiso/ai/bt"
	"github.com/ebimiso/ebimiso/internal/test/testkit"
)

// picks returns a letter for each tick: the action that succeeded, or "-" for a failure.
func picks(s stage, agent *ai.Instance, ticks int) string {
	var letters strings.Builder
	for range ticks {
		if frame := s.Next(agent.Update(tick)); frame.Status == ai.Success {
			letters.WriteString(frame.Ticked[len(frame.Ticked)-1])
		} else {
			letters.WriteString("-")
		}
	}
	return letters.String()
}

// eachSeed calls check with the picks of 120 ticks, for many seeds. The actions A to D succeed.
func eachSeed(root func(a []ai.Node) ai.Node, check func(picks string)) {
	var s aitest.Stage
	graph := ai.MustCompile("test", root(actions(&s, "S", "S", "S", "S")))
	for seed := range uint64(50) {
		check(picks(&s, ai.NewRuntime(ai.Options{Seed: seed}).NewInstance(graph), 120))
	}
}

// repeats reports whether a letter comes again within that many after it.
func repeats(picks string, within int) bool {
	for i := range picks {
		if strings.Contains(picks[max(0, i-within):i], picks[i:i+1]) {
			return true
		}
	}
	return false
}

func TestARedrawPassesOverALockedChild(t *testing.T) {
	for redraw, want := range map[bt.Redraw][2]int{"": {45, 53}, bt.WhenLocked: {0, 0}, bt.OnFailure: {0, 0}} {
		failures := 0
		eachSeed(func(a []ai.Node) ai.Node { return bt.Random(bt.Cooldown(time.Minute, a[0]), a[1]).Redraw(redraw) },
			func(picks string) { failures += strings.Count(picks[:100], "-") })
		if failures /= 50; failures < want[0] || failures > want[1] {
			t.Errorf("with the redraw %q it fails %d times in 100; want %v", redraw, failures, want)
		}
	}
}

func TestRedraws(t *testing.T) {
	// A is all but certain to be drawn first.
	random := func(redraw bt.Redraw, scripts ...string) func(stage) ai.Node {
		return func(s stage) ai.Node { return bt.Random(actions(s, scripts...)...).Weights(1e9, 1).Redraw(redraw) }
	}
	testkit.Check(t, plays{
		{Name: "a failure at once", Root: random(bt.WhenLocked, "F", "RS"), Want: "running A B | success B"},
		{Name: "a later failure is not a lock", Root: random(bt.WhenLocked, "RF", "S"), Want: "running A | failure A"},
		{Name: "any failure, and each child once", Root: random(bt.OnFailure, "RF", "RRF"), Want: "running A | running A B | failure B | failure A B"},
	})
	testkit.CheckShares(t, func(s stage) ai.Node {
		return bt.Random(s.Action("A", "S"), ai.Has(calls), s.Action("B", "S")).Weights(1, 9, 3).Redraw(bt.WhenLocked)
	}, map[string]float64{"A": 0.25, "B": 0.75})
}

func TestAvoidLast(t *testing.T) {
	for last := 1; last <= 3; last++ {
		eachSeed(func(a []ai.Node) ai.Node { return bt.Random(a...).Weights(9, 3, 1, 1).AvoidLast(last) }, func(picks string) {
			if repeats(picks, last) || !repeats(picks, last+1) || strings.Contains(picks, "-") {
				t.Fatalf("avoiding the last %d, it picks %s", last, picks)
			}
		})
	}
	// Each share is in proportion to w × (total − w).
	testkit.CheckShares(t, func(s stage) ai.Node { return bt.Random(actions(s, "S", "S", "S")...).Weights(2, 1, 1).AvoidLast(1) },
		map[string]float64{"A": 0.4, "B": 0.3, "C": 0.3})
	eachSeed(func(a []ai.Node) ai.Node { return bt.Random(a[0], a[1], bt.Fail()).AvoidLast(1) }, func(picks string) {
		if repeats(strings.ReplaceAll(picks, "-", ""), 1) {
			t.Fatalf("a locked child came between two picks of one: %s", picks)
		}
	})
	eachSeed(func(a []ai.Node) ai.Node { return bt.Random(a...).Weights(1, 0, 1, 0).AvoidLastFrom(count) }, func(picks string) {
		if repeats(picks, 1) || strings.Trim(picks, "AC") != "" {
			t.Fatalf("with only two children that have weight, it picks %s", picks)
		}
	})
}

func TestABagDealsEachChildAsOftenAsItsWeight(t *testing.T) {
	orders := map[string]bool{}
	eachSeed(func(a []ai.Node) ai.Node { return bt.Random(a...).Weights(2, 1, 0, 1).Bag() }, func(picks string) {
		for round := range slices.Chunk([]byte(picks), 4) {
			orders[string(round)] = true
			if slices.Sort(round); string(round) != "AABD" {
				t.Fatalf("it deals %s", picks)
			}
		}
	})
	if len(orders) != 12 {
		t.Errorf("it deals in %d of the 12 orders", len(orders))
	}
	eachSeed(func(a []ai.Node) ai.Node { return bt.Random(a...).Bag().AvoidLast(1) }, func(picks string) {
		if repeats(picks, 1) || strings.Count(picks, "A") != 30 {
			t.Fatalf("avoiding the last, it deals %s", picks)
		}
	})
	eachSeed(func(a []ai.Node) ai.Node { return bt.Random(a[0], a[1], bt.Fail()).Bag().Redraw(bt.WhenLocked) }, func(picks string) {
		if strings.Count(picks, "A") != 60 || strings.Count(picks, "B") != 60 {
			t.Fatalf("with a child that is always locked, it deals %s", picks)
		}
	})
}

func TestPicksFollowTheirChildrenThroughAnEdit(t *testing.T) {
	var s aitest.Stage
	for _, options := range []string{"bag: true", "avoid_last: 2"} {
		graph, edited := mustLoad(t, &s, "root: {random: [A, B, C], "+options+"}"), mustLoad(t, &s, "root: {random: [C, A, B], "+options+"}")
		for seed := range uint64(20) {
			rt := ai.NewRuntime(ai.Options{Seed: seed})
			agent := rt.NewInstance(graph)
			first := picks(&s, agent, 2)
			save, err := rt.Save(nil)
			if err != nil {
				t.Fatal(err)
			}
			if _, err := rt.Load(save, nil, func(string) *ai.Graph { return edited }); err != nil {
				t.Fatal(err)
			}
			if all := first + picks(&s, agent, 1); repeats(all, 2) {
				t.Fatalf("with %s it picks %s", options, all)
			}
		}
	}
}
