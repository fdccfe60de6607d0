package raid

import (
	"image"
	"image/color"
	"image/draw"
	"math"

	"github.com/hajimehoshi/ebiten/v2"

	"github.com/ebimiso/ebimiso/ai"
	"github.com/ebimiso/ebimiso/game/internal/paint"
	"github.com/ebimiso/ebimiso/game/internal/raid/fort"
	"github.com/ebimiso/ebimiso/game/internal/scene"
	"github.com/ebimiso/ebimiso/game/internal/sim"
	"github.com/ebimiso/ebimiso/game/internal/ui"
)

// field is the part of the screen that shows the map.
var field = ui.Box(0, headerHeight, scene.Width, scene.Height-headerHeight-ui.FooterHeight)

// originOf returns where the map's top left corner is on the screen, which follows the raider.
func originOf(f *fort.Fort) ai.Vec2 {
	at, size := f.Raider().At, f.Size()
	return ai.Vec2{
		X: math.Round(min(0, max(field.W-size.X, field.W/2-at.X))),
		Y: math.Round(min(0, max(field.H-size.Y, field.H/2-at.Y))) + field.Y,
	}
}

// view draws a raid.
type view struct {
	art     *art
	pen     *pen
	terrain *ebiten.Image
	effects effects

	// Of the frame that is being drawn.
	screen *ebiten.Image
	origin ai.Vec2
}

func newView(ground, walls *image.RGBA) *view {
	terrain := image.NewRGBA(ground.Rect)
	copy(terrain.Pix, ground.Pix)
	draw.DrawMask(terrain, terrain.Rect.Add(image.Pt(4, 5)), image.NewUniform(paint.Fade(ink, 0.3)), image.Point{}, walls, image.Point{}, draw.Over)
	draw.Draw(terrain, terrain.Rect, walls, image.Point{}, draw.Over)
	return view{art: newArt(), pen: newPen(), terrain: ebiten.NewImageFromImage(terrain)}.afresh()
}

// afresh returns a view with the same pictures, and no sparks or fallen.
func (v view) afresh() *view {
	v.effects = effects{art: v.art, random: sim.NewRandom(1)}
	return &v
}

func (v *view) draw(screen *ebiten.Image, f *fort.Fort, shown layerSet) {
	v.screen, v.origin = screen, originOf(f).Add(v.effects.jolt())
	options := ebiten.DrawImageOptions{Blend: ebiten.BlendCopy}
	options.GeoM.Translate(v.origin.X, v.origin.Y)
	screen.DrawImage(v.terrain, &options)
	v.drawSparks(v.effects.fallen)
	v.drawDoors(f)
	v.drawItems(f)
	for i, l := range layers {
		if shown[i] {
			l.draw(v.pen, f, l.colour)
		}
	}
	for _, e := range f.Foes() {
		v.warnOf(f, f.Get(e))
	}
	v.pen.flush(screen, v.origin)
	v.drawFires(f)
	v.drawFighters(f)
	for _, m := range f.Missiles {
		if m.Rock {
			v.put(v.art.rock, paint.Pose{At: m.At, Angle: float64(m.Left) / 5})
		} else {
			v.put(v.art.arrow, paint.Pose{At: m.At, Angle: sim.Angle(m.Velocity)})
		}
	}
	v.drawSparks(v.effects.sparks)
	v.drawSigns(f)
	v.drawHUD(f, shown)
}

// put draws a sprite at a place on the map.
func (v *view) put(s paint.Sprite, pose paint.Pose) {
	if pose.At = pose.At.Add(v.origin); field.Inset(-100).Contains(pose.At) {
		s.Draw(v.screen, pose)
	}
}

func (v *view) drawDoors(f *fort.Fort) {
	for i, d := range f.Doors {
		across, angle := ai.Vec2{X: -d.Through.Y, Y: d.Through.X}, sim.Angle(d.Through)
		width := math.Abs(d.Size.Dot(across))
		switch {
		case !d.Gate:
			if f.Open[i] {
				angle -= 1.65
			}
			v.put(v.art.door, paint.Pose{At: d.At.Sub(across.Scale(width / 2)), Angle: angle})
		case !f.Open[i]:
			for along := 16 - width/2; along < width/2; along += 32 {
				v.put(v.art.bars, paint.Pose{At: d.At.Add(across.Scale(along)), Angle: angle})
			}
		}
	}
}

func (v *view) drawItems(f *fort.Fort) {
	bob := ai.Vec2{Y: 2 * math.Sin(float64(f.Frame)/12)}
	prize := func(s paint.Sprite, at ai.Vec2, light color.NRGBA) {
		v.put(v.art.glow, paint.Pose{At: at, Tint: paint.Fade(light, 0.35), Glow: true})
		v.put(s, paint.Pose{At: at.Add(bob)})
	}
	for _, item := range f.Items {
		if item.Pots {
			prize(v.art.pot, item.At, flame)
		} else {
			prize(v.art.potion, item.At, ui.Good)
		}
	}
	switch mooring := f.Boat.Add(ai.Vec2{X: 32}); f.Stage {
	case fort.SlayOgre, fort.TakeCrown:
		prize(v.art.crown, f.Crown, gold)
	case fort.HoldOut:
		v.put(v.art.boat, paint.Pose{At: mooring.Sub(ai.Vec2{Y: float64(fort.HoldTicks-f.StageTicks) / 3}), Angle: math.Pi})
	case fort.Escape, fort.Won:
		v.put(v.art.boat, paint.Pose{At: mooring.Add(bob), Angle: math.Pi})
	}
}

func (v *view) drawFires(f *fort.Fort) {
	for _, fire := range f.Fires {
		if t := float64(fire.Age) / fort.PotFlight; !fire.Burns() {
			v.put(v.art.pot, paint.Pose{At: fire.From.Add(fire.At.Sub(fire.From).Scale(t)).Sub(ai.Vec2{Y: 160 * t * (1 - t)}), Angle: 6 * t})
			continue
		}
		strength := min(1, float64(fort.FireTicks-fire.Age)/40)
		v.put(v.art.disc, paint.Pose{At: fire.At, Scale: fort.FireRadius / 10, Tint: paint.Fade(paint.Mix(flame, ink, 0.45), 0.6*strength)})
		for i := range 30 {
			n := float64(i)
			t := math.Mod(float64(fire.Age)/34+n*0.37, 1)
			at := fire.At.Add(sim.Direction(2.4 * n).Scale(fort.FireRadius * math.Sqrt(n/34))).Sub(ai.Vec2{Y: 12 * t})
			v.put(v.art.tongue, paint.Pose{At: at, Scale: 1.3 - t, Tint: paint.Fade(paint.Mix(gold, flame, 2*t), strength*min(1, 5*t))})
		}
	}
}

// warnOf shows where an attack will land, and fills that as the moment comes.
func (v *view) warnOf(f *fort.Fort, foe *fort.FighterData) {
	d := foe.Deed
	if d.Progress >= 1 || f.Over() {
		return
	}
	switch d.Pose {
	case "strike":
		v.pen.fan(paint.Fade(ui.Danger, 0.18), ui.Danger, foe.At, d.Angle, d.Arc, fixed(d.Reach))
		v.pen.fan(paint.Fade(ui.Danger, 0.45), color.NRGBA{}, foe.At, d.Angle, d.Arc, fixed(d.Reach*d.Progress))
	case "arrow", "rock":
		way, width := sim.Direction(d.Angle), 2.0
		if d.Pose == "rock" {
			width = 16
		}
		length := f.Flight(foe.At, way, 340)
		v.pen.line(paint.Fade(ui.Danger, 0.3), foe.At, foe.At.Add(way.Scale(length)), width)
		v.pen.line(paint.Fade(ui.Danger, 0.7), foe.At, foe.At.Add(way.Scale(length*d.Progress)), width+1)
	}
}

func (v *view) drawFighters(f *fort.Fort) {
	for _, e := range f.Foes() {
		foe := f.Get(e)
		v.drawFighter(f, foe, sim.Angle(f.Body(e).Heading), f.Body(e).Velocity, weaponAngle(foe))
	}
	raider, h, swing := f.Raider(), &f.Hero, atEase
	if raider.HP == 0 {
		v.put(v.art.bodies[fort.Raider], paint.Pose{At: raider.At, Angle: h.Facing + 2, Tint: ui.Muted})
		return
	}
	if t := float64(fort.SlashTicks-h.Swing) / 7; h.Swing > 0 {
		swing = 1.3 - 2.6*min(1, t) + (1.3+atEase)*max(0, t-2)
	}
	facing := h.Facing
	if h.Rolling() {
		facing += float64(fort.RollTicks-h.Roll) * 0.37
	}
	if h.Roll == 0 {
		v.put(v.art.ring, paint.Pose{At: raider.At, Scale: 0.85, Tint: paint.Fade(ui.Accent, 0.55)})
	}
	v.drawFighter(f, raider, facing, f.Body(f.Fighters[0]).Velocity, swing)
	if f.Stage >= fort.HoldOut {
		v.put(v.art.crown, paint.Pose{At: raider.At.Sub(ai.Vec2{Y: 9}), Scale: 0.55})
	}
}

// atEase is the angle at which a blade is carried.
const atEase = 0.8

// weaponAngle draws a blade back through the windup, and leaves it across the body through the rest.
func weaponAngle(foe *fort.FighterData) float64 {
	switch d := foe.Deed; {
	case foe.Kind == fort.Archer:
		return 0
	case d.Pose != "strike":
		return atEase
	case d.Progress < 1:
		return atEase + 1.3*d.Progress
	}
	return -1
}

func (v *view) drawFighter(f *fort.Fort, who *fort.FighterData, facing float64, velocity ai.Vec2, weapon float64) {
	size, tint := who.Kind.Radius()/10, paint.White
	if f.Map.Grid.Opaque(f.Map.Grid.CellAt(who.At)) {
		tint = paint.Fade(tint, 0.55)
	}
	facing += 0.18 * math.Sin(float64(f.Frame+7*int(who.ID))/3.5) * min(1, velocity.Len()/100)
	v.put(v.art.disc, paint.Pose{At: who.At.Add(ai.Vec2{X: 2, Y: 3}), Scale: size, Tint: paint.Fade(ink, 0.35)})
	switch who.Deed.Pose {
	case "sleep":
	case "horn":
		v.put(v.art.horn, paint.Pose{At: who.At, Angle: facing})
		v.put(v.art.ring, paint.Pose{At: who.At, Scale: 2.6 - 2*who.Deed.Progress, Tint: gold})
	default:
		v.put(v.art.weapons[who.Kind], paint.Pose{At: who.At, Angle: facing + weapon, Tint: tint})
	}
	v.put(v.art.bodies[who.Kind], paint.Pose{At: who.At, Angle: facing, Tint: tint})
}

// drawSigns shows the foes' health and state of mind, the door at hand, and the way to the goal.
func (v *view) drawSigns(f *fort.Fort) {
	raider, sign := f.Raider(), ui.Text{Size: 16, Bold: true, Align: ui.Centre, Shadow: true}
	for _, e := range f.Foes() {
		foe := f.Get(e)
		at, r := foe.At.Add(v.origin), foe.Kind.Radius()
		if !field.Contains(at) {
			continue
		}
		if healthOf(foe) < 1 {
			ui.Bar(v.screen, ui.Box(at.X-r-2, at.Y-r-10, 2*r+4, 5), healthOf(foe), ui.Danger)
		}
		if foe.Deed.Pose == "sleep" {
			sign.Colour = ui.Bright
			sign.Draw(v.screen, "z", at.X+12, at.Y-12-float64(f.Frame/8%8))
		} else if isSearching(f, e) {
			sign.Colour = ui.Warning
			sign.Draw(v.screen, "?", at.X, at.Y-r-19)
		}
	}
	for _, n := range v.effects.notes {
		t := float64(n.age) / noteLife
		sign.Colour = paint.Fade(n.colour, 3*(1-t))
		sign.Draw(v.screen, n.words, n.at.X+v.origin.X, n.at.Y+v.origin.Y-20-22*t*(2-t))
	}
	if f.Over() {
		return
	}
	if i := f.DoorAtHand(); i >= 0 {
		at := f.Doors[i].At.Add(v.origin)
		ui.KeyCap(v.screen, "E", at.X-11, at.Y-28, !f.Open[i])
	}
	if to := f.Goal().Sub(raider.At); f.Stage != fort.HoldOut && to.Len() > 200 {
		v.put(v.art.pointer, paint.Pose{At: raider.At.Add(to.Unit().Scale(62)), Angle: sim.Angle(to), Scale: 0.8, Tint: paint.Fade(gold, 0.8)})
	}
}
