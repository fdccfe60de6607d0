package world_test

import (
	"strings"
	"testing"

	"github.com/ebimiso/ebimiso/ai"
	"github.com/ebimiso/ebimiso/components"
	"github.com/ebimiso/ebimiso/internal/host"
	wt "github.com/ebimiso/ebimiso/internal/test/worldtest"
)

// The build tag donburi_public runs every test this way, with no warning.
func TestADonburiThatFailsTheCheckDrawsOneWarningAndStillWorks(t *testing.T) {
	if host.PublicOnly {
		t.Skip("the check is not made")
	}
	host.ReadsDirectly = false
	defer func() { host.ReadsDirectly = true }()
	w := withModules(t)
	agent := w.Once(components.MoveTo(wt.V(50, 0)), nowhere, components.Movement)
	w.Finish(agent, ai.Success, 10)
	wt.Equal(t, "the warnings", strings.Count(w.Log.String(), "WARN"), 1)
	requireText(t, w.Log.String(), "this version of donburi")
}
