package components_test

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/ebimiso/ebimiso/ai"
	"github.com/ebimiso/ebimiso/ai/bt"
	"github.com/ebimiso/ebimiso/ai/nav"
	"github.com/ebimiso/ebimiso/components"
	wt "github.com/ebimiso/ebimiso/internal/test/worldtest"
	"github.com/ebimiso/ebimiso/systems"
)

func TestAShortWalkStartsSoonBehindLongSearches(t *testing.T) {
	w := wt.New(t, systems.Options{Grid: switchbacks(128), PathBudget: 100})
	var long []*ai.Instance
	for i := range 30 {
		long = append(long, w.Once(components.MoveTo(centre(i, 127)), centre(0, 0), components.Movement))
	}
	short := w.Once(components.MoveTo(centre(124, 4)), centre(124, 2), components.Movement) // round the end of a wall
	w.Run(3)
	wt.Equal(t, "whether the short walk has begun", w.At(short.Entity()) != centre(124, 2), true)
	wt.Equal(t, "where the second long one is", w.At(long[1].Entity()), centre(0, 0))
}

func TestALongWalkStartsThoughTheMapChangesInEveryTick(t *testing.T) {
	grid := switchbacks(64)
	w := wt.New(t, systems.Options{Grid: grid, PathBudget: 10})
	agent, ticks := w.Once(components.MoveTo(centre(30, 62)), centre(0, 0), components.Movement), 0
	for ; w.At(agent.Entity()) == centre(0, 0) && ticks < 200; ticks++ {
		churn(grid, centre(0, 63))
		w.Run(1)
	}
	if ticks < 5 || ticks == 200 {
		t.Errorf("it set off after %d ticks", ticks)
	}
}

func TestHopelessWalksHoldNobodyUp(t *testing.T) {
	grid := switchbacks(64)
	shut(grid, centre(62, 59))
	shut(grid, centre(63, 59))
	w := wt.New(t, systems.Options{Grid: grid, PathBudget: 1})
	var hopeless []*ai.Instance
	for range 10 {
		hopeless = append(hopeless, w.Once(components.MoveTo(centre(2, 62)), centre(2, 2), components.Movement))
	}
	straight := w.Once(components.MoveTo(centre(4, 2)), centre(2, 2), components.Movement)
	w.Run(1)
	wt.Equal(t, "whether the straight walk has begun", w.At(straight.Entity()) != centre(2, 2), true)
	for _, agent := range hopeless {
		wt.Equal(t, "the status of a hopeless walk", agent.Status(), ai.Failure)
	}
}

// bustle is a random map with doors, a crowd with one goal, and other walkers. The same seed gives the same one.
type bustle struct {
	*wt.World
	seed     uint64
	grid     *nav.Grid
	doors    []nav.Cell
	graphs   []*ai.Graph
	entities []ai.Entity
}

const bustleSide, bustleTicks = 20, 60

func newBustle(t *testing.T, seed uint64, workers int) *bustle {
	random := rand.New(rand.NewPCG(seed, 0))
	b := &bustle{seed: seed, grid: nav.NewGrid(bustleSide, bustleSide, wt.Cell)}
	anywhere := func() nav.Cell { return nav.Cell{X: random.IntN(bustleSide), Y: random.IntN(bustleSide)} }
	for range 90 {
		b.grid.SetCost(anywhere(), []float64{nav.Blocked, 3}[random.IntN(2)])
	}
	for y := range bustleSide {
		if cell := (nav.Cell{X: bustleSide / 2, Y: y}); y%6 == 1 {
			b.doors = append(b.doors, cell)
		} else {
			b.grid.SetCost(cell, nav.Blocked)
		}
	}
	open := func() ai.Vec2 {
		for {
			if cell := anywhere(); b.grid.Cost(cell) != nav.Blocked {
				return b.grid.Center(cell)
			}
		}
	}
	budget := []int{0, 7, 15, 30, 60, 150}[seed%6]
	b.World = wt.New(t, systems.Options{Seed: seed, Grid: b.grid, PathBudget: budget, Workers: workers})
	gather := components.MoveTo(open())
	b.graphs = []*ai.Graph{
		ai.MustCompile("gather", bt.Sequence(gather, components.MoveTo(open()))),
		ai.MustCompile("impatient", bt.Priority(bt.When(isRestless, components.Wander(40)), bt.Otherwise(gather))),
		ai.MustCompile("approach", components.MoveTo(open()).Closest()),
		ai.MustCompile("chase", components.Chase(who)),
		ai.MustCompile("wander", components.Wander(150)),
	}
	for i := range 20 {
		kind := random.IntN(len(b.graphs))
		if i < 14 && seed%7 > 1 { // the crowd, which some seeds lack
			kind = random.IntN(2) | int(seed/6%2)
		}
		agent := b.Spawn(b.graphs[kind], open(), components.Movement)
		if b.entities = append(b.entities, agent.Entity()); i > 0 {
			who.Set(agent, b.entities[random.IntN(i)])
		}
	}
	return b
}

var isRestless = ai.Check("Restless", func(c *ai.Context) bool { return c.Rand().IntN(8) == 0 })

// setMap makes the map what it is in a tick. It changes in every tick, or seldom.
func (b *bustle) setMap(tick int) {
	random := rand.New(rand.NewPCG(b.seed, uint64(tick/[]int{1, 1, 2, 7, 25}[b.seed%5])))
	for _, door := range b.doors {
		b.grid.SetCost(door, []float64{nav.Blocked, 1, 1, 2}[random.IntN(4)])
	}
}

func (b *bustle) positions() (all []ai.Vec2) {
	for _, e := range b.entities {
		all = append(all, b.At(e))
	}
	return all
}

func (b *bustle) step(tick int) []ai.Vec2 {
	b.setMap(tick)
	b.Run(1)
	return b.positions()
}

// rewind puts the game's own state back to what it was after a tick.
func (b *bustle) rewind(tick int, positions []ai.Vec2) {
	b.setMap(tick)
	for i, at := range positions {
		b.Put(b.entities[i], at)
	}
}

func (b *bustle) save(t *testing.T) []byte {
	t.Helper()
	save, err := b.Save(nil)
	wt.Equal(t, "the error in saving", err, nil)
	return save
}

func TestSavesSnapshotsAndWorkersChangeNoWalk(t *testing.T) {
	reached := map[string]int{}
	for seed := range uint64(30) {
		random := rand.New(rand.NewPCG(seed, 1))
		stops := []int{random.IntN(10), 10 + random.IntN(15), 25 + random.IntN(25)}
		straight, saves, snapshots := newBustle(t, seed, 0), map[int][]byte{}, map[int]*systems.Snapshot{}
		var want [][]ai.Vec2
		for tick := range bustleTicks {
			if want = append(want, straight.step(tick)); slices.Contains(stops, tick) {
				saves[tick], snapshots[tick] = straight.save(t), new(systems.Snapshot)
				wt.Equal(t, "the snapshot's error", straight.Snapshot(snapshots[tick]), nil)
				for state, holds := range components.LineStates(straight.World.World()) {
					count := reached[state]
					if holds {
						count++
					}
					reached[state] = count
				}
			}
		}
		end := string(straight.save(t))
		expect := func(how string, b *bustle, from int, restarts []ai.Restart, err error) {
			t.Helper()
			if err != nil || len(restarts) > 0 {
				t.Fatalf("seed %d, %s: %v, %v", seed, how, restarts, err)
			}
			for tick := from; tick < bustleTicks; tick++ {
				if got := b.step(tick); !slices.Equal(got, want[tick]) {
					t.Fatalf("seed %d, %s: in tick %d the agents are at\n%v\nwant\n%v", seed, how, tick, got, want[tick])
				}
			}
			if string(b.save(t)) != end {
				t.Fatalf("seed %d, %s: it ends in another state", seed, how)
			}
		}
		expect("with workers", newBustle(t, seed, 3), 0, nil, nil)
		for _, tick := range stops {
			loaded := newBustle(t, seed, 0)
			loaded.rewind(tick, want[tick])
			restarts, err := loaded.Load(saves[tick], nil, loaded.graphs...)
			expect(fmt.Sprint("loaded at tick ", tick), loaded, tick+1, restarts, err)

			straight.rewind(tick, want[tick])
			restarts, err = straight.Restore(snapshots[tick], nil)
			expect(fmt.Sprint("restored to tick ", tick), straight, tick+1, restarts, err)
		}
	}
	for state, count := range reached {
		if count < 3 {
			t.Errorf("only %d saves had %s", count, state)
		}
	}
}
