// Command stealth is a small game: take the gem to the door, past guards that
// patrol, see, hear, chase, give up and go for coffee.
//
//	go run ./examples/stealth -edit examples/stealth/behaviours
//
// With -edit, the guards follow their files as you change them. The rules are in
// heist.go, and this file is the window.
package main

import (
	"embed"
	"flag"
	"io/fs"
	"log"
	"os"

	"github.com/hajimehoshi/ebiten/v2"
	"github.com/hajimehoshi/ebiten/v2/inpututil"

	"github.com/ebimiso/ebimiso/ai"
	"github.com/ebimiso/ebimiso/ai/library/watch"
	"github.com/ebimiso/ebimiso/game/inspector"
)

//go:embed behaviours
var embedded embed.FS

type game struct {
	*heist
	overlay   *inspector.Inspector
	watcher   *watch.Watcher // nil without -edit
	quickSave []byte
	notice    string
}

func main() {
	folder := flag.String("edit", "", "load the behaviours from this `folder`, and reload them as they change")
	flag.Parse()
	if err := run(*folder); err != nil {
		log.Fatal(err)
	}
}

func run(folder string) error {
	var behaviours fs.FS = embedded
	if folder != "" {
		behaviours = os.DirFS(folder)
	}
	h, err := newHeist(behaviours)
	if err != nil {
		return err
	}
	g := &game{heist: h, overlay: inspector.New(h.brains, inspector.Options{Library: h.lib})}
	if folder != "" {
		if g.watcher, err = watch.New(h.lib, folder); err != nil {
			return err
		}
		defer g.watcher.Close()
	}
	ebiten.SetWindowTitle("Stealth")
	ebiten.SetWindowSize(g.Layout(0, 0))
	return ebiten.RunGame(g)
}

func (g *game) Layout(int, int) (width, height int) { return columns * tile, rows * tile }

func (g *game) Update() error {
	if g.watcher != nil {
		if report := g.watcher.Poll(); report != nil {
			g.tell("reloaded", report.Err()) // after an error, the old version keeps running
		}
	}
	ticks := g.overlay.Update() // false while the inspector holds the game still
	var way ai.Vec2
	if !g.overlay.HasKeys() {
		way = ai.Vec2{X: axis(ebiten.KeyA, ebiten.KeyD), Y: axis(ebiten.KeyW, ebiten.KeyS)}
		g.saveOrLoad()
	}
	if !ticks {
		return nil
	}
	return g.tick(way, ebiten.IsKeyPressed(ebiten.KeyShift))
}

func axis(less, more ebiten.Key) (value float64) {
	if ebiten.IsKeyPressed(less) {
		value--
	}
	if ebiten.IsKeyPressed(more) {
		value++
	}
	return value
}

func (g *game) saveOrLoad() {
	switch {
	case inpututil.IsKeyJustPressed(ebiten.KeyF5):
		var err error
		g.quickSave, err = g.save()
		g.tell("saved", err)
	case inpututil.IsKeyJustPressed(ebiten.KeyF9) && g.quickSave != nil:
		g.tell("loaded", g.load(g.quickSave))
	}
}

// tell shows that something was done, or why not.
func (g *game) tell(done string, err error) {
	if g.notice = done; err != nil {
		g.notice = err.Error()
	}
	log.Print(g.notice)
}
