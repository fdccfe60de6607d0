package components_test

import (
	"fmt"
	"math"
	"strings"
	"testing"

	"github.com/ebimiso/ebimiso/ai"
	"github.com/ebimiso/ebimiso/ai/bt"
	"github.com/ebimiso/ebimiso/ai/utility"
	"github.com/ebimiso/ebimiso/components"
	wt "github.com/ebimiso/ebimiso/internal/test/worldtest"
	"github.com/ebimiso/ebimiso/systems"
)

func TestNeedsRiseOnEachAgentsClock(t *testing.T) {
	w := wt.New(t, systems.Options{})
	shared := components.NewNeeds(components.Need{Name: "hunger", Rate: 0.1})
	agent := func(set func(*ai.Instance)) ai.Entity {
		a := w.Once(bt.Idle(), origin, components.Needs)
		set(a)
		return a.Entity()
	}
	want := map[ai.Entity]float64{
		w.Thing(origin, components.Needs):                                      0.2,
		agent(func(a *ai.Instance) { a.SetSchedule(ai.Schedule{Every: 1e9}) }): 0.2,
		agent(func(a *ai.Instance) { a.SetTimeScale(2) }):                      0.4,
		agent(func(a *ai.Instance) { a.SetTimeScale(9) }):                      1,
		agent((*ai.Instance).Pause):                                            0,
	}
	for e := range want {
		components.Needs.SetValue(w.Entry(e), shared)
	}
	w.Run(20)
	for e, level := range want {
		if got := components.Needs.Get(w.Entry(e)).Level("hunger"); math.Abs(got-level) > 1e-9 {
			t.Errorf("hunger is %v; want %v", got, level)
		}
	}
}

func TestNeedsStayInRange(t *testing.T) {
	needs := components.NewNeeds(components.Need{Name: "a", Level: 7}, components.Need{Name: "b", Level: math.NaN()}, components.Need{Name: "c", Level: 0.5})
	needs.Set(components.Need{Name: "c", Level: 0.25, Rate: -1})
	needs.Cover("b", -0.5)
	needs.Cover("unknown", 1)
	needs.Raise(1)
	got := ""
	for need := range needs.All() {
		got += fmt.Sprint(need.Name, need.Level, " ")
	}
	wt.Equal(t, "the needs", got, "a1 b0.5 c0 ")
	defer func() { wt.Equal(t, "the panic names the need", strings.Contains(fmt.Sprint(recover()), `"9"`), true) }()
	for i := range components.MaxNeeds {
		needs.Set(components.Need{Name: fmt.Sprint(i)})
	}
}

func TestNeedLevelIsAFactor(t *testing.T) {
	w := wt.New(t, systems.Options{})
	agent := w.Once(utility.System(
		utility.Exit(components.NeedLevel("hungre"), ai.Failure), utility.Exit(components.NeedLevel("hunger"), ai.Success),
	).Threshold(0.45), origin, components.Needs)
	components.Needs.Get(w.Entry(agent.Entity())).Set(components.Need{Name: "hunger", Rate: 1})
	wt.Equal(t, "the ticks", w.Finish(agent, ai.Success, 10), 5)
	wt.Equal(t, "the warnings", strings.Count(w.Log.String(), "no such need"), 1)
}
