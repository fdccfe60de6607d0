package systems_test

import (
	"errors"
	"log/slog"
	"math/rand/v2"
	"runtime"
	"testing"

	"github.com/yohamta/donburi"

	"github.com/ebimiso/ebimiso/ai"
	"github.com/ebimiso/ebimiso/ai/bt"
	"github.com/ebimiso/ebimiso/ai/fsm"
	"github.com/ebimiso/ebimiso/ai/goap"
	"github.com/ebimiso/ebimiso/ai/utility"
	"github.com/ebimiso/ebimiso/components"
	wt "github.com/ebimiso/ebimiso/internal/test/worldtest"
	"github.com/ebimiso/ebimiso/smartobjects"
	"github.com/ebimiso/ebimiso/systems"
)

func liveHeap() int {
	var stats runtime.MemStats
	runtime.GC()
	runtime.GC()
	runtime.ReadMemStats(&stats)
	return int(stats.HeapAlloc)
}

func TestAMillionTicksOfChurnLeaveTheHeapFlat(t *testing.T) {
	if testing.Short() {
		t.Skip("a million ticks")
	}
	luck := ai.Measure("Luck", func(c *ai.Context) float64 { return c.Rand().Float64() })
	coins := ai.NewKey[int]("coins")
	roots := []ai.Node{
		bt.Sequence(components.Wander(40), bt.Send("ping").All(), bt.Wait(wt.Step)),
		fsm.Machine(fsm.State("idle", nil, fsm.To("eat").Event("ping")), fsm.State("eat", smartobjects.RequestAction{Need: "hunger", Queue: ai.Const(9 * wt.Step)})),
		utility.System(utility.Option(luck, bt.Slot("job")), utility.Option(luck, ai.Instant("Die", func(c *ai.Context) { c.Despawn(c.Entity()) }))),
		bt.Sequence(bt.Set(coins, ai.Const(0)), goap.Planner(goap.Goal("rich", "coins >= 3")).Facts(goap.Kept(coins)).Steps(goap.Step("earn", bt.Succeed(), "coins += 1")).Budget(2)),
	}
	meal := smartobjects.ObjectData{Smart: smartobjects.Offers{{Need: "hunger", Amount: 1, Interaction: smartobjects.Interaction{Behaviour: ai.MustCompile("eat", bt.WaitTicks(3))}}}}
	var graphs []*ai.Graph
	w, random := wt.New(t, systems.Options{Logger: slog.New(slog.DiscardHandler)}), rand.New(rand.NewPCG(1, 1))
	var agents [4]ai.Entity
	var stall ai.Entity
	anyGraph := func() *ai.Graph { return graphs[random.IntN(len(graphs))] }

	const ticks, settled = 1_000_000, 100_000
	var before, spawned int
	for tick := range ticks {
		if tick == settled {
			before = liveHeap()
		}
		if tick%1000 == 0 { // new graphs, as after a reload, and a new object
			graphs = graphs[:0]
			for i, root := range roots {
				graphs = append(graphs, ai.MustCompile(string(rune('a'+i)), root))
			}
			if w.Exists(stall) {
				w.Remove(stall)
			}
			stall = w.Thing(wt.V(20, 20), smartobjects.Object)
			smartobjects.Object.SetValue(w.Entry(stall), meal)
		}
		e := &agents[random.IntN(len(agents))]
		switch agent, err := w.Agent(donburi.Entity(*e)); {
		case errors.Is(err, systems.ErrGone):
			*e, spawned = w.Spawn(anyGraph(), wt.V(0, 0), components.Movement, components.Senses).Entity(), spawned+1
		case tick%7 == 0:
			w.Remove(*e)
		case tick%7 == 1:
			agent.Swap(anyGraph())
		case tick%7 == 2:
			agent.Fill("job", graphs[0])
		case tick%7 == 3 && agent.Pushed() == nil:
			agent.Push(anyGraph())
		}
		w.Run(1)
	}
	// A leak of one byte for each spawn would be more than this.
	if grown := liveHeap() - before; grown > 64<<10 || spawned < 100_000 {
		t.Errorf("the heap grew by %d bytes over %d spawns", grown, spawned)
	}
	runtime.KeepAlive(w)
}
