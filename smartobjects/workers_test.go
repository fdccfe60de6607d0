package smartobjects_test

import (
	"strings"
	"testing"

	"github.com/ebimiso/ebimiso/ai"
	"github.com/ebimiso/ebimiso/ai/bt"
	"github.com/ebimiso/ebimiso/ai/nav"
	"github.com/ebimiso/ebimiso/ai/utility"
	"github.com/ebimiso/ebimiso/components"
	wt "github.com/ebimiso/ebimiso/internal/test/worldtest"
	so "github.com/ebimiso/ebimiso/smartobjects"
	"github.com/ebimiso/ebimiso/systems"
)

func TestOffersOnWorkersFollowFilesAndWriteNoObject(t *testing.T) {
	const stall = "format: 1\nobject: {tags: [old], slots: 1, offers: {hunger: {amount: 1, do: idle}}}"
	files := wt.Files("stall.yaml", stall)
	lib := wt.Library(t, files)
	old, err := so.FromLibrary(lib, "stall")
	wt.Equal(t, "the error", err, nil)
	w := newTown(t, systems.Options{Workers: 4, Grid: nav.NewGrid(50, 50, wt.Cell)})
	for i := range 40 {
		w.place(wt.V(float64(10+i*10), 50), so.ObjectData{Smart: so.Offers{{Need: "hunger", Amount: 0.5}}})
	}
	early, late := w.place(wt.V(30, 30), old), ai.Entity(0)
	w.Once(ai.Instant("Build", func(*ai.Context) { late = w.place(wt.V(400, 400), old) }), origin)
	renewed := so.RequestAction{Need: "hunger", Tags: []string{"new"}}
	near := renewed
	near.Within = ai.Const(100.0)
	graph := ai.MustCompile("looker", bt.Sequence(ai.ScoreOf(so.BestOffer(renewed)).Above(0.9), ai.ScoreOf(so.BestOffer(near)).Above(0.9)))
	var lookers []*ai.Instance
	for i := range 600 {
		lookers = append(lookers, w.Spawn(graph, wt.V(float64(350+i%25), float64(350+i/25)), components.Movement))
	}
	files["stall.yaml"].Data = []byte(strings.Replace(stall, "old", "new", 1))
	wt.Equal(t, "the reload's error", lib.Reload().Err(), nil)
	w.Run(1)
	for _, agent := range lookers {
		wt.Equal(t, "the status", agent.Status(), ai.Success)
	}
	wt.Equal(t, "the tag of an object that was there", w.object(early).Tags[0], "new")
	wt.Equal(t, "the tag of one made in the update", w.object(late).Tags[0], "old")
	w.Run(1)
	wt.Equal(t, "its tag after the next", w.object(late).Tags[0], "new")
}

// tally counts its calls with no lock of its own.
type tally struct {
	so.Offers
	calls *int
}

func (o tally) Capability(need string) float64 {
	*o.calls++
	return o.Offers.Capability(need)
}

func (o tally) Accepts(*ai.Context, so.Request) bool {
	*o.calls++
	return true
}

// The race detector is this test's best judge.
func TestWorkersCallAGamesObjectsOneAtATime(t *testing.T) {
	w, calls := wt.New(t, systems.Options{Workers: 4}), 0
	so.Object.SetValue(w.Entry(w.Thing(wt.V(0, 0), so.Object)), so.ObjectData{Smart: tally{so.Offers{{Need: "food", Amount: 1}}, &calls}})
	g := ai.MustCompile("g", utility.System(utility.Option(so.BestOffer(so.RequestAction{Need: "food"}), bt.Idle())))
	for range 1000 {
		w.Spawn(g, wt.V(0, 0))
	}
	w.Run(1)
	each := calls
	w.Run(20)
	if each < 2000 || calls != 21*each {
		t.Errorf("the object counted %d calls in one update, and %d in 21", each, calls)
	}
}

func TestOffersByACensusAreTheSameOnWorkers(t *testing.T) {
	w := newTown(t, systems.Options{Workers: 3})
	offers := so.Offers{{Need: "hunger"}}
	for i := range 100 {
		w.place(wt.V(float64(i), 0), so.ObjectData{Smart: so.Offers{{Need: "hunger", Amount: 0.25}}})
	}
	w.place(wt.V(9000, 0), so.ObjectData{Smart: offers})
	graph := ai.MustCompile("looker", ai.ScoreOf(so.BestOffer(eat)).Above(0.3))
	var lookers []*ai.Instance
	for i := range 800 {
		if i == 400 {
			w.Once(ai.Instant("Stock", func(*ai.Context) { offers[0].Amount = 0.5 }), origin)
		}
		lookers = append(lookers, w.Spawn(graph, origin))
	}
	w.Run(1)
	for i, agent := range lookers {
		wt.Equal(t, "the status", agent.Status(), ai.Result(i >= 400))
	}
}
