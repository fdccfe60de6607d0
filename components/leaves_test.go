package components_test

import (
	"strings"
	"testing"

	"github.com/yohamta/donburi"

	"github.com/ebimiso/ebimiso/ai"
	"github.com/ebimiso/ebimiso/ai/bt"
	"github.com/ebimiso/ebimiso/ai/fsm"
	"github.com/ebimiso/ebimiso/ai/utility"
	"github.com/ebimiso/ebimiso/components"
	wt "github.com/ebimiso/ebimiso/internal/test/worldtest"
	"github.com/ebimiso/ebimiso/systems"
)

var ammo = donburi.NewComponentType[int](3).SetName("Ammo")

func TestTypedLeavesGetTheComponentOrFailWithOneWarning(t *testing.T) {
	loaded := components.Measure("Loaded", ammo, func(_ *ai.Context, n *int) float64 { return float64(*n) })
	for _, leaf := range []ai.Node{
		components.Do("Do", ammo, func(_ *ai.Context, n *int) ai.Status { return ai.Result(*n == 3) }),
		components.Check("Check", ammo, func(_ *ai.Context, n *int) bool { return *n == 3 }),
		components.Action[int, struct{}]{Name: "Action", Component: ammo, Update: func(_ *ai.Context, n *int, _ *struct{}) ai.Status { return ai.Result(*n == 3) }},
		utility.System(utility.Exit(ai.Number(0.5), ai.Failure), utility.Exit(loaded, ai.Success)),
	} {
		w, g := wt.New(t, systems.Options{}), ai.MustCompile("test", leaf)
		armed, unarmed := w.Spawn(g, origin, ammo), w.Spawn(g, origin)
		w.Spawn(g, origin)
		w.Run(3)
		wt.Equal(t, "the statuses", [2]ai.Status{armed.Status(), unarmed.Status()}, [2]ai.Status{ai.Success, ai.Failure})
		wt.Equal(t, "the warnings", strings.Count(w.Log.String(), "Ammo component"), 1)
	}
}

func TestActionThatLosesItsComponentStillGetsItsStop(t *testing.T) {
	var trace wt.Trace
	hook := func(name string) func(*ai.Context, *int, *int) {
		return func(_ *ai.Context, n, shots *int) { trace.Add("%s %d %d", name, *n, *shots) }
	}
	w := wt.New(t, systems.Options{})
	agent := w.Spawn(ai.MustCompile("fire", components.Action[int, int]{
		Name: "Fire", Component: ammo, Start: hook("start"), Pause: hook("pause"), Unpause: hook("unpause"),
		Update: func(_ *ai.Context, n, shots *int) ai.Status {
			*n, *shots = *n-1, *shots+1
			return ai.Running
		},
		Stop: func(_ *ai.Context, n, shots *int, why ai.Outcome) { trace.Add("%v %v %d", why, n, *shots) },
	}), origin, ammo)
	w.Run(2)
	agent.Pause()
	agent.Unpause()
	w.Entry(agent.Entity()).RemoveComponent(ammo)
	w.Run(3)
	trace.Expect(t, "start 3 0, pause 1 2, unpause 1 2, failed <nil> 2")
}

func TestLeafSeesAComponentThatAnEarlierOneReplaced(t *testing.T) {
	w := wt.New(t, systems.Options{})
	has := func(want int) ai.Node {
		return components.Check("Has", ammo, func(_ *ai.Context, n *int) bool { return *n == want })
	}
	reload := ai.Instant("Reload", func(c *ai.Context) { ammo.Set(components.Entry(c), new(9)) })
	w.Finish(w.Once(bt.Sequence(has(3), reload, has(9)), origin, ammo), ai.Success, 1)
}

func TestWorldLeafWithNoWorldNamesTheRemedy(t *testing.T) {
	var fault *ai.Fault
	ai.NewRuntime(ai.Options{OnFault: func(f *ai.Fault) { fault = f }}).NewInstance(ai.MustCompile("walk", components.MoveTo(origin))).Update(wt.Step)
	if fault == nil || !strings.Contains(fault.Error(), "systems.Behaviours") {
		t.Errorf("the fault is %v", fault)
	}
}

// reloading is a kind that replaces the component before it runs its child.
type reloading struct{ child ai.Node }

func (reloading) Kind() ai.Kind { return ai.Kind{Name: "reloading"} }

func (n reloading) Build(b *ai.Builder) ai.Runner {
	child := b.Child(n.child)
	return ai.RunnerFunc(func(c *ai.Context) ai.Status {
		ammo.Set(components.Entry(c), new(9))
		return child.Update(c)
	})
}

func TestLeafSeesAComponentThatItsParentReplaced(t *testing.T) {
	has := func(want int) ai.Node {
		return components.Do("Has", ammo, func(_ *ai.Context, n *int) ai.Status { return ai.Result(*n == want) })
	}
	loaded := components.Check("Loaded", ammo, func(_ *ai.Context, n *int) bool { return *n > 0 })
	for _, root := range []ai.Node{reloading{has(9)}, bt.Parallel(reloading{has(9)}), bt.Sequence(loaded, reloading{has(9)})} {
		t.Run(root.Kind().Name, func(t *testing.T) {
			w := wt.New(t, systems.Options{})
			w.Finish(w.Once(root, origin, ammo), ai.Success, 1)
		})
	}
}

func TestGuardsAndFactorsEachGetTheirOwnComponent(t *testing.T) {
	fuel := donburi.NewComponentType[int](7).SetName("Fuel")
	var trace wt.Trace
	check := func(component *donburi.ComponentType[int]) ai.Perception {
		return components.Check("Check", component, func(_ *ai.Context, n *int) bool { trace.Add("%d", *n); return false })
	}
	measure := func(component *donburi.ComponentType[int]) ai.Factor {
		return components.Measure("Measure", component, func(_ *ai.Context, n *int) float64 { trace.Add("%d", *n); return 1 })
	}
	refuel := ai.Do("Refuel", func(c *ai.Context) ai.Status {
		fuel.Set(components.World(c).Entry(donburi.Entity(c.Entity())), new(*fuel.Get(components.Entry(c))+1))
		return ai.Running
	})
	stay := func(component *donburi.ComponentType[int]) fsm.Transition {
		return fsm.To("only").When(check(component))
	}
	for want, root := range map[string]ai.Node{
		"8, 3, 3, 8, 9, 3, 3, 9": fsm.Machine(fsm.State("only", refuel, stay(fuel), stay(ammo), stay(ammo), stay(fuel))),
		"7, 3, 7, 8, 3, 8":       utility.System(utility.Option(measure(fuel), refuel), utility.Option(measure(ammo), refuel), utility.Option(measure(fuel), refuel)),
	} {
		w := wt.New(t, systems.Options{})
		w.Spawn(ai.MustCompile("test", root), origin, ammo, fuel)
		w.Run(2)
		trace.Expect(t, want)
	}
}
