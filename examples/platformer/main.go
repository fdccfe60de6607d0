// Command platformer is a small game: take every coin and get to the flag, past a
// hopper that jumps and climbs, an ogre that only jumps, and a bat.
//
//	go run ./examples/platformer
//
// The rules are in cave.go, the game's own physics in physics.go, and what
// joins that to the library in stage.go. This file is the window.
package main

import (
	"log"

	"github.com/hajimehoshi/ebiten/v2"
	"github.com/hajimehoshi/ebiten/v2/inpututil"

	"github.com/ebimiso/ebimiso/ai"
	"github.com/ebimiso/ebimiso/game/inspector"
)

// zoom is the screen's pixels for each of the level's.
const zoom = 2

// graphs are the kinds of monster whose moves G shows in turn.
var graphs = [...]string{"", "hopper", "ogre"}

type game struct {
	*cave
	overlay  *inspector.Inspector
	backdrop *ebiten.Image // the tiles, and the graph
	graph    int
}

func main() {
	if err := run(); err != nil {
		log.Fatal(err)
	}
}

func run() error {
	c, err := newCave()
	if err != nil {
		return err
	}
	g := &game{cave: c, overlay: inspector.New(c.brains, inspector.Options{ToScreen: func(p ai.Vec2) ai.Vec2 { return p.Scale(zoom) }})}
	if err := g.drawBackdrop(); err != nil {
		return err
	}
	ebiten.SetWindowTitle("Platformer")
	ebiten.SetWindowSize(g.Layout(0, 0))
	return ebiten.RunGame(g)
}

func (g *game) Layout(int, int) (width, height int) {
	tile := int(g.grid.CellSize()) * zoom
	return g.level.Width * tile, g.level.Height * tile
}

func (g *game) Update() error {
	ticks := g.overlay.Update() // false while the inspector holds the game still
	var way ai.Vec2
	var jump bool
	if !g.overlay.HasKeys() {
		way.X = held(ebiten.KeyD, ebiten.KeyArrowRight) - held(ebiten.KeyA, ebiten.KeyArrowLeft)
		way.Y = held(ebiten.KeyS, ebiten.KeyArrowDown) - held(ebiten.KeyW, ebiten.KeyArrowUp)
		if jump = ebiten.IsKeyPressed(ebiten.KeySpace); inpututil.IsKeyJustPressed(ebiten.KeyG) {
			g.graph = (g.graph + 1) % len(graphs)
			log.Printf("graph %q", graphs[g.graph])
			return g.drawBackdrop()
		}
	}
	if lost := g.lost; ticks {
		if g.tick(way, jump); g.lost > lost {
			log.Print("lost a life")
		}
	}
	return nil
}

func held(key, other ebiten.Key) float64 {
	if ebiten.IsKeyPressed(key) || ebiten.IsKeyPressed(other) {
		return 1
	}
	return 0
}
