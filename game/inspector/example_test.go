package inspector_test

import (
	"fmt"
	"log"
	"time"

	"github.com/hajimehoshi/ebiten/v2"
	"github.com/yohamta/donburi"

	"github.com/ebimiso/ebimiso/ai"
	"github.com/ebimiso/ebimiso/ai/bt"
	"github.com/ebimiso/ebimiso/components"
	"github.com/ebimiso/ebimiso/game/inspector"
	"github.com/ebimiso/ebimiso/systems"
)

type Game struct {
	brains  *systems.Behaviours
	overlay *inspector.Inspector
}

func (g *Game) Update() error {
	if g.overlay.Update() { // false while the inspector holds the game still
		g.brains.Update(time.Second / 60)
	}
	return nil
}

func (g *Game) Draw(screen *ebiten.Image) {
	g.overlay.Draw(screen) // after the game's own drawing
}

// newGame has one NPC, who naps for a second and then works.
func newGame() (*Game, donburi.Entity) {
	world := donburi.NewWorld()
	g := &Game{brains: systems.NewBehaviours(world, systems.Options{})}
	g.overlay = inspector.New(g.brains, inspector.Options{})

	npc := world.Create(components.Behaviour)
	work := ai.Do("Work", func(*ai.Context) ai.Status { return ai.Running })
	if err := g.brains.Swap(npc, ai.MustCompile("clerk", bt.Sequence(bt.Wait(time.Second), work))); err != nil {
		log.Fatal(err)
	}
	return g, npc
}

// What the user does with the mouse, a game can do in code.
func Example() {
	g, npc := newGame()
	if err := g.overlay.Pick(npc); err != nil {
		log.Fatal(err)
	}
	g.overlay.SetBreak("clerk/sequence/Work", inspector.OnStart)
	for range 600 { // as ebiten.RunGame would
		_ = g.Update()
	}
	fmt.Println("paused:", g.overlay.Paused(), "at tick", g.overlay.Tick())
	fmt.Print(g.overlay.Recorder().View())
	// Output:
	// paused: true at tick 61
	// clerk: sequence
	//   Work
}

func ExampleOptions_rewind() {
	g, _ := newGame()
	past := map[int]*systems.Snapshot{}
	g.overlay = inspector.New(g.brains, inspector.Options{
		Rewind: func(tick int) (reached int, err error) {
			_, err = g.brains.Restore(past[tick], nil) // after the game's own state
			return tick, err
		},
	})
	keep := func() {
		past[g.overlay.Tick()] = new(systems.Snapshot)
		if err := g.brains.Snapshot(past[g.overlay.Tick()]); err != nil {
			log.Fatal(err)
		}
	}
	keep()
	for range 100 {
		_ = g.Update()
		keep()
	}
	g.overlay.Scrub(30)
	for agent := range g.brains.Agents() {
		fmt.Println("tick", g.overlay.Tick(), "at", agent.Now().Round(time.Millisecond))
	}
	// Output: tick 30 at 500ms
}
