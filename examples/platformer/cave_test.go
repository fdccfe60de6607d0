package main

import (
	"testing"
	"time"

	"github.com/ebimiso/ebimiso/ai"
	"github.com/ebimiso/ebimiso/ai/nav"
	"github.com/ebimiso/ebimiso/ai/nav/platform"
)

func (c *cave) keepMonsters(first, end int) {
	for i, monster := range c.monsters {
		if i < first || i >= end {
			c.world.Remove(monster)
		}
	}
	c.monsters, c.homes = c.monsters[first:end], c.homes[first:end]
}

func TestEachMonsterCatchesAPlayerWhoStandsInItsSight(t *testing.T) {
	for i, name := range []string{"ogre", "hopper", "bat"} {
		c, err := newCave()
		check(t, err)
		c.keepMonsters(i, i+1)
		c.actor(c.player).At = c.grid.Center([]nav.Cell{{X: 27, Y: 17}, {X: 20, Y: 16}, {X: 20, Y: 5}}[i])
		for frame := time.Duration(0); c.lost == 0; frame++ {
			if c.tick(ai.Vec2{}, false); frame*step > time.Minute {
				t.Fatalf("the %s has not caught the player, and is at %v", name, c.actor(c.monsters[0]).At)
			}
		}
	}
}

// A pilot works the player's keys, and hops for the coins that are overhead.
func TestTheGameCanBeWon(t *testing.T) {
	c, err := newCave()
	check(t, err)
	c.keepMonsters(0, 0)
	ways, err := platform.New(c.grid, platform.Bodies{"": hero})
	check(t, err)
	var pilot platform.Pilot
	p := c.actor(c.player)
	for frame, was := time.Duration(0), p.At; c.won == 0; frame++ {
		goal := c.flag
		if len(c.coins) > 0 {
			goal = c.coins[0]
		}
		path, why := pilot.FindPath(ways.Mover(""), nav.Route{From: p.At, To: goal}, nil)
		if why != "" || c.lost > 0 || frame*step > 3*time.Minute {
			t.Fatalf("the player was at %v, with %d coins left and %d lives lost: %q", was, len(c.coins), c.lost, why)
		}
		if len(path) > 1 && path[0].Dist(p.At) < 1 && ways.CanWalk(p.At, path[1], 0) {
			if _, isMove := ways.Mover("").LinkBetween(path[0], path[1]); !isMove {
				path = path[1:]
			}
		}
		in, _ := pilot.Steer(ways.Mover(""), platform.Frame{At: p.At, Velocity: p.At.Sub(was).Scale(1 / step.Seconds()), Delta: step, Way: path, Speed: hero.Speed})
		was = p.At
		c.play(keys{in.Run, in.Jump || len(path) == 1 && path[0].Dist(p.At) < 1, in.Drop, in.Climb})
	}
}
