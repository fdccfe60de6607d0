package life

import (
	"time"

	"github.com/ebimiso/ebimiso/ai"
	"github.com/ebimiso/ebimiso/ai/bt"
	"github.com/ebimiso/ebimiso/components"
	"github.com/ebimiso/ebimiso/game/internal/sim"
	"github.com/ebimiso/ebimiso/smartobjects"
)

// Apples is how many a full tree has.
const Apples = 4

const (
	appleTreeID = "apple_tree"
	regrowTicks = 45 * sim.TicksPerSecond
)

// appleTree is the one object written in Go, since it has a stock: it refuses
// everyone while bare.
type appleTree struct{}

var appleTreeData = smartobjects.ObjectData{Smart: appleTree{}, Tags: []string{"vegan"}, Slots: 1, Places: []ai.Vec2{{X: 15, Y: 12}}}

func (appleTree) Capability(need string) float64 {
	if need == "hunger" {
		return 0.6
	}
	return 0
}

func (appleTree) Accepts(c *ai.Context, r smartobjects.Request) bool {
	tree, ok := components.EntryOf(c, r.Object)
	return ok && Thing.Get(tree).Picked < Apples
}

func (appleTree) Interaction(*ai.Context, smartobjects.Request) *smartobjects.Interaction {
	return &pickApple
}

var pickApple = smartobjects.Interaction{
	Behaviour: ai.MustCompile("pick_apple", bt.Sequence(
		act(gesture{Says: "Picking an apple", Pose: "work", For: 2 * time.Second}),
		act(gesture{Says: "Eating an apple", Pose: "eat", Holding: "apple", For: 2 * time.Second}),
	)),
	OnComplete: func(c *ai.Context, r smartobjects.Request, result ai.Status) {
		if tree, ok := components.EntryOf(c, r.Object); ok && result == ai.Success {
			Thing.Get(tree).Picked++
		}
	},
}

func (v *Village) growApples() {
	if v.Frame%regrowTicks != 0 {
		return
	}
	for _, e := range v.All(Thing) {
		Thing.Get(e).Picked = max(0, Thing.Get(e).Picked-1)
	}
}
