package ai_test

import (
	"fmt"
	"log/slog"
	"slices"
	"testing"

	"github.com/ebimiso/ebimiso/ai"
	"github.com/ebimiso/ebimiso/ai/bt"
)

var (
	numbers = ai.NewKey[[]int]("numbers")
	visited = ai.NewKey[[]int]("visited")
	item    = ai.NewKey[int]("item")
	visit   = ai.AddTo(visited, item.Value())
)

func agentOf(t *testing.T, root ai.Node, keys ...ai.AnyKey) (*ai.Runtime, *ai.Instance) {
	rt := ai.NewRuntime(ai.Options{OnFault: func(f *ai.Fault) { t.Error(f) }, Logger: slog.New(slog.DiscardHandler)})
	return rt, rt.NewInstance(ai.MustCompile("lists", root, keys...))
}

func wantText(t *testing.T, want string, got ...any) {
	t.Helper()
	if text := fmt.Sprintln(got...); text != want+"\n" {
		t.Errorf("got %swant %s", text, want)
	}
}

func TestChangingAList(t *testing.T) {
	add, unset := func(n int) ai.AddNode { return ai.AddTo(numbers, ai.Const(n)) }, ai.NewKey[int]("unset").Value()
	for _, test := range []struct {
		node ai.Node
		want string // the status, the list and $item, from [1 2 1]
	}{
		{add(2), "success [1 2 1 2] 0"},
		{add(2).Unique(), "success [1 2 1] 0"},
		{add(3).Unique(), "success [1 2 1 3] 0"},
		{add(3).Most(3), "success [2 1 3] 0"},
		{add(3).MostFrom(item), "success [3] 0"},
		{ai.AddTo(numbers, unset), "failure [1 2 1] 0"},
		{ai.RemoveFrom(numbers, ai.Const(1)), "success [2 1] 0"},
		{ai.RemoveFrom(numbers, ai.Const(3)), "failure [1 2 1] 0"},
		{ai.RemoveFrom(numbers, unset), "failure [1 2 1] 0"},
		{ai.RemoveAt(numbers, 1, item), "success [1 1] 2"},
		{ai.RemoveAt(numbers, -1, ai.Key[int]{}), "success [1 2] 0"},
		{ai.RemoveAt(numbers, 3, item), "failure [1 2 1] 0"},
		{ai.RemoveAt(numbers, -4, item), "failure [1 2 1] 0"},
		{ai.Contains(numbers, ai.Const(2)), "success [1 2 1] 0"},
		{ai.Contains(numbers, ai.Const(3)), "failure [1 2 1] 0"},
		{bt.Clear(numbers), "success [] 0"},
		{bt.Sequence(bt.Clear(numbers), add(5)), "success [5] 0"},
		{bt.Sequence(bt.Clear(numbers), ai.RemoveAt(numbers, 0, item)), "failure [] 0"},
	} {
		_, agent := agentOf(t, test.node)
		games := []int{1, 2, 1, 9}
		numbers.Set(agent, games[:3])
		wantText(t, test.want, agent.Update(tick), numbers.Get(agent), item.Get(agent))
		wantText(t, "[1 2 1 9]", games)
	}
}

func TestAChangeReachesNoOtherHolderOfTheList(t *testing.T) {
	rt, agent := agentOf(t, bt.Sequence(ai.RemoveAt(numbers, 0, item), ai.AddTo(numbers, ai.Const(7))), numbers.WithDefault([]int{1, 2}))
	other := rt.NewInstance(agent.Graph())
	agent.Update(tick)
	held := numbers.Get(agent)
	var snapshot ai.Snapshot
	if err := rt.Snapshot(&snapshot); err != nil {
		t.Fatal(err)
	}
	for range 2 {
		agent.Update(tick)
		wantText(t, "[7 7] [2 7] [1 2]", numbers.Get(agent), held, numbers.Get(other))
		if _, err := rt.Restore(&snapshot, nil); err != nil {
			t.Fatal(err)
		}
		wantText(t, "[2 7]", numbers.Get(agent))
	}
}

func TestAListStopsGrowingAtItsLimit(t *testing.T) {
	_, agent := agentOf(t, ai.AddTo(numbers, ai.Const(1)))
	numbers.Set(agent, make([]int, 4095))
	wantText(t, "success failure 4096", agent.Update(tick), agent.Update(tick), len(numbers.Get(agent)))
}

func TestForEach(t *testing.T) {
	each := func(do ...ai.Node) ai.ForEachNode { return ai.ForEach(item, numbers.Value(), bt.Sequence(do...)) }
	isTwo, place := ai.Equals(item, ai.Const(2)), ai.NewKey[int]("place")
	for _, test := range []struct {
		node ai.Node
		want string // the status, the ticks, what was visited, and the list, from [1 2 3]
	}{
		{each(visit), "success 1 [1 2 3] [1 2 3]"},
		{each(visit, bt.WaitTicks(1)), "success 4 [1 2 3] [1 2 3]"},
		{each(visit, ai.Not(isTwo)), "failure 1 [1 2] [1 2 3]"},
		{each(visit, isTwo).Until(ai.Success), "success 1 [1 2] [1 2 3]"},
		{each(visit, bt.Fail()).Until(ai.Success), "failure 1 [1 2 3] [1 2 3]"},
		{each(ai.AddTo(visited, place.Value())).Index(place), "success 1 [0 1 2] [1 2 3]"},
		{each(visit, ai.RemoveFrom(numbers, item.Value())), "success 1 [1 2 3] []"},
		{each(visit, ai.AddTo(numbers, item.Value())), "success 1 [1 2 3] [1 2 3 1 2 3]"},
		{each(visit, ai.Instant("", func(c *ai.Context) { clear(numbers.Get(c)) })), "success 1 [1 2 3] [0 0 0]"},
		{each(bt.Set(item, ai.Const(9)), bt.WaitTicks(1), visit), "success 4 [9 9 9] [1 2 3]"},
		{ai.ForEach(place, ai.Const([]int{0, 0}), each(visit)), "success 1 [1 2 3 1 2 3] [1 2 3]"},
		{bt.Sequence(bt.Clear(numbers), each(visit)), "success 1 [] []"},
		{bt.Sequence(bt.Clear(numbers), each(visit).Until(ai.Success)), "failure 1 [] []"},
	} {
		_, agent := agentOf(t, test.node)
		numbers.Set(agent, []int{1, 2, 3})
		ticks := 1
		for ; agent.Update(tick) == ai.Running && ticks < 10; ticks++ {
		}
		wantText(t, test.want, agent.Status(), ticks, visited.Get(agent), numbers.Get(agent))
	}
}

func TestNestedForEachSharesOneBoundOnATick(t *testing.T) {
	runs, many := 0, ai.Const(make([]int, 30))
	root := ai.Instant("", func(*ai.Context) { runs++ })
	for range 3 {
		root = ai.ForEach(item, many, root)
	}
	_, agent := agentOf(t, root)
	for status := ai.Running; status == ai.Running; {
		before := runs
		if status = agent.Update(tick); runs == before || runs-before > 256 {
			t.Fatalf("%d runs in a tick", runs-before)
		}
	}
	wantText(t, "27000", runs)
}

func TestForEachPassesOverTargetsThatAreGone(t *testing.T) {
	var listed, seen []ai.Entity
	target := ai.NewKey[ai.Entity]("target")
	rt, agent := agentOf(t, ai.ForEachTarget(target,
		ai.List("Others", func(_ *ai.Context, list []ai.Entity) []ai.Entity { return append(list, listed...) }),
		bt.Sequence(ai.Instant("", func(c *ai.Context) { seen = append(seen, target.Get(c)) }), bt.WaitTicks(1))))
	for range 3 {
		listed = append(listed, rt.NewInstance(nil).Entity())
	}
	agent.Update(tick)
	rt.Detach(rt.Find(listed[1]))
	slices.Reverse(listed)
	wantText(t, "running success [2 4]", agent.Update(tick), agent.Update(tick), seen)
}

func TestForEachThroughAnEdit(t *testing.T) {
	each := func(in ...int) ai.Node { return ai.ForEach(item, ai.Const(in), bt.Sequence(visit, bt.WaitTicks(1))) }
	rt, agent := agentOf(t, each(1, 2))
	reload := func(root ai.Node) []ai.Restart {
		return rt.Reload(func(id string) *ai.Graph { return ai.MustCompile(id, root) })
	}
	agent.Update(tick)
	wantText(t, "[] running [1 2]", reload(each(8, 9)), agent.Update(tick), visited.Get(agent))

	word := ai.NewKey[string]("word")
	wantText(t, "1 running a", len(reload(ai.ForEach(word, ai.Const([]string{"a"}), bt.Sequence(visit, bt.WaitTicks(1))))), agent.Update(tick), word.Get(agent))
}
