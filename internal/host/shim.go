package host

import (
	"github.com/ebimiso/ebimiso/ai"
	"github.com/ebimiso/ebimiso/ai/nav"
)

type shim struct{}

func (shim) Begin(*nav.Grid, nav.Route)                          {}
func (shim) Continue(int, []ai.Vec2) ([]ai.Vec2, ai.Status, int) { return nil, ai.Failure, 1 }
