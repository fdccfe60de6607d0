package game

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"image"
	"io"

	"github.com/hajimehoshi/ebiten/v2"

	"github.com/ebimiso/ebimiso/game/internal/paint"
	"github.com/ebimiso/ebimiso/game/internal/scene"
	"github.com/ebimiso/ebimiso/game/internal/sim"
	"github.com/ebimiso/ebimiso/game/internal/ui"
)

// window is the ebiten.Game: the menu, or the scene that was picked from it.
type window struct {
	options        options
	stdout, stderr io.Writer
	saves          quickSaves
	page           *editorLink

	menu    menu
	playing *play  // nil on the menu
	last    *stage // the latest to be played, for -save
	ticks   int
	opened  bool
}

func runWindow(o options, page *editorLink, stdout, stderr io.Writer) error {
	config, err := o.sceneConfig()
	if err != nil {
		return err
	}
	w := &window{options: o, page: page, stdout: stdout, stderr: stderr, saves: newQuickSaves(), menu: menu{config: config}}
	first, err := firstStage(o, config, o.live())
	if err != nil {
		return err
	}
	if first != nil {
		w.enter(first)
	}
	defer w.leave()
	ebiten.SetWindowTitle("ebimiso")
	ebiten.SetWindowSize(scene.Width, scene.Height)
	ebiten.SetWindowResizingMode(ebiten.WindowResizingModeEnabled)
	ebiten.SetWindowClosingHandled(true)
	ebiten.SetTPS(sim.TicksPerSecond)
	err = ebiten.RunGame(w)
	if err != nil && !w.opened {
		return fmt.Errorf("cannot open a window: %w\nWith no display, use -headless: demo -scene %s -headless", err, w.menu.listing().name)
	}
	return err
}

func (w *window) Layout(int, int) (int, int) { return scene.Width, scene.Height }

func (w *window) Update() error {
	w.opened = true
	if w.ticks == w.options.frames || ebiten.IsWindowBeingClosed() {
		return w.quit()
	}
	w.serveEditor()
	if err := w.advance(); err != nil {
		return err
	}
	if ui.Pressed(ebiten.KeyF2) {
		return w.printState()
	}
	return nil
}

func (w *window) serveEditor() {
	p := cmp.Or(w.playing, &play{})
	if _, err := w.page.update(p.stage, p.inspector); err != nil {
		fmt.Fprintln(w.stderr, err)
	}
}

func (w *window) advance() error {
	if w.playing != nil {
		ticked, left := w.playing.update()
		if ticked {
			w.ticks++
		}
		if left {
			w.leave()
		}
		return nil
	}
	w.ticks++
	if ui.Pressed(ebiten.KeyQ) {
		return w.quit()
	}
	if w.menu.update() {
		w.startSelected()
	}
	return nil
}

func (w *window) startSelected() {
	var s *stage
	if s, w.menu.problem = newStage(w.menu.listing(), w.menu.config, nil, w.options.live()); w.menu.problem == nil {
		w.enter(s)
	}
}

func (w *window) enter(s *stage) {
	w.playing, w.last = newPlay(s, w.saves, w.stderr), s
	w.menu.selected = findListing(s.listing.name)
}

func (w *window) leave() {
	if w.playing != nil {
		w.playing.live.close()
		w.playing = nil
	}
}

func (w *window) Draw(screen *ebiten.Image) {
	if w.playing == nil {
		w.menu.draw(screen)
	} else {
		w.playing.draw(screen)
	}
}

func (w *window) printState() (err error) {
	line := map[string]any{"scene": "menu", "selected": w.menu.listing().name}
	if w.playing != nil {
		if line, err = w.playing.state(); err != nil {
			return err
		}
	}
	return json.NewEncoder(w.stdout).Encode(line)
}

func (w *window) quit() error {
	var err error
	switch {
	case w.options.save == "":
	case w.last == nil:
		err = fmt.Errorf("-save: no scene was played, so %s is left as it was", w.options.save)
	default:
		err = w.last.saveTo(w.options.save)
	}
	if w.options.screenshot != "" {
		if problem := w.writeScreenshot(w.options.screenshot); problem != nil {
			err = errors.Join(err, fmt.Errorf("-screenshot: %w", problem))
		}
	}
	return cmp.Or(err, ebiten.Termination)
}

func (w *window) writeScreenshot(path string) error {
	frame := ebiten.NewImage(scene.Width, scene.Height)
	w.Draw(frame)
	pixels := image.NewRGBA(frame.Bounds())
	frame.ReadPixels(pixels.Pix)
	return paint.WritePNG(path, pixels)
}
