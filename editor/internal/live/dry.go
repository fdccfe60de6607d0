package live

import (
	"errors"
	"fmt"
	"log/slog"
	"reflect"
	"slices"
	"strings"
	"time"

	"github.com/ebimiso/ebimiso/ai"
	"github.com/ebimiso/ebimiso/ai/inspect"
	"github.com/ebimiso/ebimiso/ai/library"
	"github.com/ebimiso/ebimiso/internal/document"
)

// Step is the length of a dry run's tick.
const Step = 100 * time.Millisecond

// maxTabs is how many of the browser's tabs keep a dry run, or watch the game, at once.
const maxTabs = 16

// Dry holds the dry run of each tab.
type Dry struct {
	runs []*DryRun // the latest used last
}

// Of returns a tab's run.
func (d *Dry) Of(tab string) *DryRun {
	run := &DryRun{tab: tab, answers: map[string]*inputs{}}
	if i := slices.IndexFunc(d.runs, func(r *DryRun) bool { return r.tab == tab }); i >= 0 {
		run = d.runs[i]
		d.runs = slices.Delete(d.runs, i, i+1)
	} else if len(d.runs) == maxTabs {
		d.runs = slices.Delete(d.runs, 0, 1)
	}
	d.runs = append(d.runs, run)
	return run
}

// DryRun is one agent with no game, whose leaves answer as the user says.
type DryRun struct {
	tab     string
	answers map[string]*inputs // by file
	inputs  *inputs            // of the file that runs

	runtime   *ai.Runtime
	agent     *ai.Instance
	recording recording
	loads     int
	fault     string
	shapes    shapes
}

// Rehearsal is the state of a dry run.
type Rehearsal struct {
	Inputs []Input `json:"inputs"`
	Frame  *Frame  `json:"frame"`
	Fault  string  `json:"fault,omitempty"`
	Hit    string  `json:"hit,omitempty"` // what has just hit a breakpoint
	Loads  int     `json:"loads"`         // the Edition of the latest graph
}

// Load takes up a file's graph. A new version of the one that is running keeps
// its progress, as in a game, unless afresh is set. Each file keeps its own inputs.
func (d *DryRun) Load(file string, build func(library.StandIns) (*ai.Graph, error), afresh bool) error {
	leaves := standIns{}
	graph, err := build(leaves)
	if err != nil {
		return err
	}
	if d.answers[file] == nil {
		d.answers[file] = new(inputs)
	}
	goesOn := !afresh && d.fault == "" && d.inputs == d.answers[file] && d.agent.Graph().ID() == graph.ID()
	d.inputs = d.answers[file]
	d.inputs.connect(graph, leaves)
	if goesOn {
		d.runtime.Reload(func(string) *ai.Graph { return graph })
	} else {
		d.runtime = ai.NewRuntime(ai.Options{Logger: slog.New(slog.DiscardHandler), OnFault: func(f *ai.Fault) { d.fault = f.Error() }})
		d.agent, d.fault = d.runtime.NewInstance(graph), ""
		d.recording = recording{Recorder: inspect.Record(d.agent, inspect.Options{}), run: d.recording.run + 1}
	}
	d.loads++
	_, now := d.recording.Range()
	d.recording.note(edition{number: d.loads}, now)
	return nil
}

// Direction is what the user does in a dry run.
type Direction struct {
	Inputs []Input           `json:"inputs"`
	Keys   map[string]string `json:"keys"` // values as a file writes them; "" clears one
	Event  string            `json:"event"`
	Step   bool              `json:"step"`
	Breaks
}

// Direct carries out a direction, and returns the run as it then is.
func (d *DryRun) Direct(direction Direction, c Cursor) (*Rehearsal, error) {
	if d.agent == nil {
		return nil, errors.New("no dry run has been started")
	}
	for _, given := range direction.Inputs {
		d.inputs.set(given)
	}
	for _, key := range d.agent.Graph().Definition().Keys {
		if text, ok := direction.Keys[key.Name()]; ok {
			if err := d.set(key.Any(), text); err != nil {
				return nil, fmt.Errorf("$%s cannot be %s; %w", key.Name(), text, err)
			}
		}
	}
	if direction.Event != "" {
		if err := d.agent.Send(ai.Event{Name: direction.Event}); err != nil {
			return nil, err
		}
	}
	if direction.Step {
		d.agent.Update(Step)
	}
	r := &Rehearsal{Inputs: d.inputs.used(), Frame: d.shapes.frame(d.recording.take(c), c), Fault: d.fault, Loads: d.loads}
	if e, _, hit := d.recording.Hit(direction.set()); hit {
		r.Hit = e.String()
	}
	return r, nil
}

func (d *DryRun) set(key ai.Key[any], text string) (err error) {
	value := reflect.New(key.Type()).Elem()
	switch v := value.Addr().Interface().(type) {
	case *ai.Entity:
		err = document.ParseScalar(text, reflect.ValueOf((*uint64)(v)).Elem())
	case *ai.Vec2:
		if _, err = fmt.Sscanf(strings.Trim(text, "[] "), "%g,%g", &v.X, &v.Y); err != nil {
			err = errors.New("give x, y")
		}
	default:
		err = document.ParseScalar(text, value)
	}
	switch {
	case text == "":
		key.Clear(d.agent)
	case err != nil:
		return err
	default:
		key.Set(d.agent, value.Interface())
	}
	return nil
}
