package inspector

import (
	"testing"
	"time"

	"github.com/ebimiso/ebimiso/ai"
	"github.com/ebimiso/ebimiso/ai/bt"
	"github.com/ebimiso/ebimiso/ai/inspect"
)

func TestALockedCooldownSaysSoInOneRow(t *testing.T) {
	shoot := ai.Instant("Shoot", func(*ai.Context) {})
	agent := ai.NewRuntime(ai.Options{}).NewInstance(ai.MustCompile("tower", bt.Cooldown(5*time.Second, shoot)))
	recorder := inspect.Record(agent, inspect.Options{})
	for range 3 {
		agent.Update(time.Second)
	}
	l := lister{View: recorder.View()}
	l.listNotes(0, 0, true)
	if len(l.rows) != 1 || l.rows[0].note != "cooling for 3s more" {
		t.Errorf("the rows are %+v; want one that says how long is left", l.rows)
	}
}
