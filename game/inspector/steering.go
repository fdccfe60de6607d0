package inspector

import (
	"image/color"

	"github.com/ebimiso/ebimiso/ai"
	"github.com/ebimiso/ebimiso/components"
	"github.com/ebimiso/ebimiso/game/internal/paint"
	"github.com/ebimiso/ebimiso/game/internal/ui"
	"github.com/ebimiso/ebimiso/world"
)

// markSteering draws the picked agent's part in the crowd layer.
func (in *Inspector) markSteering(agent *ai.Instance, at ai.Vec2) {
	around := world.OfAgent(agent)
	body := world.Get(around, agent.Entity(), components.Movement)
	if body == nil {
		return
	}
	if body.Solid {
		in.markNeighbours(around, agent.Entity(), body, at)
	}
	if blocker, ok := around.Position(body.WaitsFor); body.WaitsFor != 0 && ok {
		from, to := in.project(at), in.project(blocker)
		in.drawBold(waitingInk, from, to)
		in.drawRing(to, reach-10, waitingInk)
		in.drawTag("waits for "+in.nameOf(agent, body.WaitsFor), ai.Vec2{X: to.X, Y: min(from.Y, to.Y) - reach - 33}, waitingInk)
	}
	// Each is thinner than the last, so that all three show when they agree.
	pace := around.Pace(agent.Entity())
	in.drawVelocity(at, body.Wanted.Scale(pace), 7, wantedInk)
	in.drawVelocity(at, body.Intent.Scale(pace), 4, steeredInk)
	in.drawVelocity(at, body.Velocity, 1.5, actualInk)
}

// markNeighbours joins a body to each solid one that is less than its own width away.
func (in *Inspector) markNeighbours(around *world.World, self ai.Entity, body *components.MovementData, at ai.Vec2) {
	// A search would build the world's index outside an update, so this looks at every body.
	for e, other := range world.Each(around, components.Movement) {
		if e == self || !other.Solid {
			continue
		}
		if there, ok := around.Position(e); ok && there.Dist(at) < 3*body.Radius+other.Radius {
			in.drawBold(neighbourInk, in.project(at), in.project(there))
		}
	}
}

func (in *Inspector) drawVelocity(at, velocity ai.Vec2, width float64, colour color.NRGBA) {
	from, tip := in.project(at), in.project(at.Add(velocity.Scale(velocitySeconds)))
	if !(from.Dist(tip) >= 1) {
		return
	}
	back := from.Sub(tip).Unit().Scale(min(4+width, from.Dist(tip)))
	side := ai.Vec2{X: -back.Y, Y: back.X}.Scale(0.7)
	in.canvas.line(width+1.5, paint.Fade(ui.Backdrop, 0.6), from, tip.Add(back))
	in.canvas.line(width, colour, from, tip.Add(back))
	in.canvas.line(0, colour, tip, tip.Add(back).Add(side), tip.Add(back).Sub(side))
}
