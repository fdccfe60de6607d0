package recipes

import (
	"testing"
	"time"

	"github.com/yohamta/donburi"

	"github.com/ebimiso/ebimiso/components"
	"github.com/ebimiso/ebimiso/internal/test/worldtest"
	"github.com/ebimiso/ebimiso/smartobjects"
	"github.com/ebimiso/ebimiso/systems"
)

func TestALonelyVillagerChatsWithAnotherAndBothFeelBetter(t *testing.T) {
	g := newGame(t, "A chat", systems.Options{})
	var villagers []*donburi.Entry
	for i, loneliness := range []float64{0.9, 0.6} {
		at := worldtest.V(float64(120*i), 0)

		villager, _ := g.spawn("villager", at, components.Needs, smartobjects.Object)
		components.Needs.SetValue(villager, components.NewNeeds(components.Need{Name: "chat", Level: loneliness, Rate: 0.01}))
		smartobjects.Object.SetValue(villager, must(smartobjects.FromLibrary(g.lib, "person")))

		villagers = append(villagers, villager)
	}
	g.play(10 * time.Second)
	if len(g.deeds) != 2 || len(g.doers("Talk")) != 2 || g.deeds[0].at.Dist(g.deeds[1].at) > 40 {
		t.Errorf("the talk was %v; want one from each, side by side", g.deeds)
	}
	for _, villager := range villagers {
		if level := components.Needs.Get(villager).Level("chat"); level > 0.55 {
			t.Errorf("a villager's need is still %v", level)
		}
	}
}
