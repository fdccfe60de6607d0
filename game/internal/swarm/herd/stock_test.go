package herd

import (
	"fmt"
	"testing"

	"github.com/yohamta/donburi"

	"github.com/ebimiso/ebimiso/ai"
	"github.com/ebimiso/ebimiso/ai/bt"
	"github.com/ebimiso/ebimiso/components"
	"github.com/ebimiso/ebimiso/game/internal/sim"
	"github.com/ebimiso/ebimiso/systems"
)

// BenchmarkStock compares a whole step of the herd with one of stock movers,
// which stand where its animals do and run a single node.
func BenchmarkStock(b *testing.B) {
	for _, count := range []int{DefaultAgents, MaxAgents} {
		h := start(b, count)
		h.run(120, func(*Input) {})
		plain, limited := components.MovementData{Speed: strolling}, components.MovementData{Speed: strolling, Acceleration: 100}
		ahead := components.Do("Ahead", components.Movement, func(_ *ai.Context, m *components.MovementData) ai.Status {
			m.Intent.X = m.Speed
			return ai.Running
		})
		for _, c := range []struct {
			name string
			body components.MovementData
			root ai.Node
		}{
			{"movement", plain, ahead},
			{"acceleration", limited, ahead},
			{"flow", plain, components.FollowFlow("Water", &h.Land.Water)},
			{"flock", plain, components.Flock(nil)},
			{"flee", plain, bt.Sequence(components.Flee(h.Animals[0].At).Until(60), bt.Idle())},
		} {
			b.Run(fmt.Sprintf("agents=%d/%s", count, c.name), func(b *testing.B) {
				brains := h.stockCopy(c.body, c.root)
				for b.Loop() {
					brains.Update(sim.Step)
					brains.Move(sim.Step)
				}
			})
		}
		b.Run(fmt.Sprintf("agents=%d/own", count), func(b *testing.B) {
			for b.Loop() {
				h.Step(h.Autopilot(), nil)
			}
		})
	}
}

func (h *Herd) stockCopy(body components.MovementData, root ai.Node) *systems.Behaviours {
	ecs, graph := donburi.NewWorld(), ai.MustCompile("stock", root)
	brains := systems.NewBehaviours(ecs, systems.Options{
		Grid:        h.Land.Grid,
		Position:    func(e *donburi.Entry) (ai.Vec2, bool) { return animal.Get(e).At, true },
		SetPosition: func(e *donburi.Entry, at ai.Vec2) { animal.Get(e).At = at },
	})
	for _, a := range h.Animals {
		e := ecs.Entry(ecs.Create(animal, components.Movement, components.Behaviour))
		animal.SetValue(e, a)
		components.Movement.SetValue(e, body)
		components.Behaviour.Get(e).Graph = graph
	}
	brains.Update(sim.Step) // this one makes the agents
	return brains
}
