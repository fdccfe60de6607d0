// Command corridor is the game that the Python module's tests train on. Each
// agent walks along a line, from a place that the seed picks, to a goal at 5.
package main

import (
	"flag"
	"fmt"
	"log"
	"math/rand/v2"
	"time"

	"github.com/ebimiso/ebimiso/ai"
	"github.com/ebimiso/ebimiso/ai/learn"
	"github.com/ebimiso/ebimiso/ai/learn/gym"
)

const goal = 5

var (
	agents  = flag.Int("agents", 1, "how many walk at once")
	strides = flag.Bool("strides", false, "act by a stride from -1 to 3, and not by a choice of back or forth")
	chatty  = flag.Bool("chatty", false, "print in every tick")
	crashAt = flag.Int("crash-at", 0, "the tick of a game in which to panic")

	place  = ai.NewKey[float64]("place")
	stride = ai.NewKey[float64]("stride")
)

func walk(by func(*ai.Context) float64) ai.Node {
	return ai.Do("Walk", func(c *ai.Context) ai.Status {
		place.Set(c, place.Get(c)+by(c))
		return ai.Running
	})
}

func main() {
	flag.Parse()
	trainer := gym.New(gym.Options{Agents: *agents, MaxSteps: 20, KeepPlaying: *agents > 1})
	policy := learn.Policy(trainer, ai.File{}).Inputs(ai.Number(place)).RewardOnChange(ai.Number(place))
	if *strides {
		policy = policy.Into(stride).Between(-1, 3).Do(walk(func(c *ai.Context) float64 { return stride.Get(c) }))
	} else {
		policy = policy.Choose(walk(func(*ai.Context) float64 { return -1 }), walk(func(*ai.Context) float64 { return 1 }))
	}
	graph := ai.MustCompile("walker", policy.Until(ai.Not(ai.Below(place, ai.Const[float64](goal)))))

	err := trainer.Serve(func(seed uint64) (gym.Tick, error) {
		runtime, chance, ticks := ai.NewRuntime(ai.Options{Seed: seed}), rand.New(rand.NewPCG(seed, 0)), 0
		for range *agents {
			place.Set(runtime.NewInstance(graph), chance.Float64())
		}
		return func() bool {
			if ticks++; ticks == *crashAt {
				panic("the roof fell in")
			}
			if *chatty {
				fmt.Println("tick", ticks)
			}
			runtime.Update(time.Second)
			for agent := range runtime.Agents() {
				if agent.Status() == ai.Success {
					place.Set(agent, chance.Float64())
				}
			}
			return false
		}, nil
	})
	if err != nil {
		log.Fatal(err)
	}
}
