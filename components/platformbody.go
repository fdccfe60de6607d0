package components

import (
	"time"

	"github.com/ebimiso/ebimiso/ai"
	"github.com/ebimiso/ebimiso/ai/nav"
	"github.com/ebimiso/ebimiso/ai/nav/platform"
	"github.com/ebimiso/ebimiso/world"
)

// This file is the stages Steer and Move for bodies that gravity holds.

type keys struct{ jump, drop, climb bool }

func (m *MovementData) keys() keys { return keys{m.Jump, m.Drop, m.Climb} }

func (m *MovementData) press(k keys) { m.Jump, m.Drop, m.Climb = k.jump, k.drop, k.climb }

// platformLevel returns the world's map, or nil for a plain grid, so that other games pay nothing.
func platformLevel(w *world.World) nav.Map {
	source := stock[*pathsModule](w).source
	if _, isGrid := source.(*nav.Grid); isGrid {
		return nil
	}
	return source
}

func platformsFor(level nav.Map, body *MovementData) *platform.Map {
	if level == nil {
		return nil
	}
	return platformsOf(nav.ViewOf(level, body.Mover))
}

// pilot turns what an agent wants into controls. It runs in every frame, however seldom the agent ticks and whatever it does.
func pilot(w *world.World, e ai.Entity, body *MovementData, m *platform.Map, dt time.Duration) {
	at, placed := w.Position(e)
	pace := w.Pace(e)
	body.Wanted, body.WaitsFor = finiteOrZero(body.wish()), 0
	if !placed || !(pace > 0) {
		return
	}
	if w.Agent(e) == nil || body.keys() != body.order.pressed {
		body.course.pilot.Release(body.Climb)
		body.order.steered, body.Wanted = body.Intent, body.Intent
		turnFreely(w, e, body, ai.Vec2{X: body.Intent.X})
		return
	}
	way := [2]ai.Vec2{body.order.aim, body.order.onward}
	in, end := body.course.pilot.Steer(m, platform.Frame{
		At: at, Velocity: body.Velocity.Scale(1 / pace), Delta: time.Duration(float64(dt) * pace),
		Way: way[:min(body.order.legs, 2)], Speed: body.Wanted.X,
	})
	if end != at {
		w.SetPosition(e, end)
		body.course.at, body.course.motion = end, platform.Motion{}
	}
	body.Intent, body.order.steered, body.order.pressed = in.Run, in.Run, keys{in.Jump, in.Drop, in.Climb}
	body.press(body.order.pressed)
	if going := (ai.Vec2{X: in.Run.X}); going.Len() > m.Body().Speed/100 || body.Look != (ai.Vec2{}) {
		turnFreely(w, e, body, going)
	}
}

func moveOnPlatforms(w *world.World, e ai.Entity, body *MovementData, m *platform.Map, dt time.Duration) {
	if at, placed := w.Position(e); placed && dt > 0 {
		in := platform.Controls{Run: finiteOrZero(body.Intent), Jump: body.Jump, Drop: body.Drop, Climb: body.Climb}
		end := m.Step(at, &body.course.motion, in, time.Duration(float64(dt)*w.Pace(e)))
		w.SetPosition(e, end)
		body.Velocity = finiteOrZero(end.Sub(at).Scale(1 / dt.Seconds()))
	}
}

func explainPilot(w *world.World, body *MovementData, facts []ai.Fact) []ai.Fact {
	if m := platformsFor(platformLevel(w), body); m != nil {
		if to := body.course.pilot.Start(m, body.course.at); to != body.course.at {
			facts = append(facts, ai.Fact{Name: "will land at", Value: to})
		}
	}
	return facts
}
