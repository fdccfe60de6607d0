package smartobjects_test

import (
	"fmt"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/ebimiso/ebimiso/ai"
	"github.com/ebimiso/ebimiso/ai/library"
	wt "github.com/ebimiso/ebimiso/internal/test/worldtest"
	so "github.com/ebimiso/ebimiso/smartobjects"
	"github.com/ebimiso/ebimiso/systems"
)

// workshop is a town whose files can be edited.
type workshop struct {
	*town
	files fstest.MapFS
	lib   *library.Library
}

func newWorkshop(t *testing.T) *workshop {
	w := &workshop{town: &town{t: t}, files: wt.Files(
		"diner.yaml", "format: 1\nroot: {sequence: [{request: hunger, queue: 9s}, idle]}",
		"stall.yaml", "format: 1\nobject: {tags: [old], slots: 1, offers: {hunger: {amount: 0.5, do: {timeout: 9s, do: Chew}}}}",
	)}
	w.lib = wt.Library(t, w.files, w.Action("Chew"), w.Action("Gulp"))
	w.World = wt.New(t, systems.Options{Library: w.lib})
	return w
}

func (w *workshop) edit(file, old, new string) *library.Report {
	w.files[file] = &fstest.MapFile{Data: []byte(strings.Replace(string(w.files[file].Data), old, new, 1))}
	return w.lib.Reload()
}

func (w *workshop) diner() *ai.Instance {
	agent := w.person(eat)
	agent.Swap(wt.Graph(w.t, w.lib, "diner"))
	return agent
}

func TestClaimsAcrossAReloadOfTheAgentsFile(t *testing.T) {
	for name, test := range map[string]struct{ old, new, calls, claims string }{
		"a number changes":       {"9s", "8s", "Chew", "1 2?"},
		"the file breaks":        {"idle]}", "", "Chew", "1 2?"},
		"the request is deleted": {"{request: hunger, queue: 9s}, ", "", "stop Chew, release 1", ""},
		"the need changes":       {"hunger", "fun", "stop Chew, release 1", ""},
		"the request moves":      {"{request: hunger, queue: 9s}", "{loop: {request: hunger, queue: 9s}}", "stop Chew, release 1, init 1, start Chew, Chew", "1 2?"},
	} {
		t.Run(name, func(t *testing.T) {
			w := newWorkshop(t)
			w.food(origin, 1, ai.MustCompile("chew", w.Action("Chew")))
			w.diner()
			w.diner()
			w.Run(1)
			w.Expect(t, "init 1, start Chew, Chew")
			w.edit("diner.yaml", test.old, test.new)
			w.Run(1)
			w.Expect(t, test.calls)
			w.expectClaims(test.claims)
		})
	}
}

func TestClaimsAcrossAReloadOfTheObjectsFile(t *testing.T) {
	for name, test := range map[string]struct{ old, new, calls, claims string }{
		"the amount changes":    {"0.5", "0.7", "Chew", "1 2?"},
		"the file breaks":       {"0.5", "-1", "Chew", "1 2?"},
		"a slot is added":       {"slots: 1", "slots: 2", "Chew, start Chew, Chew", "1 2"},
		"the behaviour changes": {"Chew", "Gulp", "stop Chew, start Gulp, Gulp", "1 2?"},
		"its timer is cut":      {"9s", "200ms", "stop Chew, start Chew, Chew", "2"},
		"the offer is deleted":  {"hunger", "fun", "stop Chew", ""},
	} {
		for _, from := range []string{"a file", "Go"} {
			t.Run(name+" under agents from "+from, func(t *testing.T) {
				w := newWorkshop(t)
				w.declared(w.lib, "stall", origin)
				for range 2 {
					if from == "Go" {
						w.person(waitToEat)
					} else {
						w.diner()
					}
				}
				w.Run(3)
				w.Take()
				w.edit("stall.yaml", test.old, test.new)
				w.Run(1)
				w.Expect(t, test.calls)
				w.expectClaims(test.claims)
			})
		}
	}
}

func TestObjectsOfferTheirNewVersionAndKeepTheGamesChanges(t *testing.T) {
	w := newWorkshop(t)
	data, err := so.FromLibrary(w.lib, "stall")
	wt.Equal(t, "the error", err, nil)
	first, second := w.place(origin, data), w.place(origin, data)
	w.object(second).Slots = 2
	w.edit("stall.yaml", "[old]", "[new], places: [[1, 2]], line: [3, 4], remote: true")
	w.edit("stall.yaml", "{timeout: 9s, do: Chew}", "{wait_ticks: 1}")
	w.edit("stall.yaml", "0.5", "0.25")
	request := so.RequestAction{Need: "hunger", Tags: []string{"new"}, Into: chosen}
	serve := func() {
		agents := []*ai.Instance{w.person(request), w.person(request), w.person(request)}
		w.Run(2)
		for i, want := range []ai.Entity{first, second, second} {
			wt.Equal(t, "the choice", chosen.Get(agents[i]), want)
			wt.Equal(t, "hunger", w.needs(agents[i]).Level("hunger"), 0.75)
		}
	}
	serve()
	wt.Equal(t, "the new fields", fmt.Sprint(w.object(second).Places, w.object(second).Line, w.object(second).Remote), "[{1 2}] {3 4} true")
	delete(w.files, "stall.yaml")
	w.lib.Reload()
	serve()
}
