package game

import (
	"crypto/sha256"
	"fmt"
	"image"
	"io"

	"github.com/hajimehoshi/ebiten/v2"

	"github.com/ebimiso/ebimiso/ai"
	"github.com/ebimiso/ebimiso/game/inspector"
	"github.com/ebimiso/ebimiso/game/internal/paint"
	"github.com/ebimiso/ebimiso/game/internal/scene"
	"github.com/ebimiso/ebimiso/game/internal/ui"
)

var (
	// playArea is the screen above a scene's footer.
	playArea = ui.Box(0, 0, scene.Width, scene.Height-ui.FooterHeight)
	// besideInspector is what its panels leave of that, until the user moves them.
	besideInspector = ui.Box(0, 0, 0.64*scene.Width, playArea.H-68)
)

// play is a scene in the window, with what the shell adds to it.
type play struct {
	*stage
	saves  quickSaves
	stderr io.Writer

	inspector *inspector.Inspector // has the pause too
	taken     ui.Taken
	history   history
	wasPaused bool
	unsavable error // why the history has stopped

	notice      notice // the latest
	noticeTicks int    // for which it still shows
}

func newPlay(s *stage, saves quickSaves, stderr io.Writer) *play {
	p := &play{stage: s, saves: saves, stderr: stderr}
	p.inspector = inspector.New(s.cast.Brains, p.inspectorOptions())
	if len(s.cast.Restarts) > 0 {
		p.tell(p.restarted("Loaded", s.cast.Restarts))
	}
	return p
}

// update reports whether the scene advanced, and whether the player has left it.
func (p *play) update() (ticked, left bool) {
	p.noticeTicks--
	p.reload()
	ticked = p.inspector.Update()
	p.noteTaken()
	p.taken.Picking = p.inspector.IsOpen()
	if ticked {
		p.playTick(p.isPressed())
	}
	p.keepHistory()
	switch {
	case ui.Pressed(ebiten.KeyF5):
		p.quickSave()
	case ui.Pressed(ebiten.KeyF9):
		p.quickLoad()
	case p.inspector.HasKeys():
	case ui.Pressed(ebiten.KeyP):
		p.inspector.SetPaused(!p.inspector.Paused())
	case ui.Pressed(ebiten.KeyEscape):
		left = !p.cancel()
	}
	return ticked, left
}

// cancel ends what the player is in the middle of, and reports whether there was anything.
func (p *play) cancel() bool {
	if s, ok := p.scene.(scene.Canceller); ok && s.Cancel() {
		return true
	}
	wasOpen := p.inspector.IsOpen()
	p.inspector.SetOpen(false)
	return wasOpen
}

func (p *play) quickSave() {
	f, err := p.save()
	if err == nil {
		err = p.saves.write(f)
	}
	if err != nil {
		p.tell(failure("Not saved", err))
		return
	}
	tick := p.inspector.Tick()
	p.history.forget(tick) // an order may have changed the scene since
	_ = p.keep(tick)       // it has just been saved, so it can be copied
	p.history.noteSave(tick, sha256.Sum256(f.State))
	p.tell(notice{"Saved", []string{"F9 comes back to this moment, from " + p.saves.place(f.Scene)}, ui.Good})
}

func (p *play) quickLoad() {
	f, err := p.saves.read(p.listing.name)
	if err == nil {
		err = p.replace(f.State)
	}
	if err != nil {
		p.tell(failure("Not loaded", err))
		return
	}
	p.tell(p.restarted("Loaded", p.cast.Restarts))
}

func (p *play) reload() {
	report := p.live.poll()
	if report == nil {
		return
	}
	if report.Err() != nil {
		p.notice = notice{}
		fmt.Fprintln(p.stderr, p.problem())
		return
	}
	var warnings []string
	for _, warning := range report.Problems {
		warnings = append(warnings, warning.String())
	}
	p.tell(p.restarted("Behaviours reloaded", p.cast.Brains.Reload(), warnings...))
}

// problem stays on the screen for as long as it is true.
func (p *play) problem() notice {
	switch {
	case p.live == nil:
	case p.live.broken != nil:
		return failure("A file is broken, so the old behaviours keep running", p.live.broken)
	case p.live.unwatched != nil:
		return failure("Edits to the behaviour files will not be noticed", p.live.unwatched)
	}
	return notice{}
}

// restarted makes the notice of a load or a reload.
func (p *play) restarted(title string, restarts []ai.Restart, warnings ...string) notice {
	n := notice{title, append(warnings, p.describe(restarts)...), ui.Good}
	if len(n.Lines) > 0 {
		n.colour = ui.Warning
	}
	return n
}

func (p *play) show(n notice) { p.notice, p.noticeTicks = n, n.ticks() }

// tell shows a notice for a while, and writes it out in full.
func (p *play) tell(n notice) {
	p.show(n)
	fmt.Fprintln(p.stderr, n)
}

func (p *play) draw(screen *ebiten.Image) {
	ui.Without(p.taken, func() { p.scene.Draw(screen) })
	area := playArea
	switch {
	case p.inspector.IsOpen():
		// A sight cone would reach over the footer.
		p.inspector.Draw(screen.SubImage(image.Rect(0, 0, int(playArea.W), int(playArea.H))).(*ebiten.Image))
		area = besideInspector
	case p.inspector.Paused():
		ui.Fill(screen, playArea, 0, paint.Fade(ui.Backdrop, 0.45))
		ui.Panel(screen, ui.Box(scene.Width/2-130, 290, 260, 116), ui.Border)
		ui.Text{Size: 32, Bold: true, Align: ui.Centre}.Draw(screen, "Paused", scene.Width/2, 330)
		ui.Hints(screen, scene.Width/2, 374, ui.Hint{Keys: "P", Does: "play on"})
	}
	if area = p.problem().draw(screen, area); p.noticeTicks > 0 {
		p.notice.draw(screen, area)
	}
}

// state returns the line of a headless run, with the simulation's state and the shell's added.
func (p *play) state() (map[string]any, error) {
	report := p.scene.Report()
	line, err := summarise(p.listing.name, report)
	if err != nil {
		return nil, err
	}
	line["state"], line["paused"], line["inspector"] = report.State, p.inspector.Paused(), p.inspectorState()
	line["notice"], line["problem"] = p.notice.String(), p.problem().String()
	return line, nil
}
