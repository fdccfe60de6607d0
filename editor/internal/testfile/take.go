package testfile

import (
	"maps"
	"reflect"
	"slices"
	"strconv"

	"go.yaml.in/yaml/v3"

	"github.com/ebimiso/ebimiso/ai"
	"github.com/ebimiso/ebimiso/editor/internal/dryrun"
	"github.com/ebimiso/ebimiso/editor/internal/kinds"
	"github.com/ebimiso/ebimiso/internal/document"
)

// Take drives a dry run, and keeps it as the steps of a case: what the user did, and what followed.
type Take struct {
	agent   *dryrun.Agent
	answers map[string]dryrun.Answer // by path, as the steps so far leave them
	next    inputs                   // since the latest tick
	scenes  []*scene
	tooLong bool
}

// inputs are what the user did between two ticks.
type inputs struct {
	answers, keys map[string]*yaml.Node // a key that was cleared is nil
	events        []string
}

func noInputs() inputs {
	return inputs{answers: map[string]*yaml.Node{}, keys: map[string]*yaml.Node{}}
}

// scene is some inputs, and the ticks after them in which the agent went on doing the same.
type scene struct {
	inputs
	ticks   int
	names   map[string][]string   // by expectation
	changed map[string]*yaml.Node // the keys that the agent wrote
	status  ai.Status
}

// NewTake begins to follow an agent that has not yet ticked.
func NewTake(agent *dryrun.Agent) *Take {
	return &Take{agent: agent, answers: map[string]dryrun.Answer{}, next: noInputs()}
}

// Set gives a key the value that a user has typed, or clears it for "".
func (t *Take) Set(key ai.Key[any], text string) (err error) {
	var written *yaml.Node
	var value reflect.Value
	if text != "" {
		written = dryrun.NodeOf(text, key.Type())
		if value, err = dryrun.ParseValue(written, key.Type()); err != nil {
			return err
		}
		if !holdsGameValues(key.Type()) {
			written = dryrun.Spell(value)
		}
	}
	t.agent.Set(key, value)
	t.next.keys["$"+key.Name()] = written
	return nil
}

func holdsGameValues(t reflect.Type) bool {
	return dryrun.IsGameType(t) || t.Kind() == reflect.Slice && dryrun.IsGameType(t.Elem())
}

// Send queues an event. One that the behaviour does not mention has no effect, and is left out of the case.
func (t *Take) Send(event string) error {
	err := t.agent.Send(event, reflect.Value{})
	if _, known := t.agent.Events[event]; known && err == nil {
		t.next.events = append(t.next.events, event)
	}
	return err
}

// Tick updates the agent once.
func (t *Take) Tick() {
	a := t.agent
	if t.tooLong = t.tooLong || a.Ticks >= maxCaseTicks || len(t.scenes) >= maxSteps; t.tooLong {
		t.scenes, t.next = nil, noInputs()
		a.Tick(dryrun.Step)
		return
	}
	t.noteAnswers()
	before := make([]reflect.Value, len(a.Keys))
	for i, key := range a.Keys {
		if before[i] = a.Get(key); before[i].IsValid() {
			before[i] = dryrun.Clone(before[i])
		}
	}
	a.ResetCounts()
	a.Tick(dryrun.Step)

	now := &scene{inputs: t.next, ticks: 1, names: t.observe(), changed: map[string]*yaml.Node{}, status: a.Instance.Status()}
	for i, key := range a.Keys {
		if value := a.Get(key); !dryrun.Equal(value, before[i]) && !holdsGameValues(key.Type()) {
			now.changed["$"+key.Name()] = dryrun.Spell(value)
		}
	}
	if last := len(t.scenes) - 1; last >= 0 && now.continues(t.scenes[last]) {
		t.scenes[last].ticks++
		maps.Copy(t.scenes[last].changed, now.changed)
	} else {
		t.scenes = append(t.scenes, now)
	}
	t.next = noInputs()
}

// noteAnswers names the leaves whose answers have changed since the latest tick.
func (t *Take) noteAnswers() {
	a := t.agent
	for _, i := range a.Leaves {
		was, ok := t.answers[a.Outline[i].Path]
		if !ok {
			was = dryrun.Unanswered
		}
		answer := a.AnswerOf(i)
		if answer == was || !a.IsLeaf(i) {
			continue
		}
		name, leaves := a.NameOf(i, a.IsLeaf, func(j int) bool { return a.Role(j) == a.Role(i) && a.AnswerOf(j) == answer })
		for _, j := range leaves {
			t.answers[a.Outline[j].Path] = answer
		}
		switch a.Role(i) {
		case kinds.Node:
			t.next.answers[name] = document.At{}.Word(answer.Status.String())
		case kinds.Perception:
			t.next.answers[name] = document.At{}.Word(strconv.FormatBool(answer.Value != 0))
		default:
			t.next.answers[name] = document.At{}.Number(answer.Value)
		}
	}
}

// observe names the current states, the actions that are running, and those that ended in the latest tick.
func (t *Take) observe() map[string][]string {
	a, names := t.agent, map[string][]string{}
	for i := range a.Outline {
		tally := a.Tally(i)
		if !tally.Running && tally.Counts == (dryrun.Counts{}) || !a.IsState(i) && !t.isAction(i) {
			continue
		}
		note := func(expectation string, holds bool, among dryrun.Filter) {
			if holds {
				name, _ := a.NameOf(i, among, func(j int) bool { return j == i })
				names[expectation] = append(names[expectation], name)
			}
		}
		if a.IsState(i) {
			note("state", tally.Running, a.IsState)
			continue
		}
		note("running", tally.Running, a.CanRun)
		for _, ending := range endings {
			note(ending, counts[ending].of(tally.Counts) > 0, a.CanRun)
		}
	}
	return names
}

var endings = []string{"succeeded", "failed", "interrupted"}

// isAction reports whether a node can run, and nothing below it can.
func (t *Take) isAction(i int) bool {
	for below := i + 1; below < t.agent.Outline[i].End; below++ {
		if t.agent.CanRun(below) {
			return false
		}
	}
	return t.agent.CanRun(i)
}

// continues reports whether a tick had no inputs, and showed nothing that an earlier scene does not expect already.
func (s *scene) continues(earlier *scene) bool {
	for _, ending := range endings {
		if slices.ContainsFunc(s.names[ending], func(name string) bool { return !slices.Contains(earlier.names[ending], name) }) {
			return false
		}
	}
	return len(s.answers)+len(s.keys)+len(s.events) == 0 && s.status == earlier.status &&
		slices.Equal(s.names["running"], earlier.names["running"]) && slices.Equal(s.names["state"], earlier.names["state"])
}
