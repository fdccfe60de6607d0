package smartobjects_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/ebimiso/ebimiso/ai"
	"github.com/ebimiso/ebimiso/ai/bt"
	"github.com/ebimiso/ebimiso/ai/goap"
	"github.com/ebimiso/ebimiso/ai/library"
	"github.com/ebimiso/ebimiso/components"
	"github.com/ebimiso/ebimiso/internal/test/allocs"
	wt "github.com/ebimiso/ebimiso/internal/test/worldtest"
	"github.com/ebimiso/ebimiso/smartobjects"
	"github.com/ebimiso/ebimiso/systems"
)

const (
	smithFile = `format: 1
blackboard: {ore: {type: int}, tool: {type: bool}}
root:
  planner:
    equipped: {want: tool, offered: true}
  facts: {ore: {key: $ore}, tool: {key: $tool}}
  within: 1000
`
	mineFile  = "format: 1\nobject: {slots: 1, offers: {dig: {effects: [ore += 1, dust += 1], cost: 1, do: {wait: 500ms}}}}"
	forgeFile = "format: 1\nobject: {slots: 1, offers: {forge: {requires: ore >= 2, effects: [tool, ore -= 2], cost: 2, do: {wait: 1s}}}}"
	guildFile = "format: 1\nobject: {slots: 1, offers: {borrow: {requires: member, effects: tool, do: succeed}}}"
)

type smithy struct {
	*wt.World
	t   *testing.T
	lib *library.Library
}

func newSmithy(t *testing.T) smithy {
	lib := wt.Library(t, wt.Files("smith.yaml", smithFile, "mine.yaml", mineFile, "forge.yaml", forgeFile, "guild.yaml", guildFile))
	return smithy{wt.New(t, systems.Options{Library: lib}), t, lib}
}

func (s smithy) place(id string, x float64) ai.Entity {
	data, err := smartobjects.FromLibrary(s.lib, id)
	if err != nil {
		s.t.Fatal(err)
	}
	e := s.Thing(wt.V(x, 0), smartobjects.Object)
	smartobjects.Object.SetValue(s.Entry(e), data)
	return e
}

func (s smithy) smith(ore int) *ai.Instance {
	agent := s.Spawn(wt.Graph(s.t, s.lib, "smith"), wt.V(0, 0), components.Movement)
	ai.NewKey[int]("ore").Set(agent, ore)
	return agent
}

func planOf(agent *ai.Instance) string {
	plan, _ := goap.PlanOf(agent)
	return fmt.Sprint(plan.Steps, plan.Cost)
}

func heldBy(agent *ai.Instance) (objects string) {
	for _, r := range smartobjects.Requests(agent) {
		objects += fmt.Sprint(r.Object)
	}
	return objects
}

func TestPlacingAForgeTeachesAPlannerToForge(t *testing.T) {
	s := newSmithy(t)
	smith, mine := s.smith(0), s.place("mine", 100)
	s.place("guild", 10)   // requires a fact that the smith does not know
	s.place("forge", 1001) // out of reach
	s.Finish(smith, ai.Failure, 1)
	wt.Equal(t, "the missing fact", goap.LastFailure(smith), "tool")

	s.place("forge", -200)
	s.Run(10)
	wt.Equal(t, "the plan", planOf(smith), "[dig dig forge] 8")
	wt.Equal(t, "what it holds", heldBy(smith), fmt.Sprint(mine))
	s.Finish(smith, ai.Success, 100)
	wt.Equal(t, "the claims left", len(s.Claims()), 0)
	wt.Equal(t, "the tool", ai.NewKey[bool]("tool").Get(smith), true)
}

func TestRemovingAnObjectChangesThePlanBeforeItsStep(t *testing.T) {
	s := newSmithy(t)
	smith, mine, near, far := s.smith(1), s.place("mine", 100), s.place("forge", 200), s.place("forge", 500)
	s.Run(1)
	wt.Equal(t, "the plan", planOf(smith), "[dig forge] 5")
	s.Remove(near)
	s.Run(1)
	wt.Equal(t, "the plan", planOf(smith), "[dig forge] 7.9")
	s.Remove(mine)
	s.Finish(smith, ai.Failure, 1)
	wt.Equal(t, "the missing fact", goap.LastFailure(smith), "ore")
	wt.Equal(t, "claims on "+fmt.Sprint(far), len(s.Claims()), 0)
}

func TestStepsAtOneObjectStayTogether(t *testing.T) {
	s := newSmithy(t)
	for i, step := range []string{"wood", "ore"} {
		smartobjects.Object.SetValue(s.Entry(s.Thing(wt.V(100*float64(i), 0), smartobjects.Object)), smartobjects.ObjectData{
			Smart: smartobjects.Offers{{Need: step, Effects: []ai.Effect{ai.Effect(step + " += 1")}, Cost: 1}}, Remote: i == 1,
		})
	}
	planner := goap.Planner(goap.Goal("stocked", "wood >= 3", "ore >= 3").Offered()).Facts(goap.Kept(ai.NewKey[int]("wood")), goap.Kept(ai.NewKey[int]("ore")))
	agent := s.Once(planner, wt.V(0, 0), components.Movement)
	s.Run(1)
	if plan, _ := goap.PlanOf(agent); len(plan.Steps) != 6 || len(slices.Compact(plan.Steps)) != 2 {
		t.Errorf("the plan is %s", planOf(agent))
	}
}

func TestABusyObjectGivesWayToTheNextBest(t *testing.T) {
	s := newSmithy(t)
	first, second, near, far := s.smith(2), s.smith(2), s.place("forge", 100), s.place("forge", 300)
	s.Run(2)
	wt.Equal(t, "the first holds", heldBy(first), fmt.Sprint(near))
	wt.Equal(t, "the second holds", heldBy(second), fmt.Sprint(far))
}

func TestAnOfferedStepSurvivesALoadAtAnyTick(t *testing.T) {
	play := func(loadAt int) (trace []string) {
		s := newSmithy(t)
		smith := s.smith(0)
		s.place("mine", 50)
		s.place("forge", 100)
		for tick := range 45 {
			if tick == loadAt {
				save, err := s.Save(nil)
				if err != nil {
					t.Fatal(err)
				}
				smith.Stop()
				if restarts, err := s.Load(save, nil); err != nil || len(restarts) > 0 {
					t.Fatal(restarts, err)
				}
			}
			s.Run(1)
			trace = append(trace, fmt.Sprint(smith.Status(), planOf(smith), s.At(smith.Entity()), s.Claims()))
		}
		return trace
	}
	want := strings.Join(play(-1), "\n")
	if !strings.Contains(want, "success") {
		t.Fatalf("the smith never finishes:\n%s", want)
	}
	for tick := range 45 {
		wt.Equal(t, fmt.Sprint("the trace with a load at ", tick), strings.Join(play(tick), "\n"), want)
	}
}

func TestFaultsInAnOfferedStepAreReportedWithTheirLines(t *testing.T) {
	for step, want := range map[string]string{
		"{effects: ore *= 2, do: succeed}":                `:2:44: bad/object: "ore *= 2" is not an effect`,
		"{effects: tool, requires: ore > x, do: succeed}": `:2:60: bad/object: "ore > x" does not end in a whole number`,
		"{effects: tool, cost: -1, do: succeed}":          ":2:56: bad/object: cost is -1",
		"{amount: 1, requires: tool, do: succeed}":        ":2:29: bad/object: dig has no effects",
	} {
		err := systems.NewLibrary().Load(wt.Files("bad.yaml", "format: 1\nobject: {slots: 1, offers: {dig: "+step+"}}")).Err()
		if err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s gives %v; want %s", step, err, want)
		}
	}
}

func TestWalksAreCostedFromWhereTheAgentWillBe(t *testing.T) {
	s := newSmithy(t)
	smith := s.smith(0)
	s.place("mine", 600)
	s.place("forge", -100)
	beyond := s.place("forge", 700)
	s.Run(1)
	wt.Equal(t, "the plan", planOf(smith), "[dig dig forge] 11")
	plan, _ := goap.PlanOf(smith)
	wt.Equal(t, "the forge", plan.By[2], beyond)
}

func TestStartingOfferedStepsDoesNotAllocate(t *testing.T) {
	s := newSmithy(t)
	s.place("mine", 20)
	s.place("forge", 40)
	tools := 0
	s.Spawn(ai.MustCompile("smith", bt.Sequence(equip, wearOut, ai.Instant("Count", func(*ai.Context) { tools++ }))), wt.V(0, 0), components.Movement)
	s.Run(200)
	tools = 0
	wt.Equal(t, "the allocations in 200 ticks", allocs.Steady(func() { s.Run(200) }), 0)
	wt.Equal(t, "whether it made several tools", tools > 5, true)
}
