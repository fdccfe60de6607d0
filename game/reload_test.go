package game

import (
	"bytes"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/ebimiso/ebimiso/game/internal/scene"
)

// awaitReload polls as the window does. File events come from the system, so no tick can stand in for the wait.
func awaitReload(t *testing.T, s *stage) {
	t.Helper()
	for deadline := time.Now().Add(time.Minute); s.live.poll() == nil; time.Sleep(5 * time.Millisecond) {
		if time.Now().After(deadline) {
			t.Fatal("the edit went unnoticed")
		}
	}
}

func TestEverySceneReloadsAndCanBeLoadedWhileAFileIsBroken(t *testing.T) {
	for _, l := range listings {
		t.Run(l.name, func(t *testing.T) {
			live := &liveAssets{dir: copyOfAssets(t)}
			defer live.close()
			s, err := newStage(l, scene.Config{Seed: 1, Agents: 50}, nil, live)
			if err != nil {
				t.Fatal(err)
			}
			for range 200 {
				s.scene.Autoplay()
			}
			path := filepath.Join(live.dir, s.cast.Folder, "extra.yaml")
			expect := func(when string, graph, broken bool) {
				t.Helper()
				_, err := s.cast.Library.Graph("extra")
				if (err == nil) != graph || (live.broken != nil) != broken || broken && !strings.Contains(live.broken.Error(), "extra.yaml:2:") {
					t.Fatalf("%s: looking up the graph gave %v, and the problem is %v", when, err, live.broken)
				}
			}

			writeFile(t, path, "format: 1\nroot: idle\n")
			awaitReload(t, s)
			expect("after a new file", true, false)

			writeFile(t, path, "format: 1\nroot: Dance\n")
			awaitReload(t, s)
			expect("after breaking it", true, true)

			before, err := s.save()
			if err == nil {
				err = s.load(before.State)
			}
			if after, _ := s.save(); err != nil || !bytes.Equal(before.State, after.State) {
				t.Fatalf("a load changed the state, or failed: %v", err)
			}
			expect("after a load", true, true)

			playing := s.scene
			if err := s.load([]byte("{}")); err == nil || s.scene != playing {
				t.Fatalf("a damaged save gave %v, or replaced the scene", err)
			}

			if err := os.Remove(path); err != nil {
				t.Fatal(err)
			}
			awaitReload(t, s)
			expect("after deleting it", false, false)
		})
	}
}
