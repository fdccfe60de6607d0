package library

import (
	"encoding/json"
	"io"
	"io/fs"
	"slices"

	"github.com/ebimiso/ebimiso/ai"
	"github.com/ebimiso/ebimiso/internal/document"
)

// WriteCatalog writes, as JSON, what the game has given the library: its
// leaves with their parameters, its key types, and the ids and keys of its
// graphs from Go. With that file, `ebimiso check --catalog` and `ebimiso schema
// --catalog` know them without the game. The same library gives the same bytes.
func (l *Library) WriteCatalog(w io.Writer) error {
	var graphs []*ai.Definition
	for _, id := range l.IDs() {
		if i := slices.IndexFunc(l.entries[id], func(e *entry) bool { return e.place.File == "" }); i >= 0 && !l.overridden[id] {
			graphs = append(graphs, l.entries[id][i].def)
		}
	}
	return writeJSON(w, l.catalog.Listing(graphs))
}

// LoadCatalog reads what [Library.WriteCatalog] wrote, for a tool that checks files
// without the game. Later loads check each leaf's parameters, but cannot run its Validate
// method. Running such a leaf is a fault.
func (l *Library) LoadCatalog(fsys fs.FS, path string) error {
	data, err := readFile(fsys, path)
	if err != nil {
		return ai.Problems{{Place: ai.Place{File: path}, Message: withoutPath(err).Error()}}
	}
	c := l.begin()
	defer c.undo()
	doc, before := document.ReadYAML(path, data), l.catalog.Clone()
	for _, def := range l.catalog.AddListing(doc) {
		if l.entries[def.ID] == nil {
			c.set(def.ID, []*entry{{def: def, version: def}})
		}
	}
	c.compile()
	for _, p := range c.problems {
		doc.Errorf(document.At{Line: 1, Col: 1}, "%v", p)
	}
	c.problems = doc.Problems
	if err := c.finish().Err(); err != nil {
		*l.catalog = *before
		return err
	}
	l.registered++
	return nil
}

// WriteSchema writes a JSON Schema (draft 7) of native files, with which a text
// editor completes and checks them. It has the library's kinds and leaves and,
// after [Library.Trust], allows any other leaf.
func (l *Library) WriteSchema(w io.Writer) error { return writeJSON(w, l.catalog.Schema()) }

func writeJSON(w io.Writer, value any) error {
	encoder := json.NewEncoder(w)
	encoder.SetEscapeHTML(false)
	encoder.SetIndent("", "  ")
	return encoder.Encode(value)
}
