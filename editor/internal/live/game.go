package live

import (
	"context"
	"encoding/hex"
	"errors"
	"maps"
	"slices"
	"strings"
	"sync/atomic"
	"time"

	"github.com/yohamta/donburi"

	"github.com/ebimiso/ebimiso/ai"
	"github.com/ebimiso/ebimiso/ai/library"
	"github.com/ebimiso/ebimiso/systems"
)

// Clock is what holds a game still.
type Clock interface {
	Tick() int
	Paused() bool
	SetPaused(bool)
	Step()
}

// World is the game that is being watched.
type World struct {
	Brains  *systems.Behaviours // nil if there is none
	Library *library.Library
	Clock   Clock
	Name    func(donburi.Entity) string
	Facts   func(*ai.Instance) []ai.Fact
}

// Game stands between the server's goroutines and the game's. Attach and
// Update belong to the game's; the other methods wait for an Update to do their work.
type Game struct {
	calls  chan func()
	unread atomic.Bool // a save is waiting to be reloaded

	// Only the game's goroutine touches the rest.
	World
	tabs     map[string]*tab
	runs     int // recordings so far
	lastTick int

	edition  edition // of the library,
	library  *library.Library
	revision uint64 // when it was this one, at this revision
}

const (
	// Patience is how many Updates pass before a silent page's agent is released, and its pause ended.
	Patience = 600

	callsPerUpdate = 4
	maxWait        = 2 * time.Second
	maxAgents      = 200
)

// NewGame returns a game with no world.
func NewGame() *Game { return &Game{calls: make(chan func()), tabs: map[string]*tab{}} }

// Attach replaces the world. If it is the same game, each agent that is being watched
// is found in the new world by its serial, and keeps the history that still holds.
func (g *Game) Attach(w World, same bool) {
	for _, t := range g.tabs {
		if t.agent != nil {
			t.recording.Stop()
		}
	}
	g.World = w
	for _, t := range g.tabs {
		if t.agent != nil && same && w.Brains != nil {
			g.findAgain(t)
		} else {
			t.release()
		}
	}
}

// Update does what the pages have asked for. It never waits.
func (g *Game) Update() {
	if g.Brains == nil {
		return
	}
	g.review()
	if g.unread.Swap(false) {
		g.reload()
	}
	for range callsPerUpdate {
		select {
		case call := <-g.calls:
			call()
		default:
		}
	}
	for id, t := range g.tabs {
		if t.unheard++; t.unheard == Patience {
			g.leave(id)
		}
	}
}

// Leave lets the game run as if there were no editor.
func (g *Game) Leave() {
	for id := range g.tabs {
		g.leave(id)
	}
}

// review takes note of the ticks, the rewinds and the reloads since it was last called.
func (g *Game) review() {
	now, paused := g.Clock.Tick(), g.Clock.Paused()
	for _, t := range g.tabs {
		if !paused {
			t.holding, t.hit = false, ""
		}
		if t.agent != nil && now < g.lastTick {
			g.findAgain(t) // a restore in place may have made it anew
		}
		if t.agent == nil {
			continue
		}
		g.noteEdition(t)
		if e, _, hit := t.recording.Hit(t.breaks); hit {
			g.Clock.SetPaused(true)
			t.holding, t.hit = true, e.String()
		}
	}
	g.lastTick = now
}

// noteEdition records which files a tab's agent runs, once it has taken up the library's latest.
func (g *Game) noteEdition(t *tab) {
	now := g.Clock.Tick()
	if _, last := t.recording.Range(); now < last {
		return // the game is rewound, and what is shown is the history
	}
	if g.Library == nil {
		t.recording.note(edition{}, now)
		return
	}
	if g.library != g.Library || g.revision != g.Library.Revision() {
		g.library, g.revision = g.Library, g.Library.Revision()
		versions := map[string]string{}
		for path, digest := range g.Library.Digests() {
			versions[path] = hex.EncodeToString(digest[:16]) // as package folder has it
		}
		if g.edition.versions == nil || !maps.Equal(versions, g.edition.versions) {
			g.edition = edition{number: g.edition.number + 1, versions: versions}
		}
	}
	if n := len(t.recording.editions); n > 0 && t.recording.editions[n-1].number == g.edition.number && t.recording.editions[n-1].from <= now {
		return
	}
	if running := t.agent.Graph(); running != nil {
		if latest, err := g.Library.Graph(running.ID()); err == nil && latest != running {
			return
		}
	}
	t.recording.note(g.edition, now)
}

var errSilent = errors.New("the game is not answering; is it calling Editor.Update?")

// between runs a function on the game's goroutine, between ticks.
func (g *Game) between(ctx context.Context, do func()) error {
	ctx, cancel := context.WithTimeout(ctx, maxWait)
	defer cancel()
	done := make(chan struct{})
	select {
	case g.calls <- func() { defer close(done); do() }:
		<-done
		return nil
	case <-ctx.Done():
		return errSilent
	}
}

// Reloaded is what came of a reload.
type Reloaded struct {
	Errors   []string `json:"errors,omitempty"`
	Restarts []string `json:"restarts,omitempty"`
}

// Reload makes the game read its files again: now or, after an error, at its next Update.
func (g *Game) Reload(ctx context.Context) (r Reloaded, err error) {
	if err = g.between(ctx, func() { r = g.reload() }); err != nil {
		g.unread.Store(true)
	}
	return r, err
}

func (g *Game) reload() (r Reloaded) {
	if g.Library == nil {
		return Reloaded{Errors: []string{"the game gave the editor no library to reload"}}
	}
	if err := g.Library.Reload().Err(); err != nil {
		return Reloaded{Errors: strings.Split(err.Error(), "\n")}
	}
	for _, restart := range g.Brains.Reload() {
		if text := restart.String(); !slices.Contains(r.Restarts, text) {
			r.Restarts = append(r.Restarts, text)
		}
	}
	return r
}
