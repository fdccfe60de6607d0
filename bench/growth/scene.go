package main

import (
	"math"
	"math/rand/v2"
	"time"

	"github.com/yohamta/donburi"
	dmath "github.com/yohamta/donburi/features/math"
	"github.com/yohamta/donburi/features/transform"

	"github.com/ebimiso/ebimiso/ai"
	"github.com/ebimiso/ebimiso/ai/nav"
	"github.com/ebimiso/ebimiso/bench/internal/ground"
	"github.com/ebimiso/ebimiso/components"
	"github.com/ebimiso/ebimiso/systems"
)

const (
	frameTime    = time.Second / 60
	cellSize     = 16
	yardSide     = 400
	areaPerAgent = 2500
)

// sideFor returns the side of a square that holds so many agents at the usual density.
func sideFor(agents int) float64 { return math.Sqrt(float64(agents) * areaPerAgent) }

// roomsOver returns a map of rooms that covers a square.
func roomsOver(side float64) *nav.Grid {
	t, _ := ground.Rooms(int(math.Ceil(side / cellSize)))
	return t.Grid(cellSize)
}

// scene is a game's world on a square.
type scene struct {
	world  donburi.World
	brains *systems.Behaviours
	grid   *nav.Grid // nil for none
	side   float64
	random *rand.Rand
}

func newScene(side float64, grid *nav.Grid) *scene {
	s := &scene{world: donburi.NewWorld(), grid: grid, side: side, random: ground.Seeded(1)}
	s.brains = systems.NewBehaviours(s.world, systems.Options{Grid: grid, OnFault: func(f *ai.Fault) { panic(f) }})
	return s
}

// spot draws a point that is clear of the walls.
func (s *scene) spot() ai.Vec2 { return s.spotNear(ai.Vec2{X: s.side / 2, Y: s.side / 2}, s.side) }

// spotNear is spot in a square about a point.
func (s *scene) spotNear(middle ai.Vec2, side float64) ai.Vec2 {
	for {
		at := middle.Add(ai.Vec2{X: s.random.Float64() - 0.5, Y: s.random.Float64() - 0.5}.Scale(side))
		if s.grid == nil || s.grid.Fits(at, cellSize/2) {
			return at
		}
	}
}

func (s *scene) place(at ai.Vec2, with ...donburi.IComponentType) *donburi.Entry {
	entry := s.world.Entry(s.world.Create(append(with, transform.Transform)...))
	transform.SetWorldPosition(entry, dmath.Vec2(at))
	return entry
}

// spawn puts an agent at a random spot.
func (s *scene) spawn(graph *ai.Graph, with ...donburi.IComponentType) (*donburi.Entry, *ai.Instance) {
	entry := s.place(s.spot(), append(with, components.Behaviour)...)
	components.Behaviour.Get(entry).Graph = graph
	agent, err := s.brains.Agent(entry.Entity())
	if err != nil {
		panic(err)
	}
	return entry, agent
}

// crowd spawns agents that all run one node.
func (s *scene) crowd(agents int, root ai.Node, with ...donburi.IComponentType) {
	graph := ai.MustCompile("agent", root)
	for range agents {
		s.spawn(graph, with...)
	}
}

func (s *scene) frame() {
	s.brains.Update(frameTime)
	s.brains.Move(frameTime)
}
