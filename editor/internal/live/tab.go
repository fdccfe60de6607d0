package live

import (
	"context"
	"errors"
	"fmt"
	"strings"

	"github.com/yohamta/donburi"

	"github.com/ebimiso/ebimiso/ai"
	"github.com/ebimiso/ebimiso/ai/inspect"
	"github.com/ebimiso/ebimiso/world"
)

// tab is one of the browser's tabs that watches the game. Each has its own agent, history and breakpoints.
type tab struct {
	agent     *ai.Instance // nil if none is picked
	picked    Agent        // as it last was in the game
	recording recording
	shapes    shapes

	breaks  map[inspect.Breakpoint]bool
	hit     string // the entry at which a breakpoint paused the game
	holding bool   // it paused the game
	unheard int    // Updates since it last asked anything
}

func (t *tab) release() {
	if t.agent != nil {
		t.recording.Stop()
	}
	t.agent, t.recording = nil, recording{}
}

// tab returns the tab with an id. To make room for a new one, the longest silent leaves.
func (g *Game) tab(id string) *tab {
	if g.tabs[id] == nil && len(g.tabs) == maxTabs {
		silent, longest := "", -1
		for other, t := range g.tabs {
			if t.unheard > longest {
				silent, longest = other, t.unheard
			}
		}
		g.leave(silent)
	}
	if g.tabs[id] == nil {
		g.tabs[id] = &tab{}
	}
	return g.tabs[id]
}

// leave ends a tab's recording, and its pause unless another tab holds the game too.
func (g *Game) leave(id string) {
	t := g.tabs[id]
	delete(g.tabs, id)
	if t.release(); t.holding && !g.isHeld() && g.Clock.Paused() {
		g.Clock.SetPaused(false)
	}
}

func (g *Game) isHeld() bool {
	for _, t := range g.tabs {
		if t.holding {
			return true
		}
	}
	return false
}

// Order is what a page asks of the game.
type Order struct {
	// Verb is pick, leave, pause, play, step, swap, send or reload, or "" only to look.
	Verb   string  `json:"verb"`
	Agent  uint64  `json:"agent"`  // the serial to pick
	Name   string  `json:"name"`   // of the graph to swap to, or the event to send
	Search *string `json:"search"` // list the agents whose name or graph holds this
	Breaks
}

// Sighting is the state of the game.
type Sighting struct {
	Tick      int      `json:"tick"`
	Paused    bool     `json:"paused"`
	Elsewhere bool     `json:"elsewhere,omitempty"` // another tab has paused it
	Hit       string   `json:"hit,omitempty"`
	Picked    *Agent   `json:"picked"`
	Frame     *Frame   `json:"frame"`
	Agents    []Agent  `json:"agents"`
	More      bool     `json:"more,omitempty"` // agents match than are listed
	Graphs    []string `json:"graphs"`
}

// Agent is one of the game's.
type Agent struct {
	Serial uint64 `json:"serial"`
	Name   string `json:"name"`
	Graph  string `json:"graph"`
}

// Look carries out the order of the tab with an id, and returns the game as it then is.
func (g *Game) Look(ctx context.Context, id string, order Order, c Cursor) (*Sighting, error) {
	var s Sighting
	var t *tab
	var taken *sample
	var refusal error
	err := g.between(ctx, func() {
		t = g.tab(id)
		t.breaks, t.unheard = order.set(), 0
		refusal = g.obey(id, order)
		s = Sighting{Tick: g.Clock.Tick(), Paused: g.Clock.Paused(), Hit: t.hit}
		if s.Elsewhere = s.Paused && !t.holding && g.isHeld(); order.Search != nil {
			g.list(&s, strings.ToLower(*order.Search))
		}
		if t.agent != nil {
			g.noteEdition(t)
			if !t.agent.Detached() {
				t.picked = g.describe(t.agent)
			}
			s.Picked, taken = new(t.picked), t.recording.take(c)
		}
	})
	if taken != nil {
		s.Frame = t.shapes.frame(taken, c)
	}
	return &s, errors.Join(err, refusal)
}

func (g *Game) obey(id string, order Order) error {
	switch t := g.tabs[id]; order.Verb {
	case "":
	case "pick":
		if g.pick(t, order.Agent); t.agent == nil {
			return errors.New("that agent is no longer in the game")
		}
	case "leave":
		g.leave(id)
	case "pause", "play":
		t.holding, t.hit = order.Verb == "pause", ""
		g.Clock.SetPaused(t.holding)
	case "step":
		t.holding, t.hit = g.isHeld() || !g.Clock.Paused(), ""
		g.Clock.Step()
	case "reload":
		if r := g.reload(); len(r.Errors) > 0 {
			return fmt.Errorf("the game keeps the old version: %s", r.Errors[0])
		}
	case "swap", "send":
		return g.command(t.agent, order)
	default:
		return fmt.Errorf("%q is not a known order", order.Verb)
	}
	return nil
}

func (g *Game) command(agent *ai.Instance, order Order) error {
	switch {
	case agent == nil || agent.Detached():
		return errors.New("pick an agent first")
	case order.Verb == "send":
		return agent.Send(ai.Event{Name: order.Name})
	case g.Library == nil:
		return errors.New("the game gave the editor no library to swap from")
	}
	graph, err := g.Library.Graph(order.Name)
	if err != nil {
		return err
	}
	return g.Brains.Swap(donburi.Entity(agent.Entity()), graph)
}

// pick keeps the history if the agent is the one that is watched already.
func (g *Game) pick(t *tab, serial uint64) {
	agent := g.agentWith(serial)
	if agent == t.agent {
		return
	}
	if t.release(); agent == nil {
		return
	}
	g.runs++
	t.agent, t.picked = agent, g.describe(agent)
	t.recording = recording{run: g.runs, Recorder: inspect.Record(agent, inspect.Options{
		Clock: func() int { return g.Clock.Tick() },
		Name:  func(e ai.Entity) string { return world.OfAgent(t.agent).Name(e, g.Name) },
		Facts: func() []ai.Fact { return g.Facts(t.agent) },
	})}
}

// findAgain goes on with a tab's recording in the agent that now has its serial.
func (g *Game) findAgain(t *tab) {
	t.recording.Stop()
	if t.agent = g.agentWith(t.picked.Serial); t.agent == nil {
		t.release()
		return
	}
	g.runs++ // the entries that the page has may have been undone
	t.recording.run = g.runs
	t.recording.Follow(t.agent)
}

func (g *Game) agentWith(serial uint64) *ai.Instance {
	for agent := range g.Brains.Agents() {
		if agent.Serial() == serial {
			return agent
		}
	}
	return nil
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
