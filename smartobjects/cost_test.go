package smartobjects_test

import (
	"testing"

	"github.com/ebimiso/ebimiso/ai"
	"github.com/ebimiso/ebimiso/ai/bt"
	"github.com/ebimiso/ebimiso/ai/nav"
	"github.com/ebimiso/ebimiso/ai/utility"
	"github.com/ebimiso/ebimiso/components"
	"github.com/ebimiso/ebimiso/internal/test/allocs"
	wt "github.com/ebimiso/ebimiso/internal/test/worldtest"
	so "github.com/ebimiso/ebimiso/smartobjects"
	"github.com/ebimiso/ebimiso/systems"
)

func TestSteadyTicksDoNotAllocate(t *testing.T) {
	linked := ai.MustCompile("meal", so.RequestAction{Need: "sit", Queue: ai.Const(3 * wt.Step)})
	for name, test := range map[string]struct {
		grid  *nav.Grid
		meals []*ai.Graph
	}{
		"several behaviours, over a grid": {nav.NewGrid(20, 20, wt.Cell), []*ai.Graph{twoTicks, ai.MustCompile("snack", bt.Wait(wt.Step))}},
		"linked objects":                  {nil, []*ai.Graph{linked}},
	} {
		t.Run(name, func(t *testing.T) {
			w, meals := newTown(t, systems.Options{Grid: test.grid}), 0
			for i := range 6 {
				meal := so.Interaction{Behaviour: test.meals[i%len(test.meals)], OnComplete: func(*ai.Context, so.Request, ai.Status) { meals++ }}
				w.place(wt.V(100+20*float64(i), 100), so.ObjectData{Smart: so.Offers{{Need: "hunger", Amount: 0.5, Interaction: meal}}, Tags: []string{"vegan"}})
				w.place(wt.V(100+20*float64(i), 130), so.ObjectData{Smart: so.Offers{{Need: "sit", Amount: 1}}})
			}
			request := so.RequestAction{Need: "hunger", Tags: []string{"vegan"}, Within: ai.Const(300.0), Queue: ai.Const(5 * wt.Step), Pick: so.Random, Into: chosen}
			for range 12 {
				w.walker(utility.System(utility.Option(so.BestOffer(request), request)), wt.V(150, 150))
			}
			w.Run(2000)
			meals = 0
			wt.Equal(t, "the allocations in 200 ticks", allocs.Steady(func() { w.Run(200) }), 0)
			wt.Equal(t, "whether many meals were had", meals > 50, true)
		})
	}
}

type counted struct {
	so.Offers
	asked *int
}

func (c counted) Capability(need string) float64 {
	*c.asked++
	return c.Offers.Capability(need)
}

func TestRequestWithARadiusAsksOnlyThoseNearby(t *testing.T) {
	w := newTown(t, systems.Options{})
	asked := 0
	for i := range 2500 {
		w.place(wt.V(float64(i%50*100), float64(i/50*100)), so.ObjectData{Smart: counted{so.Offers{{Need: "fun", Amount: 1}}, &asked}})
	}
	w.Once(so.RequestAction{Need: "hunger", Within: ai.Const(120.0)}, wt.V(2000, 2000), components.Movement)
	w.Run(1)
	wt.Equal(t, "the number of objects asked", asked, 5)
}

func TestSearchesWithinASearchDoNotAllocate(t *testing.T) {
	w := newTown(t, systems.Options{})
	for i := range 40 {
		w.place(wt.V(float64(i), 0), so.ObjectData{Smart: so.Offers{{Need: "hunger", Amount: 1}}})
	}
	agent := w.Spawn(ai.MustCompile("choosy", so.RequestAction{Need: "hunger", Search: so.Candidates(eat), Rank: so.BestOffer(eat)}), origin)
	w.Run(20)
	wt.Equal(t, "the allocations in 20 ticks", allocs.Steady(func() { w.Run(20) }), 0)
	wt.Equal(t, "the status", agent.Status(), ai.Success)
}
