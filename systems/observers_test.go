package systems_test

import (
	"fmt"
	"math/rand/v2"
	"sync/atomic"
	"testing"
	"time"

	"github.com/yohamta/donburi"
	"github.com/yohamta/donburi/features/transform"

	"github.com/ebimiso/ebimiso/ai"
	"github.com/ebimiso/ebimiso/ai/bt"
	"github.com/ebimiso/ebimiso/ai/nav"
	"github.com/ebimiso/ebimiso/ai/utility"
	"github.com/ebimiso/ebimiso/components"
	wt "github.com/ebimiso/ebimiso/internal/test/worldtest"
	"github.com/ebimiso/ebimiso/smartobjects"
	"github.com/ebimiso/ebimiso/systems"
)

var soldier = donburi.NewTag("soldier")

// skirmish plays rows of agents that only read the world, between others that
// move them and claim objects. It returns how it ends, and how many ticks were on workers.
func skirmish(t *testing.T, seed uint64, workers int, profiles bool, extra ai.Node) (end string, onWorkers int64) {
	random, grid := rand.New(rand.NewPCG(seed, 1)), nav.NewGrid(60, 60, wt.Cell)
	for range 200 {
		grid.SetCost(nav.Cell{X: random.IntN(60), Y: random.IntN(60)}, nav.Blocked)
	}
	spot := func() ai.Vec2 {
		at, _ := grid.NearestOpen(wt.V(1200*random.Float64(), 1200*random.Float64()), 4)
		return at
	}
	w, foe := wt.New(t, systems.Options{Grid: grid, Workers: workers, Seed: seed, PathBudget: int(seed%2) * 3000}), ai.NewKey[ai.Entity]("foe")
	w.SetProfiling(profiles)
	var count atomic.Int64
	meal := smartobjects.RequestAction{Need: "food", Within: ai.Const(150.0)}
	reader := ai.MustCompile("reader", bt.Parallel(
		bt.Loop(bt.AlwaysSucceed(bt.Selector(
			bt.If(components.Sees(soldier, foe), utility.System(
				utility.Option(smartobjects.BestOffer(meal), components.Flee(foe).Until(60)),
				utility.Option(utility.Variable(components.Distance(foe), 0, 80), components.Chase(foe)),
			)),
			components.Wander(50),
		))),
		ai.Isolated(ai.Do("Shout", func(c *ai.Context) ai.Status {
			if c.OnWorker() {
				count.Add(1)
			}
			if at, _ := components.PositionOf(c, c.Entity()); c.Rand().IntN(20) == 0 {
				components.MakeNoise(c, components.Noise{At: at, Radius: 60, Source: c.Entity()})
			}
			return ai.Running
		})),
		extra,
	))
	var all []ai.Entity
	writer := ai.MustCompile("writer", bt.Parallel(bt.Loop(bt.AlwaysSucceed(bt.Sequence(meal, bt.Wait(time.Second)))), ai.Do("Fling", func(c *ai.Context) ai.Status {
		w.Put(all[c.Rand().IntN(len(all))], spot())
		return ai.Running
	})))
	for range 25 {
		smartobjects.Object.SetValue(w.Entry(w.Thing(spot(), smartobjects.Object)), smartobjects.ObjectData{Smart: smartobjects.Offers{{Need: "food", Amount: 0.5}}})
	}
	for _, row := range []int{300, 7, 400} {
		for i := range row + 5 {
			g := reader
			if i >= row {
				g = writer
			}
			e := w.Spawn(g, spot(), soldier, components.Movement, components.Senses).Entity()
			body := components.Movement.Get(w.Entry(e))
			all, body.Solid, body.Radius, components.Senses.Get(w.Entry(e)).Sight = append(all, e), i%2 == 0, 4, 70
		}
	}
	w.Run(12)
	save, err := w.Save(nil)
	if err != nil {
		t.Fatal(err)
	}
	for _, e := range all {
		save = fmt.Append(save, w.At(e))
	}
	return string(save), count.Load()
}

func TestObserversOnWorkersFindTheWorldAsTheyWouldWithout(t *testing.T) {
	for seed := range uint64(2) {
		want, _ := skirmish(t, seed, 0, false, bt.Idle())
		for _, c := range []struct {
			workers  int
			profiles bool
		}{{1, false}, {3, false}, {3, true}, {0, true}} {
			got, onWorkers := skirmish(t, seed, c.workers, c.profiles, bt.Idle())
			if got != want || onWorkers != int64(min(c.workers, 1)*700*12) {
				t.Errorf("seed %d, %+v: the same end is %v, with %d ticks on workers", seed, c, got == want, onWorkers)
			}
		}
	}
}

func TestObserversThatMoveThemselvesAgreeOnAnyNumberOfWorkers(t *testing.T) {
	drift := ai.Isolated(ai.Do("Drift", func(c *ai.Context) ai.Status {
		transform.GetTransform(components.Entry(c)).LocalPosition.X += 0.5
		return ai.Running
	}))
	want, _ := skirmish(t, 0, 1, false, drift)
	if got, _ := skirmish(t, 0, 3, false, drift); got != want {
		t.Error("three workers give another end than one")
	}
}
