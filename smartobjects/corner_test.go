package smartobjects_test

import (
	"testing"
	"time"

	"github.com/yohamta/donburi/features/transform"

	"github.com/ebimiso/ebimiso/ai"
	"github.com/ebimiso/ebimiso/ai/nav"
	"github.com/ebimiso/ebimiso/components"
	ct "github.com/ebimiso/ebimiso/internal/test/crowdtest"
	wt "github.com/ebimiso/ebimiso/internal/test/worldtest"
	"github.com/ebimiso/ebimiso/smartobjects"
	"github.com/ebimiso/ebimiso/systems"
)

// The object stands at a crossroads of a lattice, so the straight way to it is past a corner.
func TestACornerKeepsNoUserFromAnObjectThatMoves(t *testing.T) {
	const side = 7
	roads := nav.NewWaypoints(40)
	for i := range side * side {
		if roads.Add(wt.V(float64(i%side*32), float64(i/side*32)), nav.Ground{}); i%side > 0 {
			roads.Connect(i-1, i)
		}
		if i >= side {
			roads.Connect(i-side, i)
		}
	}
	for i := range side * side {
		s := ct.New(systems.Options{Map: roads})
		s.Frame = time.Second / 20
		e := s.ECS.Entry(s.ECS.Create(smartobjects.Object, components.Movement, transform.Transform))
		components.Movement.SetValue(e, components.MovementData{Radius: 8, Solid: true})
		smartobjects.Object.SetValue(e, smartobjects.ObjectData{Ring: 90, Smart: smartobjects.Offers{{Need: "attack", Amount: 1}}})
		s.World().SetPosition(ai.Entity(e.Entity()), wt.V(96, 96))
		from := wt.V(float64(i%side*32), float64(i/side*32))
		s.Add(from, components.MovementData{Speed: 80, Radius: 8, Solid: true}, smartobjects.RequestAction{Need: "attack", Queue: ai.Const(time.Minute)})
		if s.Finish(4*time.Second) > 0 {
			t.Errorf("from %v, it stands at %v", from, s.Bodies[0].At())
		}
	}
}
