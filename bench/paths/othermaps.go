package main

import (
	"fmt"
	"math"
	"slices"

	"github.com/yohamta/donburi"

	"github.com/ebimiso/ebimiso/ai"
	"github.com/ebimiso/ebimiso/ai/bt"
	"github.com/ebimiso/ebimiso/ai/nav"
	"github.com/ebimiso/ebimiso/ai/nav/tiles"
	"github.com/ebimiso/ebimiso/bench/internal/ground"
	"github.com/ebimiso/ebimiso/bench/internal/measure"
	"github.com/ebimiso/ebimiso/components"
	"github.com/ebimiso/ebimiso/systems"
)

const otherMonsters, otherFrames, otherAlarm = 200, 300, 20

// reportOtherMaps measures monsters on boards, and on hexagons that have the smaller one's walls.
func reportOtherMaps(r *measure.Report) {
	r.Table(fmt.Sprintf("%d solid monsters wander among rooms, and after %d frames all chase or flee a patrolling player, or each makes for a far place of its own. "+
		"On a board a frame is a turn. Each of the %d frames counts with the least of its times in %d runs.", otherMonsters, otherAlarm, otherFrames, hordeRuns),
		"Row", "Worst frame, ms", "At frame", "Mean frame, ms")
	for _, kind := range []string{"four", "eight", "hexes"} {
		for _, side := range []int{64, sceneSide} {
			for _, errand := range []string{"chase", "flee", "far"} {
				name := fmt.Sprintf("maps/%s/%d/%s", kind, side, errand)
				if !r.Wants(name) || kind == "hexes" && side == sceneSide {
					continue
				}
				frames := slices.Repeat(measure.Samples{math.Inf(1)}, otherFrames)
				for range hordeRuns {
					play := newOtherScene(kind, side, errand)
					for i, least := range frames {
						frames[i] = min(least, measure.Seconds(play))
					}
				}
				r.Row(name, slices.Max(frames)*1e3, slices.Index(frames, slices.Max(frames)), frames.Mean()*1e3)
			}
		}
	}
}

func newOtherScene(kind string, side int, errand string) (play func()) {
	t, _ := ground.Rooms(side)
	s, random, land, now := &scene{world: donburi.NewWorld(), grid: t.Grid(sceneCellSize)}, ground.Seeded(11), t.Mainland(), 0
	var m nav.Map = tiles.New(s.grid, tiles.Options{Diagonal: kind == "eight"})
	centre := s.grid.Center
	if kind == "hexes" {
		hexes := nav.Hexes{Columns: side, Rows: side, Side: sceneCellSize}
		graph := hexes.Waypoints()
		for i := range graph.Len() {
			if c := hexes.Cell(i); !t.IsOpen(c.X, c.Y) {
				graph.SetGround(i, nav.Wall())
			}
		}
		m, centre = graph, hexes.Center
	}
	s.brains = systems.NewBehaviours(s.world, systems.Options{Map: m, OnFault: func(f *ai.Fault) { panic(f) }})
	random.Shuffle(len(land), func(i, j int) { land[i], land[j] = land[j], land[i] })
	spawn := func(at nav.Cell, graph *ai.Graph) *ai.Instance {
		agent := s.spawn(at, components.MovementData{Radius: 5, Speed: 90, Solid: true}, graph)
		s.brains.World().SetPosition(agent.Entity(), centre(at))
		return agent
	}
	player := spawn(land[0], ai.MustCompile("player", components.Patrol([]ai.Vec2{centre(ground.RoomMiddle(1, 1)), centre(ground.RoomMiddle(2, 2))})))
	prey, place := ai.NewKey[ai.Entity]("prey"), ai.NewKey[ai.Vec2]("place")
	alarmed := map[string]ai.Node{"chase": components.Chase(prey), "flee": components.Flee(prey).Until(1e5), "far": components.MoveTo(place)}[errand]
	monster := ai.MustCompile("monster", bt.Priority(
		bt.When(ai.Check("Alarm", func(*ai.Context) bool { return now > otherAlarm }), alarmed),
		bt.Otherwise(components.Wander(100)),
	))
	for _, at := range land[1 : 1+otherMonsters] {
		agent := spawn(at, monster)
		prey.Set(agent, player.Entity())
		place.Set(agent, centre(ground.Pick(random, land)))
	}
	return func() {
		now++
		s.frame()
	}
}
