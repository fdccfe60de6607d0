package tanks

import (
	"fmt"
	"image/color"
	"math"

	"github.com/ebimiso/ebimiso/ai"
	"github.com/ebimiso/ebimiso/game/internal/paint"
	"github.com/ebimiso/ebimiso/game/internal/sim"
	"github.com/ebimiso/ebimiso/game/internal/tanks/battle"
	"github.com/ebimiso/ebimiso/game/internal/ui"
)

// effects is all that moves on the screen without mattering to the battle.
type effects struct {
	art    *art
	random sim.Random
	ticks  int

	particles []particle
	notes     []note
	tanks     map[int]*tankLook // by crew number
	shake     float64           // pixels
	pain      float64           // 1 when the player has just been hit

	// For the next frame to do to the ground.
	wipe  bool
	marks []mark
}

type tankLook struct {
	recoil, flash float64
	rolled        float64 // pixels driven
}

// A mark stays on the ground until the round ends.
type mark struct {
	sprite paint.Sprite
	paint.Pose
}

const trackSpacing = 7

var smoke = paint.RGB(0x3a3d40)

func (e *effects) look(number int) *tankLook {
	if e.tanks[number] == nil {
		e.tanks[number] = &tankLook{}
	}
	return e.tanks[number]
}

func (e *effects) shakeOffset() ai.Vec2 {
	offset := sim.Direction(float64(e.ticks) * 2.4).Scale(e.shake)
	return ai.Vec2{X: math.Round(offset.X), Y: math.Round(offset.Y)}
}

// advance follows one step of the battle.
func (e *effects) advance(b *battle.Battle) {
	e.ticks++
	e.shake *= 0.86
	e.pain *= 0.92
	e.ageParticles()
	for _, t := range b.Tanks() {
		e.follow(t, b.Phase)
	}
	for _, h := range b.Happenings {
		e.show(h)
	}
}

func (e *effects) follow(t battle.Tank, phase battle.Phase) {
	look := e.look(t.Number)
	look.recoil *= 0.85
	look.flash *= 0.8
	if t.Fraction() <= 0.35 && e.ticks%8 == 0 {
		e.scatter(1, particle{sprite: e.art.puff, at: t.At, life: 50, from: 0.4, to: 1.1, colour: paint.Fade(smoke, 0.6)}, -1.2, 0.4, 1.8)
	}
	if phase == battle.GameOver {
		return
	}
	before := look.rolled
	look.rolled += t.Velocity.Len() * sim.StepSeconds
	if int(before/trackSpacing) != int(look.rolled/trackSpacing) {
		e.mark(e.art.trackMark, paint.Pose{At: t.At, Angle: t.Heading, Tint: paint.Fade(ink, 0.16)})
	}
}

func (e *effects) mark(sprite paint.Sprite, pose paint.Pose) {
	const backlog = 2000 // nothing draws them while the window is hidden
	if len(e.marks) < backlog {
		e.marks = append(e.marks, mark{sprite, pose})
	}
}

func (e *effects) show(h battle.Happening) {
	switch h.What {
	case battle.RoundBegan:
		e.wipe, e.marks, e.particles, e.notes = true, nil, nil, nil
		clear(e.tanks)
	case battle.Fired:
		e.look(h.Crew.Number).recoil = 5
		e.add(particle{sprite: e.art.glow, at: h.At, life: 8, from: 1.3, to: 0.8, colour: paint.Fade(flame, 0.6), glow: true})
		e.add(particle{sprite: e.art.muzzleFlash, at: h.At, angle: h.Angle, life: 7, from: 1.1, to: 0.7, colour: paint.White})
		e.scatter(2, particle{sprite: e.art.puff, at: h.At, life: 26, from: 0.25, to: 0.7, colour: paint.Fade(grey(0.8), 0.35)}, h.Angle, 0.6, 1.6)
	case battle.WallStruck:
		e.sparks(h.At, h.Angle+math.Pi, 5)
	case battle.CrateStruck:
		e.debris(h.At, wood, 4)
	case battle.CrateBroke:
		e.debris(h.At, wood, 14)
		e.scatter(5, particle{sprite: e.art.puff, at: h.At, life: 36, from: 0.6, to: 1.3, colour: paint.Fade(wood, 0.5)}, 0, math.Pi, 2)
		e.litter(h.At, wood)
	case battle.TankHurt:
		e.look(h.Crew.Number).flash = 0.7
		e.sparks(h.At.Sub(sim.Direction(h.Angle).Scale(battle.TankRadius)), h.Angle+math.Pi, 9)
		if h.Crew.Number == 0 {
			e.shake, e.pain = max(e.shake, 4), 1
		}
	case battle.TankDestroyed:
		e.explode(h.At, 70)
		e.debris(h.At, colourOf(h.Crew), 12)
		charred := paint.Fade(paint.Mix(colourOf(h.Crew), smoke, 0.88), 0.75)
		e.mark(e.art.hull, paint.Pose{At: h.At, Angle: h.Angle, Tint: charred})
		e.mark(e.art.turret, paint.Pose{At: h.At.Add(ai.Vec2{X: 7, Y: 5}), Angle: h.Angle + 2, Tint: charred})
		if h.Amount > 0 {
			e.note(fmt.Sprintf("+%d", h.Amount), h.At, ui.Warning)
		}
	case battle.BarrelBlew:
		e.explode(h.At, battle.BlastRadius)
		e.litter(h.At, ui.Danger)
	case battle.KitDropped:
		e.ripple(h.At, 70, 15, ui.Good)
	case battle.Repaired:
		e.ripple(h.At, 15, 60, ui.Good)
		e.note(fmt.Sprintf("+%d armour", h.Amount), h.At, ui.Good)
	case battle.Swapped:
		e.look(h.Crew.Number).flash = 1
		e.ripple(h.At, 20, 90, colourOf(h.Crew))
		e.note("New behaviour", h.At.Add(ai.Vec2{Y: 62}), ui.Bright)
	}
}

func (e *effects) explode(at ai.Vec2, radius float64) {
	size := radius / 70
	e.shake = max(e.shake, 7*size)
	e.mark(e.art.glow, paint.Pose{At: at, Scale: 2 * size, Tint: paint.Fade(ink, 0.55)})
	e.scatter(9, particle{sprite: e.art.puff, at: at, age: -4, life: 70, from: 0.9, to: 2 * size, colour: paint.Fade(smoke, 0.7)}, 0, math.Pi, 3.4*size)
	e.scatter(10, particle{sprite: e.art.puff, at: at, life: 32, from: 1.5 * size, to: 0.5, colour: flame}, 0, math.Pi, 4*size)
	e.scatter(6, particle{sprite: e.art.puff, at: at, life: 24, from: 1.2 * size, to: 0.3, colour: spark}, 0, math.Pi, 2.2*size)
	e.add(particle{sprite: e.art.glow, at: at, life: 20, from: 4 * size, to: 2.5 * size, colour: paint.Fade(flame, 0.7), glow: true})
	e.ripple(at, 20, radius, paint.Fade(spark, 0.7))
}

func (e *effects) sparks(at ai.Vec2, angle float64, count int) {
	e.add(particle{sprite: e.art.glow, at: at, life: 9, from: 0.8, to: 0.4, colour: flame, glow: true})
	e.scatter(count, particle{sprite: e.art.chip, at: at, life: 16, from: 0.9, to: 0.3, colour: spark}, angle, 1.2, 4)
}

func (e *effects) debris(at ai.Vec2, colour color.NRGBA, count int) {
	e.scatter(count, particle{sprite: e.art.chip, at: at, spin: 0.3, life: 40, from: 1.4, to: 0.9, colour: colour}, 0, math.Pi, 6)
}

func (e *effects) litter(at ai.Vec2, colour color.NRGBA) {
	for range 7 {
		angle := e.random.Between(0, 2*math.Pi)
		place := at.Add(sim.Direction(angle).Scale(e.random.Between(2, 22)))
		e.mark(e.art.chip, paint.Pose{At: place, Angle: 5 * angle, Scale: 1.3, Tint: paint.Fade(paint.Mix(colour, ink, 0.35), 0.7)})
	}
}

// ripple sends a ring from one radius to another.
func (e *effects) ripple(at ai.Vec2, from, to float64, colour color.NRGBA) {
	const ringRadius = 50
	e.add(particle{sprite: e.art.ring, at: at, life: 24, from: from / ringRadius, to: to / ringRadius, colour: colour})
}
