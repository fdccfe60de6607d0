package live

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"
	"sync/atomic"
	"time"

	"github.com/yohamta/donburi"

	"github.com/ebimiso/ebimiso/ai"
	"github.com/ebimiso/ebimiso/ai/inspect"
	"github.com/ebimiso/ebimiso/ai/library"
	"github.com/ebimiso/ebimiso/systems"
	"github.com/ebimiso/ebimiso/world"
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
	shapes shapes

	// Only the game's goroutine touches the rest.
	World
	agent    *ai.Instance
	recorder *inspect.Recorder
	run      int
	lastTick int
	breaks   []string
	hit      string // the entry at which a breakpoint paused the game
	holding  bool   // the page paused the game
	unheard  int    // Updates since the page last asked anything
}

const (
	// Patience is how many Updates pass before a silent page's agent is released, and its pause ended.
	Patience = 600

	callsPerUpdate = 4
	maxWait        = 2 * time.Second
	maxAgents      = 200
)

// NewGame returns a game with no world.
func NewGame() *Game { return &Game{calls: make(chan func())} }

// Attach replaces the world. The agent that is being watched is found in the new one by its serial.
func (g *Game) Attach(w World, same bool) {
	watched := g.agent
	g.release()
	if g.World = w; watched != nil && same && w.Brains != nil {
		g.pick(watched.Serial())
	}
}

// Update does what the page has asked for. It never waits.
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
			g.unheard = 0
			call()
		default:
		}
	}
	if g.unheard++; g.unheard == Patience {
		g.Leave()
	}
}

// Leave lets the game run as if there were no editor.
func (g *Game) Leave() {
	if g.release(); g.holding && g.Clock.Paused() {
		g.Clock.SetPaused(false)
	}
	g.holding = false
}

// review follows a rewind, and looks for breakpoints in the ticks since it was last called.
func (g *Game) review() {
	now := g.Clock.Tick()
	if !g.Clock.Paused() {
		g.holding, g.hit = false, ""
	}
	switch {
	case g.recorder == nil:
	case now < g.lastTick:
		g.recorder.Rewind(now)
		g.run++
	case now > g.lastTick && len(g.breaks) > 0:
		for _, e := range g.recorder.Entries(g.lastTick+1, now) {
			if begins := e.Type == ai.Started || e.Type == ai.Perceived && e.Status == ai.Success; begins && slices.Contains(g.breaks, e.Path) {
				g.Clock.SetPaused(true)
				g.holding, g.hit = true, e.String()
			}
		}
	}
	g.lastTick = now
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

// Order is what the page asks of the game.
type Order struct {
	// Verb is pick, leave, pause, play, step, swap or send, or "" only to look.
	Verb   string   `json:"verb"`
	Agent  uint64   `json:"agent"`  // the serial to pick
	Name   string   `json:"name"`   // of the graph to swap to, or the event to send
	Breaks []string `json:"breaks"` // the paths of nodes whose start pauses the game
	Search *string  `json:"search"` // list the agents whose name or graph holds this
}

// Sighting is the state of the game.
type Sighting struct {
	Tick   int      `json:"tick"`
	Paused bool     `json:"paused"`
	Hit    string   `json:"hit,omitempty"`
	Picked *Agent   `json:"picked"`
	Frame  *Frame   `json:"frame"`
	Agents []Agent  `json:"agents"`
	More   bool     `json:"more,omitempty"` // agents match than are listed
	Graphs []string `json:"graphs"`
}

// Agent is one of the game's.
type Agent struct {
	Serial uint64 `json:"serial"`
	Name   string `json:"name"`
	Graph  string `json:"graph"`
}

// Look carries out an order, and returns the game as it then is.
func (g *Game) Look(ctx context.Context, order Order, c Cursor) (*Sighting, error) {
	var s Sighting
	var taken *sample
	var refusal error
	err := g.between(ctx, func() {
		g.breaks, refusal = order.Breaks, g.obey(order)
		s = Sighting{Tick: g.Clock.Tick(), Paused: g.Clock.Paused(), Hit: g.hit}
		if order.Search != nil {
			g.list(&s, strings.ToLower(*order.Search))
		}
		if g.agent != nil {
			picked := g.describe(g.agent)
			s.Picked, taken = &picked, take(g.recorder, g.run, c)
		}
	})
	if taken != nil {
		s.Frame = g.shapes.frame(taken, c)
	}
	return &s, errors.Join(err, refusal)
}

func (g *Game) obey(order Order) error {
	switch order.Verb {
	case "":
	case "pick":
		if g.pick(order.Agent); g.agent == nil {
			return errors.New("that agent is no longer in the game")
		}
	case "leave":
		g.Leave()
	case "pause", "play":
		g.holding, g.hit = order.Verb == "pause", ""
		g.Clock.SetPaused(g.holding)
	case "step":
		g.holding, g.hit = g.holding || !g.Clock.Paused(), ""
		g.Clock.Step()
	case "swap", "send":
		return g.command(order)
	default:
		return fmt.Errorf("%q is no order", order.Verb)
	}
	return nil
}

func (g *Game) command(order Order) error {
	switch {
	case g.agent == nil || g.agent.Detached():
		return errors.New("pick an agent first")
	case order.Verb == "send":
		return g.agent.Send(ai.Event{Name: order.Name})
	case g.Library == nil:
		return errors.New("the game gave the editor no library to swap from")
	}
	graph, err := g.Library.Graph(order.Name)
	if err != nil {
		return err
	}
	return g.Brains.Swap(donburi.Entity(g.agent.Entity()), graph)
}

func (g *Game) pick(serial uint64) {
	g.release()
	for agent := range g.Brains.Agents() {
		if agent.Serial() == serial {
			g.agent, g.run, g.lastTick = agent, g.run+1, g.Clock.Tick()
			g.recorder = inspect.Record(agent, inspect.Options{
				Clock: g.Clock.Tick,
				Name:  func(e ai.Entity) string { return world.OfAgent(agent).Name(e, g.Name) },
				Facts: func() []ai.Fact { return g.Facts(agent) },
			})
			return
		}
	}
}

func (g *Game) release() {
	if g.recorder != nil {
		g.recorder.Stop()
	}
	g.agent, g.recorder = nil, nil
}

func (g *Game) describe(agent *ai.Instance) Agent {
	a := Agent{Serial: agent.Serial(), Name: world.OfAgent(agent).Name(agent.Entity(), g.Name)}
	if graph := agent.Graph(); graph != nil {
		a.Graph = graph.ID()
	}
	return a
}

func (g *Game) list(s *Sighting, search string) {
	s.Agents, s.Graphs = []Agent{}, []string{}
	if g.Library != nil {
		s.Graphs = append(s.Graphs, g.Library.IDs()...)
	}
	for agent := range g.Brains.Agents() {
		if a := g.describe(agent); strings.Contains(strings.ToLower(a.Name+" "+a.Graph), search) {
			if s.More = len(s.Agents) == maxAgents; s.More {
				return
			}
			s.Agents = append(s.Agents, a)
		}
	}
}
