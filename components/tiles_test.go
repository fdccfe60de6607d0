package components_test

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/ebimiso/ebimiso/ai"
	"github.com/ebimiso/ebimiso/ai/bt"
	"github.com/ebimiso/ebimiso/ai/nav"
	"github.com/ebimiso/ebimiso/ai/nav/tiles"
	"github.com/ebimiso/ebimiso/components"
	ct "github.com/ebimiso/ebimiso/internal/test/crowdtest"
	wt "github.com/ebimiso/ebimiso/internal/test/worldtest"
	"github.com/ebimiso/ebimiso/systems"
)

// dungeon is a world on a board, which checks the rules in every turn.
type dungeon struct {
	*wt.World
	t       *testing.T
	board   *tiles.Board
	marks   map[rune][]ai.Vec2
	bodies  []ai.Entity
	applies bool // the game applies the intents itself
	swaps   int
}

func newDungeon(t *testing.T, grid *nav.Grid, rules tiles.Options, options systems.Options) *dungeon {
	d := &dungeon{t: t, board: tiles.New(grid, rules)}
	options.Map = d.board
	d.World = wt.New(t, options)
	return d
}

func inEachDungeon(t *testing.T, drawing string, test func(t *testing.T, d *dungeon)) {
	for i, rules := range []tiles.Options{{}, {Diagonal: true}, {Diagonal: true, DiagonalCost: 1.5, CutCorners: true}} {
		t.Run(fmt.Sprintf("%+v", rules), func(t *testing.T) {
			grid, marks := ct.Map(drawing)
			d := newDungeon(t, grid, rules, systems.Options{})
			d.marks, d.applies = marks, i == 1
			test(t, d)
		})
	}
}

func (d *dungeon) mark(r rune) ai.Vec2 { return d.marks[r][0] }

func (d *dungeon) cell(e ai.Entity) nav.Cell { return d.board.Grid().CellAt(d.At(e)) }

func (d *dungeon) body(e ai.Entity) *components.MovementData {
	return components.Movement.Get(d.Entry(e))
}

func (d *dungeon) solid(e ai.Entity) ai.Entity {
	d.body(e).Solid, d.bodies = true, append(d.bodies, e)
	return e
}

func (d *dungeon) statue(at ai.Vec2) ai.Entity { return d.solid(d.Thing(at, components.Movement)) }

func (d *dungeon) monster(root ai.Node, at ai.Vec2, target ai.Entity) *ai.Instance {
	agent := d.Once(root, at, components.Movement)
	who.Set(agent, target)
	d.solid(agent.Entity())
	return agent
}

func (d *dungeon) turns(count int) {
	d.t.Helper()
	for range count {
		before, after := map[ai.Entity]nav.Cell{}, tiles.Occupants{}
		for _, e := range d.bodies {
			before[e] = d.cell(e)
		}
		if d.Update(time.Second); !d.applies {
			d.Move(time.Second)
		}
		for _, e := range d.bodies {
			if d.applies {
				d.Put(e, d.At(e).Add(d.body(e).Intent))
			}
			from, to, steps := d.body(e).Step()
			_, can := d.board.Mover(d.body(e).Mover).StepCost(from, to)
			if now := d.cell(e); steps != (now != before[e]) || steps && (!can || from != before[e] || d.At(e) != d.board.Grid().Center(to)) || after.Has(now) {
				d.t.Fatalf("%v went from %v to %v, where %v is; its step is %v, %v, %v", e, before[e], now, after[now], from, to, steps)
			}
			if other := after[from]; steps && other != 0 && before[other] == to {
				d.swaps++
			}
			after[d.cell(e)] = e
		}
	}
}

// finish plays until the agents have a result, which must be the one wanted, and returns the turns.
func (d *dungeon) finish(want ai.Status, limit int, agents ...*ai.Instance) (turns int) {
	d.t.Helper()
	for _, agent := range agents {
		for ; turns < limit && !agent.Status().Finished(); turns++ {
			d.turns(1)
		}
		if agent.Status() != want {
			d.t.Fatalf("after %d turns the agent at %v has %v (%s); want %v", turns, d.cell(agent.Entity()), agent.Status(), components.LastWalkFailure(agent), want)
		}
	}
	return turns
}

const cellar = `
	a....#....b
	.....#.....
	..c..D..e..
	.....#.....
	d....#....#`

func TestOnTilesEveryWalkTakesOneStepATurn(t *testing.T) {
	inEachDungeon(t, cellar, func(t *testing.T, d *dungeon) {
		var finder tiles.Finder
		way, _ := finder.Find(d.board, tiles.Route{To: d.board.Grid().CellAt(d.mark('b'))}, nil)
		walker := d.monster(components.MoveTo(d.mark('b')), d.mark('a').Add(wt.V(5, -7)), 0)
		wt.Equal(t, "the turns", d.finish(ai.Success, 99, walker), len(way)+1)

		chaser := d.monster(components.Chase(who), d.mark('d'), walker.Entity())
		d.finish(ai.Success, 16, chaser)
		wt.Equal(t, "whether it is adjacent", d.board.Adjacent(d.cell(chaser.Entity()), d.cell(walker.Entity())), true)

		guard := d.monster(components.Patrol([]ai.Vec2{d.mark('c'), d.mark('e'), d.mark('d')}).Once(), d.mark('a'), 0)
		follower := d.monster(components.Follow(who), d.mark('d'), guard.Entity())
		d.turns(14)
		expectBetween(t, "the follower's distance in cells", d.At(follower.Entity()).Dist(d.At(guard.Entity()))/ct.Cell, 1, 3.2)
		d.finish(ai.Success, 30, guard)

		visited := map[nav.Cell]bool{}
		follower.Swap(ai.MustCompile("roam", components.Wander(3*ct.Cell)))
		follower.SetRunOnce(false)
		for range 60 {
			d.turns(1)
			visited[d.cell(follower.Entity())] = true
		}
		expectBetween(t, "the cells wandered over", float64(len(visited)), 10, 60)
		wt.Equal(t, "the log", d.Log.String(), "")
	})
}

func TestOnTilesAChaseDoesNotCatchAcrossACorner(t *testing.T) {
	inEachDungeon(t, "a#. #b. ...", func(t *testing.T, d *dungeon) {
		chaser := d.monster(components.Chase(who), d.mark('a'), d.statue(d.mark('b')))
		d.finish(ai.Failure, 1, chaser)
		wt.Equal(t, "the reason", components.LastWalkFailure(chaser), nav.WalledOff)
	})
}

func TestOnTilesChasersSurroundTheirQuarryAndTheRestWait(t *testing.T) {
	inEachDungeon(t, strings.Repeat("aaa........ ", 2)+"aaa....b... "+strings.Repeat("aaa........ ", 2), func(t *testing.T, d *dungeon) {
		quarry, caught, room := d.statue(d.mark('b')), 0, 0
		var pack []*ai.Instance
		for _, at := range d.marks['a'] {
			pack = append(pack, d.monster(components.Chase(who), at, quarry))
		}
		d.turns(40)
		for i, agent := range pack {
			if d.board.Adjacent(d.cell(quarry), nav.Cell{X: 6 + i%3, Y: 1 + i/3}) {
				room++
			}
			if agent.Status() == ai.Success {
				caught++
			}
			wt.Equal(t, "whether a chaser failed", agent.Status() == ai.Failure, false)
		}
		wt.Equal(t, "those who caught it", caught, room)
	})
}

func TestOnTilesTwoGoRoundEachOtherIfTheyCanAndElseSwap(t *testing.T) {
	for drawing, swaps := range map[string]int{"........ a......b ........": 0, "....... a.....b": 0, "a......b": 1, "a.....b": 1} {
		inEachDungeon(t, drawing, func(t *testing.T, d *dungeon) {
			d.finish(ai.Success, 13, d.monster(components.MoveTo(d.mark('b')), d.mark('a'), 0), d.monster(components.MoveTo(d.mark('a')), d.mark('b'), 0))
			wt.Equal(t, "the swaps in "+drawing, d.swaps, swaps)
		})
	}
}

func TestOnTilesCrowdsGetThroughACorridorBothWays(t *testing.T) {
	inEachDungeon(t, ct.Corridor, func(t *testing.T, d *dungeon) {
		var all []*ai.Instance
		for i := range 25 {
			all = append(all, d.monster(components.MoveTo(d.mark('A')), d.marks['a'][2*i], 0), d.monster(components.MoveTo(d.mark('B')), d.marks['b'][2*i], 0))
		}
		for turn := 0; len(all) > 0; turn++ {
			if d.turns(1); turn > 120 {
				t.Fatalf("%d have not arrived", len(all))
			}
			all = slices.DeleteFunc(all, func(agent *ai.Instance) bool {
				at := d.At(agent.Entity())
				if left := min(at.Dist(d.mark('A')), at.Dist(d.mark('B'))); agent.Status() == ai.Failure || agent.Status() == ai.Success && left > 5*ct.Cell {
					t.Fatalf("an agent has %v at %v", agent.Status(), d.cell(agent.Entity()))
				}
				return agent.Status() == ai.Success
			})
		}
	})
}

func TestOnTilesAPluggedWayIsGoneRoundOrFails(t *testing.T) {
	inEachDungeon(t, "a...s...b .#######. .#######. .#######. ....t....", func(t *testing.T, d *dungeon) {
		plug := d.statue(d.mark('s'))
		agent := d.monster(components.MoveTo(d.mark('b')), d.mark('a'), 0)
		d.turns(4)
		wt.Equal(t, "whom it waits for", d.body(agent.Entity()).WaitsFor, plug)
		d.finish(ai.Success, 30, agent)
		d.statue(d.mark('t'))
		agent.Swap(ai.MustCompile("back", components.MoveTo(d.mark('a'))))
		d.finish(ai.Failure, 60, agent)
		wt.Equal(t, "the reason", components.LastWalkFailure(agent), components.Blocked)
	})
}

func TestOnTilesOneThatFleesFindsTheDoorAndKeepsClear(t *testing.T) {
	inEachDungeon(t, `
		.....#..........
		.b.a.#..........
		.....#..........
		................`, func(t *testing.T, d *dungeon) {
		threat := d.statue(d.mark('b'))
		coward := d.monster(components.Flee(who), d.mark('a'), threat)
		d.finish(ai.Success, 12, coward)
		expectBetween(t, "its distance in cells", d.At(coward.Entity()).Dist(d.At(threat))/ct.Cell, 8, 9)

		archer := d.monster(components.KeepDistance(who, 6*ct.Cell, 7*ct.Cell), d.mark('a'), threat)
		d.turns(12)
		expectBetween(t, "the archer's distance in cells", d.At(archer.Entity()).Dist(d.At(threat))/ct.Cell, 6, 7)
	})
}

func TestOnTilesAScheduleMakesACreatureSlow(t *testing.T) {
	inEachDungeon(t, "a........b", func(t *testing.T, d *dungeon) {
		snail := d.monster(components.MoveTo(d.mark('b')), d.mark('a'), 0)
		snail.SetSchedule(ai.Schedule{Every: 3 * time.Second})
		expectBetween(t, "the turns", float64(d.finish(ai.Success, 99, snail)), 26, 30)
	})
}

func TestOnTilesTheGameHasTheLastWord(t *testing.T) {
	grid, at := wt.Map("ab.c. ..#..")
	d := newDungeon(t, grid, tiles.Options{}, systems.Options{})
	back, front := d.monster(components.MoveTo(at['c']), at['a'], 0), d.monster(components.MoveTo(at['c']), at['b'], 0)
	d.Update(time.Second)
	d.body(front.Entity()).Intent = ai.Vec2{}
	d.Move(time.Second)
	wt.Equal(t, "where the one behind is", d.At(back.Entity()), at['a'])

	// The player's intent is one step, and its mass takes the cell.
	player := d.statue(at['c'])
	d.body(player).Intent, d.body(player).Mass = wt.V(-20, 1), 2
	d.turns(2)
	wt.Equal(t, "who is in the middle", components.Occupants(d.World.World(), nil)[nav.Cell{X: 2}], player)
	d.body(player).Intent = wt.V(0, 1)
	d.turns(1)
	wt.Equal(t, "the player's cell after walking at a wall", d.cell(player), nav.Cell{X: 2})
}

func TestOnTilesLinksAndChangesAreHonoured(t *testing.T) {
	for _, behaviour := range []string{"", "door"} {
		grid, at := wt.Map("a..1#2..b")
		grid.SetLink("door", nav.Link{From: at['1'], To: at['2'], Behaviour: behaviour})
		d := newDungeon(t, grid, tiles.Options{}, systems.Options{Library: wt.Library(t, wt.Files("door.yaml", "format: 1\nroot: {wait: 3s}"))})
		east, west := d.monster(components.MoveTo(at['b']), at['a'], 0), d.monster(components.MoveTo(at['a']), at['b'], 0)
		expectBetween(t, "the turns with "+behaviour, float64(d.finish(ai.Success, 20, east, west)-len(behaviour)), 7, 10)

		east.Swap(ai.MustCompile("back", components.MoveTo(at['1'])))
		d.turns(1)
		grid.RemoveLink("door")
		d.finish(ai.Failure, 1, east)
		wt.Equal(t, "the log", d.Log.String(), "")
	}
}

func TestOnTilesUnstickFindsAFreeCell(t *testing.T) {
	grid, at := wt.Map("a.b.")
	d := newDungeon(t, grid, tiles.Options{}, systems.Options{})
	d.statue(centre(1, 0))
	stuck := d.monster(components.Unstick(), at['a'], 0)
	shut(grid, at['a'])
	d.Finish(stuck, ai.Success, 1)
	wt.Equal(t, "where it is", d.At(stuck.Entity()), at['b'])
}

func TestOnTilesSteeringNodesSayWhatToUse(t *testing.T) {
	for remedy, node := range map[string]ai.Node{
		"use keep_distance": components.Orbit(who, 40), "use follow": components.Flock(nil), "use chase": components.Intercept(who),
		"use move_to": components.FollowFlow("F", new(nav.Flow)), "use within": components.Follow(who).Offset(wt.V(1, 1)),
	} {
		d := newDungeon(t, nav.NewGrid(9, 9, wt.Cell), tiles.Options{}, systems.Options{})
		d.monster(node, centre(0, 0), d.statue(centre(5, 5)))
		if d.turns(2); !strings.Contains(d.Log.String(), remedy) {
			t.Errorf("the log is %q; want %q", d.Log.String(), remedy)
		}
	}
}

// horde is monsters of every sort in a cave, round a hero who patrols.
func horde(t *testing.T, seed uint64, count, workers int) *dungeon {
	random, grid := rand.New(rand.NewPCG(seed, 1)), nav.NewGrid(40, 30, wt.Cell)
	var open []ai.Vec2
	for _, i := range random.Perm(40 * 30) {
		if open = append(open, centre(i%40, i/40)); random.IntN(5) == 0 {
			shut(grid, open[len(open)-1])
			open = open[:len(open)-1]
		}
	}
	d := newDungeon(t, grid, tiles.Options{Diagonal: seed%2 == 0}, systems.Options{Workers: workers, Seed: seed})
	graphs := []*ai.Graph{
		ai.MustCompile("patrol", components.Patrol(open[:5])), ai.MustCompile("wander", components.Wander(100)), ai.MustCompile("chase", components.Chase(who)),
		ai.MustCompile("flee", bt.Sequence(components.Flee(who), components.Wander(200))), ai.MustCompile("follow", components.Follow(who)),
	}
	for i := range count {
		agent := d.Spawn(graphs[i%len(graphs)], open[i], components.Movement)
		d.solid(agent.Entity())
		who.Set(agent, d.bodies[0])
	}
	return d
}

func (d *dungeon) places() (all []ai.Vec2) {
	for _, e := range d.bodies {
		all = append(all, d.At(e))
	}
	return all
}

func TestOnTilesAHordeIsTheSameAfterASaveARestoreAndWithWorkers(t *testing.T) {
	for seed := range uint64(2) {
		straight, parallel, loaded := horde(t, seed, 300, 0), horde(t, seed, 300, 2), horde(t, seed, 300, 0)
		straight.turns(15)
		var snapshot systems.Snapshot
		then := straight.places()
		save, err := straight.Save(nil)
		if err != nil || straight.Snapshot(&snapshot) != nil {
			t.Fatal(err)
		}
		straight.turns(15)
		want := straight.places()
		if parallel.turns(30); !slices.Equal(parallel.places(), want) || slices.Equal(then, want) {
			t.Errorf("seed %d: it differs with workers, or nobody moved", seed)
		}
		for d, back := range map[*dungeon]func() ([]ai.Restart, error){
			loaded:   func() ([]ai.Restart, error) { return loaded.Load(save, nil) },
			straight: func() ([]ai.Restart, error) { return straight.Restore(&snapshot, nil) },
		} {
			for i, e := range d.bodies {
				d.Put(e, then[i])
			}
			restarts, err := back()
			if d.turns(15); err != nil || len(restarts) > 0 || !slices.Equal(d.places(), want) {
				t.Errorf("seed %d, loaded %v: it differs; %v, %v", seed, d == loaded, restarts, err)
			}
		}
	}
}

func TestOnTilesATurnAllocatesNothing(t *testing.T) {
	d := horde(t, 2, 50, 0)
	d.Run(400)
	if count := testing.AllocsPerRun(50, func() { d.Run(1) }); count > 0 {
		t.Errorf("%v allocations in a turn", count)
	}
}

func TestOnTilesAnIdleAgentMakesWayUnlessItIsPlantedOrOfAnotherGroup(t *testing.T) {
	for i, want := range []ai.Status{ai.Success, ai.Failure, ai.Failure} {
		inEachDungeon(t, "a..s..b", func(t *testing.T, d *dungeon) {
			idler := d.body(d.monster(bt.Idle(), d.mark('s'), 0).Entity())
			idler.Planted, idler.Group = i == 1, uint32(i)
			d.finish(want, 12, d.monster(components.MoveTo(d.mark('b')), d.mark('a'), 0))
		})
	}
}
