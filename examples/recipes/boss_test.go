package recipes

import (
	"testing"
	"time"

	"github.com/ebimiso/ebimiso/ai"
	"github.com/ebimiso/ebimiso/systems"
)

func TestABossRoarsOnceAndChangesItsAttacksWhenHurt(t *testing.T) {
	g := newGame(t, "A boss", systems.Options{})
	_, boss := g.spawn("boss", ai.Vec2{})
	fight := func() map[string]int {
		g.deeds = nil
		g.play(time.Minute)
		counts := map[string]int{}
		for i, d := range g.deeds {
			if counts[d.name]++; i > 0 && d.name == g.deeds[i-1].name {
				t.Errorf("%s came twice in a row", d.name)
			}
		}
		return counts
	}
	if calm := fight(); len(calm) != 2 || calm["Swipe"] == 0 || calm["Bite"] == 0 {
		t.Errorf("unhurt, the boss did %v", calm)
	}

	health := ai.NewKey[int]("health")
	health.Set(boss, 40)

	angry := fight()
	if g.deeds[0].name != "Roar" || angry["Roar"] != 1 || angry["Slam"] == 0 || angry["Meteor"] == 0 || angry["Meteor"] > 3 {
		t.Errorf("hurt, the boss began with %s, and did %v", g.deeds[0].name, angry)
	}
}
