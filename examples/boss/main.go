// Command boss plays a boss fight with no window. All that the boss decides is in boss.yaml.
package main

import (
	"embed"
	"fmt"
	"log"
	"time"

	"github.com/ebimiso/ebimiso/ai"
	"github.com/ebimiso/ebimiso/ai/bt"
	"github.com/ebimiso/ebimiso/ai/library"
)

//go:embed boss.yaml
var files embed.FS

var health = ai.NewKey[int]("health")

const step = time.Second / 10

type words struct{ Text string }

// loadBoss gives the file its two leaves, which call tell with what the boss does.
func loadBoss(tell func(at time.Duration, what string)) (*ai.Graph, error) {
	say := func(w words) ai.Node {
		return ai.Instant("", func(c *ai.Context) { tell(c.Now(), w.Text) })
	}
	attack := func(w words) ai.Node { return bt.Sequence(say(w), bt.Wait(1500*time.Millisecond)) }

	lib := library.New(append(ai.Kinds(), bt.Kinds()...)...)
	lib.Register(ai.WithParams("Say", say)(words{}), ai.WithParams("Attack", attack)(words{}))
	if err := lib.Load(files).Err(); err != nil {
		return nil, err
	}
	return lib.Graph("boss")
}

// fight stands in for the player, who takes off 1 health in every few ticks and staggers the boss at every 25.
func fight(graph *ai.Graph, seed uint64, ticksPerHit int) error {
	runtime := ai.NewRuntime(ai.Options{Seed: seed})
	boss := runtime.NewInstance(graph)
	for health.Get(boss) > 0 {
		for range ticksPerHit {
			runtime.Update(step)
		}
		health.Set(boss, health.Get(boss)-1)
		if health.Get(boss)%25 == 0 {
			if err := boss.Send(ai.Event{Name: "stagger"}); err != nil {
				return err
			}
		}
	}
	return nil
}

func main() {
	graph, err := loadBoss(func(at time.Duration, what string) { fmt.Printf("%.1fs %s\n", at.Seconds(), what) })
	if err == nil {
		err = fight(graph, 1, 2)
	}
	if err != nil {
		log.Fatal(err)
	}
}
