package testfile

import (
	"errors"
	"reflect"
	"slices"
	"time"

	"go.yaml.in/yaml/v3"

	"github.com/ebimiso/ebimiso/ai"
	"github.com/ebimiso/ebimiso/editor/internal/dryrun"
	"github.com/ebimiso/ebimiso/editor/internal/kinds"
	"github.com/ebimiso/ebimiso/internal/document"
	"github.com/ebimiso/ebimiso/internal/params"
	"github.com/ebimiso/ebimiso/internal/suggest"
)

// verbs are what a step can do. It acts, then lets time pass, and then checks.
var verbs = []string{"answer", "set", "clear", "send", "ticks", "wait", "expect"}

// phaseOf orders the verbs within a step.
var phaseOf = map[string]int{"ticks": 1, "wait": 1, "expect": 2}

type step struct {
	at     document.At
	acts   []act
	ticks  int
	wait   time.Duration
	checks []check
}

type act func(a *dryrun.Agent) error

// readSteps reads a list of steps. A list within it, such as an alias gives, is taken in its place.
func (b *binder) readSteps(n *yaml.Node, what string) (steps []step) {
	for _, item := range b.items(n, what) {
		switch {
		case b.Full() || b.steps > maxSteps:
		case item.Kind == yaml.SequenceNode:
			steps = append(steps, b.readSteps(item, "the list")...)
		default:
			if b.steps++; b.steps > maxSteps {
				b.errorf(item, "the file has more than %d steps; split it", maxSteps)
			}
			steps = append(steps, b.readStep(item))
		}
	}
	return steps
}

func (b *binder) readStep(n *yaml.Node) step {
	s, previous := step{at: document.Of(n)}, ""
	for _, p := range b.someOf(n, "the step", "give one such as ticks: 1") {
		verb := p.key.Value
		switch {
		case slices.Contains(expectations, verb):
			b.errorf(p.key, "%s belongs under expect; indent it further, or write expect: {%[1]s: ...}", verb)
			continue
		case !b.known(p.key, "a step", verbs):
			continue
		case phaseOf[verb] < phaseOf[previous] || phaseOf[verb] == 1 && phaseOf[previous] == 1:
			b.errorf(p.key, "%s follows %s in one step; begin a new step with a dash", verb, previous)
		}
		switch previous = verb; verb {
		case "answer":
			s.acts = append(s.acts, b.readAnswers(p.value)...)
		case "set":
			for _, entry := range b.someOf(p.value, "set", "give keys and values, as in {$ammo: 3}") {
				key, value := b.readKeyValue(entry)
				s.acts = append(s.acts, setKey(key, value))
			}
		case "clear":
			for _, item := range b.items(p.value, "clear") {
				key, _ := b.findKey(item)
				s.acts = append(s.acts, setKey(key, reflect.Value{}))
			}
		case "send":
			s.acts = append(s.acts, b.readEvents(p.value)...)
		case "ticks":
			if b.scalar(p.value, "ticks", &s.ticks) && s.ticks < 1 {
				b.errorf(p.value, "ticks is %d; use 1 or more", s.ticks)
			}
		case "wait":
			if b.scalar(p.value, "wait", &s.wait) && s.wait <= 0 {
				b.errorf(p.value, "wait is %v; use more than zero", s.wait)
			}
		case "expect":
			s.checks = b.readChecks(p.value)
		}
	}
	return s
}

func setKey(key ai.Key[any], value reflect.Value) act {
	return func(a *dryrun.Agent) error {
		a.Set(key, value)
		return nil
	}
}

// readKeyValue reads a key with a value of its type, or with null for none.
func (b *binder) readKeyValue(p pair) (key ai.Key[any], value reflect.Value) {
	key, ok := b.findKey(p.key)
	switch {
	case !ok:
	case document.IsNull(p.value) && p.value.Value == "":
		b.errorf(p.key, "$%s has no value here; give one, or null for none", key.Name())
	case !document.IsNull(p.value):
		value = b.readValue(p.value, "$"+key.Name(), key.Type())
	}
	return key, value
}

func (b *binder) readValue(n *yaml.Node, what string, t reflect.Type) reflect.Value {
	value, err := dryrun.ParseValue(n, t)
	if err != nil && dryrun.IsGameType(t) {
		b.errorf(n, "%s cannot be %s; %v", what, describe(n), err)
	} else if err != nil {
		b.errorf(n, "%s is of type %s, and cannot be %s; %v", what, params.TypeName(t), describe(n), err)
	}
	return value
}

func (b *binder) readAnswers(n *yaml.Node) (acts []act) {
	for _, p := range b.someOf(n, "answer", "give leaves and their answers, as in {Hurt: true}") {
		leaves := b.find(p.key, leaf)
		text, ok := b.name(p.value, "the answer of "+clip(p.key.Value))
		if !ok || len(leaves) == 0 {
			continue
		}
		// One name may stand both for an action and for a condition. Each takes the answers that suit it.
		answers := map[string]dryrun.Answer{}
		var refusal error
		for _, role := range []string{kinds.Node, kinds.Perception, kinds.Factor} {
			if !slices.ContainsFunc(leaves, func(i int) bool { return b.cast.Role(i) == role }) {
				continue
			}
			if answer, err := parseAnswer(text, role); err != nil {
				refusal = err
			} else {
				answers[role] = answer
			}
		}
		if len(answers) == 0 {
			b.errorf(p.value, "%s cannot answer %s; %v", clip(p.key.Value), quote(text), refusal)
		}
		acts = append(acts, func(a *dryrun.Agent) error {
			for _, i := range leaves {
				if answer, ok := answers[a.Role(i)]; ok {
					a.SetAnswer(i, answer)
				}
			}
			return nil
		})
	}
	return acts
}

// parseAnswer reads an answer for a role. True and false suit every role, and success and failure all but a factor.
func parseAnswer(text, role string) (dryrun.Answer, error) {
	answer := dryrun.Unanswered
	var truth bool
	var status ai.Status
	isTruth := document.ParseScalar(text, reflect.ValueOf(&truth).Elem()) == nil
	if role != kinds.Factor && status.UnmarshalText([]byte(text)) == nil && status.Finished() {
		isTruth, truth = true, status == ai.Success
	}
	switch {
	case role == kinds.Node && isTruth:
		answer.Status = ai.Result(truth)
	case role == kinds.Node && status != ai.Running:
		return answer, errors.New("it is an action, so use running, success or failure")
	case isTruth && truth:
		answer.Value = 1
	case role == kinds.Perception && !isTruth:
		return answer, errors.New("it is a condition, so use true or false")
	case role == kinds.Factor && !isTruth:
		if err := document.ParseScalar(text, reflect.ValueOf(&answer.Value).Elem()); err != nil {
			return answer, errors.New("it is a factor, so use a number such as 0.5")
		}
	}
	return answer, nil
}

// readEvents reads names, and mappings of names to payloads.
func (b *binder) readEvents(n *yaml.Node) (acts []act) {
	for _, p := range b.namesOrPairs(n, "send") {
		name := p.key.Value
		var payload reflect.Value
		switch t, known := b.cast.Events[name]; {
		case !known:
			b.errorf(p.key, "the behaviour waits for no event %s; %s", quote(name), suggest.Remedy(name, suggest.Keys(b.cast.Events), "remove it"))
		case p.value == nil:
		case t == nil:
			b.errorf(p.value, "no key of the behaviour's own takes a payload from %s; send its name alone", quote(name))
		default:
			payload = b.readValue(p.value, "the payload of "+name, t)
		}
		acts = append(acts, func(a *dryrun.Agent) error { return a.Send(name, payload) })
	}
	return acts
}

// namesOrPairs reads a name, a mapping, or a list of those. A name alone has a nil value.
func (r reader) namesOrPairs(n *yaml.Node, what string) (pairs []pair) {
	for _, item := range r.items(n, what) {
		if item.Kind == yaml.MappingNode {
			pairs = append(pairs, r.someOf(item, what, "give a name")...)
		} else if _, ok := r.name(item, "a name under "+what); ok {
			pairs = append(pairs, pair{key: item})
		}
	}
	return pairs
}
