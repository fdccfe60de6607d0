package village

import (
	"cmp"
	"image/color"
	"math"

	"github.com/hajimehoshi/ebiten/v2"
	"github.com/yohamta/donburi"

	"github.com/ebimiso/ebimiso/components"
	"github.com/ebimiso/ebimiso/game/internal/paint"
	"github.com/ebimiso/ebimiso/game/internal/sim"
	"github.com/ebimiso/ebimiso/game/internal/ui"
	"github.com/ebimiso/ebimiso/game/internal/village/life"
	"github.com/ebimiso/ebimiso/smartobjects"
)

// drawSelection marks the ground: an object's places, or a villager's view, way and claims.
func (v *view) drawSelection(dst *ebiten.Image) {
	e := v.life.Find(v.life.Selected)
	if e == nil {
		return
	}
	at := life.Body.Get(e).At
	if e.HasComponent(life.Thing) {
		v.put(dst, v.art.ring, paint.Pose{At: at, Scale: 0.7, Tint: linen})
		for _, place := range smartobjects.Object.Get(e).Places {
			v.put(dst, v.art.dot, paint.Pose{At: at.Add(place), Scale: 0.6, Tint: paint.Fade(linen, 0.8)})
		}
		return
	}
	f := v.figureOf(e)
	if len(v.wolves) > 0 && !f.Asleep() {
		v.drawSight(dst, f)
	}
	// Dots are measured from the far end, so that they stay put as the walker moves.
	const gap = 9.0
	along := 0.0
	for i := len(f.Path) - 1; i >= 0; i-- {
		from, to := f.Path[i], at
		if i > 0 {
			to = f.Path[i-1]
		}
		for ; along < from.Dist(to); along += gap {
			p := from.Add(to.Sub(from).Unit().Scale(along))
			v.put(dst, v.art.dot, paint.Pose{At: p, Scale: 0.34, Tint: paint.Fade(ink, 0.6)})
			v.put(dst, v.art.dot, paint.Pose{At: p, Scale: 0.22})
		}
		along -= from.Dist(to)
	}
	for _, request := range f.Requests {
		object := life.Body.Get(v.life.World.Entry(donburi.Entity(request.Object)))
		v.put(dst, v.art.ring, paint.Pose{At: object.At, Scale: 0.62 + 0.03*math.Sin(f.time*5), Tint: lighter(tint(request.Need))})
	}
	v.put(dst, v.art.dot, paint.Pose{At: f.at, Scale: 1.6, Tint: paint.Fade(paint.White, 0.45)})
	v.put(dst, v.art.ring, paint.Pose{At: f.at, Scale: 0.28})
}

// drawSight dots the ground that can be seen.
func (v *view) drawSight(dst *ebiten.Image, f figure) {
	const gap = 14.0
	senses := components.Senses.Get(f.entry)
	cone := cmp.Or(senses.Cone, 360) * math.Pi / 180
	for distance := senses.Sight; distance > gap; distance -= gap {
		for turn := -cone / 2; turn <= cone/2; turn += gap / distance {
			if p := f.at.Add(sim.Direction(sim.Angle(f.facing) + turn).Scale(distance)); v.life.Map.Grid.LineOfSight(f.at, p) {
				v.put(dst, v.art.dot, paint.Pose{At: p, Scale: 0.25, Tint: paint.Fade(paint.White, 0.5)})
			}
		}
	}
}

// drawPointer names what is selected and hovered, and shows what a click would add.
func (v *view) drawPointer(dst *ebiten.Image) {
	c := v.controls
	label := func(e *donburi.Entry, text string, colour color.NRGBA) {
		ui.Tag(dst, text, life.Body.Get(e).At.Add(mapOrigin).Add(xy(0, 24)), colour)
	}
	selected, hovered := v.life.Find(v.life.Selected), c.hovered(v.life)
	if selected != nil {
		label(selected, v.life.Name(selected.Entity()), ui.Bright)
	}
	switch {
	case hovered != nil && c.tool == removing:
		v.put(dst, v.art.icons["cross"], paint.Pose{At: life.Body.Get(hovered).At.Add(xy(0, -8)), Scale: 1.6})
	case hovered != nil && hovered != selected:
		label(hovered, v.life.Name(hovered.Entity()), ui.Warning)
	}
	if !mapBox.Contains(c.pointer) {
		return
	}
	at, objection := c.pointer.Sub(mapOrigin), ""
	switch c.tool {
	case dropping:
		objection = v.life.WolfObjection(at)
		v.drawWolf(dst, figure{}, c.pointer, 1.15)
	case placing:
		at, objection = v.life.Site(c.kind, at)
		ghost := paint.Fade(paint.White, 0.8)
		if objection != "" {
			ghost = paint.Fade(ui.Danger, 0.7)
		}
		if kind, ok := v.life.Kind(c.kind); ok {
			for _, place := range kind.Places {
				v.put(dst, v.art.dot, paint.Pose{At: at.Add(place), Scale: 0.6, Tint: ghost})
			}
			v.drawObject(dst, kind, paint.Pose{At: at.Add(mapOrigin), Scale: 1, Tint: ghost}, motion{})
		}
	}
	if objection != "" {
		ui.Tag(dst, objection, xy(max(80, min(at.X, mapWidth-80)), max(at.Y, 60)), ui.Danger)
	}
}
