// Package live runs and watches agents for the page: a game's, or one in a dry run.
package live

import (
	"math"
	"sync"

	"github.com/ebimiso/ebimiso/ai"
	"github.com/ebimiso/ebimiso/ai/inspect"
	"github.com/ebimiso/ebimiso/editor/internal/scene"
)

// Cursor is what the page has of an agent already, and which tick it wants.
type Cursor struct {
	Run   int  `json:"run"`   // of its entries
	Since int  `json:"since"` // the tick of its latest entries
	Shape int  `json:"shape"` // of its scene
	Tick  *int `json:"tick"`  // nil for the present
}

// sample is what is read from a recorder, between ticks. Any goroutine may then use it.
type sample struct {
	view              *inspect.View
	entries           []inspect.Entry
	run, since        int
	firstTick, latest int
}

func take(r *inspect.Recorder, run int, c Cursor) *sample {
	s := &sample{run: run}
	if s.firstTick, s.latest = r.Range(); c.Tick != nil {
		s.view = r.At(max(*c.Tick, s.firstTick))
	}
	if s.view == nil {
		s.view = r.View()
	}
	if c.Run == run {
		s.since = c.Since
	}
	s.entries = r.Entries(s.since, s.latest)
	return s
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
}

type state struct {
	Status   string   `json:"status,omitempty"`
	Fresh    bool     `json:"fresh,omitempty"`
	Value    *float64 `json:"value,omitempty"`
	Seconds  float64  `json:"seconds,omitempty"` // for which it has been running
	Cause    string   `json:"cause,omitempty"`
	Decision string   `json:"decision,omitempty"`
	Facts    []fact   `json:"facts,omitempty"`
}

type fact struct {
	Name  string   `json:"name"`
	Text  string   `json:"text"`
	Level *float64 `json:"level,omitempty"`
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
	}
	if f.Shape, f.Scene = s.of(v.Outline); f.Shape == c.Shape {
		f.Scene = nil
	}
	for i := range v.States {
		if known := &v.States[i]; known.Status != ai.None || known.Interrupted || known.Scored || len(known.Facts) > 0 {
			f.States[i] = stateOf(known, v)
		}
	}
	for _, e := range from.entries[max(0, len(from.entries)-maxEntries):] {
		f.Entries = append(f.Entries, entry{e.Tick, e.Type, e.Status, e.Path, e.String()})
	}
	return f
}

func stateOf(known *inspect.State, v *inspect.View) state {
	s := state{Fresh: known.Fresh, Cause: known.Cause, Decision: known.Decision, Facts: append(factsOf(known.Facts), factsOf(known.Notes)...)}
	switch {
	case known.Live():
		s.Status, s.Seconds = known.Status.String(), (v.Time - known.Since).Seconds()
	case known.Interrupted:
		s.Status = "interrupted"
	case known.Status != ai.None:
		s.Status = known.Status.String()
	}
	if known.Scored {
		s.Value = finite(known.Value)
	}
	return s
}

func factsOf(list []inspect.Fact) []fact {
	facts := make([]fact, len(list))
	for i, f := range list {
		if facts[i] = (fact{Name: f.Name, Text: f.Text}); f.IsLevel {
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
