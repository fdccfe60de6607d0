package tanks

import (
	"image/color"
	"slices"

	"github.com/hajimehoshi/ebiten/v2"

	"github.com/ebimiso/ebimiso/ai"
	"github.com/ebimiso/ebimiso/game/internal/paint"
	"github.com/ebimiso/ebimiso/game/internal/sim"
	"github.com/ebimiso/ebimiso/game/internal/ui"
)

// A particle drifts, slows down and fades. Its rates are by the tick.
type particle struct {
	sprite       paint.Sprite
	at, velocity ai.Vec2
	angle, spin  float64
	age, life    int     // it is hidden while its age is negative
	from, to     float64 // its scale at birth and at death
	colour       color.NRGBA
	glow         bool
}

func (p particle) pose() paint.Pose {
	t := float64(p.age) / float64(p.life)
	return paint.Pose{At: p.at, Angle: p.angle, Scale: p.from + (p.to-p.from)*t*(2-t), Tint: paint.Fade(p.colour, 1-t*t), Glow: p.glow}
}

// A note is a few words that rise and fade.
type note struct {
	words  string
	at     ai.Vec2
	colour color.NRGBA
	age    int
}

const noteLife = 70

func (n note) draw(screen *ebiten.Image, origin ai.Vec2) {
	t, at := float64(n.age)/noteLife, n.at.Add(origin)
	style := ui.Text{Size: 16, Bold: true, Align: ui.Centre, Shadow: true, Colour: paint.Fade(n.colour, 3*(1-t))}
	style.Draw(screen, n.words, at.X, at.Y-12-20*t*(2-t))
}

func (e *effects) note(words string, at ai.Vec2, colour color.NRGBA) {
	e.notes = append(e.notes, note{words: words, at: at, colour: colour})
}

func (e *effects) add(p particle) { e.particles = append(e.particles, p) }

// scatter adds copies of p that fly off within spread of an angle, at up to speed.
func (e *effects) scatter(count int, p particle, angle, spread, speed float64) {
	for range count {
		p.angle = angle + e.random.Between(-spread, spread)
		p.velocity = sim.Direction(p.angle).Scale(speed * e.random.Between(0.3, 1))
		e.add(p)
	}
}

func (e *effects) ageParticles() {
	for i := range e.particles {
		p := &e.particles[i]
		p.age++
		p.at, p.angle = p.at.Add(p.velocity), p.angle+p.spin
		p.velocity, p.spin = p.velocity.Scale(0.92), p.spin*0.95
	}
	for i := range e.notes {
		e.notes[i].age++
	}
	e.particles = slices.DeleteFunc(e.particles, func(p particle) bool { return p.age >= p.life })
	e.notes = slices.DeleteFunc(e.notes, func(n note) bool { return n.age >= noteLife })
}
