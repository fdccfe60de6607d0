package ai_test

import (
	"math/rand/v2"
	"slices"
	"testing"
	"time"

	"github.com/ebimiso/ebimiso/ai"
	"github.com/ebimiso/ebimiso/ai/bt"
	"github.com/ebimiso/ebimiso/internal/test/allocs"
)

// Agents gain and lose keys, schedules and large graphs, and come and go, while a few snapshots are reused.
func TestARestoreGivesTheSaveOfWhenItsSnapshotWasTaken(t *testing.T) {
	key, roll := ai.NewKey[int]("key"), onEachTick(func(c *ai.Context) { c.Rand().Uint64() })
	graphs := []*ai.Graph{
		ai.MustCompile("small", roll), ai.MustCompile("other", bt.Sequence(bt.Succeed(), roll)), ai.MustCompile("sleepy", bt.Wait(3*tick)),
		ai.MustCompile("large", bt.Parallel(bt.Wait(tick), bt.Wait(2*tick), bt.Wait(9*tick), roll)),
	}
	for seed := range uint64(300) {
		rt, r := ai.NewRuntime(ai.Options{}), rand.New(rand.NewPCG(seed, 0))
		some := func() *ai.Graph { return graphs[r.IntN(len(graphs))] }
		for range 1 + r.IntN([]int{3, 20}[seed%2]) {
			rt.NewInstance(some())
		}
		var snapshots [2]ai.Snapshot
		var saves [len(snapshots)]string
		for step := range 60 {
			agents, i := slices.Collect(rt.Agents()), r.IntN(len(snapshots))
			action, agent := r.IntN(5), (*ai.Instance)(nil)
			if len(agents) > 0 {
				agent = agents[r.IntN(len(agents))]
			} else if action == 0 || action == 2 {
				agent = rt.NewInstance(some())
			}
			orders := []func(){
				func() { agent.Swap(some()) }, func() { agent.Push(some()) }, agent.Stop, agent.Pause, func() { key.Set(agent, step) },
				func() { agent.SetSchedule(ai.Schedule{Every: time.Second}) }, func() { agent.SetRunOnce(true) },
				func() { rt.NewInstance(some()) },
			}
			switch action {
			case 0:
				orders[r.IntN(len(orders))]()
			case 1:
				rt.Update(tick)
			case 2:
				rt.Detach(agent)
			case 3:
				assertEqual(t, "snapshot", rt.Snapshot(&snapshots[i]), nil)
				saves[i] = string(saveOf(t, rt))
			default:
				if saves[i] == "" {
					continue
				}
				if _, err := rt.Restore(&snapshots[i], nil); err != nil || string(saveOf(t, rt)) != saves[i] {
					t.Fatalf("seed %d, step %d: %v; got\n%s\nwant\n%s", seed, step, err, saveOf(t, rt), saves[i])
				}
			}
		}
	}
}

func TestARestoreOfNoAgentsLeavesLaterOnesRight(t *testing.T) {
	rt, idle := ai.NewRuntime(ai.Options{}), ai.MustCompile("idle", bt.Idle())
	var snapshot ai.Snapshot
	undo := func(change func()) {
		t.Helper()
		assertEqual(t, "snapshot", rt.Snapshot(&snapshot), nil)
		want := string(saveOf(t, rt))
		change()
		_, err := rt.Restore(&snapshot, nil)
		assertEqual(t, "restoring", err, nil)
		assertEqual(t, "the save", string(saveOf(t, rt)), want)
	}
	for _, agent := range []*ai.Instance{rt.NewInstance(idle), rt.NewInstance(idle), rt.NewInstance(idle)} {
		rt.Detach(agent)
	}
	rt.Update(tick)
	undo(func() {})
	first := rt.NewInstance(idle)
	undo(func() { rt.NewInstance(idle) })
	rt.NewInstance(idle)
	undo(func() { rt.Detach(first); rt.Update(tick) })
}

func TestAReusedSnapshotAllocatesNothingWhileAgentsSleepAndWake(t *testing.T) {
	b, key := newBench(t), ai.NewKey[int]("key")
	for range 50 {
		b.spawn(bt.Priority(bt.When(ai.After(3*tick), bt.Succeed()), bt.Otherwise(bt.Idle())))
		key.Set(b.spawn(onEachTick(func(*ai.Context) {})), 1)
	}
	var snapshot ai.Snapshot
	assertEqual(t, "allocations", allocs.Steady(func() {
		for range 20 {
			b.rt.Update(tick)
			assertEqual(t, "snapshot", b.rt.Snapshot(&snapshot), nil)
		}
	}), 0)
}
