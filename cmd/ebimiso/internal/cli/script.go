package cli

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"maps"
	"os"
	"reflect"
	"slices"
	"strings"

	"go.yaml.in/yaml/v3"

	"github.com/ebimiso/ebimiso/ai"
	"github.com/ebimiso/ebimiso/ai/aitest"
	"github.com/ebimiso/ebimiso/internal/document"
	"github.com/ebimiso/ebimiso/internal/suggest"
)

// script supplies a dry run's leaves. The zero script leaves them all unscripted.
type script struct {
	stage   aitest.Stage
	doc     *document.Document
	entries []*scriptEntry
	byName  map[string]*scriptEntry
	asked   map[string]bool
}

type scriptEntry struct {
	name    string
	at      document.At
	letters string
	numbers []float64
	misused bool
}

func readScript(file string) (*script, error) {
	if file == "" {
		return &script{}, nil
	}
	data, err := readFile(file)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", file, err)
	}
	s := &script{doc: document.ReadYAML(file, data), byName: map[string]*scriptEntry{}, asked: map[string]bool{}}
	switch body := s.doc.Body; {
	case body == nil:
	case body.Kind == yaml.MappingNode && len(body.Content) == 0 && len(bytes.TrimSpace(data)) == 0:
		s.doc.Warnf(document.Of(body), "the script is empty, so every leaf is unscripted")
	case body.Kind != yaml.MappingNode:
		s.doc.Errorf(document.Of(body), `a script maps each leaf's name to its frames, as in {Walk: "RRS", Hunger: [0.2, 0.9]}`)
	default:
		for pair := range slices.Chunk(body.Content, 2) {
			s.add(pair[0], pair[1])
		}
	}
	return s, s.doc.Problems.Err()
}

func readFile(name string) ([]byte, error) {
	file, err := os.Open(name)
	if err != nil {
		return nil, errors.Unwrap(err) // without the path
	}
	defer file.Close()
	return document.ReadAll(file)
}

func (s *script) add(key, value *yaml.Node) {
	e := &scriptEntry{name: key.Value, at: document.Of(key)}
	if s.byName[e.name] != nil {
		s.doc.Errorf(e.at, "%s is scripted twice; remove one", e.name)
	}
	s.entries, s.byName[e.name] = append(s.entries, e), e
	if value.Kind == yaml.AliasNode {
		value = value.Alias
	}
	items := value.Content
	if document.IsNull(value) || len(items) == 0 && strings.TrimSpace(value.Value) == "" {
		s.doc.Warnf(e.at, "the script of %s is empty, so it counts as unscripted", e.name)
		return
	}
	if value.Kind == yaml.ScalarNode {
		if e.letters = strings.ToUpper(strings.Join(strings.Fields(value.Value), "")); strings.Trim(e.letters, "SFR") == "" {
			return
		}
		e.letters, items = "", []*yaml.Node{value}
	}
	e.numbers = make([]float64, len(items))
	for i, item := range items {
		if err := document.ParseScalar(item.Value, reflect.ValueOf(&e.numbers[i]).Elem()); err != nil {
			s.doc.Errorf(document.Of(item), "the script of %s has %q; %v, or only the letters S, F and R", e.name, item.Value, err)
		}
	}
}

// entry returns what is scripted for a name, if it suits the place where the name stands.
func (s *script) entry(name, place string, suits func(*scriptEntry) bool) *scriptEntry {
	if s.doc == nil {
		return &scriptEntry{}
	}
	s.asked[name] = true
	e := s.byName[name]
	if e != nil && suits(e) {
		return e
	}
	if e != nil && !e.misused {
		e.misused = true
		s.doc.Errorf(e.at, "%s is %s", name, place)
	}
	return &scriptEntry{}
}

func (s *script) Action(name string) ai.Node {
	e := s.entry(name, "an action; script it with the letters S, F and R", func(e *scriptEntry) bool { return len(e.numbers) == 0 })
	return s.stage.Action(name, e.letters)
}

func (s *script) Perception(name string) ai.Perception {
	e := s.entry(name, "a perception; script it with the letters S and F", func(e *scriptEntry) bool {
		return len(e.numbers) == 0 && !strings.Contains(e.letters, "R")
	})
	return s.stage.Perception(name, e.letters)
}

func (s *script) Factor(name string) ai.Factor {
	e := s.entry(name, "a factor; script it with a list of numbers", func(e *scriptEntry) bool { return e.letters == "" })
	return s.stage.Factor(name, e.numbers...)
}

// report prints what loading showed to be wrong with the script. An entry that
// no leaf uses is worth a warning only if it looks like a slip for one.
func (s *script) report(w io.Writer) error {
	if s.doc == nil {
		return nil
	}
	unscripted := slices.DeleteFunc(slices.Collect(maps.Keys(s.asked)), func(name string) bool { return s.byName[name] != nil })
	for _, e := range s.entries {
		if nearest, ok := suggest.Nearest(e.name, unscripted); ok && !s.asked[e.name] {
			s.doc.Warnf(e.at, "no leaf is named %q; did you mean %q?", e.name, nearest)
		}
	}
	for _, problem := range s.doc.Problems {
		fmt.Fprintln(w, problem)
	}
	if s.doc.Problems.Err() != nil {
		return errReported
	}
	return nil
}
