package components

import (
	"math"
	"time"

	"github.com/yohamta/donburi"

	"github.com/ebimiso/ebimiso/ai"
	"github.com/ebimiso/ebimiso/world"
)

// Movement is how an agent can move, and how it wants to. Its Speed is 100 unless set.
var Movement = donburi.NewComponentType[MovementData](MovementData{Speed: 100}).SetName("Movement")

// MovementData is in the game's own units of distance.
type MovementData struct {
	// Intent is the velocity for the game to apply, in units a second. Actions
	// write what they want here, and the Steer stage then fits it to the other
	// solid bodies and to this one's limits. It is zeroed as each tick of the
	// agent begins, and by a swap, a push, a pause or a stop. To keep moving, an
	// action must set it in every Update.
	Intent ai.Vec2

	Speed      float64 // of stock actions that have none of their own, in units a second
	Radius     float64 // of the body; paths keep this far from walls
	Arrival    float64 // slow down within this distance of the goal; 0 never does
	Separation float64 // while walking, steer clear of other movers this near; 0 never does

	// Solid bodies avoid each other and the walls, and do not overlap. One that is
	// no agent is never pushed. A Radius of 0 becomes a third of a cell, or 8 with no grid.
	Solid   bool
	Planted bool    // it does not make way while it stands
	Mass    float64 // the heavier has the right of way; 0 means 1
	Group   uint32  // a bit for each group that it is in; 0 means 1
	Avoids  uint32  // the groups that it avoids; 0 means its own

	// The body's limits. Each is off at 0. With either limit on turning, it moves only along its Heading.
	Acceleration float64 // in units a second, each second; for braking too
	TurnRate     float64 // in degrees a second
	TurnRadius   float64 // of its tightest circle, so that it turns only while it moves

	// Look is the direction that an action wants the body to face. It is zeroed as Intent is.
	Look ai.Vec2
	// Heading is the unit vector that the body faces: Look, or else the way that
	// it goes, within its limits. A game may set it, as at a spawn.
	Heading ai.Vec2

	// The library writes these, for games to read.
	Wanted   ai.Vec2   // Intent before it was steered
	Velocity ai.Vec2   // how the body really moved in the last frame, whoever moved it
	WaitsFor ai.Entity // the solid body that holds it up, if any
}

// movementModule clears intents before agents write them, applies them, and saves them.
type movementModule struct{}

type movementState struct{ intents world.PerEntity[ai.Vec2] }

func (movementModule) Name() string { return "movement" }

func (movementModule) Join(w *world.World) {
	// The agent is left facing the way that it last meant to go.
	world.ResetEachTick(w, Movement, func(agent ai.Entity, body *MovementData) {
		if body.Look = (ai.Vec2{}); body.Intent == (ai.Vec2{}) {
			return
		}
		if senses := world.Get(w, agent, Senses); senses != nil && !senses.HoldFacing {
			senses.Facing = body.Intent.Unit()
		}
		body.Intent = ai.Vec2{}
	})
	w.IndexForWorkers(Movement, func() bool {
		for _, body := range world.Each(w, Movement) {
			if body.Separation > 0 {
				return true
			}
		}
		return false
	})
}

func (movementModule) Move(w *world.World, dt time.Duration) {
	grid, seconds := GridOf(w), dt.Seconds()
	for e, body := range world.Each(w, Movement) {
		if body.Intent == (ai.Vec2{}) {
			continue
		}
		at, placed := w.Position(e)
		switch step := body.Intent.Scale(seconds * w.Pace(e)); {
		case !placed || !(step.Len() < math.Inf(1)):
		case grid == nil:
			w.SetPosition(e, at.Add(step))
		default:
			w.SetPosition(e, grid.Slide(at, step, body.Radius))
		}
	}
}

func (movementModule) Capture(w *world.World, reuse any, saved func(ai.Entity) bool) any {
	s := reused[movementState](reuse)
	world.Gather(w, Movement, &s.intents, saved, func(into *ai.Vec2, body *MovementData) { *into = body.Intent })
	return s
}

func (movementModule) Reinstate(w *world.World, state any) {
	world.Scatter(w, Movement, state.(*movementState).intents, func(body *MovementData, intent ai.Vec2) { body.Intent = intent })
}
