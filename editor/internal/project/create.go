package project

import (
	"fmt"
	"path"
	"slices"
	"strconv"
	"strings"

	"golang.org/x/text/unicode/norm"

	"github.com/ebimiso/ebimiso/ai"
	"github.com/ebimiso/ebimiso/editor/internal/splice"
	"github.com/ebimiso/ebimiso/editor/internal/tree"
	"github.com/ebimiso/ebimiso/internal/document"
)

const emptyFile = "format: 1\nroot:\n"

// idByName returns the id of a file that states none.
func idByName(file string) string {
	id, _, _ := strings.Cut(path.Base(file), ".")
	return norm.NFC.String(id)
}

// Add begins a file, which [Project.Edited] returns once its Doc has been changed.
func (p *Project) Add(file string) (doc *splice.Doc, id string, err error) {
	data, _, err := p.Create(file, "")
	if err == nil {
		p.docs[file], err = splice.Open(file, data)
	}
	return p.docs[file], idByName(file), err
}

// Create returns a new file, which is a native copy of another unless from is "", and
// what the user should know of it. It states no id, so it takes its own name's.
func (p *Project) Create(file, from string) (data []byte, notes []string, err error) {
	if _, taken := p.files[file]; taken {
		return nil, nil, fmt.Errorf("%s is there already; use another name", file)
	} else if document.FormatOf(file) != document.Native {
		return nil, nil, fmt.Errorf("%s would not be a native file; end its name in .yaml", file)
	}
	doc, err := splice.Open("", []byte(emptyFile))
	if from != "" {
		doc, err = p.with(nil).Open(from)
	}
	if original, ok := p.files[from]; err != nil && ok && document.FormatOf(from) == document.Native && path.Ext(from) == path.Ext(file) {
		return original, nil, nil // broken YAML is copied as it is
	} else if err != nil {
		return nil, nil, err
	}
	if id := (splice.Path{"id"}); doc.At(id) != nil {
		doc.Remove(id)
	}
	if data, err = doc.CopyAs(file); err != nil || from == "" {
		return data, nil, err
	}
	if data, notes, err = p.setGraphsApart(file, data); err != nil {
		return nil, nil, err
	}
	if guess := p.Guess(from); guess != "" {
		if notes = append(notes, guess); !strings.EqualFold(path.Ext(file), ".json") {
			data = slices.Concat([]byte("# "+strings.ReplaceAll(guess, ". ", ".\n# ")+"\n"), data)
		}
	}
	return data, notes, nil
}

// setGraphsApart renames the inner graphs of a new file that would make a use in another file ambiguous.
func (p *Project) setGraphsApart(file string, data []byte) (renamed []byte, notes []string, err error) {
	next := p.with(map[string][]byte{file: data})
	t, err := tree.Read(next, file, tree.Marks{})
	if err != nil {
		return nil, nil, err
	}
	for _, name := range t.InnerGraphs() {
		isAmbiguous := func(problem ai.Problem) bool {
			return !problem.Warning && strings.Contains(problem.Message, strconv.Quote(name)) && strings.Contains(problem.Message, "ambiguous")
		}
		if !slices.ContainsFunc(next.Report().Problems, isAmbiguous) {
			continue
		}
		own := name + " of " + idByName(file)
		if t, err = tree.Read(next, file, tree.Marks{}); err == nil {
			err = t.RenameGraph(name, own)
		}
		if err != nil {
			return nil, nil, err
		}
		notes = append(notes, fmt.Sprintf("Its copy of %q is called %q, since other files use the original by name.", name, own))
	}
	return next.docs[file].Bytes(), notes, nil
}

// Guess says what was assumed in reading a GAIA machine with no catalog, or is "".
func (p *Project) Guess(file string) string {
	if !p.Trusting() || document.FormatOf(file) != document.GAIA {
		return ""
	}
	t, err := tree.Read(p, file, tree.Marks{})
	if err != nil || len(t.TrustedConditions()) == 0 {
		return ""
	}
	names := strings.Fields(strings.Join(t.TrustedConditions(), ", ")) // on one line, as a comment must be
	return fmt.Sprintf("With no catalog, these GAIA events are guessed to be perceptions: %s. If the game sends one as an event, write {received: Name} in its place. "+
		"With --catalog nothing is guessed.", strings.Join(names, " "))
}
