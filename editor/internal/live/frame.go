// Package live runs and watches agents for the page: a game's, or one in a dry run.
package live

import (
	"math"
	"sync"

	"github.com/ebimiso/ebimiso/ai"
	"github.com/ebimiso/ebimiso/ai/inspect"
	"github.com/ebimiso/ebimiso/editor/internal/scene"
)

// Cursor is what the page has of an agent already, and what it wants.
type Cursor struct {
	Run     int  `json:"run"`     // of its entries
	Since   int  `json:"since"`   // the tick of its latest entries
	Shape   int  `json:"shape"`   // of its scene
	Edition int  `json:"edition"` // of its loaded files
	Tick    *int `json:"tick"`    // nil for the present

	Lines int  `json:"lines"` // how many of the History to send, in place of Entries
	Noise bool `json:"noise"` // the History is to have every entry
}

// Breaks are the paths of the nodes that pause a run, when they start and when they fail.
type Breaks struct {
	OnStart []string `json:"breaks"`
	OnFail  []string `json:"failBreaks"`
}

func (b Breaks) set() map[inspect.Breakpoint]bool {
	set := map[inspect.Breakpoint]bool{}
	for _, path := range b.OnStart {
		set[inspect.Breakpoint{Path: path}] = true
	}
	for _, path := range b.OnFail {
		set[inspect.Breakpoint{Path: path, OnFail: true}] = true
	}
	return set
}

// Frame is an agent at one tick, as the page shows it.
type Frame struct {
	Tick    int       `json:"tick"`
	First   int       `json:"first"`
	Last    int       `json:"last"`
	Seconds float64   `json:"seconds"`
	Graph   string    `json:"graph"`
	Status  ai.Status `json:"status"`
	Gone    bool      `json:"gone,omitempty"`

	Shape  int           `json:"shape"`
	Scene  *scene.Scene  `json:"scene,omitempty"` // unless the page has it
	States map[int]state `json:"states"`          // of the nodes of which anything is known
	Keys   []fact        `json:"keys"`
	Facts  []fact        `json:"facts"`

	Run     int     `json:"run"`
	Since   int     `json:"since"` // Entries replace those from this tick on
	Entries []entry `json:"entries"`

	History      []entry  `json:"history,omitempty"`      // up to Tick, latest first
	Earlier      bool     `json:"earlier,omitempty"`      // the History goes further back
	Interruption *entry   `json:"interruption,omitempty"` // the latest before Tick
	Why          []reason `json:"why,omitempty"`

	Breakable map[int][2]string `json:"breakable,omitempty"` // with Scene: what sets off a node's two breakpoints
	Edition   int               `json:"edition"`             // numbers the files as the agent had them at Tick
	Loaded    map[string]string `json:"loaded,omitzero"`     // in a game, their versions, unless the page has them
}

type reason struct {
	Heading string `json:"heading"`
	Text    string `json:"text"`
	Node    string `json:"node"`
	Tick    int    `json:"tick"`
}

type state struct {
	Status   string   `json:"status,omitempty"`
	Fresh    bool     `json:"fresh,omitempty"`
	Value    *float64 `json:"value,omitempty"`
	Seconds  float64  `json:"seconds,omitempty"` // for which it has been running
	Standing string   `json:"standing,omitempty"`
	OldScore bool     `json:"oldScore,omitempty"` // what scored it has stopped since
	Cause    string   `json:"cause,omitempty"`
	Decision string   `json:"decision,omitempty"`
	Facts    []fact   `json:"facts,omitempty"`
	Plot     *plot    `json:"plot,omitempty"`
}

type fact struct {
	Name   string    `json:"name"`
	Text   string    `json:"text"`
	Level  *float64  `json:"level,omitempty"`
	Status ai.Status `json:"status,omitzero"`
}

type entry struct {
	Tick   int           `json:"tick"`
	Type   ai.ChangeType `json:"type"`
	Status ai.Status     `json:"status"`
	Node   string        `json:"node"`
	Text   string        `json:"text"`
}

const maxEntries = 300

// shapes lays out an outline once, for as long as agents keep it.
type shapes struct {
	sync.Mutex
	outline inspect.Outline
	scene   *scene.Scene
	number  int
}

var noShape = scene.Of(nil)

func (s *shapes) of(outline inspect.Outline) (int, *scene.Scene) {
	if len(outline) == 0 {
		return -1, noShape
	}
	s.Lock()
	defer s.Unlock()
	if len(s.outline) == 0 || &s.outline[0] != &outline[0] {
		s.outline, s.scene = outline, scene.Of(outline)
		s.number++
	}
	return s.number, s.scene
}

func (s *shapes) frame(from *sample, c Cursor) *Frame {
	v := from.view
	f := &Frame{
		Tick: v.Tick, First: from.firstTick, Last: from.latest, Seconds: v.Time.Seconds(), Graph: v.Graph, Status: v.Status, Gone: v.Gone,
		States: map[int]state{}, Keys: factsOf(v.Keys), Facts: factsOf(v.Facts), Run: from.run, Since: from.since, Entries: []entry{},
		History: from.history, Earlier: from.earlier, Interruption: from.interruption,
	}
	if f.Shape, f.Scene = s.of(v.Outline); f.Shape == c.Shape {
		f.Scene = nil
	} else {
		f.Breakable = breakable(v.Outline)
	}
	if f.Edition = from.edition.number; f.Edition != c.Edition {
		f.Loaded = from.edition.versions
	}
	for _, r := range from.why {
		f.Why = append(f.Why, reason{r.Heading, r.Text, r.Path, r.Tick})
	}
	for i := range v.States {
		if known := &v.States[i]; known.Status != ai.None || known.Interrupted || known.Scored || len(known.Facts) > 0 || known.Decision != "" {
			f.States[i] = stateOf(v, i)
		}
	}
	for _, e := range from.entries[max(0, len(from.entries)-maxEntries):] {
		f.Entries = append(f.Entries, entryOf(inspect.Line{Entry: e}))
	}
	return f
}

func entryOf(line inspect.Line) entry {
	return entry{line.Tick, line.Type, line.Status, line.Path, line.String()}
}

func breakable(outline inspect.Outline) map[int][2]string {
	words := map[int][2]string{}
	for i := range outline {
		if start, fail := outline.Breaks(i); start != "" {
			words[i] = [2]string{start, fail}
		}
	}
	return words
}

func stateOf(v *inspect.View, i int) state {
	known := &v.States[i]
	s := state{Fresh: known.Fresh, Standing: v.Standing(i), Cause: known.Cause, Decision: known.Decision, Facts: append(factsOf(known.Facts), factsOf(known.Notes)...)}
	switch s.Plot = plotOf(known.Plot); {
	case known.Live():
		s.Status, s.Seconds = known.Status.String(), (v.Time - known.Since).Seconds()
	case known.Interrupted:
		s.Status = "interrupted"
	case known.Status != ai.None:
		s.Status = known.Status.String()
	}
	if known.Scored {
		scorer := i
		for v.Outline[scorer].Sort != inspect.Behaviour && v.Outline[scorer].Parent >= 0 {
			scorer = v.Outline[scorer].Parent
		}
		s.Value, s.OldScore = finite(known.Value), !v.States[scorer].Live() && !v.States[scorer].Fresh
	}
	return s
}

func factsOf(list []inspect.Fact) []fact {
	facts := make([]fact, len(list))
	for i, f := range list {
		if facts[i] = (fact{Name: f.Name, Text: f.Text, Status: f.Status}); f.IsLevel {
			facts[i].Level = finite(f.Level)
		}
	}
	return facts
}

// finite is nil for what JSON cannot hold.
func finite(x float64) *float64 {
	if math.IsNaN(x) || math.IsInf(x, 0) {
		return nil
	}
	return &x
}
