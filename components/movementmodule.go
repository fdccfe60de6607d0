package components

import (
	"cmp"
	"math"
	"time"

	"github.com/ebimiso/ebimiso/ai"
	"github.com/ebimiso/ebimiso/ai/nav"
	"github.com/ebimiso/ebimiso/ai/steer"
	"github.com/ebimiso/ebimiso/world"
)

// movementModule clears intents before agents write them, steers and applies them, and saves them.
type movementModule struct {
	solids solids
	turns  turns
	census census
}

func (*movementModule) Name() string { return "movement" }

func (*movementModule) Join(w *world.World) {
	world.ResetEachTick(w, Movement, func(agent ai.Entity, body *MovementData) {
		wish := body.wish()
		// The agent is left facing the way that it last meant to go.
		if wish != (ai.Vec2{}) && body.Look == (ai.Vec2{}) && !body.turnsSlowly() {
			turnSenses(w, agent, wish.Unit())
		}
		body.Intent, body.Wanted, body.Look, body.order, body.course.asked = ai.Vec2{}, ai.Vec2{}, ai.Vec2{}, order{}, wish.Len()
		body.press(keys{})
	})
	w.IndexForWorkers(Movement, func() bool {
		for _, body := range world.Each(w, Movement) {
			if body.Separation > 0 || body.course.stalling {
				return true
			}
		}
		return false
	})
}

func turnSenses(w *world.World, agent ai.Entity, facing ai.Vec2) {
	if senses := world.Get(w, agent, Senses); senses != nil && !senses.HoldFacing {
		senses.Facing = facing
	}
}

// Sense measures how each body has moved, since the game's own physics may have moved it.
func (*movementModule) Sense(w *world.World, dt time.Duration) {
	level := platformLevel(w)
	for e, body := range world.Each(w, Movement) {
		if m := platformsFor(level, body); m != nil && !(body.Radius > 0) {
			body.Radius = m.Body().Size.X / 2
		}
		if body.Solid && !(body.Radius > 0) {
			body.Radius = defaultRadius(MapOf(w, body.Mover))
		}
		if at, placed := w.Position(e); placed && dt > 0 {
			if body.course.seconds > 0 {
				body.Velocity = finiteOrZero(at.Sub(body.course.at).Scale(1 / body.course.seconds))
			}
			body.course.at, body.course.seconds = at, dt.Seconds()
		}
	}
}

func defaultRadius(view nav.View) float64 { return cmp.Or(view.CellSize()/3, 8) }

func finiteOrZero(v ai.Vec2) ai.Vec2 {
	if v.Dot(v) < math.Inf(1) {
		return v
	}
	return ai.Vec2{}
}

func (m *movementModule) Steer(w *world.World, dt time.Duration) {
	if dt <= 0 {
		return
	}
	if board := boardOf(MapOf(w, "")); board != nil {
		m.turns.steer(w, board, dt)
		return
	}
	m.solids.reset()
	level := platformLevel(w)
	for e, body := range world.Each(w, Movement) {
		if platforms := platformsFor(level, body); platforms != nil {
			pilot(w, e, body, platforms, dt)
			continue
		}
		if body.Wanted = body.wish(); body.Wanted == (ai.Vec2{}) {
			body.course.stalling = false
		}
		if body.Crossing && !body.order.crosses {
			finishAbandoned(w, e, body, dt)
		}
		if body.Solid && m.solids.add(w, e, body) {
			continue
		}
		body.WaitsFor, body.course.fixed = 0, false
		if (body.Acceleration > 0 || body.turnsSlowly()) && !body.Crossing {
			if at, placed := w.Position(e); placed {
				var alone steer.Body
				describe(w, &alone, e, body, at)
				alone.Drive(MapOf(w, body.Mover), dt)
				takeSteered(w, e, body, &alone, dt)
				continue
			}
		}
		body.Intent, body.order.steered, body.course.Steered = body.Wanted, body.Wanted, ai.Vec2{}
		turnFreely(w, e, body, body.Wanted)
	}
	m.solids.steer(w, dt)
}

// describe gives a body to package steer, in the world's time and not the agent's.
func describe(w *world.World, b *steer.Body, e ai.Entity, body *MovementData, at ai.Vec2) {
	pace := w.Pace(e)
	*b = steer.Body{
		ID: e, At: at, Radius: max(body.Radius, 0), Velocity: body.Velocity, State: body.course.State,
		Wanted: finiteOrZero(body.Wanted.Scale(pace)), Target: body.order.target, MaxSpeed: body.Speed * pace,
		Presses: body.order.presses, Patient: body.course.backed,
		Mass: body.Mass, Group: body.Group, Avoids: body.Avoids, Limits: body.limits(),
	}
	b.Heading, b.Acceleration, b.TurnRate = body.Heading, b.Acceleration*pace*pace, b.TurnRate*pace
	if toAim := body.order.aim.Sub(at); body.order.aimed && toAim.Dot(b.Wanted) > 0 {
		b.Range, b.Onward = toAim.Len(), body.order.onward
	}
	planted := (body.Planted || body.order.planted) && b.Wanted == ai.Vec2{}
	b.Fixed = planted || !(b.MaxSpeed > 0) && b.Wanted == ai.Vec2{} || w.Agent(e) == nil
}

// takeSteered writes back what package steer has made of a body.
func takeSteered(w *world.World, e ai.Entity, body *MovementData, b *steer.Body, dt time.Duration) {
	body.course.State, body.WaitsFor, body.Intent = b.State, b.WaitsFor, ai.Vec2{}
	if pace := w.Pace(e); pace > 0 {
		body.Intent = b.Steered.Scale(1 / pace)
	}
	// Nothing zeroes the intent of a body that is no agent. Were it exactly 0 here, a game that wrote 0 to stop it would go unnoticed.
	if body.Intent == (ai.Vec2{}) && w.Agent(e) == nil {
		body.Intent = b.Wanted.Scale(1e-100)
	}
	if body.order.steered = body.Intent; !body.turnsSlowly() {
		going := body.Wanted
		if body.Intent.Dot(going) > 0 {
			going = body.Intent.Add(going.Scale(0.3)) // one that barely moves faces where it wants to go
		}
		turnFreely(w, e, body, going)
		return
	}
	if body.Heading = b.Heading; b.Wanted == (ai.Vec2{}) && b.Steered == (ai.Vec2{}) && !(body.TurnRadius > 0) {
		body.Heading = steer.Turn(body.Heading, finiteOrZero(body.Look), b.TurnRate*dt.Seconds())
	}
	if body.Heading != (ai.Vec2{}) {
		turnSenses(w, e, body.Heading)
	}
}

// turnFreely sets the heading of a body that turns at once.
func turnFreely(w *world.World, e ai.Entity, body *MovementData, going ai.Vec2) {
	if look := finiteOrZero(body.Look); look != (ai.Vec2{}) {
		body.Heading = look.Unit()
		turnSenses(w, e, body.Heading)
	} else if going = finiteOrZero(going); going != (ai.Vec2{}) {
		body.Heading = going.Unit()
	}
}

func (m *movementModule) Move(w *world.World, dt time.Duration) {
	if board := boardOf(MapOf(w, "")); board != nil {
		m.turns.move(w, board, dt)
		return
	}
	source, seconds := stock[*pathsModule](w).source, dt.Seconds()
	m.solids.reset()
	level := platformLevel(w)
	for e, body := range world.Each(w, Movement) {
		if platforms := platformsFor(level, body); platforms != nil {
			moveOnPlatforms(w, e, body, platforms, dt)
			continue
		}
		if body.Solid && m.solids.add(w, e, body) {
			continue
		}
		if body.Velocity = (ai.Vec2{}); body.Intent == (ai.Vec2{}) {
			continue
		}
		at, placed := w.Position(e)
		step := body.Intent.Scale(seconds * w.Pace(e))
		if !placed || !(step.Len() < math.Inf(1)) {
			continue
		}
		end := at.Add(step)
		if !body.Crossing {
			end = nav.ViewOf(source, body.Mover).Slide(at, step, body.Radius)
		}
		w.SetPosition(e, end)
		body.Velocity = finiteOrZero(end.Sub(at).Scale(1 / seconds))
	}
	m.solids.move(w, dt)
}

type movementState struct {
	intents world.PerEntity[ai.Vec2]
	bodies  world.PerEntity[savedBody]
}

// savedBody is the rest of what the library writes in a MovementData.
type savedBody struct {
	look, heading, wanted, velocity ai.Vec2
	waitsFor                        ai.Entity
	order                           order
	course                          course
	crossing                        bool
	mover                           string
	hasMover                        bool // an older save has none
	keys                            keys
}

func (*movementModule) Capture(w *world.World, reuse any, saved func(ai.Entity) bool) any {
	s := reused[movementState](reuse)
	world.Gather(w, Movement, &s.intents, saved, func(into *ai.Vec2, body *MovementData) { *into = body.Intent })
	world.Gather(w, Movement, &s.bodies, saved, func(into *savedBody, b *MovementData) {
		*into = savedBody{b.Look, b.Heading, b.Wanted, b.Velocity, b.WaitsFor, b.order, b.course, b.Crossing, b.Mover, true, b.keys()}
	})
	return s
}

func (*movementModule) Reinstate(w *world.World, state any) {
	s := state.(*movementState)
	world.Scatter(w, Movement, s.intents, func(body *MovementData, intent ai.Vec2) {
		savedBody{heading: body.Heading}.restore(body) // for a save that has intents alone
		body.Intent = intent
	})
	world.Scatter(w, Movement, s.bodies, func(body *MovementData, saved savedBody) { saved.restore(body) })
}

func (s savedBody) restore(b *MovementData) {
	b.Look, b.Heading, b.Wanted, b.Velocity, b.WaitsFor, b.order, b.course = s.look, s.heading, s.wanted, s.velocity, s.waitsFor, s.order, s.course
	if b.Crossing = s.crossing; s.hasMover {
		b.Mover = s.mover
	}
	b.press(s.keys)
}

// Explain says what holds an agent up, and what link it is taking.
func (*movementModule) Explain(w *world.World, agent ai.Entity) (facts []ai.Fact) {
	body := world.Get(w, agent, Movement)
	if body == nil {
		return nil
	}
	if body.Mover != "" {
		facts = append(facts, ai.Fact{Name: "moves as", Value: body.Mover})
	}
	if body.Crossing || body.order.crosses {
		facts = append(facts, ai.Fact{Name: "crosses a link to", Value: body.course.crossing.to})
	}
	facts = explainPilot(w, body, facts)
	if body.WaitsFor != 0 {
		facts = append(facts, ai.Fact{Name: "waits for", Value: body.WaitsFor})
	}
	return facts
}
