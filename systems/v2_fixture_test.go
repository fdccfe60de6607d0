package systems_test

import (
	"encoding/json"
	"errors"
	"flag"
	"maps"
	"os"
	"path/filepath"
	"reflect"
	"slices"
	"strings"
	"testing"

	"github.com/ebimiso/ebimiso/ai"
	"github.com/ebimiso/ebimiso/ai/learn/onnx"
	"github.com/ebimiso/ebimiso/internal/params"
	"github.com/ebimiso/ebimiso/internal/savefile"
	wt "github.com/ebimiso/ebimiso/internal/test/worldtest"
	"github.com/ebimiso/ebimiso/systems"
)

var record = flag.Bool("record", false, "write the saves that testdata/v2 lacks")

const (
	v2Behaviours  = "testdata/v2/behaviours"
	recordedTicks = 12 // of play after a save
)

func TestRecordMissingSaves(t *testing.T) {
	if !*record {
		t.Skip("it needs -record")
	}
	lib := storedLibrary(t, v2Behaviours)
	for _, stored := range storedWorlds {
		folder := filepath.Join("testdata/v2", stored.name)
		if err := os.Mkdir(folder, 0o777); errors.Is(err, os.ErrExist) {
			continue // a stored save is never written again
		}
		s := stored.build(t, lib, 0).begin()
		s.Run(stored.savedAt)
		write(t, filepath.Join(folder, "save.json"), s.save())
		write(t, filepath.Join(folder, "places.json"), must(json.Marshal(s.places())))
		write(t, filepath.Join(folder, "described.txt"), []byte(strings.Join(s.describe(), "")))
		var played facts
		stories := s.playOn(recordedTicks)
		for _, e := range s.entities {
			played = append(played, stories[s.label(e)]...)
		}
		write(t, filepath.Join(folder, "played.txt"), []byte(strings.Join(played, "")))
	}
}

func TestSavesOfVersion2OpenWholeAndPlayOn(t *testing.T) {
	lib := storedLibrary(t, v2Behaviours)
	for _, stored := range storedWorlds {
		t.Run(stored.name, func(t *testing.T) {
			folder := "v2/" + stored.name
			var places []ai.Vec2
			wt.Equal(t, "reading the places", json.Unmarshal(fixture(t, folder+"/places.json"), &places), nil)
			s := stored.build(t, lib, 3).load(t, fixture(t, folder+"/save.json"), places)

			told := s.describe()
			for want := range strings.Lines(string(fixture(t, folder+"/described.txt"))) {
				if !slices.Contains(told, want) {
					t.Errorf("the load lost %q", want)
				}
			}

			// A later release may take longer over the same steps.
			stories := s.playOn(3 * recordedTicks)
			for want := range strings.Lines(string(fixture(t, folder+"/played.txt"))) {
				who, _, _ := strings.Cut(want, ":")
				if len(stories[who]) == 0 || stories[who][0] != want {
					t.Fatalf("the release that wrote the save went on to %q, and this one to %q", want, stories[who])
				}
				stories[who] = stories[who][1:]
			}
			s.Run(600)
			for i, member := range s.cast {
				if slices.Contains(s.ending, member.file) {
					wt.Equal(t, s.label(s.entities[i]), doing(s.Find(s.entities[i])), "running ["+member.file+"/sequence/idle]")
				}
			}
			wt.Equal(t, "the log", s.Log.String(), "")
		})
	}
}

// A load reports only a running node whose state no longer fits, so this makes every node of each graph one.
func TestEveryNodeInSavesOfVersion2StillFits(t *testing.T) {
	lib := storedLibrary(t, v2Behaviours)
	for _, stored := range storedWorlds {
		var state struct{ Graphs []json.RawMessage }
		wt.Equal(t, "reading the save", savefile.Unwrap(fixture(t, "v2/"+stored.name+"/save.json"), &state), nil)
		for _, graph := range state.Graphs {
			var outline struct {
				ID    string
				Nodes []any
			}
			wt.Equal(t, "reading a graph", json.Unmarshal(graph, &outline), nil)
			if _, err := lib.Graph(outline.ID); err != nil {
				continue // it is not from a file
			}
			var nodes []any
			for node := range outline.Nodes {
				nodes = append(nodes, map[string]any{"node": node, "life": "running"})
			}
			agent := map[string]any{"entity": 1, "serial": 1, "frames": []any{map[string]any{"graph": 0, "nodes": nodes}}}
			s := storedWorlds[len(storedWorlds)-1].build(t, lib, 0)
			restarts, err := s.Load(must(savefile.Wrap(map[string]any{"last_serial": 1, "graphs": []any{graph}, "agents": []any{agent}})), s.entityOf)
			wt.Equal(t, "the error of "+outline.ID, err, nil)
			for _, restart := range restarts {
				if !strings.Contains(restart.Why, "no longer available") {
					t.Errorf("saves of version 2 need a migration: %v", restart)
				}
			}
		}
	}
}

// sectionsIn gives the value of each section of a save, by its name.
func sectionsIn(t *testing.T, save []byte) map[string]string {
	var state struct {
		Sections []struct {
			Name  string
			Value json.RawMessage
		}
	}
	wt.Equal(t, "reading the save", savefile.Unwrap(save, &state), nil)
	values := map[string]string{}
	for _, section := range state.Sections {
		values[section.Name] = string(section.Value)
	}
	return values
}

func TestEveryStockSectionHasContentInAStoredSave(t *testing.T) {
	empty := sectionsIn(t, must(wt.New(t, systems.Options{}).Save(nil)))
	for _, file := range must(filepath.Glob("testdata/v[^1]*/*/save.json")) { // version 1 had no sections
		stored := sectionsIn(t, must(os.ReadFile(file)))
		maps.DeleteFunc(empty, func(name, value string) bool { return stored[name] != "" && stored[name] != value })
	}
	for name := range empty {
		t.Errorf("no stored save has anything in the section %q; see docs/compatibility.md", name)
	}
}

func TestEveryStockKindAndOptionIsInAStoredFile(t *testing.T) {
	kinds := map[string]ai.Part{}
	missing := map[string]bool{}
	for _, kind := range systems.NewLibrary(onnx.Kind()).Kinds() {
		name := kind.Kind().Name
		kinds[name], missing[name] = kind, true
		fields, _ := params.Of(kind)
		for _, field := range fields {
			missing[name+"'s option "+field.Name] = !field.GoOnly && !field.Main
		}
	}
	delete(missing, "machine's option max_active") // only a concurrent machine may have it
	note := func(part ai.Part) {
		name := part.Kind().Name
		if kinds[name] == nil {
			return // it is a game's leaf
		}
		delete(missing, name)
		fields, given := params.Of(part)
		stock, defaults := params.Of(kinds[name])
		for _, field := range fields {
			if same := params.Find(stock, field.Name); same != nil && !reflect.DeepEqual(field.In(given).Interface(), same.In(defaults).Interface()) {
				delete(missing, name+"'s option "+field.Name)
			}
		}
	}
	var visit func(ai.Element)
	visit = func(e ai.Element) {
		note(e.Part())
		for child := range e.Children() {
			visit(child)
		}
	}
	for _, folder := range must(filepath.Glob("testdata/*/behaviours")) {
		lib := storedLibrary(t, folder)
		for _, id := range lib.IDs() {
			visit(wt.Graph(t, lib, id).Root())
		}
		for _, id := range lib.Declarations() {
			note(must(lib.Declared(id)))
		}
	}
	for _, what := range slices.Sorted(maps.Keys(missing)) {
		if missing[what] {
			t.Errorf("%s is in no stored file; see docs/compatibility.md", what)
		}
	}
}
