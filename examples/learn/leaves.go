package main

import (
	"io/fs"
	"math"

	"github.com/ebimiso/ebimiso/ai"
	"github.com/ebimiso/ebimiso/ai/library"
	"github.com/ebimiso/ebimiso/components"
	"github.com/ebimiso/ebimiso/systems"
	"github.com/ebimiso/ebimiso/world"
)

// dangerWidth is how near an arrow must be going to pass for the enemy to mind it.
const dangerWidth = 4 * radius

// loadLibrary reads the enemies' behaviours. The policy kind decides where networks come from.
func loadLibrary(behaviours fs.FS, policy ai.Part) (*library.Library, error) {
	lib := systems.NewLibrary(
		policy,
		run(course{}),
		ai.Check("Decided", func(c *ai.Context) bool { return arenaOf(c).outcome.isDecided() }),
		measure("Closeness", (*arena).closeness),
		measure("ArcherX", func(a *arena) float64 { return a.toArcher().X }),
		measure("ArcherY", func(a *arena) float64 { return a.toArcher().Y }),
		measure("Drawn", func(a *arena) float64 { return 1 - float64(a.nextShot-a.clock)/float64(reload) }),
		measure("EscapeX", func(a *arena) float64 { return a.escape().X }),
		measure("EscapeY", func(a *arena) float64 { return a.escape().Y }),
		measure("EscapeRight", func(a *arena) float64 { return a.escape().Dot(turned(a.toArcher(), 90)) }),
	)
	return lib, lib.Load(behaviours).Err()
}

type course struct {
	Turn float64 `doc:"Degrees to the right of the way to the archer."`
}

var run = ai.WithParams("Run", func(p course) ai.Node {
	return ai.Do("", func(c *ai.Context) ai.Status {
		world.Own(c, components.Movement).Intent = turned(arenaOf(c).toArcher(), p.Turn).Scale(enemySpeed)
		return ai.Running
	})
})

func arenaOf(c *ai.Context) *arena { return c.Game().(*arena) }

func measure(name string, of func(*arena) float64) ai.Factor {
	return ai.Measure(name, func(c *ai.Context) float64 { return of(arenaOf(c)) })
}

// closeness is 0 as a round starts, and 1 at the archer.
func (a *arena) closeness() float64 { return 1 - a.enemy().Dist(a.archer)/startApart }

func (a *arena) toArcher() ai.Vec2 { return a.archer.Sub(a.enemy()).Unit() }

// escape points away from the path of an arrow that is coming. Its length is 1
// on that path, and falls to 0 at dangerWidth from it.
func (a *arena) escape() ai.Vec2 {
	offset, across := a.enemy().Sub(a.arrow), turned(a.arrowWay, 90)
	if !a.arrowFlies() || offset.Dot(a.arrowWay) < -radius {
		return ai.Vec2{}
	}
	miss := offset.Dot(across)
	return across.Scale(math.Copysign(max(0, 1-math.Abs(miss)/dangerWidth), miss))
}

// turned turns v clockwise on the screen.
func turned(v ai.Vec2, degrees float64) ai.Vec2 {
	sin, cos := math.Sincos(degrees * math.Pi / 180)
	return ai.Vec2{X: v.X*cos - v.Y*sin, Y: v.X*sin + v.Y*cos}
}
