package dryrun

import (
	"log/slog"
	"reflect"
	"time"

	"github.com/ebimiso/ebimiso/ai"
	"github.com/ebimiso/ebimiso/ai/inspect"
	"github.com/ebimiso/ebimiso/internal/params"
)

// Step is the length of a tick, unless a test gives another.
const Step = 100 * time.Millisecond

// Agent runs a cast, and keeps count of what each node does.
type Agent struct {
	*Cast
	Instance *ai.Instance
	Recorder *inspect.Recorder
	Ticks    int
	Fault    string // the panic that stopped it, if any

	runtime   *ai.Runtime
	tallies   map[string]*Tally // by path, which outlasts a reload
	byElement map[ai.Element]*Tally
}

// Tally is what one node has done.
type Tally struct {
	Running   bool
	LastStart int // the tick, or 0 if it has never started
	Counts
}

// Counts are since the latest call of [Agent.ResetCounts].
type Counts struct{ Started, Succeeded, Failed, Interrupted int }

// Start returns an agent that has not yet ticked.
func Start(c *Cast, seed uint64) *Agent {
	a := &Agent{Cast: c, tallies: map[string]*Tally{}, byElement: map[ai.Element]*Tally{}}
	a.runtime = ai.NewRuntime(ai.Options{Seed: seed, Logger: slog.New(slog.DiscardHandler), OnFault: func(f *ai.Fault) { a.Fault = f.Error() }})
	a.Instance = a.runtime.NewInstance(c.Graph)
	a.Recorder = inspect.Record(a.Instance, inspect.Options{})
	a.Instance.Watch(a.count)
	return a
}

// Reload moves the agent to a new version of its graph, with the progress that fits.
func (a *Agent) Reload(c *Cast) {
	a.Cast = c
	a.runtime.Reload(func(string) *ai.Graph { return c.Graph })
	clear(a.byElement)
}

// Tick updates the agent once.
func (a *Agent) Tick(dt time.Duration) {
	a.Ticks++
	a.Instance.Update(dt)
}

// Send queues an event. A payload that is not valid means none.
func (a *Agent) Send(name string, payload reflect.Value) error {
	event := ai.Event{Name: name}
	if payload.IsValid() {
		var constant ai.Value[any]
		params.OperandIn(reflect.ValueOf(&constant).Elem()).Constant = Clone(payload).Addr().Interface()
		event = event.WithPayload(nil, constant) // a constant needs no context
	}
	return a.Instance.Send(event)
}

// Set gives a key a copy of a value, or clears it if the value is not valid.
func (a *Agent) Set(key ai.Key[any], value reflect.Value) {
	if value.IsValid() {
		key.Set(a.Instance, Clone(value).Interface())
	} else {
		key.Clear(a.Instance)
	}
}

// Get returns a key's value, which is not valid if it has none.
func (a *Agent) Get(key ai.Key[any]) reflect.Value {
	value, _ := key.Lookup(a.Instance)
	return reflect.ValueOf(value)
}

// Tally returns what the node at i has done.
func (a *Agent) Tally(i int) Tally {
	if t := a.tallies[a.Outline[i].Path]; t != nil {
		return *t
	}
	return Tally{}
}

// ResetCounts sets every node's counts to zero.
func (a *Agent) ResetCounts() {
	for _, t := range a.tallies {
		t.Counts = Counts{}
	}
}

func (a *Agent) count(change ai.Change) {
	switch change.Type {
	case ai.Started:
		t := a.tallyOf(change.Node)
		t.Running, t.LastStart = true, a.Ticks
		t.Started++
	case ai.Suspended, ai.Resumed:
		a.tallyOf(change.Node).Running = change.Type == ai.Resumed
	case ai.Stopped:
		t := a.tallyOf(change.Node)
		switch t.Running = false; change.Status {
		case ai.Success:
			t.Succeeded++
		case ai.Failure:
			t.Failed++
		default:
			t.Interrupted++
		}
	}
}

func (a *Agent) tallyOf(e ai.Element) *Tally {
	if a.byElement[e] == nil {
		path := e.Path()
		if a.tallies[path] == nil {
			a.tallies[path] = new(Tally)
		}
		a.byElement[e] = a.tallies[path]
	}
	return a.byElement[e]
}
