package world_test

import (
	"testing"

	"github.com/yohamta/donburi"
	"github.com/yohamta/donburi/ecs"
	"github.com/yohamta/donburi/features/transform"

	"github.com/ebimiso/ebimiso/ai"
	"github.com/ebimiso/ebimiso/components"
	wt "github.com/ebimiso/ebimiso/internal/test/worldtest"
	"github.com/ebimiso/ebimiso/systems"
)

func TestAChildStaysWhereItIsWhenItsParentIsRemoved(t *testing.T) {
	for _, lost := range []string{"cart", "barge"} {
		w := withModules(t)
		things := map[string]ai.Entity{"barge": w.Thing(wt.V(0, 100)), "cart": w.Thing(wt.V(50, 0))}
		rider := w.Spawn(ai.MustCompile("ride", components.MoveTo(wt.V(500, 100))), wt.V(1, 0), components.Movement, enemy).Entity()
		transform.GetTransform(w.Entry(things["barge"])).LocalRotation = 30
		transform.AppendChild(w.Entry(things["barge"]), w.Entry(things["cart"]), false)
		transform.AppendChild(w.Entry(things["cart"]), w.Entry(rider), false)
		watcher := w.Spawn(ai.MustCompile("look", components.Sees(enemy, ai.Key[ai.Entity]{})), nowhere, components.Senses)
		w.Run(1)
		w.Remove(things[lost])
		w.MakeNoise(components.Noise{Radius: 500})
		w.Run(1)
		w.Thing(wt.V(9000, 9000)) // takes the parent's id
		w.Run(1)
		wt.Equal(t, "without the "+lost+", the rider's place", w.At(rider), wt.V(81, 100))
		wt.Equal(t, "its rotation", transform.WorldRotation(w.Entry(rider)), 30)
		wt.Equal(t, "whether it is seen", watcher.Status(), ai.Success)
	}
}

func TestDonburiStillRemovesOrphans(t *testing.T) {
	w := withModules(t)
	parent, child := w.Thing(nowhere), w.Thing(nowhere)
	transform.AppendChild(w.Entry(parent), w.Entry(child), false)
	w.Remove(parent)
	transform.HierarchySystem.RemoveHierarchyChildren(ecs.NewECS(w.ECS))
	wt.Equal(t, "whether the child is there", w.Exists(child), false)
}

func TestAParentThatWentUnseenCountsAsTheOrigin(t *testing.T) {
	for name, lose := range map[string]func(parent *donburi.Entry){
		"removed before the system was made": func(parent *donburi.Entry) { parent.Remove() },
		"left with no transform":             func(parent *donburi.Entry) { parent.RemoveComponent(transform.Transform) },
	} {
		ecs := donburi.NewWorld()
		parent, child := ecs.Entry(ecs.Create(transform.Transform)), ecs.Entry(ecs.Create(transform.Transform, components.Movement))
		transform.AppendChild(parent, child, false)
		lose(parent)
		brains := systems.NewBehaviours(ecs, systems.Options{})
		components.Movement.Get(child).Intent = wt.V(10, 0)
		brains.Move(wt.Step)
		at, _ := brains.World().Position(ai.Entity(child.Entity()))
		wt.Equal(t, "with its parent "+name+", the place", at, wt.V(1, 0))
	}
}
