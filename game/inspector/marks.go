package inspector

import (
	"image/color"
	"math"
	"slices"

	"github.com/ebimiso/ebimiso/ai"
	"github.com/ebimiso/ebimiso/components"
	"github.com/ebimiso/ebimiso/game/internal/paint"
	"github.com/ebimiso/ebimiso/game/internal/ui"
	"github.com/ebimiso/ebimiso/smartobjects"
	"github.com/ebimiso/ebimiso/world"
)

// reach is how near to an agent a click must be, and the size of the ring round it.
const reach = 24

// below is the side of a ring that its tag is on, unless that would hide something.
const below = 1.0

// project returns where a point of the world is, in the overlay's units.
func (in *Inspector) project(p ai.Vec2) ai.Vec2 {
	if in.options.ToScreen != nil {
		p = in.options.ToScreen(p)
	}
	return p.Scale(1 / in.canvas.scale)
}

// agentAt returns the agent nearest to a pixel, if any is within reach.
func (in *Inspector) agentAt(pixel ai.Vec2) (found *ai.Instance) {
	pointer, nearest := pixel.Scale(1/in.canvas.scale), float64(reach)
	for agent := range in.brains.Agents() {
		if at, ok := world.OfAgent(agent).Position(agent.Entity()); ok {
			if distance := in.project(at).Dist(pointer); distance < nearest {
				found, nearest = agent, distance
			}
		}
	}
	return found
}

// drawMarks returns the legend of any points that it has drawn.
func (in *Inspector) drawMarks() (legend []legendLine) {
	if s := in.picked; s != nil && s.present() {
		side := below
		// The world shows the present, so an earlier tick's marks would mislead.
		if at, ok := world.OfAgent(s.agent).Position(s.agent.Entity()); ok && in.Shown() == in.tick {
			in.markSenses(s.agent, at)
			in.markPath(s.agent, at)
			if plot := in.plotOf(in.view()); plot != nil {
				in.markReservations(s.agent)
				legend = in.markPoints(plot)
			}
			if side = in.markClaims(s.agent, at); in.layers.on&crowdLayer != 0 {
				in.markSteering(s.agent, at)
			}
		}
		in.markAgent(s.agent, side, ui.Accent)
	}
	if in.hovered != nil && (in.picked == nil || in.hovered != in.picked.agent) {
		in.markAgent(in.hovered, below, ui.Bright)
	}
	return legend
}

func (in *Inspector) markAgent(agent *ai.Instance, side float64, colour color.NRGBA) {
	if at, ok := world.OfAgent(agent).Position(agent.Entity()); ok {
		at = in.project(at)
		in.drawRing(at, reach, colour)
		in.drawTag(in.nameOf(agent, agent.Entity()), at.Add(ai.Vec2{Y: side * (reach + 13)}), colour)
	}
}

func (in *Inspector) markSenses(agent *ai.Instance, eye ai.Vec2) {
	senses := world.Get(world.OfAgent(agent), agent.Entity(), components.Senses)
	if senses == nil {
		return
	}
	for memory := range senses.Sightings() {
		if at := in.project(memory.At); memory.Age > 0 {
			in.canvas.icon(iconCross, at.X, at.Y, ui.Warning)
		}
	}
	if !(senses.Sight > 0) || math.IsInf(senses.Sight, 1) {
		return
	}
	width, facing := 2*math.Pi, math.Atan2(senses.Facing.Y, senses.Facing.X)
	if senses.Cone > 0 && senses.Cone < 360 && senses.Facing != (ai.Vec2{}) {
		width = senses.Cone * math.Pi / 180
	}
	fan := append([]ai.Vec2{eye}, arc(eye, senses.Sight, facing-width/2, width)...)
	for i, p := range fan {
		fan[i] = in.project(p)
	}
	in.canvas.line(0, paint.Fade(ui.Warning, 0.2), fan...)
	edge := fan[1:]
	if width < 2*math.Pi {
		edge = slices.Concat(fan, fan[:1])
	}
	in.canvas.line(3, paint.Fade(ui.Backdrop, 0.3), edge...)
	in.canvas.line(1.2, ui.Warning, edge...)
}

func (in *Inspector) markPath(agent *ai.Instance, from ai.Vec2) {
	points := []ai.Vec2{in.project(from)}
	for _, waypoint := range components.Path(agent) {
		points = append(points, in.project(waypoint))
	}
	in.drawBold(ui.Accent, points...)
	for _, p := range points[1:] {
		in.canvas.icon(iconDot, p.X, p.Y, ui.Accent)
	}
}

// markClaims returns the side of the agent that its claims leave free for its name.
func (in *Inspector) markClaims(agent *ai.Instance, from ai.Vec2) (free float64) {
	from, free = in.project(from), below
	for _, request := range smartobjects.Requests(agent) {
		at, ok := world.OfAgent(agent).Position(request.Object)
		if !ok {
			continue
		}
		at = in.project(at)
		label, colour := "claimed: ", ui.Good
		if request.Queued {
			label, colour = "in line: ", ui.Warning
		}
		in.canvas.line(1, paint.Fade(colour, 0.7), from, at)
		in.drawRing(at, reach-4, colour)
		if free = below; at.Y > from.Y {
			free = -below
		}
		in.drawTag(label+in.nameOf(agent, request.Object), at.Sub(ai.Vec2{Y: free * (reach + 9)}), colour)
	}
	return free
}

func arc(centre ai.Vec2, radius, from, width float64) []ai.Vec2 {
	const segments = 48
	points := make([]ai.Vec2, segments+1)
	for i := range points {
		sin, cos := math.Sincos(from + width*float64(i)/segments)
		points[i] = centre.Add(ai.Vec2{X: cos, Y: sin}.Scale(radius))
	}
	return points
}

func (in *Inspector) drawRing(at ai.Vec2, radius float64, colour color.NRGBA) {
	in.drawBold(colour, arc(at, radius, 0, 2*math.Pi)...)
}

// drawBold draws a line that shows against any background.
func (in *Inspector) drawBold(colour color.NRGBA, points ...ai.Vec2) {
	in.canvas.line(4, paint.Fade(ui.Backdrop, 0.55), points...)
	in.canvas.line(2, colour, points...)
}

func (in *Inspector) drawTag(text string, at ai.Vec2, colour color.NRGBA) {
	text = fit(small, text, 260)
	width := small.Width(text)
	in.canvas.fill(ui.Box(at.X-width/2-7, at.Y-9, width+14, 18), 9, paint.Fade(ui.Backdrop, 0.85))
	in.canvas.textBefore(tinted(small, colour), text, at.X+width/2, at.Y)
}
