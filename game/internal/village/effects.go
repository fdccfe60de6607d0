package village

import (
	"image/color"
	"math"
	"slices"

	"github.com/hajimehoshi/ebiten/v2"

	"github.com/ebimiso/ebimiso/ai"
	"github.com/ebimiso/ebimiso/game/internal/paint"
	"github.com/ebimiso/ebimiso/game/internal/sim"
	"github.com/ebimiso/ebimiso/game/internal/ui"
	"github.com/ebimiso/ebimiso/game/internal/village/life"
	"github.com/ebimiso/ebimiso/smartobjects"
)

const markTicks = 45

// mark is a happening that is still being shown.
type mark struct {
	life.Happening
	frame int
}

// notice takes in the happenings of a step.
func (v *view) notice() {
	v.marks = slices.DeleteFunc(v.marks, func(m mark) bool { return v.life.Frame-m.frame >= markTicks })
	for _, h := range v.life.Happenings {
		v.marks = append(v.marks, mark{h, v.life.Frame})
	}
}

func (v *view) drawMarks(dst *ebiten.Image) {
	for _, m := range v.marks {
		t := float64(v.life.Frame-m.frame) / markTicks
		eased := 1 - (1-t)*(1-t)
		switch m.What {
		case life.Covered:
			for i := range 6 {
				at := m.At.Add(xy(0, -16)).Add(sim.Direction(float64(i) * math.Pi / 3).Scale(8 + 12*eased))
				v.put(dst, v.art.dot, paint.Pose{At: at, Scale: 0.3*(1-t) + 0.01, Tint: lighter(tint(m.Name))})
			}
		case life.Cried:
			colour := paint.White
			if m.Name == "howl" {
				colour = ui.Danger
			}
			// Dots, since a ring this large would be slow to draw without a graphics card.
			for i := range 40 {
				at := m.At.Add(sim.Direction(float64(i) * math.Pi / 20).Scale(m.Radius * eased))
				v.put(dst, v.art.dot, paint.Pose{At: at, Scale: 0.22, Tint: paint.Fade(colour, 1.01-t)})
			}
		case life.Appeared, life.Vanished:
			for i := range 9 {
				at := m.At.Add(xy(0, -6)).Add(sim.Direction(float64(i) * 0.7).Scale((12 + 5*float64(i%3)) * (0.4 + eased)))
				v.put(dst, v.art.dot, paint.Pose{At: at, Scale: 1.01 - t, Tint: paint.Fade(linen, 0.9)})
			}
		}
	}
}

// auras are the icons that rise from a villager in some poses.
var auras = map[string]string{"sleep": "rest", "doze": "rest", "play": "fun", "dance": "fun"}

func (v *view) drawAura(dst *ebiten.Image, f figure) {
	if icon, ok := v.art.icons[auras[f.Pose]]; ok {
		t := math.Mod(f.time/2, 1)
		at := f.at.Add(xy(8+5*t+2*math.Sin(t*7), -24-16*t))
		v.put(dst, icon, paint.Pose{At: at, Scale: 0.4 + 0.35*t, Tint: paint.Fade(paint.White, 3*(1-t))})
	}
	if t := math.Mod(f.time*blowRate, 1) / 0.4; f.Pose == "strike" && t < 1 {
		hit := f.at.Add(xy(math.Copysign(15, f.facing.X), -7))
		for i := range 5 {
			at := hit.Add(sim.Direction(-0.5 - 0.55*float64(i)).Scale(3 + 11*t))
			v.put(dst, v.art.dot, paint.Pose{At: at, Scale: 0.22 - 0.15*t, Tint: lighter(gold)})
		}
	}
}

// lightScale is how many of the map's pixels one of the light's covers, each way.
const lightScale = 4

var multiply = ebiten.Blend{
	BlendFactorSourceRGB: ebiten.BlendFactorDestinationColor, BlendFactorDestinationRGB: ebiten.BlendFactorZero,
	BlendFactorSourceAlpha: ebiten.BlendFactorZero, BlendFactorDestinationAlpha: ebiten.BlendFactorOne,
}

// fires are the objects that light the night, and how far.
var fires = map[string]float64{"campfire": 135, "forge": 95}

func (v *view) drawNight(screen *ebiten.Image) {
	darkness := v.life.Darkness()
	if darkness == 0 {
		return
	}
	sunset, night := paint.RGB(0xf0bfa4), paint.RGB(0x6f7bb8)
	v.light.Fill(paint.Mix(paint.Mix(paint.White, sunset, darkness*2.5), night, (darkness-0.3)/0.7))
	shine := func(at ai.Vec2, radius float64, colour color.NRGBA) {
		v.art.glow.Draw(v.light, paint.Pose{At: at.Scale(1.0 / lightScale), Scale: radius / 32 / lightScale, Tint: paint.Fade(colour, darkness), Glow: true})
	}
	for _, at := range v.scenery["hearth"] {
		shine(at, 150, paint.RGB(0x86601c))
	}
	for _, at := range v.scenery["lantern"] {
		shine(at.Add(xy(0, -12)), 105, paint.RGB(0xb08a30))
	}
	for _, e := range v.life.All(life.Thing) {
		if reach, burns := fires[pictureOf(life.Kind{ID: life.Thing.Get(e).Kind, ObjectData: *smartobjects.Object.Get(e)})]; burns {
			shine(life.Body.Get(e).At, reach+5*math.Sin(v.seconds()*9), paint.RGB(0xe0901c))
		}
	}
	options := ebiten.DrawImageOptions{Blend: multiply, Filter: ebiten.FilterLinear}
	options.GeoM.Scale(lightScale, lightScale)
	options.GeoM.Translate(mapOrigin.X, mapOrigin.Y)
	screen.DrawImage(v.light, &options)
}
