package tactics_test

import (
	"fmt"
	"maps"
	"math"
	"math/rand/v2"
	"testing"
	"time"

	"github.com/ebimiso/ebimiso/ai"
	"github.com/ebimiso/ebimiso/ai/bt"
	"github.com/ebimiso/ebimiso/ai/nav"
	"github.com/ebimiso/ebimiso/components"
	wt "github.com/ebimiso/ebimiso/internal/test/worldtest"
	"github.com/ebimiso/ebimiso/systems"
	"github.com/ebimiso/ebimiso/tactics"
)

func radiate(w *wt.World, at ai.Vec2, strength, radius float64) ai.Entity {
	e := w.Thing(at, tactics.Influences)
	tactics.Influences.SetValue(w.Entry(e), []tactics.Source{{Layer: "danger", Strength: strength, Radius: radius}})
	return e
}

func expectInfluence(t *testing.T, layer tactics.Layer, at ai.Vec2, want float64) {
	t.Helper()
	if got := layer.At(at); math.Abs(got-want) > 1e-4 {
		t.Errorf("%s at %v is %v; want %v", layer.Name(), at, got, want)
	}
}

func TestInfluenceSpreadsRoundWallsAddsUpAndFades(t *testing.T) {
	grid, at := wt.Map(`
		a.b#c
		...#.
		.....
		#w###
		.d#.e`)
	grid.SetGround(grid.CellAt(at['w']), nav.Ground{Blocked: true})
	w := wt.New(t, systems.Options{Grid: grid})
	danger, source := tactics.LayerOf(w.World(), "danger"), radiate(w, at['a'], 1, 10*wt.Cell)
	w.Run(1)
	for mark, want := range map[rune]float64{'a': 1, 'b': 0.8, 'c': 1 - (2*1.4+4)/10, 'd': 1 - 4.4/10, 'e': 0} {
		expectInfluence(t, danger, at[mark], want)
	}
	second := radiate(w, at['b'], 2, 4*wt.Cell)
	w.Run(1)
	expectInfluence(t, danger, at['a'], 2)
	w.Remove(source)
	w.Remove(second)
	w.Run(20)
	expectInfluence(t, danger, at['a'], 1)
	danger.SetTiming(time.Second/10, 0)
	w.Run(10)
	wt.Equal(t, "the cells that are left", len(maps.Collect(danger.Cells())), 0)
}

func TestInfluenceNeedsNoMap(t *testing.T) {
	w := wt.New(t, systems.Options{})
	heat, far := tactics.LayerOf(w.World(), "heat"), wt.V(-100_016, 16)
	heat.Mark(far, 1, 128)
	heat.Mark(far, 0.5, 128)
	expectInfluence(t, heat, far.Add(wt.V(0, -64)), 0.5)
	heat.Add(far, 0.5, 0)
	heat.Mark(wt.V(math.NaN(), 0), 9, 9)
	heat.Mark(far, math.NaN(), math.Inf(1))
	expectInfluence(t, heat, far, 1.5)
	expectInfluence(t, tactics.LayerOf(w.World(), "unknown"), far, 0)
}

func TestAPeakIsTheHighestCellInRange(t *testing.T) {
	for seed := range uint64(40) {
		random, w := rand.New(rand.NewPCG(seed, 0)), wt.New(t, systems.Options{})
		point := func() ai.Vec2 { return wt.V(random.Float64()-0.5, random.Float64()-0.5).Scale(3000) }
		layer := tactics.LayerOf(w.World(), "gold")
		for range 10 {
			layer.Add(point(), float64(1+random.IntN(3)), 600*random.Float64())
		}
		w.Run(int(seed % 3))
		around, within, best, nearest := point(), 2000*random.Float64(), 0.0, 0.0
		for at, value := range layer.Cells() {
			if distance := at.Dist(around); distance <= within && (value > best || value == best && distance < nearest) {
				best, nearest = value, distance
			}
		}
		if at, value := layer.Peak(around, within); value != best || best > 0 && at.Dist(around) != nearest {
			t.Fatalf("seed %d: the peak is %v, %v away; want %v, %v away", seed, value, at.Dist(around), best, nearest)
		}
	}
}

func TestFilesWriteAndReadLayers(t *testing.T) {
	lib := wt.Library(t, wt.Files("miner.yaml", `
format: 1
blackboard: {spot: {type: vec2}}
root:
  sequence:
    - {set_layer: gold, half_life: 1h}
    - {mark: gold, at: [208, 16], strength: 3, radius: 100}
    - {mark: gold, radius: 50}
    - {not: {peak: gold, within: 60, above: 1}}
    - {peak: gold, into: $spot}
    - {move_to: $spot}
    - {score_of: {influence: gold}, above: 2.9}
    - {score_of: {influence: gold, at: [16, 16]}, below: 1}`))
	w := wt.New(t, systems.Options{Library: lib})
	agent := w.Spawn(wt.Graph(t, lib, "miner"), wt.V(16, 16), components.Movement)
	agent.SetRunOnce(true)
	w.Finish(agent, ai.Success, 30)
}

const twoWays = `
	...............
	a......x......b
	.#############.
	.#############.
	.#############.
	...............`

func TestAnAgentThatAvoidsALayerTakesTheSafeWay(t *testing.T) {
	for _, budget := range []int{0, 30} {
		grid, at := wt.Map(twoWays)
		grid.SetMover("goat", nav.Costs{"": 2})
		w := wt.New(t, systems.Options{Grid: grid, PathBudget: budget})
		nearest := func(root ai.Node, mover string, each func(tick int)) float64 {
			agent, least := w.Once(root, at['a'], components.Movement), math.Inf(1)
			components.Movement.Get(w.Entry(agent.Entity())).Mover = mover
			for tick := 0; tick < 90 && agent.Status() != ai.Success; tick++ {
				each(tick)
				w.Run(1)
				least = min(least, w.At(agent.Entity()).Dist(at['x']))
			}
			wt.Equal(t, "the status", agent.Status(), ai.Success)
			return least
		}
		careful, nothing := tactics.Avoid("danger", 20, components.MoveTo(at['b'])), func(int) {}
		wt.Equal(t, "with no danger, whether it passes close", nearest(careful, "", nothing) < 10, true)
		wt.Equal(t, "when danger comes up ahead, whether it turns back", nearest(careful, "", func(tick int) {
			if tick == 1 {
				radiate(w, at['x'], 1, 60)
			}
		}) > 40, true)
		wt.Equal(t, "whether another mover keeps away", nearest(careful, "goat", nothing) > 60, true)
		wt.Equal(t, "whether one that does not care passes close", nearest(components.MoveTo(at['b']), "", nothing) < 10, true)
		wt.Equal(t, "the log", w.Log.String(), "")
	}
}

// patrolledRooms has sources that wander, and agents that avoid them, mark, and search for one.
func patrolledRooms(t *testing.T, options systems.Options) (*wt.World, []ai.Entity, []*ai.Graph) {
	grid, at := wt.Map(`
		a.......#.........#.....
		........................
		........#.........#.....
		###.######...######.####
		........#.........#.....
		...c....#.....d.........
		..................#....b`)
	options.Grid = grid
	w, foe := wt.New(t, options), ai.NewKey[ai.Entity]("foe")
	graphs := []*ai.Graph{
		ai.MustCompile("roamer", bt.Sequence(components.Wander(200), tactics.Mark("danger", 1, 50).Add())),
		ai.MustCompile("courier", tactics.Avoid("danger", 10, components.Patrol([]ai.Vec2{at['a'], at['b']}))),
		ai.MustCompile("seeker", bt.Sequence(components.Wander(300), tactics.Search(foe).From(lead))),
	}
	var all []ai.Entity
	for i, mark := range "cadbab" {
		agent := w.Spawn(graphs[[]int{0, 1, 0, 1, 2, 2}[i]], at[mark], components.Movement, components.Senses, tactics.Influences)
		components.Senses.Get(w.Entry(agent.Entity())).Sight = 50
		if all = append(all, agent.Entity()); i == 0 || i == 2 {
			tactics.Influences.SetValue(w.Entry(agent.Entity()), []tactics.Source{{Layer: "danger", Strength: 0.7, Radius: 90}})
		}
		foe.Set(agent, all[0])
		lead.Set(agent, at['d'])
	}
	return w, all, graphs
}

var lead = ai.NewKey[ai.Vec2]("lead")

func TestInfluenceAndSearchesResumeExactly(t *testing.T) {
	const frames, step = 400, time.Second / 30
	for _, budget := range []int{0, 50} {
		options := systems.Options{PathBudget: budget}
		play := func(w *wt.World, all []ai.Entity, frames int) (spots []ai.Vec2) {
			for range frames {
				w.Update(step)
				w.Move(step)
			}
			for _, e := range all {
				spots = append(spots, w.At(e))
			}
			return spots
		}
		straight, all, graphs := patrolledRooms(t, options)
		want := fmt.Sprint(play(straight, all, frames))
		for from := 7; from < frames; from += 53 {
			first, _, _ := patrolledRooms(t, options)
			spots, snapshot := play(first, all, from), new(systems.Snapshot)
			save, err := first.Save(nil)
			if err != nil || first.Snapshot(snapshot) != nil {
				t.Fatal(err)
			}
			play(first, all, 40)
			loaded, _, _ := patrolledRooms(t, options)
			for how, w := range map[string]*wt.World{"restored": first, "loaded": loaded} {
				for i, e := range all {
					w.Put(e, spots[i])
				}
				var restarts []ai.Restart
				if w == first {
					restarts, err = w.Restore(snapshot, nil)
				} else {
					restarts, err = w.Load(save, nil, graphs...)
				}
				if got := fmt.Sprint(play(w, all, frames-from)); got != want || err != nil || len(restarts) > 0 {
					t.Fatalf("%s at frame %d with a budget of %d (%v, %v):\n%s; want\n%s", how, from, budget, restarts, err, got, want)
				}
			}
		}
	}
}

func TestInfluenceAndSearchesDoNotAllocate(t *testing.T) {
	w, _, _ := patrolledRooms(t, systems.Options{})
	w.Run(3000)
	wt.Equal(t, "the allocations in 20 ticks", testing.AllocsPerRun(10, func() { w.Run(20) }), 0)
}
