package duel

import (
	"fmt"
	"image/color"
	"math"

	"github.com/hajimehoshi/ebiten/v2"

	"github.com/ebimiso/ebimiso/ai"
	"github.com/ebimiso/ebimiso/game/internal/duel/fight"
	"github.com/ebimiso/ebimiso/game/internal/paint"
	"github.com/ebimiso/ebimiso/game/internal/sim"
	"github.com/ebimiso/ebimiso/game/internal/ui"
)

// golden is an angle whose multiples spread evenly round a circle.
const golden = 2.39996

func between(from, to ai.Vec2, t float64) ai.Vec2 { return from.Add(to.Sub(from).Scale(t)) }

func light(screen *ebiten.Image, sprite paint.Sprite, at ai.Vec2, scale float64, colour color.NRGBA, strength float64) {
	if strength > 0 && scale > 0 {
		sprite.Draw(screen, paint.Pose{At: at, Scale: scale, Tint: paint.Fade(colour, strength), Glow: true})
	}
}

// drawCondition draws what lasts beyond a beat: a ward, a charge, brambles.
func (a *art) drawCondition(screen *ebiten.Image, f *fight.Fight, side fight.Side, s stance) {
	one, chest := f.Fighter(side), s.chest(side)
	if guard := guardOf(f, side); one.Move == fight.Block && guard > 0 {
		a.ward.Draw(screen, paint.Pose{At: chest, Angle: math.Pi * float64(side), Tint: paint.Fade(colourOf(f, side), 0.8*guard), Glow: true})
	}
	if one.Charging && f.Phase != fight.Over {
		light(screen, a.glow, chest, 4.4+0.4*math.Sin(float64(f.Frame)/4), gold, 0.28)
		for i := range 10 {
			t := float64((f.Frame+3*i)%30) / 30
			light(screen, a.spark, chest.Add(sim.Direction(golden*float64(i)).Scale(130-100*t)), 0.5+0.6*t, gold, hump(t, 0, 0.7, 1))
		}
	}
	if side == fight.Enemy && trapped(f) && f.Phase != fight.Over {
		grown := 1.0
		if f.Phase == fight.Acting && f.Beat.Move == fight.Stumble {
			grown = 0.1 + 0.9*ramp(float64(f.PhaseTicks), 0, 14)
		}
		for i := -2.0; i <= 2; i++ {
			root := ai.Vec2{X: s.feet(side).X + 23*i, Y: fight.Places[side].Y + 8 - 2*i*i}
			a.vine.Draw(screen, paint.Pose{At: root, Angle: -0.16*i + 0.05*math.Sin(float64(f.Frame)/9+i), Scale: grown * (0.85 + 0.06*i*i)})
		}
	}
}

// drawBeat draws the magic, sparks and numbers of the move that is being played.
func (a *art) drawBeat(screen *ebiten.Image, f *fight.Fight, stances [2]stance) {
	b, t, colour := f.Beat, sinceImpact(f), colourOf(f, f.Beat.Side)
	other := b.Side.Other()
	actor, target := stances[b.Side].chest(b.Side), stances[other].chest(other)
	tip, struck := actor.Add(ai.Vec2{X: 105 * facing(b.Side)}), target
	if b.Outcome == fight.Blocked {
		struck.X += 95 * facing(other)
	}
	switch b.Move {
	case fight.Strike, fight.Unleash:
		a.drawSlash(screen, actor, b.Side, t, colour, 1+float64(b.Damage)/50)
	case fight.Recoil:
		light(screen, a.glow, actor, 4.5, flame, 0.7*hump(t, -24, -2, 10))
	case fight.Shoot:
		light(screen, a.glow, tip, 1.2, colour, hump(t, -22, -13, -8))
		for i := range 8 {
			if flown := (t + 12 - 0.45*float64(i)) / 12; flown > 0 && flown < 1 {
				light(screen, a.glow, between(tip, struck, flown), 0.8-0.07*float64(i), colour, 0.9)
			}
		}
	case fight.Steal:
		light(screen, a.ring, target, 2.4-1.8*ramp(t, -20, 0), blood, hump(t, -20, -4, 2))
		for i := range 12 {
			flown := ramp(t, float64(i), float64(i)+18)
			sway := ai.Vec2{Y: 60 * math.Sin(flown*math.Pi) * math.Sin(golden*float64(i))}
			light(screen, a.glow, between(target, actor, flown).Add(sway), 0.5, blood, min(1, 8*flown*(1-flown)))
		}
	case fight.Heal:
		light(screen, a.glow, actor, 4.5, ui.Good, 0.4*hump(t, -10, 4, 32))
		for i := range 12 {
			risen := ramp(t, float64(i)-10, float64(i)+20)
			at := actor.Add(ai.Vec2{X: 62 * math.Sin(golden*float64(i)), Y: 90 - 190*risen})
			light(screen, a.icons[fight.Heal], at, 0.55, ui.Good, hump(risen, 0, 0.4, 1))
		}
	}
	if b.Outcome == fight.Dodged {
		a.drawSlash(screen, target, other, t-8, colourOf(f, other), 0.9)
		a.drawBurst(screen, actor, t-8, colourOf(f, other), b.Backlash)
	} else if b.Outcome != "" {
		a.drawBurst(screen, struck, t, colour, b.Damage)
	}
	drawNumbers(screen, b, t, actor, target)
}

func (a *art) drawSlash(screen *ebiten.Image, from ai.Vec2, side fight.Side, t float64, colour color.NRGBA, size float64) {
	if strength := hump(t, -4, 0, 10); strength > 0 {
		angle := math.Pi*float64(side) + facing(side)*(1.3*ramp(t, -4, 6)-0.9)
		at := from.Add(ai.Vec2{X: 60 * facing(side)})
		a.slash.Draw(screen, paint.Pose{At: at, Angle: angle, Scale: size, Tint: paint.Fade(paint.Mix(colour, paint.White, 0.5), strength), Glow: true})
	}
}

func (a *art) drawBurst(screen *ebiten.Image, at ai.Vec2, t float64, colour color.NRGBA, damage int) {
	const life = 22
	if t < 0 || t > life {
		return
	}
	left, size := 1-t/life, 0.7+float64(damage)/22
	spread := 1 - left*left*left
	light(screen, a.ring, at, size*(0.2+spread), colour, left*left)
	for i := range 6 + damage/2 {
		flown := sim.Direction(golden * float64(i)).Scale(size * spread * float64(40+i*17%40))
		light(screen, a.spark, at.Add(flown), 1.3*left, paint.Mix(colour, paint.White, 0.5), 1)
	}
}

func drawNumbers(screen *ebiten.Image, b fight.Beat, t float64, actor, target ai.Vec2) {
	float := func(words string, at ai.Vec2, age float64, colour color.NRGBA) {
		if age < 0 {
			return
		}
		strength, y := 1-ramp(t, 26, 33), at.Y-125-30*ramp(age, -8, 14)
		style := ui.Text{Size: 28, Bold: true, Align: ui.Centre, Colour: paint.Fade(colour, strength)}
		width := style.Width(words) + 24
		ui.Fill(screen, ui.Box(at.X-width/2, y-19, width, 38), 16, paint.Fade(ui.Backdrop, 0.85*strength))
		style.Draw(screen, words, at.X, y)
	}
	switch {
	case b.Outcome == fight.Hit:
		float(fmt.Sprintf("-%d", b.Damage), target, t, ui.Danger)
	case b.Damage > 0:
		float(fmt.Sprintf("-%d %s", b.Damage, b.Outcome), target, t, ui.Warning)
	case b.Outcome != "":
		float(string(b.Outcome), target, t, ui.Bright)
	}
	if b.Backlash > 0 {
		float(fmt.Sprintf("-%d", b.Backlash), actor.Add(ai.Vec2{Y: 44}), t-8, ui.Danger)
	}
	if b.Healed > 0 {
		float(fmt.Sprintf("+%d", b.Healed), actor, t, ui.Good)
	}
}
