package game

import (
	"bytes"
	"encoding/json"
	"fmt"
	"image"
	"image/png"
	"io"
	"os"

	"github.com/hajimehoshi/ebiten/v2"

	"github.com/ebimiso/ebimiso/game/internal/paint"
	"github.com/ebimiso/ebimiso/game/internal/scene"
	"github.com/ebimiso/ebimiso/game/internal/sim"
	"github.com/ebimiso/ebimiso/game/internal/ui"
)

// window is the ebiten.Game: the menu, or the scene that was picked from it.
type window struct {
	options options
	config  scene.Config
	stdout  io.Writer

	menu    menu
	playing scene.Scene // nil on the menu
	paused  bool
	ticks   int
	opened  bool
}

func runWindow(o options, stdout io.Writer) error {
	config, err := o.sceneConfig()
	if err != nil {
		return err
	}
	w := &window{options: o, config: config, stdout: stdout, menu: menu{config: config}}
	if o.scene != "" {
		w.menu.selected = findListing(o.scene)
		if w.playing, err = w.menu.listing().start(config); err != nil {
			return err
		}
	}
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
	if err := w.advance(); err != nil {
		return err
	}
	if ui.Pressed(ebiten.KeyF2) {
		return w.printState()
	}
	return nil
}

func (w *window) advance() error {
	switch {
	case w.playing == nil:
		w.ticks++
		if ui.Pressed(ebiten.KeyQ) {
			return w.quit()
		}
		w.playing = w.menu.update()
	case ui.Pressed(ebiten.KeyEscape):
		w.playing, w.paused = nil, false
	case ui.Pressed(ebiten.KeyP):
		w.paused = !w.paused
	case !w.paused:
		w.ticks++
		w.playing.Play()
	}
	return nil
}

func (w *window) Draw(screen *ebiten.Image) {
	if w.playing == nil {
		w.menu.draw(screen)
		return
	}
	w.playing.Draw(screen)
	if w.paused {
		ui.Fill(screen, ui.Box(0, 0, scene.Width, scene.Height-ui.FooterHeight), 0, paint.Fade(ui.Backdrop, 0.45))
		ui.Panel(screen, ui.Box(scene.Width/2-130, 290, 260, 116), ui.Border)
		ui.Text{Size: 32, Bold: true, Align: ui.Centre}.Draw(screen, "Paused", scene.Width/2, 330)
		ui.Hints(screen, scene.Width/2, 374, ui.Hint{Keys: "P", Does: "play on"})
	}
}

// printState writes the line of a headless run, with the simulation's state added.
func (w *window) printState() error {
	line := map[string]any{"scene": "menu", "selected": w.menu.listing().name}
	if w.playing != nil {
		report := w.playing.Report()
		var err error
		if line, err = summarise(w.menu.listing().name, report); err != nil {
			return err
		}
		line["state"], line["paused"] = report.State, w.paused
	}
	return json.NewEncoder(w.stdout).Encode(line)
}

func (w *window) quit() error {
	if w.options.screenshot != "" {
		if err := w.writeScreenshot(w.options.screenshot); err != nil {
			return fmt.Errorf("-screenshot: %w", err)
		}
	}
	return ebiten.Termination
}

func (w *window) writeScreenshot(path string) error {
	frame := ebiten.NewImage(scene.Width, scene.Height)
	w.Draw(frame)
	pixels := image.NewRGBA(frame.Bounds())
	frame.ReadPixels(pixels.Pix)
	var file bytes.Buffer
	if err := png.Encode(&file, pixels); err != nil {
		return err
	}
	return os.WriteFile(path, file.Bytes(), 0o666)
}
