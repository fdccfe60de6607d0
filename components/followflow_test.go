package components_test

import (
	"fmt"
	"testing"

	"github.com/ebimiso/ebimiso/ai"
	"github.com/ebimiso/ebimiso/ai/nav"
	"github.com/ebimiso/ebimiso/components"
	wt "github.com/ebimiso/ebimiso/internal/test/worldtest"
	"github.com/ebimiso/ebimiso/systems"
)

func TestFollowersOfAFlowKeepOutOfWallsAndStopDead(t *testing.T) {
	for _, speed := range []float64{15, 100, 9000} {
		for _, within := range []float64{0, 25} {
			for _, worldHasGrid := range []bool{true, false} {
				t.Run(fmt.Sprint(speed, within, worldHasGrid), func(t *testing.T) {
					grid, at := wt.Map(slalom)
					var flow nav.Flow
					flow.Build(grid, nav.Destination{To: []ai.Vec2{at['g']}, Radius: 4, Within: within})
					w := wt.New(t, systems.Options{Grid: map[bool]*nav.Grid{true: grid}[worldHasGrid]})
					agent := w.Spawn(fromFile(t, "Home", components.FollowFlow("Home", &flow).Speed(speed)), at['a'], components.Movement)
					body(w, agent).Radius = 4
					for tick := 0; agent.Status() != ai.Success; tick++ {
						if w.Run(1); tick > 400 || !grid.Fits(w.At(agent.Entity()), 0) {
							t.Fatalf("%v at %v after %d ticks", agent.Status(), w.At(agent.Entity()), tick)
						}
					}
					expectNear(t, w, agent, at['g'], within+0.01)
					end := w.At(agent.Entity())
					w.Run(3)
					wt.Equal(t, "the place after more ticks", w.At(agent.Entity()), end)
				})
			}
		}
	}
}

func TestAStaleFlowHoldsItsFollowersUntilItIsBuiltAgain(t *testing.T) {
	grid, at := wt.Map(twoDoors)
	w, home := wt.New(t, systems.Options{Grid: grid}), nav.Destination{To: []ai.Vec2{at['b']}}
	var flow nav.Flow
	flow.Build(grid, home)
	agent := w.Once(components.FollowFlow("Home", &flow), at['a'], components.Movement)
	shut(grid, at['1'])
	w.Run(30)
	wt.Equal(t, "whether it is still on its side", w.At(agent.Entity()).X < at['1'].X, true)
	flow.Build(grid, home)
	w.Finish(agent, ai.Success, 40)
}

func TestANilFlowDoesNotCompile(t *testing.T) {
	_, err := ai.Compile("a", components.FollowFlow("Home", nil))
	wt.Equal(t, "whether there is an error", err != nil, true)
}
