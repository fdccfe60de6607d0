package library

import (
	"io"

	"github.com/ebimiso/ebimiso/ai"
	"github.com/ebimiso/ebimiso/ai/library/internal/native"
)

// Write writes a graph in the native format, with every graph that it uses, so
// that it reads back to the same behaviour. Its leaves must be registered.
// After an error, which lists all that a file cannot hold, nothing is written.
func (l *Library) Write(w io.Writer, graph *ai.Graph) error {
	data, err := native.Write(graph.Definition(), l.catalog)
	if err == nil {
		_, err = w.Write(data)
	}
	return err
}
