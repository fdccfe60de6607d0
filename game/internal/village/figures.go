package village

import (
	"cmp"
	"math"

	"github.com/hajimehoshi/ebiten/v2"
	"github.com/yohamta/donburi"

	"github.com/ebimiso/ebimiso/ai"
	"github.com/ebimiso/ebimiso/components"
	"github.com/ebimiso/ebimiso/game/internal/paint"
	"github.com/ebimiso/ebimiso/game/internal/village/life"
	"github.com/ebimiso/ebimiso/smartobjects"
)

// figure is a villager or a wolf, as it is to be drawn in this frame.
type figure struct {
	life.ActorData
	life.Intent
	craft  life.Craft
	works  bool // has a trade
	entry  *donburi.Entry
	id     int
	at     ai.Vec2
	facing ai.Vec2
	speed  float64
	time   float64 // seconds, out of step with the others'
}

func (v *view) figureOf(e *donburi.Entry) figure {
	body, movement := life.Body.Get(e), components.Movement.Get(e)
	f := figure{
		ActorData: *life.Actor.Get(e), Intent: v.life.IntentOf(e), craft: v.life.CraftOf(e), works: life.HasTrade(e),
		entry: e, id: int(body.ID), at: body.At,
		facing: components.Senses.Get(e).Facing, speed: movement.Intent.Len(), time: v.seconds() + float64(body.ID)*0.37,
	}
	// Arriving is a matter of being near enough, but a sleeper should lie square on the bed.
	if request, ok := f.Latest(); ok && request.Arrived && f.speed == 0 {
		object := v.life.World.Entry(donburi.Entity(request.Object))
		if places := smartobjects.Object.Get(object).Places; request.Slot < len(places) {
			if place := life.Body.Get(object).At.Add(places[request.Slot]); place.Dist(f.at) < movement.Radius {
				f.at = place
			}
		}
	}
	return f
}

// stance is where a villager's parts are, from the ground under it.
type stance struct {
	body, head, facing   ai.Vec2
	lean                 float64
	feet, hands          [2]ai.Vec2
	held                 ai.Vec2
	heldAngle, heldScale float64
	eyes                 paint.Sprite
}

func swingAngle(time float64) float64 { return 0.4 * math.Sin(time*3.2) }

const blowRate = 1.6 // a second

// blowAt goes slowly to 0, with the tool overhead, and quickly to 1, where it lands.
func blowAt(time float64) float64 {
	t := math.Mod(time*blowRate, 1)
	return max(1-t/0.8, (t-0.8)/0.2)
}

// armful lists the goods that a villager is seen to carry, from the bottom of the heap.
func (f figure) armful() (goods []string) {
	const most = 3 // of one sort
	if f.Pose != "" || f.Carrying != "" || f.Wish == life.Panic {
		return nil
	}
	for i, name := range life.Goods {
		for range min(f.craft.Stock[i], most) {
			goods = append(goods, name)
		}
	}
	return goods
}

func (v *view) stanceOf(f figure) stance {
	wave := func(rate float64) float64 { return math.Sin(f.time * rate) }
	s := stance{
		body: xy(0, 0.3*wave(2.5)), head: xy(0, -17), facing: f.facing, eyes: v.art.eyes, held: xy(f.facing.X*6, -7),
		feet: [2]ai.Vec2{{X: -2.6}, {X: 2.6}}, hands: [2]ai.Vec2{{X: -6.4, Y: -6}, {X: 6.4, Y: -6}},
	}
	frontal := xy(math.Round(f.facing.X)*0.7, 0.7)
	if f.speed > 0 {
		stride := wave(8 + 4*math.Floor(f.speed/40))
		s.body.Y, s.lean = -1.6*math.Abs(stride), f.facing.X*f.speed/700
		for i, side := range []float64{1, -1} {
			s.feet[i] = s.feet[i].Add(xy(f.facing.X*3, 1.6).Scale(side * stride))
			s.hands[i].Y -= 1.5 * side * stride
		}
	}
	switch f.Pose {
	case "sit", "chat", "dine":
		s.body.Y, s.facing = -2, frontal
		if f.Pose == "chat" {
			s.hands[1].Y -= 3 + 3*wave(6)
		}
	case "work":
		s.lean = 0.07 * wave(7)
		s.hands = [2]ai.Vec2{xy(f.facing.X*5-5, -10+2.5*wave(9)), xy(f.facing.X*5+5, -10-2.5*wave(9))}
	case "eat", "read", "play":
		s.facing = xy(0, 1)
	case "laugh":
		s.facing, s.eyes, s.body.Y = xy(0, 1), v.art.shutEyes, -1.5*math.Abs(wave(9))
	case "dance":
		s.facing, s.eyes, s.lean = xy(wave(3.5)*0.8, 0.6), v.art.shutEyes, 0.22*wave(3.5)
		s.body = xy(3*wave(3.5), -4*math.Abs(wave(7)))
		s.hands = [2]ai.Vec2{xy(-9, -13+5*wave(7)), xy(9, -13-5*wave(7))}
	case "swing":
		s.facing, s.lean = xy(0, 1), swingAngle(f.time)
		s.body = xy(-31*math.Sin(s.lean), -38+31*math.Cos(s.lean))
		s.hands = [2]ai.Vec2{xy(-8, -11), xy(8, -11)}
	case "doze":
		s.facing, s.eyes, s.lean, s.body = xy(0, 1), v.art.shutEyes, 0.45, xy(-3, -1+0.5*wave(2))
	case "ponder":
		s.facing, s.lean, s.hands[1] = xy(0, 1), -0.12, xy(7, -22+1.5*wave(14))
	case "tremble":
		s.body.X = wave(45)
	}
	s.held.X = s.facing.X * 6
	if f.Pose == "eat" || f.Pose == "dine" {
		s.held.Y -= 2 + 2*wave(6)
	}
	switch {
	case f.Pose == "strike":
		side, blow := math.Copysign(1, f.facing.X), blowAt(f.time)
		grip := xy(side*(9-3*blow), -14+6*blow)
		s.heldAngle, s.lean = side*(1.7*blow+0.05), side*0.15*blow
		s.held = grip.Add(xy(math.Sin(s.heldAngle), -math.Cos(s.heldAngle)).Scale(5))
		s.heldScale, s.hands = 1, [2]ai.Vec2{grip.Add(xy(-side*2, 1)), grip}
	case f.Pose == "saw":
		s.held = xy(2+3*wave(10), -4)
		s.hands[0] = s.held.Add(xy(-4, 0))
	case f.Holding != "" || f.Carrying != "" || len(f.armful()) > 0:
		s.hands = [2]ai.Vec2{s.held.Add(xy(-5, 1)), s.held.Add(xy(5, 1))}
	}
	if f.Wish == life.Panic {
		s.eyes, s.hands = v.art.wideEyes, [2]ai.Vec2{xy(-10, -18+3*wave(22)), xy(10, -18-3*wave(22))}
	}
	return s
}

func (v *view) drawVillager(dst *ebiten.Image, f figure, at ai.Vec2, scale float64) {
	a, s := v.art, v.stanceOf(f)
	skin, hair, tunic := skins[f.id*3%len(skins)], hairs[f.id%len(hairs)], tunics[f.id%len(tunics)]
	sin, cos := math.Sincos(s.lean)
	part := func(sprite paint.Sprite, p ai.Vec2, pose paint.Pose) {
		pose.At = at.Add(s.body.Add(xy(p.X*cos-p.Y*sin, p.X*sin+p.Y*cos)).Scale(scale))
		pose.Angle, pose.Scale = s.lean+pose.Angle, scale*cmp.Or(pose.Scale, 1)
		sprite.Draw(dst, pose)
	}
	hands := func() {
		if held, ok := a.icons[cmp.Or(f.Holding, f.Carrying)]; ok {
			part(held, s.held, paint.Pose{Scale: cmp.Or(s.heldScale, 0.75), Angle: s.heldAngle})
		}
		goods := f.armful()
		for i, name := range goods {
			across := float64(i%3) - float64(min(len(goods)-i/3*3, 3)-1)/2
			part(a.icons[name], s.held.Add(xy(6*across, -4*float64(i/3))), paint.Pose{Scale: 0.8})
		}
		part(a.hand, s.hands[0], paint.Pose{Tint: skin})
		part(a.hand, s.hands[1], paint.Pose{Tint: skin})
	}
	inBed := f.Pose == "sleep"
	away := s.facing.Y < -0.6 && !inBed
	if inBed {
		s.head, s.facing, s.eyes = xy(0, -14), xy(0, 1), a.shutEyes
	} else {
		a.shadow.Draw(dst, paint.Pose{At: at, Scale: scale})
		part(a.foot, s.feet[0], paint.Pose{})
		part(a.foot, s.feet[1], paint.Pose{})
		if away {
			hands()
		}
		part(a.tunic, xy(0, -6.5), paint.Pose{Tint: tunic})
		if f.works && !away {
			part(a.apron, xy(s.facing.X, -6.5), paint.Pose{})
		}
	}
	part(a.head, s.head, paint.Pose{Tint: skin})
	part(a.hair[f.id%len(a.hair)], s.head, paint.Pose{Tint: hair})
	switch {
	case away:
		part(a.nape, s.head, paint.Pose{Tint: hair})
	case inBed:
		part(s.eyes, s.head, paint.Pose{})
		part(a.blanket, xy(0, -2), paint.Pose{Tint: tunic})
	default:
		part(s.eyes, s.head.Add(xy(s.facing.X*1.8, 0)), paint.Pose{})
		hands()
	}
	if f.works && !inBed {
		part(a.headscarf, s.head, paint.Pose{})
	}
}

func (v *view) drawWolf(dst *ebiten.Image, f figure, at ai.Vec2, scale float64) {
	side, way := 0, 1.0
	if f.facing.X < 0 {
		side, way = 1, -1
	}
	stride := math.Sin(f.time*16) * min(1, f.speed/90)
	part := func(sprite paint.Sprite, x, y, angle float64) {
		sprite.Draw(dst, paint.Pose{At: at.Add(xy(x*way, y-1.5*math.Abs(stride)).Scale(scale)), Angle: angle * way, Scale: scale})
	}
	v.art.shadow.Draw(dst, paint.Pose{At: at, Scale: 1.7 * scale})
	for i, x := range []float64{-9, -5, 4, 8} {
		part(v.art.wolfLeg[side], x, -7, 0.7*stride*float64(i%2*2-1))
	}
	if f.Pose == "howl" {
		part(v.art.wolfBody[side], 0, -11, -0.25)
		part(v.art.wolfHead[side], 9, -21, -0.95)
		return
	}
	part(v.art.wolfBody[side], 0, -11, 0.06*stride)
	part(v.art.wolfHead[side], 12, -15, 0.1)
}
