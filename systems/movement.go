package systems

import (
	"math"
	"time"

	"github.com/yohamta/donburi"
	dmath "github.com/yohamta/donburi/features/math"
	"github.com/yohamta/donburi/features/transform"

	"github.com/ebimiso/ebimiso/ai"
	"github.com/ebimiso/ebimiso/components"
	"github.com/ebimiso/ebimiso/internal/host"
)

// Move applies every entity's movement intent, sliding along the grid's walls.
// It is for games with no physics of their own: call it after Update.
func (b *Behaviours) Move(dt time.Duration) {
	if b.setPosition == nil {
		panic("systems: Move cannot write positions; with a Position in the Options, give SetPosition too")
	}
	h, seconds := b.host, dt.Seconds()
	host.Each(h, components.Movement, func(entry *donburi.Entry, body *components.MovementData) {
		if body.Intent == (ai.Vec2{}) {
			return
		}
		at, placed := h.Position(entry)
		step := body.Intent.Scale(seconds * b.pace(entry))
		switch {
		case !placed || !(step.Len() < math.Inf(1)):
		case h.Grid == nil:
			b.setPosition(entry, at.Add(step))
		default:
			b.setPosition(entry, h.Grid.Slide(at, step, body.Radius))
		}
	})
}

// shareNeighbours indexes the movers ahead of workers that keep them apart.
func (b *Behaviours) shareNeighbours() {
	if b.workers <= 0 {
		return
	}
	widest := 0.0
	host.Each(b.host, components.Movement, func(_ *donburi.Entry, body *components.MovementData) { widest = max(widest, body.Separation) })
	b.host.Group(components.Movement).Share(widest)
}

// pace is how fast time passes for an entity: by its agent's clock, if it has one.
func (b *Behaviours) pace(entry *donburi.Entry) float64 {
	switch agent := b.host.Attached(entry.Entity()); {
	case agent == nil:
		return 1
	case agent.Status() == ai.Paused:
		return 0
	default:
		return agent.TimeScale()
	}
}

// clearIntent leaves the agent facing the way that it last meant to go.
func clearIntent(entry *donburi.Entry) {
	body := components.Movement.Get(entry)
	if body.Intent == (ai.Vec2{}) {
		return
	}
	if entry.HasComponent(components.Senses) {
		if senses := components.Senses.Get(entry); !senses.HoldFacing {
			senses.Facing = body.Intent.Unit()
		}
	}
	body.Intent = ai.Vec2{}
}

func transformPosition(entry *donburi.Entry) (ai.Vec2, bool) {
	if !entry.HasComponent(transform.Transform) {
		return ai.Vec2{}, false
	}
	return ai.Vec2(transform.WorldPosition(entry)), true
}

func setTransformPosition(entry *donburi.Entry, at ai.Vec2) {
	transform.SetWorldPosition(entry, dmath.Vec2(at))
}
