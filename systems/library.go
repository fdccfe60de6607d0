package systems

import (
	"slices"

	"github.com/ebimiso/ebimiso/ai"
	"github.com/ebimiso/ebimiso/ai/bt"
	"github.com/ebimiso/ebimiso/ai/fsm"
	"github.com/ebimiso/ebimiso/ai/fuzzy"
	"github.com/ebimiso/ebimiso/ai/goap"
	"github.com/ebimiso/ebimiso/ai/learn"
	"github.com/ebimiso/ebimiso/ai/library"
	"github.com/ebimiso/ebimiso/ai/utility"
	"github.com/ebimiso/ebimiso/components"
	"github.com/ebimiso/ebimiso/smartobjects"
	"github.com/ebimiso/ebimiso/tactics"
)

// NewLibrary returns a library with every stock kind, and the game's leaves registered.
func NewLibrary(leaves ...ai.Part) *library.Library {
	lib := library.New(slices.Concat(ai.Kinds(), bt.Kinds(), fsm.Kinds(), utility.Kinds(), goap.Kinds(), fuzzy.Kinds(), learn.Kinds(), components.Kinds(), smartobjects.Kinds(), tactics.Kinds())...)
	lib.Register(leaves...)
	return lib
}
