package systems_test

import (
	"bytes"
	"testing"
	"time"

	"github.com/yohamta/donburi"
	"github.com/yohamta/donburi/features/math"
	"github.com/yohamta/donburi/features/transform"

	"github.com/ebimiso/ebimiso/ai"
	"github.com/ebimiso/ebimiso/ai/bt"
	"github.com/ebimiso/ebimiso/ai/nav"
	"github.com/ebimiso/ebimiso/components"
	"github.com/ebimiso/ebimiso/systems"
)

// wanderers returns agents that have roamed an open grid for a second.
func wanderers(count int) *systems.Behaviours {
	ecs, roam := donburi.NewWorld(), ai.MustCompile("roam", bt.Loop(components.Wander(100)))
	brains := systems.NewBehaviours(ecs, systems.Options{Grid: nav.NewGrid(128, 128, 16)})
	for i := range count {
		entry := ecs.Entry(ecs.Create(transform.Transform, components.Movement, components.Behaviour))
		transform.Transform.Get(entry).LocalPosition = math.NewVec2(float64(20+i%100*20), float64(20+i/100*20))
		components.Movement.Get(entry).Speed = 60
		components.Behaviour.SetValue(entry, components.BehaviourData{Graph: roam})
	}
	for range 60 {
		brains.Update(time.Second / 60)
	}
	return brains
}

func TestASaveAndALoadAllocateLittleForEachAgent(t *testing.T) {
	const agents = 1000
	brains := wanderers(agents)
	save := must(brains.Save(nil))
	if each := testing.AllocsPerRun(2, func() { must(brains.Save(nil)) }) / agents; each > 1 {
		t.Errorf("a save allocates %.1f times an agent", each)
	}
	if each := testing.AllocsPerRun(2, func() { must(brains.Load(save, nil)) }) / agents; each > 10 {
		t.Errorf("a load allocates %.1f times an agent", each)
	}
	if !bytes.Equal(must(brains.Save(nil)), save) {
		t.Error("the loaded agents are saved differently")
	}
}
