package duel

import (
	"math"

	"github.com/hajimehoshi/ebiten/v2"

	"github.com/ebimiso/ebimiso/ai"
	"github.com/ebimiso/ebimiso/game/internal/duel/fight"
	"github.com/ebimiso/ebimiso/game/internal/paint"
)

const stageSize = 300

var stageFeet = ai.Vec2{X: 140, Y: 250}

// drawArena draws the fight. The panels are drawn after it, over whatever strays outside.
func (a *art) drawArena(screen *ebiten.Image, f *fight.Fight) {
	var options ebiten.DrawImageOptions
	if t := sinceImpact(f); f.Phase == fight.Acting && f.Beat.Damage > 0 && t >= 0 && t < 14 {
		screen.DrawImage(a.backdrop, nil) // to fill the gap that the shake leaves
		options.GeoM.Translate(math.Round(float64(f.Beat.Damage)/4*math.Cos(t*2)*(1-t/14)), 0)
	}
	screen.DrawImage(a.backdrop, &options)
	for i, at := range braziers {
		flicker := math.Sin(float64(f.Frame)/5+float64(i)*2) * math.Sin(float64(f.Frame)/13)
		a.fire.Draw(screen, paint.Pose{At: at.Add(ai.Vec2{Y: -3}), Angle: 0.12 * flicker, Scale: 1 + 0.1*flicker})
		a.glow.Draw(screen, paint.Pose{At: at.Add(ai.Vec2{Y: -16}), Scale: 2.6 + 0.2*flicker, Tint: paint.Fade(flame, 0.3), Glow: true})
	}

	stances := [2]stance{stanceOf(f, fight.Player), stanceOf(f, fight.Enemy)}
	for _, side := range []fight.Side{f.Beat.Side.Other(), f.Beat.Side} { // whoever acts is in front
		s, p := stances[side], a.knight
		if side == fight.Enemy {
			p = a.foes[f.Rank]
		}
		a.shadow.Draw(screen, paint.Pose{At: ai.Vec2{X: s.feet(side).X, Y: fight.Places[side].Y}, Scale: 1 - s.lift/200})
		a.assemble(p, s, float64(f.Frame)+40*float64(side))
		a.place(screen, s, side)
		a.drawCondition(screen, f, side, s)
	}
	if f.Phase == fight.Acting {
		a.drawBeat(screen, f, stances)
	}
}

// assemble puts a puppet together on the stage, upright and facing right.
func (a *art) assemble(p puppet, s stance, frame float64) {
	a.stage.Clear()
	breath := 1.6 * math.Sin(frame/16)
	hip := stageFeet.Add(ai.Vec2{Y: -54 * math.Cos(s.stride)})
	part := func(sprite paint.Sprite, x, y, angle float64) {
		sprite.Draw(a.stage, paint.Pose{At: hip.Add(ai.Vec2{X: x, Y: y}), Angle: angle})
	}
	part(p.cape, -6, breath-56, 0.06*math.Sin(frame/19)+max(0, s.lean))
	part(p.leg, 7, 0, -s.stride)
	part(p.leg, -7, 0, s.stride)
	offHand := func() { part(p.offHand, 27+20*s.shield, breath-24-20*s.shield, 0.1-0.1*s.shield) }
	if s.shield < 0.5 {
		offHand()
	}
	part(p.torso, 0, breath/2, 0)
	part(p.head, 2, breath-55, 0.02*breath)
	part(p.arm, -10, breath-45, s.arm)
	if s.shield >= 0.5 {
		offHand()
	}
}

// place draws the stage on the screen.
func (a *art) place(screen *ebiten.Image, s stance, side fight.Side) {
	const size = 1.12
	options := ebiten.DrawImageOptions{Filter: ebiten.FilterLinear, DisableMipmaps: true}
	way, feet := facing(side), s.feet(side)
	if s.turned {
		way = -way
	}
	options.GeoM.Translate(-stageFeet.X, -stageFeet.Y)
	options.GeoM.Rotate(s.lean)
	options.GeoM.Scale(size*way, size)
	options.GeoM.Translate(feet.X, feet.Y)
	bright := float32(1 + 1.5*s.flash)
	options.ColorScale.Scale(bright, bright, bright, 1)
	options.ColorScale.ScaleAlpha(float32(1 - s.fade))
	screen.DrawImage(a.stage, &options)
}
