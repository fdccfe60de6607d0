package components_test

import (
	"fmt"
	"math"
	"math/rand/v2"
	"slices"
	"testing"
	"time"

	"github.com/yohamta/donburi"

	"github.com/ebimiso/ebimiso/ai"
	"github.com/ebimiso/ebimiso/ai/bt"
	"github.com/ebimiso/ebimiso/ai/nav"
	"github.com/ebimiso/ebimiso/components"
	"github.com/ebimiso/ebimiso/internal/test/allocs"
	wt "github.com/ebimiso/ebimiso/internal/test/worldtest"
	"github.com/ebimiso/ebimiso/systems"
)

var stranger = donburi.NewTag("stranger")

func remembered(senses *components.SensesData) (list []ai.Entity) {
	for memory := range senses.Sightings() {
		list = append(list, memory.Entity)
	}
	return list
}

func TestSightThatStopsEarlyAgreesWithLookingAtAll(t *testing.T) {
	kept := 0
	for seed := range uint64(150) {
		random, grid := rand.New(rand.NewPCG(seed, 3)), nav.NewGrid(20, 20, wt.Cell)
		for range random.IntN(40) {
			grid.SetCost(nav.Cell{X: random.IntN(20), Y: random.IntN(20)}, nav.Blocked)
		}
		spot := func() ai.Vec2 { return wt.V(400*random.Float64(), 400*random.Float64()) }
		w, eye := wt.New(t, systems.Options{Grid: grid}), spot()
		var all, visible []ai.Entity
		for range 1 + random.IntN(80) {
			e := w.Thing(spot(), stranger)
			if all = append(all, e); w.At(e).Dist(eye) <= 300 && grid.InSight(eye, w.At(e)) {
				visible = append(visible, e)
			}
		}
		slices.SortFunc(visible, func(a, b ai.Entity) int { return int(math.Copysign(1, w.At(a).Dist(eye)-w.At(b).Dist(eye))) })
		agent, followed := w.Once(components.Sees(stranger, who), eye, components.Senses), all[random.IntN(len(all))]
		senses := components.Senses.Get(w.Entry(agent.Entity()))
		senses.MemorySize = []int{1, 3, 8, 20}[seed%4]
		who.Set(agent, followed)
		w.Run(1)

		want := followed
		if slices.Contains(visible, followed) {
			kept++
		} else if len(visible) > 0 {
			want = visible[0]
		}
		memories := remembered(senses)
		if agent.Status() != ai.Result(len(visible) > 0) || who.Get(agent) != want || len(memories) != min(len(visible), senses.MemorySize) ||
			len(visible) > 0 && !slices.Contains(memories, want) {
			t.Fatalf("seed %d: %v, with %v in the key and %v in memory; want %v of %v", seed, agent.Status(), who.Get(agent), memories, want, visible)
		}
		for _, e := range memories {
			if i := slices.Index(visible, e); e != want && (i < 0 || i >= senses.MemorySize) {
				t.Fatalf("seed %d: it remembers %v, which is not among the nearest of %v", seed, e, visible)
			}
		}
	}
	if kept < 30 {
		t.Errorf("the one followed was in sight only %d times", kept)
	}
}

func TestAQuarryOutOfSightKeepsItsPlaceInMemory(t *testing.T) {
	w := wt.New(t, systems.Options{})
	quarry := w.Thing(wt.V(290, 0))
	agent := w.Once(bt.Parallel(components.Chase(who), bt.Loop(components.Sees(stranger, ai.Key[ai.Entity]{}))), origin, components.Senses, components.Movement)
	who.Set(agent, quarry)
	w.Run(1)
	w.Put(quarry, wt.V(5000, 0))
	for i := range 30 {
		w.MakeNoise(components.Noise{Radius: 500, Source: w.Thing(wt.V(float64(i), 20), stranger)})
	}
	w.Run(5)
	if memory, ok := components.Senses.Get(w.Entry(agent.Entity())).Recall(quarry); !ok || memory.At != wt.V(290, 0) || agent.Status() != ai.Running {
		t.Errorf("the memory is %v, %v, and the chase %v", memory, ok, agent.Status())
	}
}

func TestALargeMemoryFadesIsSavedAndIsNotSharedByACopy(t *testing.T) {
	w := wt.New(t, systems.Options{})
	senses := components.Senses.Get(w.Entry(w.Thing(origin, components.Senses)))
	senses.MemorySize = 12
	for range 15 {
		senses.Remember(w.Thing(origin), origin)
		senses.Fade(time.Millisecond)
	}
	want := fmt.Sprint(remembered(senses))
	save, err := w.Save(nil)
	if err != nil {
		t.Fatal(err)
	}
	twin := *senses
	twin.Fade(time.Hour)
	wt.Equal(t, "what the copy and the original remember", fmt.Sprint(len(remembered(&twin)), len(remembered(senses))), "0 12")
	w.Run(101)
	wt.Equal(t, "what is left after ten seconds", len(remembered(senses)), 0)
	if _, err := w.Load(save, nil); err != nil {
		t.Fatal(err)
	}
	wt.Equal(t, "what it remembers after a load", fmt.Sprint(remembered(senses)), want)
}

func TestSharedNoisesAgreeWithTellingEachListenerOfEach(t *testing.T) {
	for seed := range uint64(40) {
		random, w := rand.New(rand.NewPCG(seed, 4)), wt.New(t, systems.Options{})
		spot := func() ai.Vec2 { return wt.V(200*random.Float64(), 200*random.Float64()) }
		heard := map[ai.Entity][]components.Noise{}
		listen := ai.MustCompile("listen", ai.Do("Listen", func(c *ai.Context) ai.Status {
			heard[c.Entity()] = slices.AppendSeq(heard[c.Entity()], components.NoiseEvent.Delivered(c))
			return ai.Running
		}))
		var all []ai.Entity
		for i := range 30 {
			agent := w.Spawn(listen, spot(), components.Senses)
			all, components.Senses.Get(w.Entry(agent.Entity())).Hearing = append(all, agent.Entity()), float64(random.IntN(3))
			if i%5 == 0 {
				agent.SetSchedule(ai.Schedule{Every: 3 * wt.Step})
			}
		}
		want, memories := map[ai.Entity][]components.Noise{}, map[ai.Entity]*components.SensesData{}
		for _, i := range random.Perm(len(all))[:random.IntN(len(all))] {
			noise := components.Noise{At: spot(), Radius: 250 * random.Float64(), Source: all[i] * ai.Entity(min(random.IntN(5), 1))}
			w.MakeNoise(noise)
			for _, e := range all {
				if e != noise.Source && w.At(e).Dist(noise.At) <= noise.Radius*components.Senses.Get(w.Entry(e)).Hearing {
					if want[e] = append(want[e], noise); memories[e] == nil {
						memories[e] = new(components.SensesData)
					}
					if noise.Source != 0 {
						memories[e].Remember(noise.Source, noise.At)
					}
				}
			}
		}
		w.Run(1)
		for e, memory := range memories {
			if got := components.Senses.Get(w.Entry(e)).Memories; got != memory.Memories {
				t.Fatalf("seed %d: it remembers\n%v\nwant\n%v", seed, got, memory.Memories)
			}
		}
		if save, err := w.Save(nil); err != nil {
			t.Fatal(err)
		} else if _, err := w.Load(save, nil); err != nil {
			t.Fatal(err)
		}
		w.Run(4)
		for _, e := range all {
			if !slices.Equal(heard[e], want[e]) {
				t.Fatalf("seed %d: it heard %v; want %v", seed, heard[e], want[e])
			}
		}
	}
}

func TestANoisyCrowdAllocatesNothing(t *testing.T) {
	w := wt.New(t, systems.Options{})
	shout := ai.MustCompile("shout", bt.Parallel(bt.Loop(bt.AlwaysSucceed(components.Hears("").Into(where))), ai.Do("Shout", func(c *ai.Context) ai.Status {
		components.MakeNoise(c, components.Noise{Radius: 100, Source: c.Entity()})
		return ai.Running
	})))
	for i := range 100 {
		w.Spawn(shout, origin, components.Senses).SetSchedule(ai.Schedule{Every: time.Duration(i%4) * wt.Step})
	}
	wt.Equal(t, "the allocations in 50 frames", allocs.Steady(func() { w.Run(50) }), 0)
}
