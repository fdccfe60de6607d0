package village

import (
	"math"

	"github.com/hajimehoshi/ebiten/v2"
	"github.com/yohamta/donburi"

	"github.com/ebimiso/ebimiso/ai"
	"github.com/ebimiso/ebimiso/game/internal/paint"
	"github.com/ebimiso/ebimiso/game/internal/village/life"
)

// pictureOf goes by an object's id, or else by a tag that names a picture.
func pictureOf(kind life.Kind) string {
	for _, name := range append([]string{kind.ID}, kind.Tags...) {
		if _, ok := furniture[name]; ok {
			return name
		}
	}
	return anyObject
}

// offered returns the needs that an object covers, out of those that have an icon.
func offered(kind life.Kind) (needs []string) {
	for _, need := range []string{"hunger", "thirst", "rest", "fun", "learning", "cooking", "seat"} {
		if kind.Smart.Capability(need) > 0 {
			needs = append(needs, need)
		}
	}
	return needs
}

// motion is what varies in an object's picture.
type motion struct {
	swing  float64
	picked int
	uses   int
}

func (v *view) motionOf(object donburi.Entity, thing *life.ThingData) motion {
	m := motion{picked: thing.Picked, uses: thing.Uses}
	for _, f := range v.villagers {
		if request, ok := f.Latest(); ok && f.Pose == "swing" && donburi.Entity(request.Object) == object {
			m.swing = swingAngle(f.time)
		}
	}
	return m
}

var appleSpots = [life.Apples]ai.Vec2{{X: 13, Y: -17}, {X: -13, Y: -18}, {X: -1, Y: -23}, {X: 4, Y: -36}}

// drawObject takes a pose on the screen, with its Scale set.
func (v *view) drawObject(dst *ebiten.Image, kind life.Kind, pose paint.Pose, m motion) {
	part := func(s paint.Sprite, offset ai.Vec2, scale, angle float64) {
		s.Draw(dst, paint.Pose{At: pose.At.Add(offset.Scale(pose.Scale)), Scale: pose.Scale * scale, Angle: angle, Tint: pose.Tint})
	}
	picture := pictureOf(kind)
	v.art.furniture[picture].Draw(dst, pose)
	switch picture {
	case "campfire":
		part(v.art.fire, xy(0, 0), 1.15+0.15*math.Sin(v.seconds()*11), 0.14*math.Sin(v.seconds()*7))
	case "forge":
		part(v.art.fire, xy(-12, 4), 0.55+0.08*math.Sin(v.seconds()*13), 0.14*math.Sin(v.seconds()*7))
	case "tool_rack":
		for i := range min(m.uses, rackPegs) {
			part(v.art.icons["tool"], xy(pegAt(i), -8), 0.95, 0)
		}
	case "swing":
		part(v.art.seat, xy(0, -32), 1, m.swing)
	case "apple_tree":
		for i, spot := range appleSpots {
			if i >= m.picked {
				part(v.art.icons["apple"], spot, 0.6, 0)
			}
		}
	case "fruit_stall", "nut_stall", "pie_stall":
		part(v.art.dot, xy(0, -30), 0.95, 0)
		part(v.art.icons[wares[picture]], xy(0, -30), 0.8, 0)
	case anyObject:
		if needs := offered(kind); len(needs) > 0 {
			part(v.art.icons[needs[0]], xy(0, -17.5), 0.9, 0)
		}
	}
}

var wares = map[string]string{"fruit_stall": "apple", "nut_stall": "nut", "pie_stall": "pie"}
