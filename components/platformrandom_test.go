package components_test

import (
	"math/rand/v2"
	"testing"
	"time"

	"github.com/ebimiso/ebimiso/ai"
	"github.com/ebimiso/ebimiso/ai/bt"
	"github.com/ebimiso/ebimiso/ai/nav/platform"
	"github.com/ebimiso/ebimiso/components"
	pt "github.com/ebimiso/ebimiso/internal/test/platformtest"
	wt "github.com/ebimiso/ebimiso/internal/test/worldtest"
	"github.com/ebimiso/ebimiso/systems"
)

// Agents change their minds at random, about others that are doing the same.
func TestNoNodeLosesABodyOnARandomPlatformLevel(t *testing.T) {
	var graphs []*ai.Graph
	for _, root := range []ai.Node{
		components.Chase(who).Closest(), components.MoveTo(who), components.Follow(who), components.Intercept(who),
		components.Flee(who), components.KeepDistance(who, 50, 90), components.Wander(150), bt.Wait(time.Second),
	} {
		graphs = append(graphs, ai.MustCompile(root.Kind().Name, root))
	}
	for seed := 17; seed < 17+seedsOf(3); seed++ {
		grid, random := pt.Random(uint64(seed), 40, 24), rand.New(rand.NewPCG(uint64(seed), 0))
		level, err := platform.New(grid, pt.Bodies())
		if err != nil {
			t.Fatal(err)
		}
		w := wt.New(t, systems.Options{Map: level})
		var agents []*ai.Instance
		for _, mover := range []string{"", "tall", "wide", "floaty", "square"} {
			for move := range level.Mover(mover).Moves() {
				if move.Kind == "walk" && random.IntN(8) == 0 {
					agent := w.Spawn(graphs[0], move.From, components.Movement)
					components.Movement.Get(w.Entry(agent.Entity())).Mover, agents = mover, append(agents, agent)
				}
			}
		}
		dt := time.Second / time.Duration(30<<(seed%3))
		for frame := range 20 * time.Second / dt {
			for _, agent := range agents {
				if frame == 0 || random.Int64N(int64(2*time.Second/dt)) == 0 {
					who.Set(agent, agents[random.IntN(len(agents))].Entity())
					if err := w.Swap(w.Entry(agent.Entity()).Entity(), graphs[random.IntN(len(graphs))]); err != nil {
						t.Fatal(err)
					}
				}
				why := components.LastWalkFailure(agent)
				if at := w.At(agent.Entity()); at.Y > 24*pt.Cell || why == platform.Stuck || why == platform.MissedJumps {
					t.Fatalf("seed %d, frame %d: %q is at %v in %s: %q", seed, int(frame), components.Movement.Get(w.Entry(agent.Entity())).Mover, at, agent.Graph().ID(), why)
				}
			}
			w.Update(dt)
			w.Move(dt)
		}
	}
}
