package game

import (
	"fmt"
	"io"

	"github.com/hajimehoshi/ebiten/v2"

	"github.com/ebimiso/ebimiso/ai"
	"github.com/ebimiso/ebimiso/game/internal/paint"
	"github.com/ebimiso/ebimiso/game/internal/scene"
	"github.com/ebimiso/ebimiso/game/internal/ui"
)

// playArea is the screen above a scene's footer.
var playArea = ui.Box(0, 0, scene.Width, scene.Height-ui.FooterHeight)

// play is a scene in the window, with what the shell adds to it.
type play struct {
	*stage
	saves  quickSaves
	stderr io.Writer
	paused bool

	notice      notice
	noticeTicks int // for which it stays
}

func newPlay(s *stage, saves quickSaves, stderr io.Writer) *play {
	p := &play{stage: s, saves: saves, stderr: stderr}
	if len(s.cast.Restarts) > 0 {
		p.tellRestarts("Loaded", s.cast.Restarts)
	}
	return p
}

// update reports whether the scene advanced.
func (p *play) update() bool {
	if p.noticeTicks--; p.noticeTicks == 0 {
		p.notice = notice{}
	}
	p.reload()
	switch {
	case ui.Pressed(ebiten.KeyF5):
		p.quickSave()
	case ui.Pressed(ebiten.KeyF9):
		p.quickLoad()
	case ui.Pressed(ebiten.KeyP):
		p.paused = !p.paused
	}
	if !p.paused {
		p.scene.Play()
	}
	return !p.paused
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
	p.tell(notice{"Saved", []string{"F9 comes back to this moment, from " + p.saves.place(f.Scene)}, ui.Good})
}

func (p *play) quickLoad() {
	f, err := p.saves.read(p.listing.name)
	if err == nil {
		err = p.load(f.State)
	}
	if err != nil {
		p.tell(failure("Not loaded", err))
		return
	}
	p.tellRestarts("Loaded", p.cast.Restarts)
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
	p.tellRestarts("Behaviours reloaded", p.cast.Brains.Reload(), warnings...)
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

func (p *play) tellRestarts(title string, restarts []ai.Restart, warnings ...string) {
	n := notice{title, append(warnings, p.describe(restarts)...), ui.Good}
	if len(n.Lines) > 0 {
		n.colour = ui.Warning
	}
	p.tell(n)
}

// tell shows a notice for a while, and writes it out in full.
func (p *play) tell(n notice) {
	p.notice, p.noticeTicks = n, n.ticks()
	fmt.Fprintln(p.stderr, n)
}

func (p *play) draw(screen *ebiten.Image) {
	p.scene.Draw(screen)
	if p.paused {
		ui.Fill(screen, playArea, 0, paint.Fade(ui.Backdrop, 0.45))
		ui.Panel(screen, ui.Box(scene.Width/2-130, 290, 260, 116), ui.Border)
		ui.Text{Size: 32, Bold: true, Align: ui.Centre}.Draw(screen, "Paused", scene.Width/2, 330)
		ui.Hints(screen, scene.Width/2, 374, ui.Hint{Keys: "P", Does: "play on"})
	}
	p.notice.draw(screen, p.problem().draw(screen, playArea))
}

// state returns the line of a headless run, with the simulation's state and the shell's added.
func (p *play) state() (map[string]any, error) {
	report := p.scene.Report()
	line, err := summarise(p.listing.name, report)
	if err != nil {
		return nil, err
	}
	line["state"], line["paused"] = report.State, p.paused
	line["notice"], line["problem"] = p.notice.String(), p.problem().String()
	return line, nil
}
