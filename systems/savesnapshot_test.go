package systems_test

import (
	"bytes"
	"io/fs"
	"os"
	"slices"
	"testing"
	"testing/fstest"

	"github.com/yohamta/donburi"

	"github.com/ebimiso/ebimiso/ai"
	"github.com/ebimiso/ebimiso/components"
	"github.com/ebimiso/ebimiso/internal/test/testkit"
	wt "github.com/ebimiso/ebimiso/internal/test/worldtest"
)

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func TestASaveFromASnapshotHasTheBytesOfItsMoment(t *testing.T) {
	var snapshot ai.SaveSnapshot // reused, so what it held before must leave no trace
	for seed := range uint64(60) {
		tr := newTroupe(t, testkit.Config{Seed: seed, Sleepy: seed%3 == 0}, 0)
		idOf := func(e donburi.Entity) uint64 { return uint64(slices.Index(tr.entities, e)+int(seed)) % 5 } // one may be left out
		for frame := 0; frame < 40; frame += 4 {
			wt.Equal(t, "the error", tr.brains.SnapshotForSave(&snapshot, idOf), nil)
			want := must(tr.brains.Save(idOf))
			tr.play(frame, frame+4)
			if got := must(snapshot.Save()); !bytes.Equal(got, want) {
				t.Fatalf("seed %d, frame %d: it is\n%s\nand not\n%s", seed, frame, got, want)
			}
		}
	}
}

// Under the race detector, this also shows that writing reads nothing that the game changes.
func TestASaveIsWrittenWhileTheGameUpdatesSpawnsAndReloads(t *testing.T) {
	w := loadTown(t, fixture(t, "v1/town/save.json"))
	folder, files := os.DirFS("testdata/v1/town/behaviours"), fstest.MapFS{}
	for _, name := range must(fs.Glob(folder, "*")) {
		files[name] = &fstest.MapFile{Data: must(fs.ReadFile(folder, name))}
	}
	var snapshot ai.SaveSnapshot
	for round := range 30 {
		wt.Equal(t, "the error", w.SnapshotForSave(&snapshot, w.lastingID), nil)
		want, written := must(w.Save(w.lastingID)), make(chan []byte, 1)
		go func() { written <- must(snapshot.Save()) }()

		w.Run(5)
		id := townsfolk[3+round%(len(townsfolk)-3)]
		newcomer := w.Spawn(wt.Graph(t, w.lib, id), wt.V(15, 15), components.Movement, components.Senses, components.Needs)
		if w.entities = append(w.entities, newcomer.Entity()); round%3 == 2 {
			w.Remove(w.entities[len(w.entities)-2])
		}
		before := newcomer.Graph()
		for _, file := range files {
			file.Data = append(file.Data, "\n# edited\n"...)
		}
		wt.Equal(t, "the reload's error", w.lib.Load(files).Err(), nil)
		if w.Run(5); newcomer.Graph() == before {
			t.Fatal("nothing was reloaded")
		}
		if got := <-written; !bytes.Equal(got, want) {
			t.Fatalf("round %d: it is\n%s\nand not\n%s", round, got, want)
		}
	}
}
