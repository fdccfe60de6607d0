package raid

import (
	"image/color"
	"math"
	"slices"
	"strconv"

	"github.com/ebimiso/ebimiso/ai"
	"github.com/ebimiso/ebimiso/game/internal/paint"
	"github.com/ebimiso/ebimiso/game/internal/raid/fort"
	"github.com/ebimiso/ebimiso/game/internal/sim"
	"github.com/ebimiso/ebimiso/game/internal/ui"
)

// effects is what the view adds to the raid's happenings. None of it is saved.
type effects struct {
	art    *art
	random sim.Random

	fallen, sparks []spark // under and over the fighters
	notes          []note
	shake, pain    float64
}

// A spark is a sprite that slides to a stop, grows and fades.
type spark struct {
	paint.Pose
	sprite    paint.Sprite
	velocity  ai.Vec2
	growth    float64
	age, life int
}

// A note is a word that rises and fades.
type note struct {
	words  string
	at     ai.Vec2
	colour color.NRGBA
	age    int
}

const noteLife = 50

func (e *effects) advance(f *fort.Fort) {
	e.fallen, e.sparks = aged(e.fallen), aged(e.sparks)
	for i := range e.notes {
		e.notes[i].age++
	}
	e.notes = slices.DeleteFunc(e.notes, func(n note) bool { return n.age >= noteLife })
	e.shake, e.pain = -0.85*e.shake, 0.92*e.pain
	if f.Hero.Rolling() && !f.Over() {
		e.flash(e.art.disc, paint.Pose{At: f.Raider().At, Tint: paint.Fade(ui.Accent, 0.3)}, -0.04, 12)
	}
	for _, h := range f.Happenings {
		e.show(h)
	}
}

func aged(sparks []spark) []spark {
	for i := range sparks {
		s := &sparks[i]
		s.At, s.velocity, s.Scale, s.age = s.At.Add(s.velocity), s.velocity.Scale(0.87), s.Scale+s.growth, s.age+1
	}
	return slices.DeleteFunc(sparks, func(s spark) bool { return s.age >= s.life })
}

func (e *effects) jolt() ai.Vec2 { return ai.Vec2{Y: math.Round(e.shake)} }

func (e *effects) show(h fort.Happening) {
	say := func(words string, colour color.NRGBA) { e.notes = append(e.notes, note{words, h.At, colour, 0}) }
	switch h.What {
	case fort.Began:
		e.fallen, e.sparks, e.notes = nil, nil, nil
	case fort.Slashed:
		e.flash(e.art.swish, paint.Pose{At: h.At, Angle: h.Angle, Tint: paint.Mix(ui.Accent, paint.White, 0.6)}, 0.015, 9)
	case fort.Struck:
		if h.Who.Deed.Arc > math.Pi {
			e.shake = 7
			e.burst(h.At, 0, math.Pi, 28, 13, ui.Muted)
		} else {
			e.flash(e.art.swish, paint.Pose{At: h.At, Angle: h.Angle, Scale: h.Who.Deed.Reach / 48, Tint: paint.Mix(ui.Danger, paint.White, 0.5)}, 0.015, 9)
		}
	case fort.Hurt:
		e.flash(e.art.disc, paint.Pose{At: h.At, Scale: h.Who.Kind.Radius() / 9, Tint: paint.White}, 0, 6)
		if e.burst(h.At, h.Angle, 0.8, 6, 5, looks[h.Who.Kind].cloth); h.Who.Kind == fort.Raider {
			e.shake, e.pain = 4, 1
			say("-"+strconv.Itoa(h.Amount), ui.Danger)
		}
	case fort.Slain:
		body := paint.Pose{At: h.At, Angle: h.Angle + 2, Scale: 1, Tint: paint.Fade(paint.RGB(0x70707a), 0.75)}
		e.fallen = append(e.fallen, spark{Pose: body, sprite: e.art.bodies[h.Who.Kind], velocity: sim.Direction(h.Angle).Scale(3), life: 400})
		e.burst(h.At, 0, math.Pi, 10, 4, looks[h.Who.Kind].cloth)
	case fort.Surprised:
		say("Surprise!", gold)
	case fort.Dodged:
		say("Dodged", ui.Accent)
	case fort.Splintered:
		e.burst(h.At, h.Angle+math.Pi, 1, 4, 2, wood)
	case fort.Ignited:
		e.burst(h.At, 0, math.Pi, 20, 9, flame)
	case fort.Healed:
		say("+"+strconv.Itoa(h.Amount), ui.Good)
	case fort.Restocked:
		say("Fire pots", flame)
	}
}

func (e *effects) flash(sprite paint.Sprite, pose paint.Pose, growth float64, life int) {
	if pose.Scale == 0 {
		pose.Scale = 1
	}
	e.sparks = append(e.sparks, spark{Pose: pose, sprite: sprite, growth: growth, life: life})
}

// burst throws dots within spread of an angle, at up to speed.
func (e *effects) burst(at ai.Vec2, angle, spread float64, count int, speed float64, colour color.NRGBA) {
	for range count {
		velocity := sim.Direction(angle + e.random.Between(-spread, spread)).Scale(speed * e.random.Between(0.4, 1))
		e.sparks = append(e.sparks, spark{Pose: paint.Pose{At: at, Scale: 0.3, Tint: colour}, sprite: e.art.disc, velocity: velocity, growth: -0.008, life: 20})
	}
}

func (v *view) drawSparks(sparks []spark) {
	for _, s := range sparks {
		t := float64(s.age) / float64(s.life)
		s.Tint = paint.Fade(s.Tint, 1-t*t)
		v.put(s.sprite, s.Pose)
	}
}
