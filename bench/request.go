package bench

import (
	"math"
	"math/rand/v2"

	"github.com/yohamta/donburi"
	dmath "github.com/yohamta/donburi/features/math"
	"github.com/yohamta/donburi/features/transform"

	"github.com/ebimiso/ebimiso/ai"
	"github.com/ebimiso/ebimiso/ai/bt"
	"github.com/ebimiso/ebimiso/components"
	"github.com/ebimiso/ebimiso/smartobjects"
	"github.com/ebimiso/ebimiso/systems"
)

// An agent has about six objects within its radius, at any size.
const (
	areaPerAgent  = 1000
	requestRadius = 100
)

// request has every agent asking, or using what it got for three ticks. Those
// that find all busy ask again on every tick.
func request(agents int) Run {
	eat := ai.MustCompile("eat", bt.Sequence(bt.WaitTicks(2), components.Do("Eat", agentComponent, func(_ *ai.Context, a *agentData) ai.Status {
		a.act(1)
		return ai.Success
	})))
	meal := smartobjects.Offers{{Need: "hunger", Amount: 0.5, Interaction: smartobjects.Interaction{Behaviour: eat}}}
	menus := [][]string{{"vegan"}, {"vegan", "warm"}, {"vegan", "nuts"}, {"meat"}}

	c := newCrowd(agents, components.Behaviour, transform.Transform)
	for i, e := range c.world.CreateMany(agents/5, smartobjects.Object, transform.Transform) {
		smartobjects.Object.SetValue(c.world.Entry(e), smartobjects.ObjectData{Smart: meal, Tags: menus[i%len(menus)], Slots: 2})
	}
	random, side := rand.New(rand.NewPCG(1, 1)), math.Sqrt(float64(agents)*areaPerAgent)
	transform.Transform.Each(c.world, func(entry *donburi.Entry) {
		transform.Transform.Get(entry).LocalPosition = dmath.Vec2{X: random.Float64() * side, Y: random.Float64() * side}
	})
	brains := c.brains(ai.MustCompile("hungry", smartobjects.RequestAction{
		Need: "hunger", Tags: []string{"vegan"}, Without: []string{"nuts"}, Within: ai.Const[float64](requestRadius),
	}), systems.Options{})
	return c.run(func() { brains.Update(frame) })
}
