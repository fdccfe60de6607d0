//go:build !wasm

package watch

import (
	"testing"

	"github.com/ebimiso/ebimiso/ai"
	"github.com/ebimiso/ebimiso/ai/library"
)

// recite is a kind whose runner is the text of a data file.
type recite struct {
	File ai.File `ai:"the file,main"`
}

type recital string

func (recital) Update(*ai.Context) ai.Status { return ai.Success }

func (recite) Kind() ai.Kind { return ai.Kind{Name: "recite"} }

func (r recite) Build(b *ai.Builder) ai.Runner {
	text, err := ai.ReadFile(b, r.File, func(data []byte) (recital, error) { return recital(data), nil })
	if err != nil {
		b.Errorf(nil, "%v", err)
	}
	return text
}

func TestADataFileIsWatchedEvenBeforeItExists(t *testing.T) {
	d := newDesk(t)
	d.lib.Register(recite{})
	d.write("guard.yaml", "root: {recite: old/ode.dat}")
	d.await("the missing file", func(r *library.Report) bool { return r.Err() != nil && len(d.lib.DataFiles()) == 1 })
	if d.Poll(); d.data.has("notes.dat") {
		t.Error("a file that no graph names is watched")
	}
	d.noteDataFiles() // await reloads through a watcher of its own
	for _, text := range []recital{"one", "two"} {
		d.write("old/ode.dat", string(text))
		d.await(string(text), func(*library.Report) bool {
			graph, err := d.lib.Graph("guard")
			return err == nil && graph.Root().Runner() == text
		})
	}
}
