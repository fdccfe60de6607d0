package village

import (
	"cmp"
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

// view draws a village.
type view struct {
	pictures
	life     *life.Village
	controls *controls
	marks    []mark

	villagers, wolves []figure // in this frame
}

// pictures is what is painted once for a map.
type pictures struct {
	art     *art
	terrain *ebiten.Image
	light   *ebiten.Image
	scenery map[string][]ai.Vec2 // the map's points that are only to be looked at, by class
}

func newView(village *life.Village, c *controls, l layers) *view {
	v := &view{life: village, controls: c, pictures: pictures{
		art:     newArt(),
		terrain: ebiten.NewImageFromImage(l.flatten(village.Map.OfClass("rug"))),
		light:   ebiten.NewImage(mapWidth/lightScale, mapHeight/lightScale),
		scenery: map[string][]ai.Vec2{},
	}}
	for _, class := range []string{"tree", "lantern", "hearth", "duck"} {
		for _, o := range village.Map.OfClass(class) {
			v.scenery[class] = append(v.scenery[class], o.At)
		}
	}
	return v
}

func (v *view) seconds() float64 { return float64(v.life.Frame) * sim.StepSeconds }

// put draws a sprite at a place on the map.
func (v *view) put(dst *ebiten.Image, s paint.Sprite, pose paint.Pose) {
	pose.At = pose.At.Add(mapOrigin)
	s.Draw(dst, pose)
}

func (v *view) draw(screen *ebiten.Image) {
	v.villagers, v.wolves = v.villagers[:0], v.wolves[:0]
	for _, e := range v.life.All(life.Person) {
		v.villagers = append(v.villagers, v.figureOf(e))
	}
	for _, e := range v.life.All(life.Wolf) {
		v.wolves = append(v.wolves, v.figureOf(e))
	}
	options := ebiten.DrawImageOptions{Blend: ebiten.BlendCopy}
	options.GeoM.Translate(mapOrigin.X, mapOrigin.Y)
	screen.DrawImage(v.terrain, &options)
	v.drawSelection(screen)
	v.drawStanding(screen)
	v.drawNight(screen)
	v.drawMarks(screen)
	v.drawItinerary(screen)
	for _, f := range v.villagers {
		v.drawAura(screen, f)
		v.drawThought(screen, f)
	}
	v.drawPointer(screen)

	ui.Fill(screen, ui.Box(mapWidth, headerHeight, 2*sideWidth, mapHeight), 0, ui.Backdrop)
	v.drawHeader(screen)
	v.drawCard(screen)
	v.drawPalette(screen)
	ui.Footer(screen, v.controls.hints()...)
}

// drawStanding draws all that stands on the ground, from the back to the front.
func (v *view) drawStanding(screen *ebiten.Image) {
	type standing struct {
		y    float64
		draw func()
	}
	var all []standing
	stand := func(s paint.Sprite, pose paint.Pose) {
		all = append(all, standing{pose.At.Y, func() { v.put(screen, s, pose) }})
	}
	for i, at := range v.scenery["tree"] {
		stand(v.art.trees[i%3%2], paint.Pose{At: at, Angle: 0.02 * math.Sin(v.seconds()+at.X), Scale: 1 + float64(i%4)/16})
	}
	for _, at := range v.scenery["lantern"] {
		stand(v.art.lantern, paint.Pose{At: at})
	}
	for i, at := range v.scenery["duck"] {
		t := v.seconds()/3 + 2*float64(i)
		stand(v.art.duck, paint.Pose{At: at.Add(xy(11*math.Sin(t), 4*math.Cos(1.7*t))), Angle: 0.08 * math.Sin(9*t)})
	}
	for _, e := range v.life.All(life.Thing) {
		at, thing := life.Body.Get(e).At, life.Thing.Get(e)
		kind := life.Kind{ID: thing.Kind, ObjectData: *smartobjects.Object.Get(e)}
		all = append(all, standing{at.Y, func() {
			v.drawObject(screen, kind, paint.Pose{At: at.Add(mapOrigin), Scale: 1}, v.motionOf(e.Entity(), thing))
		}})
	}
	for _, f := range v.villagers {
		all = append(all, standing{f.at.Y, func() { v.drawVillager(screen, f, f.at.Add(mapOrigin), 1) }})
	}
	for _, f := range v.wolves {
		all = append(all, standing{f.at.Y, func() { v.drawWolf(screen, f, f.at.Add(mapOrigin), 1.15) }})
	}
	slices.SortStableFunc(all, func(a, b standing) int { return cmp.Compare(a.y, b.y) })
	for _, one := range all {
		one.draw()
	}
}
