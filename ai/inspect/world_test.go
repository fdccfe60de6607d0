package inspect_test

import (
	"fmt"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/yohamta/donburi"

	"github.com/ebimiso/ebimiso/ai"
	"github.com/ebimiso/ebimiso/ai/bt"
	"github.com/ebimiso/ebimiso/ai/inspect"
	"github.com/ebimiso/ebimiso/components"
	"github.com/ebimiso/ebimiso/smartobjects"
	"github.com/ebimiso/ebimiso/systems"
)

type town struct {
	donburi.World
	brains *systems.Behaviours
	names  map[ai.Entity]string
}

func newTown(options systems.Options) *town {
	world := donburi.NewWorld()
	return &town{world, systems.NewBehaviours(world, options), map[ai.Entity]string{}}
}

func (w *town) stall(name string, amount float64, data smartobjects.ObjectData) {
	e := w.Create(smartobjects.Object)
	data.Smart = smartobjects.Offers{{Need: "hunger", Amount: amount, Interaction: smartobjects.Interaction{Behaviour: ai.MustCompile("eat", bt.Idle())}}}
	smartobjects.Object.SetValue(w.Entry(e), data)
	w.names[ai.Entity(e)] = name
}

func (w *town) recorded(t *testing.T, g *ai.Graph) (donburi.Entity, *inspect.Recorder) {
	e := w.Create(components.Behaviour)
	agent, err := w.brains.Agent(e)
	if err != nil {
		t.Fatal(err)
	}
	agent.Swap(g)
	return e, inspect.Record(agent, inspect.Options{Name: func(e ai.Entity) string { return w.names[e] }})
}

func TestWhyARequestFailed(t *testing.T) {
	w := newTown(systems.Options{})
	w.stall("pies", 0.9, smartobjects.ObjectData{})
	w.stall("nuts", 1, smartobjects.ObjectData{Tags: []string{"nuts"}})
	w.stall("soup", 1, smartobjects.ObjectData{Disabled: true})
	w.stall("apples", 0.2, smartobjects.ObjectData{})
	g := ai.MustCompile("g", smartobjects.RequestAction{Need: "hunger", Without: []string{"nuts"}})
	_, first := w.recorded(t, g)
	w.recorded(t, g)
	_, third := w.recorded(t, g)
	w.brains.Update(step)

	wantSentence(t, third, "request hunger failed: all are busy (pies: all are busy; apples: all are busy; nuts: has the tag nuts; soup: disabled)")
	v := first.View()
	if got, want := fmt.Sprint(v.States[0].Notes), "[pies: claimed: offers 0.9, 0 away, worth 0.9 apples: ranked lower: offers 0.2, 0 away, worth 0.2 "+
		"nuts: has the tag nuts soup: disabled]"; got != want {
		t.Errorf("the notes are %s\nwant %s", got, want)
	}
	if got, want := v.String(), "g: request hunger; using: pies; slot: 0\n  eat: idle\n$object = pies\n"; got != want {
		t.Errorf("got:\n%s\nwant:\n%s", got, want)
	}
}

func TestARequestThatIsUnderWayWhenPickedListsWhatIsOnOffer(t *testing.T) {
	w := newTown(systems.Options{})
	w.stall("pies", 0.9, smartobjects.ObjectData{})
	w.stall("nuts", 1, smartobjects.ObjectData{Tags: []string{"nuts"}})
	w.stall("apples", 0.2, smartobjects.ObjectData{})
	w.stall("crusts", 0.1, smartobjects.ObjectData{})
	g := ai.MustCompile("g", bt.Sequence(bt.Succeed(), smartobjects.RequestAction{Need: "hunger", Without: []string{"nuts"}}))
	w.recorded(t, g)
	e, early := w.recorded(t, g)
	early.Stop()
	w.brains.Update(step)

	agent, _ := w.brains.Agent(e)
	r := inspect.Record(agent, inspect.Options{Name: func(e ai.Entity) string { return w.names[e] }})
	w.brains.Update(step)
	want := "[its search was not recorded; these are as first seen apples: chosen: offers 0.2, 0 away " +
		"pies: offers 0.9, 0 away, busy nuts: has the tag nuts crusts: offers 0.1, 0 away]"
	if got := fmt.Sprint(stateOf(t, r.View(), "request hunger").Notes); got != want {
		t.Errorf("the notes are %s\nwant %s", got, want)
	}
}

func TestTheViewFollowsAReloadAndOutlivesADespawn(t *testing.T) {
	files := fstest.MapFS{"g.yaml": {Data: []byte("root: {sequence: [{wait: 10s}]}")}}
	lib := systems.NewLibrary()
	if err := lib.Load(files, "g.yaml").Err(); err != nil {
		t.Fatal(err)
	}
	g, _ := lib.Graph("g")
	w := newTown(systems.Options{Library: lib})
	e, r := w.recorded(t, g)
	w.brains.Update(step)
	files["g.yaml"] = &fstest.MapFile{Data: []byte("root: {sequence: [{wait: 20s}, fail]}")}
	if err := lib.Reload().Err(); err != nil {
		t.Fatal(err)
	}
	w.brains.Update(step)
	if s := stateOf(t, r.View(), "wait 20s"); s.Status != ai.Running || s.Since != step || r.View().Outline.Find("fail") < 0 {
		t.Errorf("after the reload, wait is %+v in:\n%s", s, r.View())
	}

	w.brains.Update(step)
	w.Remove(e)
	w.brains.Update(step)
	wantSentence(t, r, "wait 20s interrupted by despawn")
	if v := r.View(); !v.Gone || !stateOf(t, v, "wait 20s").Interrupted || !strings.HasPrefix(v.String(), "despawned") {
		t.Errorf("after the despawn:\n%s", v)
	}
	if v := r.At(2); v.Gone || stateOf(t, v, "wait 20s").Status != ai.Running {
		t.Errorf("before the despawn:\n%s", v)
	}
	r.Stop()
}
