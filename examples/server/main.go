// Command server runs NPCs with no graphics, as a game server does. It prints a
// line of JSON for each second of game time, which a real one would send to its
// clients. Runs with the same seed print the same lines.
package main

import (
	"encoding/json"
	"flag"
	"io"
	"log"
	"math"
	"os"
	"time"

	"github.com/yohamta/donburi"

	"github.com/ebimiso/ebimiso/ai"
	"github.com/ebimiso/ebimiso/ai/bt"
	"github.com/ebimiso/ebimiso/components"
	"github.com/ebimiso/ebimiso/systems"
)

const (
	ticksPerSecond = 20
	step           = time.Second / ticksPerSecond
)

var (
	position = donburi.NewComponentType[ai.Vec2]()

	// whistle carries the place that the dogs are called to.
	whistle = ai.NewEvent[ai.Vec2]("whistle")
	called  = ai.NewKey[ai.Vec2]("called")
	dog     = ai.MustCompile("dog", bt.Priority(
		bt.When(ai.Linger(ai.Received("whistle").Into(called), 4*time.Second),
			bt.Sequence(components.MoveTo(called), bt.Idle())), // to finish would end the lingering
		bt.Otherwise(bt.Sequence(components.Wander(60), bt.Wait(time.Second))),
	))
)

// A report is what clients are told.
type report struct {
	Second int
	Dogs   []ai.Vec2
}

func main() {
	seed := flag.Uint64("seed", 1, "of the dogs' choices")
	seconds := flag.Int("seconds", 10, "how long to run")
	flag.Parse()
	ticker := time.NewTicker(step)
	if err := serve(os.Stdout, *seed, *seconds, func() { <-ticker.C }); err != nil {
		log.Fatal(err)
	}
}

// serve calls wait before each tick. The wall clock only paces the ticks: each
// is given the same step, so a slow machine decides as a fast one does.
func serve(clients io.Writer, seed uint64, seconds int, wait func()) error {
	world := donburi.NewWorld()
	brains := systems.NewBehaviours(world, systems.Options{
		Seed:        seed,
		Position:    func(e *donburi.Entry) (ai.Vec2, bool) { return *position.Get(e), true },
		SetPosition: position.SetValue,
	})
	dogs := world.CreateMany(3, position, components.Movement, components.Behaviour)
	for _, e := range dogs {
		components.Behaviour.Get(world.Entry(e)).Graph = dog
	}

	for second := 1; second <= seconds; second++ {
		if second == 5 { // stands for a player's message, which is applied between ticks
			if err := brains.Broadcast(whistle.With(ai.Vec2{X: 200})); err != nil {
				return err
			}
		}
		for range ticksPerSecond {
			wait()
			brains.Update(step)
			brains.Move(step)
		}
		news := report{Second: second}
		for _, e := range dogs {
			at := position.Get(world.Entry(e))
			news.Dogs = append(news.Dogs, ai.Vec2{X: math.Round(at.X), Y: math.Round(at.Y)})
		}
		if err := json.NewEncoder(clients).Encode(news); err != nil {
			return err
		}
	}
	return nil
}
