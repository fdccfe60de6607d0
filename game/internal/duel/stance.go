package duel

import (
	"math"
	"slices"

	"github.com/ebimiso/ebimiso/ai"
	"github.com/ebimiso/ebimiso/game/internal/duel/fight"
)

// A stance says how a puppet stands. Forward is towards the other fighter, and angles are in radians.
type stance struct {
	forward, lift float64 // in pixels
	lean, arm     float64
	stride        float64 // between the legs
	shield        float64 // how far the off hand is held out, from 0 to 1
	flash, fade   float64 // from 0 to 1
	turned        bool    // its back is to the other fighter
}

// ramp goes smoothly from 0 to 1 as t goes from start to end.
func ramp(t, start, end float64) float64 {
	x := max(0, min(1, (t-start)/(end-start)))
	return x * x * (3 - 2*x)
}

// hump rises from 0 at start to 1 at peak, and is back at 0 by end.
func hump(t, start, peak, end float64) float64 { return ramp(t, start, peak) - ramp(t, peak, end) }

// sinceImpact returns the frames since the beat took effect, which are negative before it does.
func sinceImpact(f *fight.Fight) float64 { return float64(f.PhaseTicks - f.Beat.Impact()) }

// facing returns which way is forward for a side, along the screen's x.
func facing(s fight.Side) float64 { return 1 - 2*float64(s) }

// feet returns where a fighter in this stance stands.
func (s stance) feet(side fight.Side) ai.Vec2 {
	return fight.Places[side].Add(ai.Vec2{X: facing(side) * s.forward, Y: -s.lift})
}

func (s stance) chest(side fight.Side) ai.Vec2 { return s.feet(side).Add(ai.Vec2{Y: -100}) }

func stanceOf(f *fight.Fight, side fight.Side) stance {
	one := f.Fighter(side)
	s := stance{stride: 0.2, arm: 0.05 * math.Sin(float64(f.Frame)/22+float64(side))}
	acting := f.Phase == fight.Acting && f.Beat.Side == side
	if one.Charging && !acting {
		s.windUp(1)
	}
	switch guard := guardOf(f, side); one.Move {
	case fight.Block:
		s.shield, s.lean, s.stride, s.arm = guard, 0.1*guard, 0.2+0.2*guard, s.arm-0.7*guard
	case fight.Sidestep:
		s.forward, s.lean, s.fade = -34*guard, -0.1*guard, 0.3*guard
	}
	if side == fight.Enemy {
		s.flee(f)
	}
	switch {
	case acting:
		s.perform(f.Beat, sinceImpact(f))
	case f.Phase == fight.Acting:
		s.suffer(f.Beat, sinceImpact(f))
	case f.Phase == fight.Over:
		s.finish(one, float64(f.PhaseTicks))
	}
	return s
}

// guardOf returns how far a fighter's block or sidestep is up, from 0 to 1.
func guardOf(f *fight.Fight, side fight.Side) float64 {
	one, t := f.Fighter(side), float64(f.PhaseTicks)
	switch {
	case !fight.Rules[one.Move].Quick:
		return 0
	case f.Phase == fight.Acting && f.Beat.Side == side:
		return ramp(t, 0, 10)
	case f.Phase == fight.Acting && one.Guard != "":
		return 1
	case f.Phase == fight.Choosing:
		return 1 - ramp(t, 0, 12)
	}
	return 0
}

func (s *stance) windUp(by float64) {
	s.arm, s.lean, s.stride = s.arm-1.3*by, s.lean-0.14*by, s.stride+0.2*by
}

// flee poses an enemy that has turned to run, or is trapped.
func (s *stance) flee(f *fight.Fight) {
	const lead = 70 // pixels gained in the turn of running
	t, move := float64(f.PhaseTicks), f.Fighter(fight.Enemy).Move
	acting := f.Phase == fight.Acting && f.Beat.Side == fight.Enemy
	run := func(distance float64) {
		s.turned, s.forward, s.lean, s.stride = true, -distance, 0.2, 0.6*math.Sin(float64(f.Frame)/3)
	}
	switch {
	case move == fight.Run && acting:
		run(lead * ramp(t, 0, 30))
	case move == fight.Stumble && acting:
		s.forward, s.lean = -lead*(1-ramp(t, 8, 30)), -0.5*hump(t, 0, 10, 36)
	case move == fight.Escape && acting:
		run(lead + 9*t)
	case f.Result == fight.Fled:
		s.fade, s.forward = 1, -arenaWidth
	case f.Phase == fight.Over:
	case move == fight.Run && hasMoved(f, fight.Enemy), (move == fight.Escape || move == fight.Stumble) && !hasMoved(f, fight.Enemy):
		run(lead)
	}
}

// hasMoved reports whether a fighter's latest Move has been played, or is being.
func hasMoved(f *fight.Fight, side fight.Side) bool { return !slices.Contains(f.Waiting, side) }

// trapped reports whether the brambles hold the enemy.
func trapped(f *fight.Fight) bool {
	switch f.Fighter(fight.Enemy).Move {
	case fight.Stumble:
		return hasMoved(f, fight.Enemy)
	case fight.Struggle:
		return f.Phase != fight.Choosing || f.MachineState(fight.Enemy) == f.Thought.State
	}
	return false
}

// perform poses the fighter whose beat it is, t frames after the impact.
func (s *stance) perform(b fight.Beat, t float64) {
	reach := fight.Places[fight.Enemy].X - fight.Places[fight.Player].X - 135
	if b.Outcome == fight.Grazed {
		reach += 50
	}
	dash := ramp(t, -16, -1) - ramp(t, 12, 30)
	switch b.Move {
	case fight.Strike:
		s.windUp(hump(t, -24, -6, 0))
		s.forward, s.arm, s.lean = reach*dash, s.arm+1.2*hump(t, -5, 1, 26), s.lean+0.22*hump(t, -6, 0, 24)
		s.stride += 0.4 * dash
	case fight.Unleash:
		s.windUp(1 - ramp(t, -6, 0))
		s.forward, s.lift = reach*dash, 80*hump(t, -18, -8, 1)
		s.arm, s.lean = s.arm+1.4*hump(t, -5, 1, 30), s.lean+0.3*hump(t, -6, 0, 28)
	case fight.Recoil:
		rush := ramp(t, -10, 0) - ramp(t, 2, 28)
		s.forward, s.lift = (reach+55)*rush-30*hump(t, -24, -12, -6), 26*hump(t, 2, 13, 26)
		s.shield, s.lean, s.stride = hump(t, -24, -8, 28), 0.45*hump(t, -20, -2, 6)-0.25*hump(t, 2, 10, 28), 0.2+0.5*rush
	case fight.Shoot, fight.Steal:
		aim := ramp(t, -24, -16) - ramp(t, 14, 30)
		s.arm, s.forward = s.arm+0.75*aim, -12*hump(t, -14, -10, 4)
	case fight.Charge:
		s.windUp(ramp(t, -10, 8))
	case fight.Heal:
		raise := hump(t, -10, 6, 32)
		s.arm, s.lift = s.arm-0.6*raise, 14*raise
	case fight.Struggle:
		s.lean, s.arm = 0.16*math.Sin(t*0.6)*hump(t, -10, 4, 32), -0.5*hump(t, -10, 4, 32)
	}
	if b.Backlash > 0 {
		s.flash = hump(t, 7, 8, 18)
	}
}

// suffer poses the other fighter.
func (s *stance) suffer(b fight.Beat, t float64) {
	if b.Outcome == fight.Dodged {
		s.forward += 30*hump(t, 3, 8, 26) - 70*hump(t, -9, -1, 9)
		s.lean += 0.3*hump(t, 3, 8, 24) - 0.35*hump(t, -9, -1, 7)
		s.arm += 1.1*hump(t, 3, 8, 26) - 0.8*hump(t, -9, 1, 6)
	} else if b.Damage > 0 {
		blow := hump(t, -1, 3, 24) * min(1, float64(b.Damage)/24)
		s.forward, s.lean, s.flash = s.forward-44*blow, s.lean-0.35*blow, hump(t, -1, 0, 12)
	}
}

// finish poses a fighter t frames after the duel's end.
func (s *stance) finish(one *fight.Fighter, t float64) {
	if one.Health > 0 {
		s.lift = 22 * hump(t, 16, 28, 40)
		return
	}
	fall := ramp(t, 0, 24)
	*s = stance{lean: -1.5 * fall, lift: 12 * fall, arm: -0.45 * fall, stride: 0.2}
}
