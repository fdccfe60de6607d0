package recipes

import (
	"testing"
	"time"

	"github.com/ebimiso/ebimiso/ai"
	"github.com/ebimiso/ebimiso/ai/nav/platform"
	"github.com/ebimiso/ebimiso/components"
	"github.com/ebimiso/ebimiso/internal/test/worldtest"
	"github.com/ebimiso/ebimiso/systems"
)

func TestAHopperJumpsAPitAndUpToThePlayer(t *testing.T) {
	grid, marks := worldtest.Map(`
		..................
		..................
		...............P..
		.............#####
		.............#####
		.h........########
		#####..###########`)

	ways := must(platform.New(grid, platform.Bodies{
		"hopper": {Size: ai.Vec2{X: 16, Y: 16}, Speed: 100, Gravity: 700, JumpHeight: 58, MaxFall: 320},
	}))
	options := systems.Options{Map: ways}

	g := newGame(t, "A platformer", options)
	player, at := g.body(marks['P'], Player), marks['h']

	hopper, agent := g.spawn("hopper", at)
	components.Movement.Get(hopper).Mover = "hopper"
	ai.NewKey[ai.Entity]("target").Set(agent, ai.Entity(player.Entity()))

	g.play(10 * time.Second)
	if len(g.deeds) == 0 || g.deeds[0].at.Dist(marks['P']) > 30 {
		t.Errorf("the hopper is at %v, and its bites were %v", positionOf(hopper), g.deeds)
	}
}
