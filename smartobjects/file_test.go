package smartobjects_test

import (
	"strings"
	"testing"

	"github.com/ebimiso/ebimiso/ai"
	"github.com/ebimiso/ebimiso/ai/library"
	wt "github.com/ebimiso/ebimiso/internal/test/worldtest"
	so "github.com/ebimiso/ebimiso/smartobjects"
	"github.com/ebimiso/ebimiso/systems"
)

func (w *town) declared(lib *library.Library, id string, at ai.Vec2) ai.Entity {
	w.t.Helper()
	data, err := so.FromLibrary(lib, id)
	if err != nil {
		w.t.Fatal(err)
	}
	return w.place(at, data)
}

func TestUnchangedAgentsUseAKindFromAFileAlone(t *testing.T) {
	lib := wt.Library(t, wt.Files("villager.yaml", `
format: 1
blackboard: {chosen: {type: entity}}
root:
  utility:
    - score: {product: [{need: hunger}, {offer: hunger, without: [nuts], within: 300}]}
      do: {request: hunger, tags: [vegan], without: [nuts], within: 300, pick: nearest, queue: 10s, into: $chosen}
    - {score: 0.1, do: idle}
`))
	w := newTown(t, systems.Options{Library: lib})
	agent := w.walker(eat, origin)
	agent.Swap(wt.Graph(t, lib, "villager"))
	w.Run(5)
	if err := lib.Load(wt.Files("orchard.yaml", `
format: 1
blackboard: {object: {type: entity}, used: {type: entity}}
object:
  tags: [vegan]
  slots: 2
  places: [[0, 30]]
  offers:
    hunger: {amount: 1, do: {sequence: [{wait: 300ms}, {set: $used, to: $object}]}}
`)).Err(); err != nil {
		t.Fatal(err)
	}
	orchard := w.declared(lib, "orchard", wt.V(0, -100))
	wt.Equal(t, "its needs", strings.Join(w.object(orchard).Smart.(interface{ Needs() []string }).Needs(), " "), "hunger")
	w.Run(20)
	wt.Equal(t, "hunger", w.needs(agent).Level("hunger"), 0)
	wt.Equal(t, "$object in the behaviour", ai.NewKey[ai.Entity]("used").Get(agent), orchard)
	wt.Equal(t, "being at the place", w.At(agent.Entity()).Dist(wt.V(0, -70)) <= 3, true)
}

func TestRankAndFailureKeysWorkInAUsedGraph(t *testing.T) {
	lib := wt.Library(t, wt.Files("main.yaml", "format: 1\nblackboard: {chosen: {type: entity}}\nroot: {use: shop, with: {stall: $chosen}}", "shop.yaml", `
format: 1
blackboard: {object: {type: entity}, stall: {type: entity}, request_failure: {type: string}}
root:
  sequence:
    - invert: {request: fun}
    - {compare: $request_failure, equals: nothing offers it}
    - {request: hunger, rank: {variable: {distance: $object}, range: [0, 100]}, into: $stall}
`))
	w := newTown(t, systems.Options{})
	w.food(wt.V(10, 0), 1, forever)
	far, agent := w.food(wt.V(50, 0), 1, forever), w.Spawn(wt.Graph(t, lib, "main"), origin)
	w.Run(1)
	wt.Equal(t, "the choice", chosen.Get(agent), far)
}

func TestBadObjectFilesGiveErrorsWithLines(t *testing.T) {
	const good = "format: 1\nobject:\n  tags: [a]\n  slots: 1\n  offers:\n    rest:\n      amount: 0.5\n      do: idle\n"
	wt.Library(t, wt.Files("bed.yaml", good))
	for _, test := range []struct{ old, new, place, says string }{
		{"do: idle", "do: Snoze", "8:11", "Snoze"},
		{"do: idle", "do: {use: nap}", "8:", "nap"},
		{"do: idle", "do: {wait: -1s}", "8:", "-1s"},
		{"      do: idle\n", "", "7:", "do"},
		{"slots: 1", "slots: 0", "4:10", "slots"},
		{"slots: 1", "slots: -2", "4:10", "slots"},
		{"slots: 1", "slots: 1.5", "4:10", "1.5"},
		{"  slots: 1\n", "", "3:", "slots"},
		{"slots: 1", "slot: 1", "4:3", "slots"},
		{"0.5", "0", "7:15", "amount"},
		{"0.5", "-0.1", "7:15", "amount"},
		{"0.5", "1.5", "7:15", "amount"},
		{"0.5", ".nan", "7:15", "amount"},
		{"0.5", "lots", "7:15", "lots"},
		{"tags: [a]", "ring: 50\n  line: [1, 0]", "3:", "both line and ring"},
		{"do: idle", "roles: {a: {do: idle}, b: {do: idle}}", "8:", "a slot for each role"},
		{"do: idle", "do: idle\n      roles: {a: {do: idle}}", "9:", "both do and roles"},
		{"do: idle", "do: idle\n      patience: 1s", "9:", "nobody to wait for"},
		{"do: idle", "do: idle\n      host: Snoze", "9:", "Snoze"},
		{"tags: [a]", "places: [[0, 0], [1, 1]]", "3:", "2 places"},
		{"\n    rest:\n      amount: 0.5\n      do: idle", " {}", "5:", "offers"},
		{"    rest:", "    rest: {amount: 1, do: idle}\n    rest:", "7:", "rest"},
		{"    rest:", `    "":`, "6:5", "empty"},
	} {
		lib := systems.NewLibrary()
		err := lib.Load(wt.Files("bed.yaml", strings.Replace(good, test.old, test.new, 1))).Err()
		if err == nil || !strings.Contains(err.Error(), "bed.yaml:"+test.place) || !strings.Contains(err.Error(), test.says) {
			t.Errorf("with %q for %q the error is %v; want one at %s about %s", test.new, test.old, err, test.place, test.says)
		}
		if _, err := so.FromLibrary(lib, "bed"); err == nil {
			t.Errorf("with %q for %q the object loaded", test.new, test.old)
		}
	}
}

func TestFromLibraryWantsAnObject(t *testing.T) {
	lib := wt.Library(t, wt.Files("guard.yaml", "format: 1\nroot: idle"))
	for _, id := range []string{"guard", "nothing"} {
		if _, err := so.FromLibrary(lib, id); err == nil || !strings.Contains(err.Error(), id) {
			t.Errorf("the error for %s is %v", id, err)
		}
	}
}
