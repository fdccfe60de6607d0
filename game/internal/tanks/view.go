package tanks

import (
	"image"
	"image/color"
	"image/draw"
	"math"
	"slices"

	"github.com/hajimehoshi/ebiten/v2"

	"github.com/ebimiso/ebimiso/ai"
	"github.com/ebimiso/ebimiso/game/internal/paint"
	"github.com/ebimiso/ebimiso/game/internal/sim"
	"github.com/ebimiso/ebimiso/game/internal/tanks/battle"
	"github.com/ebimiso/ebimiso/game/internal/ui"
)

// mapOrigin is where the map's top left corner is on the screen.
var mapOrigin = ai.Vec2{Y: headerHeight}

// view draws a battle.
type view struct {
	art     *art
	effects effects
	terrain *ebiten.Image // the map as it was loaded
	walls   *ebiten.Image
	scarred *ebiten.Image // the terrain with this round's tracks and scorches
	origin  ai.Vec2       // mapOrigin, shaken
}

func newView(ground, walls *image.RGBA) *view {
	terrain := image.NewRGBA(ground.Rect)
	copy(terrain.Pix, ground.Pix)
	dapple(terrain)
	for offset := 2; offset <= 8; offset += 2 {
		shade := image.NewUniform(paint.Fade(ink, 0.13))
		draw.DrawMask(terrain, terrain.Rect.Add(image.Pt(offset, offset)), shade, image.Point{}, walls, image.Point{}, draw.Over)
	}
	draw.Draw(terrain, terrain.Rect, walls, image.Point{}, draw.Over)
	v := view{
		art:     newArt(),
		terrain: ebiten.NewImageFromImage(terrain),
		walls:   ebiten.NewImageFromImage(walls),
		scarred: ebiten.NewImageFromImage(terrain),
	}
	return v.afresh()
}

// afresh returns a view with the same pictures, and no smoke or tracks.
func (v view) afresh() *view {
	v.effects = effects{art: v.art, random: sim.NewRandom(1), tanks: map[int]*tankLook{}, wipe: true}
	return &v
}

// dapple lays patches of sun and shade over the ground, so that its tiles do not repeat.
func dapple(ground *image.RGBA) {
	canvas, random := paint.On(ground), sim.NewRandom(5)
	for i := range 36 {
		patch := paint.Circle(random.Between(0, float64(ground.Rect.Dx())), random.Between(0, float64(ground.Rect.Dy())), random.Between(40, 90))
		canvas.Blur(patch, 90, []color.NRGBA{paint.Fade(ink, 0.1), paint.Fade(paint.RGB(0xc9d27a), 0.08)}[i%2])
	}
}

func colourOf(crew battle.CrewData) color.NRGBA {
	if crew.Number == 0 {
		return ui.Accent
	}
	return battle.Behaviours[crew.Behaviour].Colour
}

func (v *view) draw(screen *ebiten.Image, b *battle.Battle, c *controls) {
	v.origin = mapOrigin.Add(v.effects.shakeOffset())
	screen.Fill(ui.Backdrop)
	v.drawTerrain(screen)
	v.drawItems(screen, b)
	tanks := b.Tanks()
	for _, t := range tanks {
		v.drawTank(screen, t)
	}
	for _, s := range b.Shells {
		v.drawShell(screen, s)
	}
	for _, p := range v.effects.particles {
		if p.age >= 0 {
			v.put(screen, p.sprite, p.pose())
		}
	}
	v.drawSights(screen, b, c)
	v.drawLabels(screen, tanks[1:])
	for _, n := range v.effects.notes {
		n.draw(screen, v.origin)
	}
	drawHUD(screen, b, v.effects.pain)
	ui.Footer(screen, c.hints()...)
}

// put draws a sprite at a place on the map.
func (v *view) put(screen *ebiten.Image, s paint.Sprite, pose paint.Pose) {
	pose.At = pose.At.Add(v.origin)
	s.Draw(screen, pose)
}

func (v *view) drawTerrain(screen *ebiten.Image) {
	e := &v.effects
	if e.wipe {
		v.scarred.DrawImage(v.terrain, nil)
	}
	scorched := false
	for _, m := range e.marks {
		m.sprite.Draw(v.scarred, m.Pose)
		scorched = scorched || m.sprite != v.art.trackMark
	}
	if scorched {
		v.scarred.DrawImage(v.walls, nil)
	}
	e.wipe, e.marks = false, e.marks[:0]
	options := ebiten.DrawImageOptions{Blend: ebiten.BlendCopy}
	options.GeoM.Translate(v.origin.X, v.origin.Y)
	screen.DrawImage(v.scarred, &options)
}

func (v *view) drawItems(screen *ebiten.Image, b *battle.Battle) {
	for _, p := range b.Props {
		sprite := v.art.barrel
		if !p.Barrel {
			sprite = v.art.crates[p.HP-1]
		}
		v.put(screen, sprite, paint.Pose{At: p.At})
	}
	pulse := math.Sin(float64(b.Frame) / 10)
	for _, at := range b.Kits {
		v.put(screen, v.art.glow, paint.Pose{At: at, Scale: 1.3 + 0.15*pulse, Tint: paint.Fade(ui.Good, 0.45), Glow: true})
		v.put(screen, v.art.kit, paint.Pose{At: at.Add(ai.Vec2{Y: 2 * pulse})})
	}
}

func (v *view) drawTank(screen *ebiten.Image, t battle.Tank) {
	if t.HP == 0 {
		return
	}
	look, colour := v.effects.look(t.Number), colourOf(*t.CrewData)
	v.put(screen, v.art.shadow, paint.Pose{At: t.At.Add(ai.Vec2{X: 2, Y: 4}), Angle: t.Heading, Tint: paint.Fade(ink, 0.5)})
	if t.IsPlayer() {
		v.put(screen, v.art.ring, paint.Pose{At: t.At, Scale: 0.62, Tint: paint.Fade(colour, 0.7)})
	}
	v.put(screen, v.art.treads[int(look.rolled/2)%len(v.art.treads)], paint.Pose{At: t.At, Angle: t.Heading})
	v.put(screen, v.art.hull, paint.Pose{At: t.At, Angle: t.Heading, Tint: colour})
	v.put(screen, v.art.turret, paint.Pose{At: t.At.Sub(sim.Direction(t.Angle).Scale(look.recoil)), Angle: t.Angle, Tint: colour})
	if look.flash > 0.05 {
		v.put(screen, v.art.silhouette, paint.Pose{At: t.At, Angle: t.Heading, Tint: paint.Fade(paint.White, look.flash), Glow: true})
	}
}

func (v *view) drawShell(screen *ebiten.Image, s battle.Shell) {
	colour := flame
	if s.Friendly {
		colour = ui.Accent
	}
	size := min(1.15, 0.55+float64(s.Damage)/15)
	v.put(screen, v.art.glow, paint.Pose{At: s.At, Scale: 0.55 * size, Tint: paint.Fade(colour, 0.8), Glow: true})
	v.put(screen, v.art.shell, paint.Pose{At: s.At, Angle: sim.Angle(s.Velocity), Scale: size, Tint: paint.Mix(colour, paint.White, 0.55)})
}

// drawSights marks the enemy that would be swapped, and where the turret aims.
func (v *view) drawSights(screen *ebiten.Image, b *battle.Battle, c *controls) {
	picked, ok := b.Target()
	if c.mouseAims() {
		if !ui.Picking() {
			picked, ok = b.EnemyAt(c.pointer)
		}
		v.art.crosshair.Draw(screen, paint.Pose{At: c.pointer.Add(mapOrigin), Tint: ui.Accent})
	}
	if ok && b.Phase != battle.GameOver {
		v.put(screen, v.art.brackets, paint.Pose{At: picked.At, Tint: paint.Fade(paint.White, 0.8)})
	}
}

// drawLabels shows each enemy's health and behaviour, lifting a label clear of earlier ones.
func (v *view) drawLabels(screen *ebiten.Image, enemies []battle.Tank) {
	const width, height = 112, 19 // of the widest
	var placed []ai.Vec2
	for _, t := range enemies {
		at, behaviour := t.At.Add(v.origin), battle.Behaviours[t.Behaviour]
		ui.Bar(screen, ui.Box(at.X-16, at.Y-33, 32, 6), t.Fraction(), behaviour.Colour)
		label := ai.Vec2{X: at.X, Y: math.Round(at.Y) - 45}
		inTheWay := func(p ai.Vec2) bool { return math.Abs(p.X-label.X) < width && math.Abs(p.Y-label.Y) < height }
		for slices.ContainsFunc(placed, inTheWay) {
			label.Y--
		}
		placed = append(placed, label)
		ui.Tag(screen, behaviour.Label, label, paint.Mix(behaviour.Colour, paint.White, 0.3))
	}
}
