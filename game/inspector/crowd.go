package inspector

import (
	"image/color"
	"math"

	"github.com/ebimiso/ebimiso/ai"
	"github.com/ebimiso/ebimiso/components"
	"github.com/ebimiso/ebimiso/game/internal/paint"
	"github.com/ebimiso/ebimiso/game/internal/ui"
	"github.com/ebimiso/ebimiso/world"
)

// crowdLines is the storage of the crowd layer. Each list has the ends of segments, in pairs.
type crowdLines struct{ solid, hollow, wanted, steered []ai.Vec2 }

const (
	velocitySeconds = 0.5  // a velocity is drawn as the way that it goes in this time
	maxBodies       = 5000 // on screen
	outlinedBodies  = 500  // more than this have no dark outlines, which treble the pixels to fill
)

// The colours of the crowd layer.
var (
	wantedInk    = ui.Warning
	steeredInk   = ui.Accent
	actualInk    = ui.Bright
	neighbourInk = violet
	waitingInk   = paint.RGB(0xff4fa3)
)

// axes is the camera without its pan: where the world's unit vectors lie on screen.
type axes struct{ x, y ai.Vec2 }

func (a axes) of(v ai.Vec2) ai.Vec2 { return a.x.Scale(v.X).Add(a.y.Scale(v.Y)) }

func (a axes) zoom() float64 { return max(a.x.Len(), a.y.Len()) }

func (in *Inspector) axes() axes {
	const far = 1024 // a camera may round to whole pixels
	origin := in.project(ai.Vec2{})
	return axes{in.project(ai.Vec2{X: far}).Sub(origin).Scale(1.0 / far), in.project(ai.Vec2{Y: far}).Sub(origin).Scale(1.0 / far)}
}

func (in *Inspector) drawCrowd(screen ui.Rect) (caption string) {
	lines, around, camera, view := &in.layers.crowd, in.brains.World(), in.axes(), gridView{screen: screen}
	*lines = crowdLines{lines.solid[:0], lines.hollow[:0], lines.wanted[:0], lines.steered[:0]}
	bodies, waiting, zoom := 0, 0, camera.zoom()
	for e, body := range world.Each(around, components.Movement) {
		at, placed := around.Position(e)
		size := body.Radius * zoom
		if at = in.project(at); !placed || !view.touches(at.Sub(ai.Vec2{X: size, Y: size}), at.Add(ai.Vec2{X: size, Y: size})) {
			continue
		}
		if bodies == maxBodies {
			caption = "Crowd: too many, so only the first " + counted(bodies, "mover") + "."
			break
		}
		if bodies++; body.WaitsFor != 0 {
			waiting++
		}
		if body.Solid {
			lines.solid = addCircle(lines.solid, at, body.Radius, size, camera)
		} else {
			lines.hollow = addCircle(lines.hollow, at, body.Radius, size, camera)
		}
		seconds := velocitySeconds * around.Pace(e)
		lines.wanted = addStroke(lines.wanted, at, camera.of(body.Wanted.Scale(seconds)))
		lines.steered = addStroke(lines.steered, at, camera.of(body.Intent.Scale(seconds)))
	}
	draw := in.canvas.boldSegments
	if bodies > outlinedBodies {
		draw = in.canvas.segments
	}
	draw(ui.Muted, lines.hollow)
	draw(ui.Bright, lines.solid)
	draw(wantedInk, lines.wanted)
	draw(steeredInk, lines.steered)
	switch {
	case caption != "":
		return caption
	case bodies == 0:
		return "Crowd: nothing with a Movement is on screen."
	}
	return "Crowd: " + counted(bodies, "mover") + ", with " + counted(waiting, "hold-up") + "."
}

// unitCircle has as many points as the largest circle needs. Smaller ones skip some.
var unitCircle = arc(ai.Vec2{}, 1, 0, 2*math.Pi)

// addCircle adds a circle whose radius on screen is size.
func addCircle(ends []ai.Vec2, at ai.Vec2, radius, size float64, camera axes) []ai.Vec2 {
	stride := 2
	switch {
	case !(size > 0.5):
		return ends
	case size < 4:
		stride = 8
	case size < 7:
		stride = 6
	case size < 14:
		stride = 4
	}
	from := at.Add(camera.of(unitCircle[0].Scale(radius)))
	for i := stride; i < len(unitCircle); i += stride {
		to := at.Add(camera.of(unitCircle[i].Scale(radius)))
		ends, from = append(ends, from, to), to
	}
	return ends
}

func addStroke(ends []ai.Vec2, from, by ai.Vec2) []ai.Vec2 {
	if squared := by.Dot(by); squared >= 1 && squared < math.Inf(1) {
		return append(ends, from, from.Add(by))
	}
	return ends
}

// drawCrowdLegend names the colours, in one line.
func (in *Inspector) drawCrowdLegend(x, limit, y float64) {
	entries := []struct {
		name string
		ink  color.NRGBA
	}{{"wanted", wantedInk}, {"steered", steeredInk}, {"actual", actualInk}, {"neighbour", neighbourInk}}
	if _, picked := in.Picked(); !picked {
		entries = entries[:2]
	}
	for _, entry := range entries {
		in.canvas.fill(ui.Box(x, y-1.5, 12, 3), 1, entry.ink)
		x = in.canvas.text(small, entry.name, x+16, limit, y) + 12
	}
}
