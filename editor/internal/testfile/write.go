package testfile

import (
	"bytes"
	"errors"
	"fmt"
	"maps"
	"path"
	"slices"
	"strconv"
	"strings"

	"go.yaml.in/yaml/v3"

	"github.com/ebimiso/ebimiso/editor/internal/dryrun"
	"github.com/ebimiso/ebimiso/internal/document"
)

// nowhere makes the values that are to be written.
var nowhere document.At

// Subject is what a take is of, as the top of a test file gives it.
type Subject struct{ Behaviour, Folder, Graph string }

// GraphID returns the id of the graph that is running.
func (t *Take) GraphID() string { return t.agent.Graph.ID() }

// AddTo returns a test file with the take as its last case, and how many cases it then has. The
// file's text stays as it is; with none, a new file is begun. The case must pass with the graph from build.
func (t *Take) AddTo(file string, old []byte, name string, of Subject, build dryrun.Build) (data []byte, cases int, err error) {
	switch {
	case t.tooLong:
		return nil, 0, errors.New("the run is too long for a test; press Restart")
	case len(t.scenes) == 0:
		return nil, 0, errors.New("the run has no ticks yet; press Step or Play first")
	case strings.TrimSpace(name) == "":
		return nil, 0, errors.New("the case has no name; say what it shows")
	}
	body, indent := t.steps(), 2
	if data = old; len(bytes.TrimSpace(old)) == 0 {
		data = of.header()
	} else {
		f := Read(file, old)
		if err := f.canTake(name, of); err != nil {
			return nil, 0, err
		}
		if cases, indent = len(f.cases), f.cases[0].key.Column-1; f.clock != usualClock {
			body = mapping("seed", nowhere.Word("0"), "tick", nowhere.Word(dryrun.Step.String()), "steps", body)
		}
	}
	data = appendCase(data, encode(mapping(name, body)), indent)
	if len(data) > document.MaxFileSize {
		return nil, 0, fmt.Errorf("%s would be larger than %d MiB; use another file, or a shorter run", file, document.MaxFileSize>>20)
	}
	return data, cases + 1, verify(Read(file, data), cases+1, build)
}

// canTake refuses a file to which a case of that name and subject cannot be added.
func (f *File) canTake(name string, of Subject) error {
	tested := f.Behaviour.Value
	if tested == "" && Stem(f.File) == Stem(of.Behaviour) {
		tested = of.Behaviour
	}
	switch {
	case f.Problems.Err() != nil:
		return fmt.Errorf("%w. Correct that, or use another file", f.Problems[:1])
	case path.Clean(tested) != of.Behaviour || f.Graph.Value != "" && f.Graph.Value != of.Graph:
		return fmt.Errorf("%s tests another behaviour; use another file", f.File)
	case f.before != nil:
		return fmt.Errorf("%s has steps under before, which this run did not take; use another file", f.File)
	case slices.ContainsFunc(f.cases, func(p pair) bool { return p.key.Value == name }):
		return fmt.Errorf("%s has a case %s already; use another name", f.File, quote(name))
	}
	return nil
}

// Stem returns a file's name up to its first dot.
func Stem(file string) string {
	stem, _, _ := strings.Cut(path.Base(file), ".")
	return stem
}

// verify runs the last case of a file, which should have so many.
func verify(f *File, cases int, build dryrun.Build) error {
	if len(f.cases) != cases {
		return fmt.Errorf("the case cannot be added at the end of %s; use a plain name, or another file", f.File)
	}
	cast, err := dryrun.NewCast(build)
	if err != nil {
		return fmt.Errorf("the behaviour does not load as it is on disk; save it first: %w", err)
	}
	bound := f.Bind(cast)
	problems := f.Problems
	if len(bound) > 0 {
		failure := bound[cases-1].Run()
		if failure == nil {
			return nil
		}
		problems = failure.Misses
	} else if problems[0].Place.Line < f.cases[cases-1].key.Line {
		return fmt.Errorf("%w. Correct that, or use another file", problems[:1])
	}
	return fmt.Errorf("the files on disk do not repeat this run (%s). Save your edits. If you made them during the run, press Restart too", problems[0].Message)
}

func (s Subject) header() []byte {
	top := mapping("format", nowhere.Word(strconv.Itoa(version)), "behaviour", nowhere.Text(s.Behaviour))
	if s.Folder != "" {
		document.Put(top, "folder", nowhere.Text(s.Folder))
	}
	if s.Graph != "" {
		document.Put(top, "graph", nowhere.Text(s.Graph))
	}
	return []byte(encode(top) + "cases:\n")
}

// appendCase adds text to a file, indented and with the file's own line ends.
func appendCase(data []byte, text string, indent int) []byte {
	end := "\n"
	if bytes.Contains(data, []byte("\r\n")) {
		end = "\r\n"
	}
	if data = slices.Clone(data); !bytes.HasSuffix(data, []byte("\n")) {
		data = append(data, end...)
	}
	if !bytes.HasSuffix(data, []byte("cases:\n")) && !bytes.HasSuffix(data, []byte(end+end)) {
		data = append(data, end...)
	}
	for line := range strings.Lines(text) {
		data = append(data, strings.Repeat(" ", indent)+strings.TrimSuffix(line, "\n")+end...)
	}
	return data
}

func (t *Take) steps() *yaml.Node {
	list := nowhere.List()
	for _, s := range t.scenes {
		set, cleared := maps.Clone(s.keys), []string(nil)
		for _, key := range slices.Sorted(maps.Keys(set)) {
			if set[key] == nil {
				delete(set, key)
				cleared = append(cleared, key)
			}
		}
		expect := nowhere.Map()
		for _, expectation := range slices.Concat([]string{"state", "running"}, endings) {
			document.Put(expect, expectation, names(s.names[expectation]))
		}
		if document.Put(expect, "keys", sorted(s.changed)); s.status.Finished() || len(expect.Content) == 0 {
			document.Put(expect, "status", nowhere.Word(s.status.String()))
		}
		if len(expect.Content) <= 4 { // two entries fit on a line
			expect.Style = yaml.FlowStyle
		}
		list.Content = append(list.Content, mapping("answer", sorted(s.answers), "set", sorted(set), "clear", names(cleared),
			"send", names(s.events), "ticks", nowhere.Word(strconv.Itoa(s.ticks)), "expect", expect))
	}
	return list
}

// mapping takes keys and values in turn. It leaves out the values that are nil.
func mapping(entries ...any) *yaml.Node {
	m := nowhere.Map()
	for entry := range slices.Chunk(entries, 2) {
		document.Put(m, entry[0].(string), entry[1].(*yaml.Node))
	}
	return m
}

// sorted returns a mapping on one line, or nil if it would be empty.
func sorted(values map[string]*yaml.Node) *yaml.Node {
	if len(values) == 0 {
		return nil
	}
	m := nowhere.Map()
	m.Style = yaml.FlowStyle
	for _, key := range slices.Sorted(maps.Keys(values)) {
		document.Put(m, key, values[key])
	}
	return m
}

// names returns one name alone, several as a list on one line, and nil for none.
func names(list []string) *yaml.Node {
	n := nowhere.List()
	n.Style = yaml.FlowStyle
	for _, name := range list {
		n.Content = append(n.Content, nowhere.Text(name))
	}
	switch len(list) {
	case 0:
		return nil
	case 1:
		return n.Content[0]
	}
	return n
}

func encode(n *yaml.Node) string {
	var out strings.Builder
	encoder := yaml.NewEncoder(&out)
	encoder.SetIndent(2)
	_, _ = encoder.Encode(n), encoder.Close() // the file is read again before it is saved
	return out.String()
}
