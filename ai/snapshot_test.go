package ai_test

import (
	"math/rand/v2"
	"slices"
	"testing"
	"time"

	"github.com/ebimiso/ebimiso/ai"
	"github.com/ebimiso/ebimiso/ai/bt"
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
		for range 1 + r.IntN(20) {
			rt.NewInstance(some())
		}
		var snapshots [2]ai.Snapshot
		var saves [len(snapshots)]string
		for step := range 60 {
			agents, i := slices.Collect(rt.Agents()), r.IntN(len(snapshots))
			if len(agents) == 0 {
				agents = append(agents, rt.NewInstance(some()))
			}
			agent := agents[r.IntN(len(agents))]
			orders := []func(){
				func() { agent.Swap(some()) }, func() { agent.Push(some()) }, agent.Stop, agent.Pause, func() { key.Set(agent, step) },
				func() { agent.SetSchedule(ai.Schedule{Every: time.Second}) }, func() { agent.SetRunOnce(true) },
				func() { rt.NewInstance(some()) },
			}
			switch r.IntN(5) {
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
