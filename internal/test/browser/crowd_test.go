package browser_test

import (
	"os"
	"sync"
	"testing"
	"time"

	"github.com/yohamta/donburi"

	"github.com/ebimiso/ebimiso/ai/bt"
	"github.com/ebimiso/ebimiso/components"
	"github.com/ebimiso/ebimiso/editor"
	"github.com/ebimiso/ebimiso/internal/test/crowdtest"
	"github.com/ebimiso/ebimiso/systems"
)

func TestTheBodyThatAnAgentWaitsForIsNamed(t *testing.T) {
	dir := folderWith(t, map[string]string{"a.yaml": "root: {loop: {move_to: [208, 16]}}\n"})
	lib := systems.NewLibrary()
	grid, at := crowdtest.Map("ab.....")
	s, body := crowdtest.New(systems.Options{Library: lib, Grid: grid}), components.MovementData{Solid: true, Radius: 15, Speed: 30}
	ada, bram := s.Add(at['a'][0], body, bt.Idle()), s.Add(at['b'][0], body, nil)
	ada.Agent.SetRunOnce(false)
	if err := lib.Load(os.DirFS(dir)).Err(); err != nil || s.SwapID(ada.Entry.Entity(), "a") != nil {
		t.Fatal(err)
	}
	names := map[donburi.Entity]string{ada.Entry.Entity(): "Ada", bram.Entry.Entity(): "Bram"}
	page := serve(t, dir, editor.Options{Library: lib, Brains: s.Behaviours, Name: func(e donburi.Entity) string { return names[e] }})
	var game sync.WaitGroup
	t.Cleanup(game.Wait)
	game.Go(func() {
		for frames := time.Tick(s.Frame); t.Context().Err() == nil; <-frames {
			if page.Update() {
				s.Play()
			}
		}
	})
	d := visit(t, dir, page)
	d.watchesTheAgent()
	d.Sees("#keys", "waits for")
	d.Sees("#keys", "Bram")
}
