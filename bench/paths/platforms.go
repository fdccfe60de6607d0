package main

import (
	"fmt"
	"runtime"
	"slices"

	"github.com/yohamta/donburi"
	"github.com/yohamta/donburi/features/math"
	"github.com/yohamta/donburi/features/transform"

	"github.com/ebimiso/ebimiso/ai"
	"github.com/ebimiso/ebimiso/ai/nav"
	"github.com/ebimiso/ebimiso/ai/nav/platform"
	"github.com/ebimiso/ebimiso/bench/internal/ground"
	"github.com/ebimiso/ebimiso/bench/internal/measure"
	"github.com/ebimiso/ebimiso/components"
	"github.com/ebimiso/ebimiso/internal/test/platformtest"
	"github.com/ebimiso/ebimiso/systems"
)

const platformChasers, platformFrames = 500, 1200

func reportPlatforms(r *measure.Report) {
	r.Table(fmt.Sprintf("Random platform levels, for one body. A change is of one cell. %d chasers follow a quarry that runs and jumps about, for %d frames.", platformChasers, platformFrames),
		"Row", "Moves", "Build, ms", "Change, ms", "Worst change, ms", "Mean frame, ms", "Worst frame, ms")
	for _, size := range [][2]int{{40, 24}, {200, 40}, {500, 100}} {
		name := fmt.Sprintf("platforms/%dx%d", size[0], size[1])
		if !r.Wants(name) {
			continue
		}
		var builds, changes, worstChanges, frames, worstFrames measure.Samples
		moves := 0
		for range passes {
			grid := platformtest.Random(1, size[0], size[1])
			var level *platform.Level
			var err error
			runtime.GC()
			builds = append(builds, measure.Seconds(func() { level, err = platform.New(grid, platform.Bodies{"": platformtest.Bodies()[""]}) }))
			if err != nil {
				panic(err)
			}
			moves = len(slices.Collect(level.Mover("").Moves()))
			chase, change := chaseOnPlatforms(level, grid), changePlatforms(level.Mover(""), grid)
			frames, worstFrames = append(frames, chase.Mean()), append(worstFrames, slices.Max(chase))
			changes, worstChanges = append(changes, change.Mean()), append(worstChanges, slices.Max(change))
		}
		r.Row(name, moves, builds.Median()*1e3, changes.Median()*1e3, worstChanges.Median()*1e3, frames.Median()*1e3, worstFrames.Median()*1e3)
	}
}

func changePlatforms(m *platform.Map, grid *nav.Grid) (times measure.Samples) {
	random := ground.Seeded(5)
	width, height := grid.Size()
	for range 30 {
		grid.SetCost(nav.Cell{X: random.IntN(width), Y: random.IntN(height)}, nav.Blocked)
		times = append(times, measure.Seconds(func() { m.Revision() }))
	}
	return times
}

func chaseOnPlatforms(level *platform.Level, grid *nav.Grid) (times measure.Samples) {
	s, random, m := &scene{world: donburi.NewWorld(), grid: grid}, ground.Seeded(6), level.Mover("")
	s.brains = systems.NewBehaviours(s.world, systems.Options{Map: level, OnFault: func(f *ai.Fault) { panic(f) }})
	var floors []ai.Vec2
	for move := range m.Moves() {
		if move.Kind == "walk" {
			floors = append(floors, move.From)
		}
	}
	spawn := func(at ai.Vec2, graph *ai.Graph) *ai.Instance {
		agent := s.spawn(nav.Cell{}, components.MovementData{Speed: m.Body().Speed}, graph)
		transform.SetWorldPosition(s.world.Entry(donburi.Entity(agent.Entity())), math.Vec2(at))
		return agent
	}
	// The quarry patrols places that all lead to each other.
	var route []ai.Vec2
	for len(route) < len(floors)/8 {
		home := floors[random.IntN(len(floors))]
		route = slices.DeleteFunc(slices.Clone(floors), func(at ai.Vec2) bool {
			return m.WhyNot(nav.Route{From: home, To: at}) != "" || m.WhyNot(nav.Route{From: at, To: home}) != ""
		})
	}
	random.Shuffle(len(route), func(i, j int) { route[i], route[j] = route[j], route[i] })
	quarry, key := spawn(route[0], ai.MustCompile("run", components.Patrol(route))), ai.NewKey[ai.Entity]("quarry")
	chase := ai.MustCompile("chase", components.Chase(key))
	for range platformChasers {
		key.Set(spawn(route[random.IntN(len(route))], chase), quarry.Entity())
	}
	runtime.GC()
	for range platformFrames {
		times = append(times, measure.Seconds(s.frame))
	}
	return times
}
