// Command roguelike is a small game that moves tile by tile: find the stairs out of
// the crypt, past rats, goblins, bats and an ogre.
//
//	go run ./examples/roguelike
//
// The level is level/crypt.tmx, which Tiled opens, and each kind of monster has a
// file in behaviours. The rules are in crypt.go, and this file is the window.
package main

import (
	"embed"
	"log"
	"math/rand/v2"

	"github.com/hajimehoshi/ebiten/v2"
	"github.com/hajimehoshi/ebiten/v2/inpututil"

	"github.com/ebimiso/ebimiso/ai/nav"
	"github.com/ebimiso/ebimiso/ai/nav/tiles"
)

//go:embed behaviours level
var files embed.FS

const (
	glideFrames = 6 // in which a step is drawn
	repeatAfter = 15
	statusRoom  = 40 // pixels under the level
)

var moves = []struct {
	keys   []ebiten.Key
	dx, dy int
}{
	{[]ebiten.Key{ebiten.KeyQ, ebiten.KeyNumpad7}, -1, -1},
	{[]ebiten.Key{ebiten.KeyW, ebiten.KeyNumpad8, ebiten.KeyUp}, 0, -1},
	{[]ebiten.Key{ebiten.KeyE, ebiten.KeyNumpad9}, 1, -1},
	{[]ebiten.Key{ebiten.KeyA, ebiten.KeyNumpad4, ebiten.KeyLeft}, -1, 0},
	{[]ebiten.Key{ebiten.KeySpace, ebiten.KeyNumpad5}, 0, 0},
	{[]ebiten.Key{ebiten.KeyD, ebiten.KeyNumpad6, ebiten.KeyRight}, 1, 0},
	{[]ebiten.Key{ebiten.KeyZ, ebiten.KeyNumpad1}, -1, 1},
	{[]ebiten.Key{ebiten.KeyS, ebiten.KeyNumpad2, ebiten.KeyDown}, 0, 1},
	{[]ebiten.Key{ebiten.KeyC, ebiten.KeyNumpad3}, 1, 1},
}

type game struct {
	*crypt
	sheet *ebiten.Image

	heroFrom  nav.Cell
	frames    int // since the last turn
	reach     tiles.Range
	showReach bool
}

func main() {
	if err := run(); err != nil {
		log.Fatal(err)
	}
}

func run() error {
	g := new(game)
	if err := g.start(); err != nil {
		return err
	}
	ebiten.SetWindowTitle("Roguelike")
	ebiten.SetWindowSize(g.Layout(0, 0))
	return ebiten.RunGame(g)
}

func (g *game) start() (err error) {
	if g.crypt, err = newCrypt(files, rand.Uint64()); err != nil {
		return err
	}
	g.frames = glideFrames
	g.sheet, err = loadSheet(g.stairs.Tile.Image)
	return err
}

func (g *game) Layout(int, int) (width, height int) {
	side := int(g.board.CellSize())
	return g.level.Width * side, g.level.Height*side + statusRoom
}

func (g *game) Update() error {
	g.frames++
	if inpututil.IsKeyJustPressed(ebiten.KeyR) {
		g.showReach = !g.showReach
	}
	if inpututil.IsKeyJustPressed(ebiten.KeyEnter) && (g.isLost() || g.isWon()) {
		return g.start()
	}
	for _, move := range moves {
		if from := g.cellOf(g.hero); isTyped(move.keys) && g.play(move.dx, move.dy) {
			g.heroFrom, g.frames = from, 0
			for _, line := range g.news {
				log.Print(line)
			}
			break
		}
	}
	return nil
}

// isTyped reports whether a key has just been pressed, or is held and repeats.
func isTyped(keys []ebiten.Key) bool {
	for _, key := range keys {
		if held := inpututil.KeyPressDuration(key); inpututil.IsKeyJustPressed(key) || held > repeatAfter && held%glideFrames == 0 {
			return true
		}
	}
	return false
}
