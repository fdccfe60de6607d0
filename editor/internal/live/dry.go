package live

import (
	"cmp"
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
	"github.com/ebimiso/ebimiso/editor/internal/kinds"
	"github.com/ebimiso/ebimiso/internal/document"
)

// Step is the length of a dry run's tick.
const Step = 100 * time.Millisecond

// Dry is one agent with no game, whose leaves answer as the user says.
type Dry struct {
	inputs   []*Input
	used     map[*Input]bool // by the present graph
	runtime  *ai.Runtime
	agent    *ai.Instance
	recorder *inspect.Recorder
	run      int
	fault    string
	shapes   shapes
}

// Input is what a leaf answers: a status for a node, and otherwise a value, which for a perception is 0 or 1.
type Input struct {
	Role   string    `json:"role"`
	Name   string    `json:"name"`
	Status ai.Status `json:"status"`
	Value  float64   `json:"value"`
}

// Rehearsal is the state of a dry run.
type Rehearsal struct {
	Inputs []Input `json:"inputs"`
	Frame  *Frame  `json:"frame"`
	Fault  string  `json:"fault,omitempty"`
}

func (d *Dry) input(role, name string) *Input {
	i := slices.IndexFunc(d.inputs, func(in *Input) bool { return in.Role == role && in.Name == name })
	if i < 0 {
		i, d.inputs = len(d.inputs), append(d.inputs, &Input{Role: role, Name: name, Status: ai.Running})
	}
	return d.inputs[i]
}

// standIns makes leaves that read a run's inputs, and notes which are built into a graph.
type standIns struct{ *Dry }

func (s standIns) Action(name string) ai.Node {
	in := s.input(kinds.Node, name)
	return ai.Do(name, func(*ai.Context) ai.Status { return in.Status })
}

func (s standIns) Perception(name string) ai.Perception {
	in := s.input(kinds.Perception, name)
	return ai.Check(name, func(*ai.Context) bool { return in.Value != 0 })
}

func (s standIns) Factor(name string) ai.Factor {
	in := s.input(kinds.Factor, name)
	return ai.Measure(name, func(*ai.Context) float64 { return in.Value })
}

// Load takes up a graph. A new version of the one that is running keeps its
// progress, as in a game, unless afresh is set. Inputs are kept in any case.
func (d *Dry) Load(build func(library.StandIns) (*ai.Graph, error), afresh bool) error {
	graph, err := build(standIns{d})
	if err != nil {
		return err
	}
	named := map[string]bool{}
	for _, n := range inspect.Describe(graph) {
		named[n.Kind+" "+string(n.Sort)] = true
	}
	d.used = map[*Input]bool{}
	for _, in := range d.inputs {
		d.used[in] = named[in.Name+" "+in.Role] || in.Role == kinds.Node && named[in.Name+" "+string(inspect.Behaviour)]
	}
	if !afresh && d.fault == "" && d.agent != nil && d.agent.Graph().ID() == graph.ID() {
		d.runtime.Reload(func(string) *ai.Graph { return graph })
		return nil
	}
	d.runtime = ai.NewRuntime(ai.Options{Logger: slog.New(slog.DiscardHandler), OnFault: func(f *ai.Fault) { d.fault = f.Error() }})
	d.agent, d.fault = d.runtime.NewInstance(graph), ""
	d.recorder = inspect.Record(d.agent, inspect.Options{})
	d.run++
	return nil
}

// Direction is what the user does in a dry run.
type Direction struct {
	Inputs []Input           `json:"inputs"`
	Keys   map[string]string `json:"keys"` // values as a file writes them; "" clears one
	Event  string            `json:"event"`
	Step   bool              `json:"step"`
}

// Direct carries out a direction, and returns the run as it then is.
func (d *Dry) Direct(direction Direction, c Cursor) (*Rehearsal, error) {
	if d.agent == nil {
		return nil, errors.New("no dry run has been started")
	}
	for _, given := range direction.Inputs {
		if given.Status == ai.Running || given.Status == ai.Success || given.Status == ai.Failure {
			*d.input(given.Role, given.Name) = given
		}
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
	r := &Rehearsal{Inputs: []Input{}, Frame: d.shapes.frame(take(d.recorder, d.run, c), c), Fault: d.fault}
	for _, in := range d.inputs {
		if d.used[in] {
			r.Inputs = append(r.Inputs, *in)
		}
	}
	slices.SortFunc(r.Inputs, func(a, b Input) int { return cmp.Compare(a.Name, b.Name) })
	return r, nil
}

func (d *Dry) set(key ai.Key[any], text string) (err error) {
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
