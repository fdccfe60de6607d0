package tactics_test

import (
	"fmt"
	"maps"
	"math/rand/v2"
	"testing"
	"time"

	"github.com/ebimiso/ebimiso/ai"
	"github.com/ebimiso/ebimiso/ai/nav"
	"github.com/ebimiso/ebimiso/ai/nav/tiles"
	"github.com/ebimiso/ebimiso/components"
	wt "github.com/ebimiso/ebimiso/internal/test/worldtest"
	"github.com/ebimiso/ebimiso/systems"
	"github.com/ebimiso/ebimiso/tactics"
)

const wings = `
	1..#...#.......#...#..2
	...#...#.......#...#...
	.#####.###...###.#####.
	...........x...........
	.#####.###...###.#####.
	...#...#.......#...#...
	3..#...#...a...#...#..4
	#######################
	...........z...........`

var lost = ai.NewKey[ai.Entity]("lost")

// seekers spawns a team that last saw a quarry at x.
func seekers(w *wt.World, count int, team string, at map[rune]ai.Vec2, quarry ai.Entity, root ai.Node) (agents []*ai.Instance) {
	for i := range count {
		agent := w.Once(root, at['a'].Add(wt.V(float64(i*14), 0)), components.Movement, components.Senses, tactics.Member)
		entry := w.Entry(agent.Entity())
		components.Movement.Get(entry).Radius, components.Movement.Get(entry).Solid = 6, true
		components.Senses.Get(entry).Sight, components.Senses.Get(entry).Cone = 90, 120
		components.Senses.Get(entry).Remember(quarry, at['x'])
		tactics.Member.Get(entry).Team = team
		lost.Set(agent, quarry)
		agents = append(agents, agent)
	}
	return agents
}

// untilOneEnds returns the ticks until one of the agents has a result, and that result.
func untilOneEnds(w *wt.World, agents []*ai.Instance) (int, ai.Status) {
	for ticks := 1; ticks < 2000; ticks++ {
		w.Run(1)
		for _, agent := range agents {
			if agent.Status().Finished() {
				return ticks, agent.Status()
			}
		}
	}
	return 2000, ai.Running
}

func TestASearchFindsAQuarryWhereverItHides(t *testing.T) {
	grid, at := wt.Map(wings)
	total := map[string]int{}
	for _, team := range []string{"guards", "rivals"} {
		for i := range 16 {
			w, place := wt.New(t, systems.Options{Grid: grid, Seed: uint64(i)}), rune('1'+i%4)
			agents := seekers(w, 2, "guards", at, w.Thing(at[place]), tactics.Search(lost).For(time.Minute))
			tactics.Member.Get(w.Entry(agents[1].Entity())).Team = team
			ticks, status := untilOneEnds(w, agents)
			wt.Equal(t, fmt.Sprintf("the result for %c", place), status, ai.Success)
			total[team] += ticks
		}
	}
	if t.Log(total); total["guards"] > total["rivals"]*4/5 {
		t.Errorf("two teammates take %d ticks, and two who share nothing %d", total["guards"], total["rivals"])
	}
}

func TestTeammatesSplitUp(t *testing.T) {
	grid, at := wt.Map(wings)
	w := wt.New(t, systems.Options{Grid: grid})
	agents := seekers(w, 2, "guards", at, w.Thing(at['z']), tactics.Search(lost))
	w.Run(70)
	if a, b := w.At(agents[0].Entity()), w.At(agents[1].Entity()); a.Dist(b) < 8*wt.Cell {
		t.Errorf("they are at %v and %v", a, b)
	}
}

func TestASearchCoversOnlyWhereTheQuarryCouldBeByNow(t *testing.T) {
	grid, at := wt.Map(wings)
	w := wt.New(t, systems.Options{Grid: grid})
	quarry := w.Thing(at['z'], components.Movement)
	components.Movement.Get(w.Entry(quarry)).Speed = 50
	agent := seekers(w, 1, "guards", at, quarry, tactics.Search(lost).Speed(1))[0]
	components.Senses.Get(w.Entry(agent.Entity())).Sight = 1
	w.Run(20)
	places := maps.Collect(tactics.Unsearched(w.World(), agent.Entity()))
	wt.Equal(t, "whether it could be 80 and 120 units on", [2]bool{places[at['x'].Add(wt.V(80, 0))] > 0, places[at['x'].Add(wt.V(120, 0))] > 0}, [2]bool{true, false})
	w.Run(200)
	wt.Equal(t, "whether it could be behind the wall", maps.Collect(tactics.Unsearched(w.World(), agent.Entity()))[at['z']], 0)
}

func TestASearchFollowsLinksAndEndsWhenNothingIsLeft(t *testing.T) {
	grid, at := wt.Map(wings)
	for _, want := range []ai.Status{ai.Failure, ai.Success} {
		w := wt.New(t, systems.Options{Grid: grid})
		ticks, status := untilOneEnds(w, seekers(w, 3, "guards", at, w.Thing(at['z']), tactics.Search(lost).For(time.Hour)))
		if status != want || ticks > 300 {
			t.Errorf("the result is %v after %d ticks; want %v", status, ticks, want)
		}
		grid.SetLink("hatch", nav.Link{From: at['3'], To: at['3'].Add(wt.V(0, 2*wt.Cell))})
	}
}

func TestASearchFollowsLinksOnOtherMaps(t *testing.T) {
	grid, at := wt.Map(`
		a.x1#2.......z`)
	roads, hatch := nav.NewWaypoints(wt.Cell), nav.Link{From: at['1'], To: at['2']}
	roads.Connect(roads.Add(at['a'], nav.Ground{}), roads.Add(at['1'], nav.Ground{}))
	roads.Connect(roads.Add(at['2'], nav.Ground{}), roads.Add(at['z'], nav.Ground{}))
	roads.SetSight(grid)
	roads.SetLink("hatch", hatch)
	grid.SetLink("hatch", hatch)
	for _, level := range []nav.Map{roads, tiles.New(grid, tiles.Options{})} {
		w := wt.New(t, systems.Options{Map: level})
		_, status := untilOneEnds(w, seekers(w, 1, "guards", at, w.Thing(at['z']), tactics.Search(lost).For(time.Hour)))
		wt.Equal(t, fmt.Sprintf("the result on a %T", level), status, ai.Success)
	}
}

func TestASearchWithNothingToGoOnFails(t *testing.T) {
	w := wt.New(t, systems.Options{})
	w.Finish(w.Once(tactics.Search(lost), wt.V(0, 0), components.Movement, components.Senses), ai.Failure, 1)
}

func TestSearchersWhoDieOrStopLeaveNoClaim(t *testing.T) {
	for seed := range uint64(12) {
		grid, at := wt.Map(wings)
		w, random := wt.New(t, systems.Options{Grid: grid, Seed: seed}), rand.New(rand.NewPCG(seed, 0))
		agents := seekers(w, 5, "guards", at, w.Thing(at['z']), tactics.Search(lost).For(time.Hour))
		for _, agent := range agents[1:] {
			w.Run(random.IntN(20))
			[]func(){agent.Pause, agent.Stop, func() { w.Remove(agent.Entity()) }}[random.IntN(3)]()
		}
		w.Finish(agents[0], ai.Failure, 900)
		for _, agent := range agents {
			wt.Equal(t, "the cells left to it", len(maps.Collect(tactics.Unsearched(w.World(), agent.Entity()))), 0)
		}
	}
}
