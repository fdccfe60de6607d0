package systems_test

import (
	"fmt"
	"slices"
	"testing"
	"time"

	"github.com/ebimiso/ebimiso/ai"
	"github.com/ebimiso/ebimiso/ai/bt"
	"github.com/ebimiso/ebimiso/ai/utility"
	"github.com/ebimiso/ebimiso/internal/meter"
	wt "github.com/ebimiso/ebimiso/internal/test/worldtest"
	"github.com/ebimiso/ebimiso/systems"
	"github.com/ebimiso/ebimiso/world"
)

// fakeClock makes time pass only by what it returns.
func fakeClock(t *testing.T) (spend func(time.Duration)) {
	var now time.Duration
	before := meter.Now
	t.Cleanup(func() { meter.Now = before })
	meter.Now = func() time.Duration { return now }
	return func(d time.Duration) { now += d }
}

type slowModule struct{ plan func() }

func (slowModule) Name() string                       { return "slow" }
func (m slowModule) Plan(*world.World, time.Duration) { m.plan() }

func costOf(costs []ai.Cost, name string) ai.Cost {
	if i := slices.IndexFunc(costs, func(c ai.Cost) bool { return c.Name == name }); i >= 0 {
		return costs[i]
	}
	return ai.Cost{}
}

func TestAProfileSaysWhereTheTimeGoes(t *testing.T) {
	const µs = time.Microsecond
	spend, frame := fakeClock(t), 0
	w := wt.New(t, systems.Options{Modules: []world.Module{slowModule{func() {
		if frame++; frame == 30 {
			spend(6000 * µs)
		}
	}}}})
	guard := ai.MustCompile("guard", bt.Priority(
		bt.When(ai.Check("Look", func(*ai.Context) bool { spend(30 * µs); return false }), bt.Idle()),
		bt.Otherwise(ai.Do("Walk", func(*ai.Context) ai.Status { spend(5 * µs); return ai.Running })),
	))
	cook := ai.MustCompile("cook", utility.System(utility.Option(ai.Measure("Hunger", func(*ai.Context) float64 { spend(7 * µs); return 1 }), bt.Idle())))
	for range 3 {
		w.Spawn(guard, wt.V(0, 0))
	}
	w.Spawn(cook, wt.V(0, 0))
	if _, on := w.Profile(); on {
		t.Fatal("it profiles unasked")
	}
	w.SetProfiling(true)
	w.Run(70)
	p, _ := w.Profile()
	wt.Equal(t, "the frame", p.Frame, ai.Cost{Name: "Frame", Mean: 212 * µs, Worst: 6112 * µs, Calls: 1})
	wt.Equal(t, "the mean of Think", costOf(p.Stages, "Think").Mean, 112*µs)
	wt.Equal(t, "the stages", len(p.Stages), 5)
	wt.Equal(t, "the costliest module", p.Modules[0], ai.Cost{Name: "slow", Mean: 100 * µs, Worst: 6000 * µs, Calls: 1})
	wt.Equal(t, "the graphs", fmt.Sprint(p.Graphs), "[{guard 105µs 105µs 3} {cook 7µs 7µs 1}]")
	wt.Equal(t, "the nodes", fmt.Sprint(p.Nodes[:3]), "[{guard/priority/Look 90µs 90µs 3} {guard/priority/Walk 15µs 15µs 3} {cook/utility/Hunger 7µs 7µs 1}]")

	for range 997 {
		w.Spawn(guard, wt.V(0, 0))
	}
	w.Run(130)
	p, _ = w.Profile()
	if got := p.Nodes[0].Mean; got < 29_000*µs || got > 31_000*µs || p.Graphs[0].Mean != 35_000*µs {
		t.Errorf("in a crowd, the costliest node takes %v and its graph %v; want about 30 ms, and 35 ms", got, p.Graphs[0].Mean)
	}
}
