package systems_test

import (
	"bytes"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"testing"
	"testing/fstest"

	"github.com/ebimiso/ebimiso/ai"
	wt "github.com/ebimiso/ebimiso/internal/test/worldtest"
	"github.com/ebimiso/ebimiso/systems"
)

// Within one release, a load or a rewind at any tick must lead to the very same game.
func TestAWorldWithEveryFeatureGoesOnExactlyFromAnyTick(t *testing.T) {
	const ticks, ahead = 45, 5
	lib := storedLibrary(t, v2Behaviours)
	for _, stored := range storedWorlds {
		straight := stored.build(t, lib, 0).begin()
		var saves [][]byte
		var places [][]ai.Vec2
		for range ticks + ahead {
			straight.Run(1)
			saves, places = append(saves, straight.save()), append(places, straight.places())
		}
		check := func(s *stage, how string, from int) {
			t.Helper()
			s.Run(ahead)
			if got := s.save(); !bytes.Equal(got, saves[from+ahead]) || !slices.Equal(s.places(), places[from+ahead]) {
				t.Errorf("the %s differs after a %s at tick %d: %s", stored.name, how, from+1, firstDifference(got, saves[from+ahead]))
			}
		}
		var snapshot systems.Snapshot
		rewound := stored.build(t, lib, 0).begin()
		for tick := range ticks {
			check(stored.build(t, lib, tick%4).load(t, saves[tick], places[tick]), "load", tick)

			rewound.Run(1)
			wt.Equal(t, "the snapshot's error", rewound.Snapshot(&snapshot), nil)
			check(rewound, "rewind", tick)
			for i, e := range rewound.entities {
				rewound.Put(e, places[tick][i])
			}
			wt.Equal(t, "the number of restarts", len(must(rewound.Restore(&snapshot, nil))), 0)
		}
	}
}

func TestAWorldWithEveryFeaturePlaysTheSameOnWorkersOrInspected(t *testing.T) {
	lib, fort := storedLibrary(t, v2Behaviours), storedWorlds[0]
	plain, parallel, inspected := fort.build(t, lib, 0).begin(), fort.build(t, lib, 0).begin(), fort.build(t, lib, 0).begin()
	parallel.SetWorkers(4)
	for agent := range inspected.Agents() {
		agent.Watch(func(ai.Change) {})
	}
	for tick := range 60 {
		plain.Run(1)
		want := []byte(fmt.Sprint(plain.describe()))
		for how, s := range map[string]*stage{"on workers": parallel, "inspected": inspected} {
			s.Run(1)
			if got := []byte(fmt.Sprint(s.describe())); !bytes.Equal(got, want) {
				t.Fatalf("%s, it differs at tick %d: %s", how, tick+1, firstDifference(got, want))
			}
		}
		for agent := range inspected.Agents() {
			agent.Walk(func(e ai.Element, c *ai.Context) bool {
				if e.Status(c) == ai.Running {
					e.Explain(c)
				}
				return true
			})
		}
	}
}

func TestAWorldWithEveryFeatureKeepsItsProgressThroughReloads(t *testing.T) {
	files := fstest.MapFS{}
	for _, file := range must(os.ReadDir(v2Behaviours)) {
		files[file.Name()] = &fstest.MapFile{Data: fixture(t, "v2/behaviours/"+file.Name())}
	}
	s := storedWorlds[0].build(t, storedLibrary(t, v2Behaviours), 0).begin()
	progress := func() (told facts) {
		for agent := range s.Agents() {
			told.add(s.label(agent.Entity()), "%s", doing(agent))
			s.describeMind(&told, agent)
			s.describeTies(&told, agent.Entity())
		}
		return told
	}
	for range 8 {
		s.Run(5)
		before, graph := fmt.Sprint(progress()), s.Find(s.first("boss")).Graph()
		for name, file := range files {
			if filepath.Ext(name) == ".yaml" {
				file.Data = append(file.Data, "# edited\n"...)
			}
		}
		wt.Equal(t, "the reload's error", s.lib.Load(files).Err(), nil)
		wt.Equal(t, "the restarts", fmt.Sprint(s.Reload()), "[]")
		if s.Find(s.first("boss")).Graph() == graph {
			t.Fatal("nothing was reloaded")
		}
		if after := fmt.Sprint(progress()); after != before {
			t.Fatalf("a reload changed the progress: %s", firstDifference([]byte(after), []byte(before)))
		}
	}
}

func firstDifference(got, want []byte) string {
	i := max(0, bytes.Index(want, []byte(`"state"`))) // a save's checksum comes before this
	for i < min(len(got), len(want)) && got[i] == want[i] {
		i++
	}
	around := func(text []byte) string { return string(text[max(0, i-200):min(len(text), i+100)]) }
	return "\n" + around(got) + "\nwant\n" + around(want)
}
