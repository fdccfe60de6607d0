package browser_test

import (
	"context"
	"os"
	"sync"
	"testing"
	"time"

	"github.com/yohamta/donburi"
	"github.com/yohamta/donburi/features/math"
	"github.com/yohamta/donburi/features/transform"

	"github.com/ebimiso/ebimiso/ai/nav"
	"github.com/ebimiso/ebimiso/components"
	"github.com/ebimiso/ebimiso/editor"
	"github.com/ebimiso/ebimiso/systems"
)

func TestALiveAgentsPickIsPlotted(t *testing.T) {
	dir := folderWith(t, map[string]string{"archer.yaml": `
blackboard: {spot: vec2}
root:
  sequence:
    - pick: {ring: [200, 200], from: 60, to: 190}
      where: {in_sight: [200, 200], from: $spot}
      score: {linear: {path_cost: $spot}, slope: -0.002, intercept: 1}
      into: $spot
    - wait: 1s
`})
	lib, ecs, grid := systems.NewLibrary(), donburi.NewWorld(), nav.NewGrid(20, 20, 20)
	if err := lib.Load(os.DirFS(dir)).Err(); err != nil {
		t.Fatal(err)
	}
	for y := 6; y < 14; y++ {
		grid.SetCost(nav.Cell{X: 5, Y: y}, nav.Blocked)
	}
	brains := systems.NewBehaviours(ecs, systems.Options{Library: lib, Grid: grid})
	archer := ecs.Create(transform.Transform, components.Behaviour, components.Movement)
	transform.SetWorldPosition(ecs.Entry(archer), math.NewVec2(30, 170))
	if err := brains.SwapID(archer, "archer"); err != nil {
		t.Fatal(err)
	}
	page := serve(t, dir, editor.Options{Library: lib, Brains: brains})
	var game sync.WaitGroup
	playing, stop := context.WithCancel(t.Context())
	defer game.Wait()
	defer stop()
	game.Go(func() {
		for frames := time.Tick(time.Second / 60); playing.Err() == nil; <-frames {
			if page.Update() {
				brains.Update(time.Second / 60)
			}
		}
	})

	d := visit(t, dir, page)
	d.Sees("#files", "archer.yaml")
	d.watchesTheAgent()
	d.click(node("/root/sequence/0"))
	d.Sees("#points", "fails in_sight")
	d.Sees("#points", "no room for the body")
	d.click(node("/root/sequence/0/score"))
	d.holds(`!document.querySelector('#plot')`) // from 0 to 1, the curve would be flat
	d.click(node("/root/sequence/0"))
	d.holds(`document.querySelectorAll('#points g').length === 64 && document.querySelectorAll('#points .chosen').length === 1`)
}
