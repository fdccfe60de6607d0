package live

import (
	"errors"
	"fmt"
	"slices"

	"github.com/ebimiso/ebimiso/editor/internal/dryrun"
	"github.com/ebimiso/ebimiso/editor/internal/testfile"
)

// maxTabs is how many of the browser's tabs keep a dry run, or watch the game, at once.
const maxTabs = 16

// Dry holds the dry run of each tab.
type Dry struct {
	runs []*DryRun // the latest used last
}

// Of returns a tab's run.
func (d *Dry) Of(tab string) *DryRun {
	run := &DryRun{tab: tab, answers: map[string]*dryrun.Inputs{}}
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
	answers map[string]*dryrun.Inputs // by file
	inputs  *dryrun.Inputs            // of the file that runs

	agent     *dryrun.Agent
	take      *testfile.Take // the run so far, as a test
	recording recording
	loads     int
	shapes    shapes
}

// Rehearsal is the state of a dry run.
type Rehearsal struct {
	Inputs []dryrun.Input `json:"inputs"`
	Frame  *Frame         `json:"frame"`
	Fault  string         `json:"fault,omitempty"`
	Hit    string         `json:"hit,omitempty"` // what has just hit a breakpoint
	Loads  int            `json:"loads"`         // the Edition of the latest graph
}

// Load takes up a file's graph. A new version of the one that is running keeps
// its progress, as in a game, unless afresh is set. Each file keeps its own inputs.
func (d *DryRun) Load(file string, build dryrun.Build, afresh bool) error {
	cast, err := dryrun.NewCast(build)
	if err != nil {
		return err
	}
	if d.answers[file] == nil {
		d.answers[file] = new(dryrun.Inputs)
	}
	goesOn := !afresh && d.inputs == d.answers[file] && d.agent.Fault == "" && d.agent.Graph.ID() == cast.Graph.ID()
	d.inputs = d.answers[file]
	d.inputs.Connect(cast)
	if goesOn {
		d.agent.Reload(cast)
	} else {
		d.agent = dryrun.Start(cast, 0)
		d.take = testfile.NewTake(d.agent)
		d.recording = recording{Recorder: d.agent.Recorder, run: d.recording.run + 1}
	}
	d.loads++
	_, now := d.recording.Range()
	d.recording.note(edition{number: d.loads}, now)
	return nil
}

// Direction is what the user does in a dry run.
type Direction struct {
	Inputs []dryrun.Input    `json:"inputs"`
	Keys   map[string]string `json:"keys"` // values as a file writes them; "" clears one
	Event  string            `json:"event"`
	Step   bool              `json:"step"`
	Breaks
}

var errNotStarted = errors.New("no dry run has been started")

// Direct carries out a direction, and returns the run as it then is.
func (d *DryRun) Direct(direction Direction, c Cursor) (*Rehearsal, error) {
	if d.agent == nil {
		return nil, errNotStarted
	}
	for _, given := range direction.Inputs {
		d.inputs.Set(given)
	}
	for _, key := range d.agent.Keys {
		if text, ok := direction.Keys[key.Name()]; ok {
			if err := d.take.Set(key, text); err != nil {
				return nil, fmt.Errorf("$%s cannot be %s; %w", key.Name(), text, err)
			}
		}
	}
	if direction.Event != "" {
		if err := d.take.Send(direction.Event); err != nil {
			return nil, err
		}
	}
	if direction.Step {
		d.take.Tick()
	}
	r := &Rehearsal{Inputs: d.inputs.Used(), Frame: d.shapes.frame(d.recording.take(c), c), Fault: d.agent.Fault, Loads: d.loads}
	if e, _, hit := d.recording.Hit(direction.set()); hit {
		r.Hit = e.String()
	}
	return r, nil
}

// Take returns the run so far as a test. It fails unless the run is of that file.
func (d *DryRun) Take(file string) (*testfile.Take, error) {
	if d.agent == nil || d.inputs != d.answers[file] {
		return nil, errNotStarted
	}
	return d.take, nil
}
