package host

import (
	"math/rand/v2"
	"testing"

	"github.com/yohamta/donburi"

	"github.com/ebimiso/ebimiso/ai"
)

type nobody struct{}

func (nobody) Removed(ai.Entity) {}

func TestLookupsAgreeWithDonburiAfterEntitiesLeaveTheirPlaces(t *testing.T) {
	member, other, absent := donburi.NewComponentType[int](), donburi.NewComponentType[int](), donburi.NewTag()
	world, random := donburi.NewWorld(), rand.New(rand.NewPCG(1, 1))
	h := New(world, absent, nobody{})
	var all []donburi.Entity
	for step := range 600 {
		all = append(all, world.Create(member))
		if step%20 == 0 {
			h.EachEntry(member, true, func(*donburi.Entry) {})
		}
		switch e := all[random.IntN(len(all))]; {
		case !world.Valid(e):
		case step%3 == 0:
			world.Remove(e)
		case step%3 == 1:
			member.Set(world.Entry(e), new(int))
		case world.Entry(e).HasComponent(other):
			world.Entry(e).RemoveComponent(other)
		default:
			world.Entry(e).AddComponent(other)
		}
		for _, e := range all {
			for _, component := range []*donburi.ComponentType[int]{member, other} {
				var want *int
				if world.Valid(e) && world.Entry(e).HasComponent(component) {
					want = component.Get(world.Entry(e))
				}
				if got := Get(h, ai.Entity(e), component); got != want || h.Exists(ai.Entity(e)) != world.Valid(e) {
					t.Fatalf("step %d: %v has %p, not %p, or exists wrongly", step, e, got, want)
				}
			}
		}
	}
}
