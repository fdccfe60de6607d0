package components_test

import (
	"fmt"
	"testing"
	"time"

	"github.com/ebimiso/ebimiso/ai"
	"github.com/ebimiso/ebimiso/ai/nav"
	"github.com/ebimiso/ebimiso/components"
	wt "github.com/ebimiso/ebimiso/internal/test/worldtest"
	"github.com/ebimiso/ebimiso/systems"
)

// tempo is how often a game draws a frame, and how often its agents think.
type tempo struct{ frame, think time.Duration }

var tempos = []tempo{{time.Second / 10, 0}, {time.Second / 60, 0}, {time.Second / 144, 0}, {time.Second / 60, time.Second / 10}}

// stage is a world that is played by the second, at a tempo.
type stage struct {
	*wt.World
	tempo
	puppets []puppet
	build   func(*components.MovementData) // changes the body of each actor
}

// puppet is an entity with no Movement, which the game moves.
type puppet struct {
	entity   ai.Entity
	velocity func() ai.Vec2
}

func newStage(t testing.TB, p tempo, grid *nav.Grid) *stage {
	return &stage{World: wt.New(t, systems.Options{Grid: grid, Seed: 1}), tempo: p}
}

func atEachTempo(t *testing.T, grid *nav.Grid, test func(t *testing.T, s *stage)) {
	for _, p := range tempos {
		t.Run(fmt.Sprint("frame ", p.frame, " think ", p.think), func(t *testing.T) { test(t, newStage(t, p, grid)) })
	}
}

// actor spawns an agent that runs root once, with a body of radius 6 and a target in the key who.
func (s *stage) actor(root ai.Node, at ai.Vec2, target ai.Entity) *ai.Instance {
	agent := s.Once(root, at, components.Movement)
	agent.SetSchedule(ai.Schedule{Every: s.think})
	if body(s.World, agent).Radius = 6; s.build != nil {
		s.build(body(s.World, agent))
	}
	who.Set(agent, target)
	return agent
}

func (s *stage) puppet(at ai.Vec2, velocity func() ai.Vec2) ai.Entity {
	e := s.Thing(at)
	s.puppets = append(s.puppets, puppet{e, velocity})
	return e
}

func steadily(x, y float64) func() ai.Vec2 { return func() ai.Vec2 { return wt.V(x, y) } }

func (s *stage) step() {
	s.Update(s.frame)
	s.Move(s.frame)
	for _, p := range s.puppets {
		s.Put(p.entity, s.At(p.entity).Add(p.velocity().Scale(s.frame.Seconds())))
	}
}

func (s *stage) frames(seconds float64) int { return int(seconds/s.frame.Seconds() + 0.5) }

func (s *stage) play(seconds float64) {
	for range s.frames(seconds) {
		s.step()
	}
}

// watch plays, and gives each frame's place and speed of an agent.
func (s *stage) watch(agent *ai.Instance, seconds float64, see func(at ai.Vec2, speed float64)) {
	for range s.frames(seconds) {
		from := s.spot(agent)
		s.step()
		see(s.spot(agent), s.spot(agent).Dist(from)/s.frame.Seconds())
	}
}

// finish plays until an agent has a result or the time is up, and returns the seconds that it took.
func (s *stage) finish(agent *ai.Instance, seconds float64, each ...func()) float64 {
	frames := 0
	for ; frames < s.frames(seconds) && !agent.Status().Finished(); frames++ {
		s.step()
		for _, f := range each {
			f()
		}
	}
	return float64(frames) * s.frame.Seconds()
}

func (s *stage) spot(agent *ai.Instance) ai.Vec2 { return s.At(agent.Entity()) }

func (s *stage) apart(agent *ai.Instance, e ai.Entity) float64 { return s.spot(agent).Dist(s.At(e)) }

func expectBetween(t *testing.T, what string, got, least, most float64) {
	t.Helper()
	if !(got >= least && got <= most) {
		t.Fatalf("%s is %.4g; want from %.4g to %.4g", what, got, least, most)
	}
}

// walled returns a grid of that size in units, with a wall over each rectangle of left, top, right and bottom.
func walled(width, height, cell float64, walls ...[4]float64) *nav.Grid {
	grid := nav.NewGrid(int(width/cell), int(height/cell), cell)
	for _, wall := range walls {
		for y := wall[1] + cell/2; y < wall[3]; y += cell {
			for x := wall[0] + cell/2; x < wall[2]; x += cell {
				shut(grid, wt.V(x, y))
			}
		}
	}
	return grid
}
