package main

import (
	"fmt"
	"image/color"
	_ "image/png"

	"github.com/hajimehoshi/ebiten/v2"
	"github.com/hajimehoshi/ebiten/v2/ebitenutil"
	"github.com/hajimehoshi/ebiten/v2/vector"
	"github.com/yohamta/donburi"

	"github.com/ebimiso/ebimiso/ai"
	"github.com/ebimiso/ebimiso/components"
)

var (
	dark   = color.RGBA{20, 24, 34, 255}
	gold   = color.RGBA{245, 205, 80, 255}
	green  = color.RGBA{110, 220, 140, 255}
	white  = color.RGBA{240, 240, 240, 255}
	colour = map[string]color.RGBA{
		"hopper": {235, 100, 85, 255}, "ogre": {180, 125, 230, 255}, "bat": {110, 200, 255, 255},
		"walk": {70, 150, 95, 255}, "climb": {70, 150, 95, 255}, "jump": {140, 115, 50, 255}, "fall": {50, 85, 130, 255}, "drop": {50, 85, 130, 255},
	}
)

func (g *game) drawBackdrop() error {
	tiles, err := g.level.Layer("Tiles")
	if err != nil {
		return err
	}
	sheet, _, err := ebitenutil.NewImageFromFileSystem(files, tiles.Tiles[0].Image)
	if err != nil {
		return err
	}
	g.backdrop = ebiten.NewImage(g.Layout(0, 0))
	g.backdrop.Fill(dark)
	for _, tile := range tiles.Tiles {
		var place ebiten.DrawImageOptions
		place.GeoM.Translate(tile.At.X, tile.At.Y)
		place.GeoM.Scale(zoom, zoom)
		g.backdrop.DrawImage(sheet.SubImage(tile.Source).(*ebiten.Image), &place)
	}
	if m := g.ways.Mover(graphs[g.graph]); m != nil {
		for move := range m.Moves() {
			curve(g.backdrop, move.From, move.To, move.Kind, 1, colour[move.Kind])
		}
	}
	return nil
}

func (g *game) Draw(screen *ebiten.Image) {
	screen.DrawImage(g.backdrop, nil)
	for _, coin := range g.coins {
		box(screen, coin, ai.Vec2{X: 4, Y: 7}, gold)
		box(screen, coin, ai.Vec2{X: 7, Y: 4}, gold)
	}
	box(screen, g.flag.Sub(ai.Vec2{Y: 4}), ai.Vec2{X: 1, Y: 24}, white)
	box(screen, g.flag.Add(ai.Vec2{X: 5, Y: -12}), ai.Vec2{X: 9, Y: 7}, green)
	for agent := range g.brains.Agents() {
		entry := g.world.Entry(donburi.Entity(agent.Entity()))
		a, movement := actor.Get(entry), components.Movement.Get(entry)
		if m, from := g.ways.Mover(movement.Mover), a.At; m != nil && movement.Mover == graphs[g.graph] {
			for _, to := range components.Path(agent) {
				move, _ := m.LinkBetween(from, to)
				curve(screen, from, to, move.Kind, 3, colour[movement.Mover])
				from = to
			}
		}
		figure(screen, a, movement.Heading.X, colour[movement.Mover])
	}
	player := g.actor(g.player)
	figure(screen, player, player.Velocity.X/hero.Speed, green)
	const status = "Arrows or WASD move, Space jumps, G shows what a monster can do, Tab inspects.   Coins left %d, lives lost %d, wins %d   %s"
	ebitenutil.DebugPrintAt(screen, fmt.Sprintf(status, len(g.coins), g.lost, g.won, graphs[g.graph]), 8, 8)
	g.overlay.Draw(screen)
}

func figure(screen *ebiten.Image, a *Actor, facing float64, fill color.Color) {
	box(screen, a.At, a.Build.Size, fill)
	for _, side := range [...]float64{-2, 2} {
		box(screen, a.At.Add(ai.Vec2{X: side + facing*a.Build.Size.X/6, Y: -a.Build.Size.Y / 5}), ai.Vec2{X: 2, Y: 2}, dark)
	}
}

func box(screen *ebiten.Image, middle, size ai.Vec2, fill color.Color) {
	corner := middle.Sub(size.Scale(0.5)).Scale(zoom)
	vector.FillRect(screen, float32(corner.X), float32(corner.Y), float32(size.X*zoom), float32(size.Y*zoom), fill, false)
}

// curve bends a jump or a fall, so that it looks like one.
func curve(screen *ebiten.Image, from, to ai.Vec2, kind string, width float32, stroke color.Color) {
	const pieces = 12
	bend := from.Add(to).Scale(0.5)
	switch kind {
	case "jump":
		bend.Y = min(from.Y, to.Y) - 36
	case "fall":
		bend = ai.Vec2{X: to.X, Y: from.Y}
	}
	last := from.Scale(zoom)
	for i := 1.0; i <= pieces; i++ {
		t := i / pieces
		p := from.Scale((1 - t) * (1 - t)).Add(bend.Scale(2 * t * (1 - t))).Add(to.Scale(t * t)).Scale(zoom)
		vector.StrokeLine(screen, float32(last.X), float32(last.Y), float32(p.X), float32(p.Y), width, stroke, false)
		last = p
	}
}
