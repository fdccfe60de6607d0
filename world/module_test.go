package world_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/yohamta/donburi"

	"github.com/ebimiso/ebimiso/ai"
	"github.com/ebimiso/ebimiso/components"
	wt "github.com/ebimiso/ebimiso/internal/test/worldtest"
	"github.com/ebimiso/ebimiso/systems"
	"github.com/ebimiso/ebimiso/world"
)

var (
	purse   = donburi.NewComponentType[int]().SetName("Purse")
	nowhere ai.Vec2
)

func withModules(t *testing.T, modules ...world.Module) *wt.World {
	return wt.New(t, systems.Options{Modules: modules})
}

func panicOf(f func()) (text string) {
	defer func() { text = fmt.Sprint(recover()) }()
	f()
	return ""
}

func requireText(t *testing.T, got, want string) {
	t.Helper()
	if !strings.Contains(got, want) {
		t.Errorf("got %q; want %q in it", got, want)
	}
}

// witness plays every part but saving, and records its calls.
type witness struct {
	*wt.Trace
	name      string
	onRemoved func(w *world.World, e ai.Entity)
}

func (m *witness) Name() string                          { return m.name }
func (m *witness) Join(*world.World)                     { m.Add("%s joins", m.name) }
func (m *witness) Sense(*world.World, time.Duration)     { m.Add("%s senses", m.name) }
func (m *witness) Think(*world.World, time.Duration)     { m.Add("%s thinks", m.name) }
func (m *witness) Plan(*world.World, time.Duration)      { m.Add("%s plans", m.name) }
func (m *witness) Steer(*world.World, time.Duration)     { m.Add("%s steers", m.name) }
func (m *witness) Move(_ *world.World, dt time.Duration) { m.Add("%s moves %v", m.name, dt) }
func (m *witness) Restored(*world.World)                 { m.Add("%s is restored", m.name) }

func (m *witness) Removed(w *world.World, e ai.Entity) {
	if m.Add("%s misses %d", m.name, *world.Get(w, e, purse)); m.onRemoved != nil {
		m.onRemoved(w, e)
	}
}

func TestStagesRunInOrderRoundTheAgents(t *testing.T) {
	var trace wt.Trace
	w := withModules(t, &witness{Trace: &trace, name: "a"}, &witness{Trace: &trace, name: "b"})
	w.Spawn(ai.MustCompile("g", trace.Action("Act")), nowhere)
	w.Run(1)
	w.LateUpdate(wt.Step)
	var snapshot systems.Snapshot
	wt.Equal(t, "the snapshot's error", w.Snapshot(&snapshot), nil)
	_, err := w.Restore(&snapshot, nil)
	wt.Equal(t, "the restore's error", err, nil)
	trace.Expect(t, "a joins, b joins, a senses, b senses, a thinks, b thinks, start Act, Act, a plans, b plans, a steers, b steers, "+
		"a moves 100ms, b moves 100ms, a is restored, b is restored")
}

func TestModulesHearOfEachRemovalOnceTheAgentHasStopped(t *testing.T) {
	var trace wt.Trace
	again := func(w *world.World, e ai.Entity) {
		w.ECS().Remove(donburi.Entity(e))
		trace.Add("a bystander is gone")
	}
	w := withModules(t, &witness{Trace: &trace, name: "a", onRemoved: again}, &witness{Trace: &trace, name: "b"})
	agent, thing, bystander := w.Spawn(ai.MustCompile("g", trace.Action("Act")), nowhere, purse).Entity(), w.Thing(nowhere, purse), w.Thing(nowhere, purse)
	purse.SetValue(w.Entry(agent), 1)
	purse.SetValue(w.Entry(thing), 2)
	w.Run(1)
	trace.Take()
	w.Remove(agent)
	w.Remove(thing)
	trace.Expect(t, "stop Act, a misses 1, b misses 1, a misses 2, b misses 2")
	wt.Equal(t, "the entities left", w.ECS.Len(), 1)
	wt.Equal(t, "whether the bystander is there", w.Exists(bystander), true)
}

func TestALeafFindsAModuleByItsTypeOrAnInterface(t *testing.T) {
	var faults []string
	mine := &witness{Trace: new(wt.Trace), name: "mine"}
	w := wt.New(t, systems.Options{Modules: []world.Module{mine}, OnFault: func(f *ai.Fault) { faults = append(faults, fmt.Sprint(f.Value)) }})
	w.Once(ai.Instant("Look", func(c *ai.Context) {
		wt.Equal(t, "the module", world.Use[*witness](c), mine)
		type tracer interface{ Take() string }
		wt.Equal(t, "the first that has an interface", world.Use[tracer](c), tracer(mine))
		world.Use[*larder](c)
	}), nowhere)
	w.Run(1)
	wt.Equal(t, "the faults", fmt.Sprint(faults), "[world: no module is a *world_test.larder; add one to Modules in systems.Options]")
}

// named is a module of any name and state.
type named struct {
	name  string
	state any
}

func (m named) Name() string { return m.name }
func (m named) State() any   { return m.state }

func TestModulesThatCannotWorkAreRefused(t *testing.T) {
	type misnumbered struct {
		_ ai.Versioned `version:"two"`
		N int
	}
	for want, module := range map[string]world.Module{
		"is nil or has no name":                         (*witness)(nil),
		"(world_test.named) is nil or has no name":      named{"", new(int)},
		`two modules are named "paths"`:                 named{"paths", new(int)},
		"of the module m is a int; return a pointer":    named{"m", 3},
		"module m holds a map[int]int in the field Map": named{"m", &struct{ Map map[int]int }{}},
		`has the version "two"`:                         named{"m", &misnumbered{}},
	} {
		requireText(t, panicOf(func() { withModules(t, module) }), want)
	}
}

type clumsy struct{}

func (clumsy) Name() string                       { return "clumsy" }
func (clumsy) Sense(time.Duration)                {}
func (*clumsy) Steer(*world.World, time.Duration) {}

func TestAMethodThatWouldNeverBeCalledDrawsAWarning(t *testing.T) {
	log := withModules(t, clumsy{}).Log.String()
	requireText(t, log, "module=clumsy interface=world.Senser")
	requireText(t, log, "module=clumsy interface=world.Steerer")
	wt.Equal(t, "the log of a sound world", withModules(t, &witness{Trace: new(wt.Trace), name: "a"}).Log.String(), "")
}

// wishes gives agents a component that holds only what their latest tick wrote.
type wishes struct{}

func (wishes) Name() string { return "wishes" }
func (wishes) Join(w *world.World) {
	world.ResetEachTick(w, purse, func(_ ai.Entity, n *int) { *n = 0 })
}

func TestAComponentIsResetByEachTickAndInterruption(t *testing.T) {
	w := withModules(t, wishes{})
	agent := w.Spawn(ai.MustCompile("g", components.Do("Wish", purse, func(_ *ai.Context, n *int) ai.Status { *n++; return ai.Running })), nowhere, purse)
	agent.SetSchedule(ai.Schedule{Every: 3 * wt.Step})
	w.Run(3)
	for range 7 {
		w.Run(1)
		wt.Equal(t, "the wish", *purse.Get(w.Entry(agent.Entity())), 1)
	}
	agent.Pause()
	wt.Equal(t, "the wish of a paused agent", *purse.Get(w.Entry(agent.Entity())), 0)
}

func TestEachMeetsEveryEntityOnceWhateverTheLoopDoes(t *testing.T) {
	w := withModules(t)
	var all, met []ai.Entity
	for i := range 8 {
		all = append(all, w.Thing(nowhere, []donburi.IComponentType{purse, enemy}[:1+i/6]...))
	}
	for e := range world.Each(w.World(), purse) {
		switch met = append(met, e); e {
		case all[0]:
			w.Remove(e)
			w.Thing(nowhere, purse)
			w.Remove(all[2])
		case all[1]:
			w.Entry(e).AddComponent(enemy)
			w.Entry(all[7]).RemoveComponent(purse)
			for range world.Each(w.World(), enemy) {
				break
			}
		}
	}
	wt.Equal(t, "those met", fmt.Sprint(met), fmt.Sprint(slices.Concat(all[:2], all[3:7])))
}
