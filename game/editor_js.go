package game

import (
	"io"

	"github.com/ebimiso/ebimiso/game/inspector"
)

// A page cannot serve the editor, so the demo leaves its weight out.
type editorLink struct{}

func startEditor(*options, io.Writer) (*editorLink, error)            { return nil, nil }
func (*editorLink) update(*stage, *inspector.Inspector) (bool, error) { return true, nil }
func (*editorLink) close()                                            {}
