package world_test

import (
	"fmt"
	"iter"
	"math"
	"slices"
	"testing"

	"github.com/yohamta/donburi"

	"github.com/ebimiso/ebimiso/ai"
	wt "github.com/ebimiso/ebimiso/internal/test/worldtest"
	"github.com/ebimiso/ebimiso/systems"
	"github.com/ebimiso/ebimiso/world"
)

var enemy = donburi.NewTag("Enemy")

func entitiesOf(hits iter.Seq[world.Hit]) (list []ai.Entity) {
	for hit := range hits {
		list = append(list, hit.Entity)
	}
	return list
}

func TestNearestGoesByDistanceAndThenAge(t *testing.T) {
	w := withModules(t)
	w.Remove(w.Thing(nowhere))
	far, older, gone, younger, near := w.Thing(wt.V(9, 0), enemy), w.Thing(wt.V(3, 4), enemy, purse), w.Thing(wt.V(1, 0), enemy), w.Thing(wt.V(-5, 0), enemy), w.Thing(wt.V(0, 2), enemy)
	unplaced := ai.Entity(w.ECS.Create(enemy))
	w.Thing(nowhere, purse)
	around := w.World()
	found := func(radius float64) string { return fmt.Sprint(entitiesOf(around.Nearest(enemy, nowhere, radius))) }
	wt.Equal(t, "those within 5", found(5), fmt.Sprint([]ai.Entity{gone, near, older, younger}))
	w.Remove(gone)
	wt.Equal(t, "all", found(math.Inf(1)), fmt.Sprint([]ai.Entity{unplaced, near, older, younger, far}))
	wt.Equal(t, "the hits within 2", fmt.Sprint(slices.Collect(around.Within(enemy, nowhere, 2))), fmt.Sprint([]world.Hit{{Entity: near, At: wt.V(0, 2), Distance: 2}}))

	w.Put(far, nowhere)
	wt.Equal(t, "those here before the next frame", found(0), "[]")
	around.Reindex()
	wt.Equal(t, "those here after Reindex", found(0), fmt.Sprint([]ai.Entity{far}))
	w.Put(near, nowhere)
	w.Run(1)
	wt.Equal(t, "those here after a frame", found(0), fmt.Sprint([]ai.Entity{far, near}))
}

func TestSearchesNestStopEarlyAndAllocateNothing(t *testing.T) {
	w := withModules(t)
	for i := range 900 {
		w.Thing(wt.V(float64(i%30), float64(i/30)), enemy)
	}
	around, pairs := w.World(), 0
	search := func() {
		pairs = 0
		around.Reindex()
		for hit := range around.Nearest(enemy, wt.V(15, 15), math.Inf(1)) {
			if hit.Distance > 1 {
				break
			}
			around.Reindex() // which must wait for the outer search
			for range around.Nearest(enemy, hit.At, 1) {
				pairs++
			}
			for range around.Within(enemy, hit.At, 1) {
				pairs++
			}
		}
	}
	wt.Equal(t, "the allocations", testing.AllocsPerRun(3, search), 0)
	wt.Equal(t, "the pairs", pairs, 2*5*5)
}

func TestWorkersSearchOnlyWhatWasIndexedForThem(t *testing.T) {
	var faults []string
	w := wt.New(t, systems.Options{Workers: 3, OnFault: func(f *ai.Fault) { faults = append(faults, fmt.Sprint(f.Value)) }})
	count := ai.NewKey[int]("count")
	graph := ai.MustCompile("g", ai.Isolated(ai.Instant("Count", func(c *ai.Context) {
		at, _ := world.OwnPosition(c)
		count.Set(c, len(entitiesOf(world.Of(c).Nearest(enemy, at, 1))))
	})))
	w.Spawn(graph, wt.V(-9, 0))
	w.Run(1)
	requireText(t, fmt.Sprint(faults), "a leaf on a worker searched for Enemy; call IndexForWorkers")

	w.World().IndexForWorkers(enemy, nil)
	var agents []*ai.Instance
	for i := range 400 {
		agents = append(agents, w.Spawn(graph, wt.V(float64(i), 0), enemy))
	}
	w.Run(2)
	for _, agent := range agents[1:399] {
		wt.Equal(t, "the count", count.Get(agent), 3)
	}
	wt.Equal(t, "the faults", len(faults), 1)
}
