package systems_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/ebimiso/ebimiso/ai"
	"github.com/ebimiso/ebimiso/ai/bt"
	wt "github.com/ebimiso/ebimiso/internal/worldtest"
	"github.com/ebimiso/ebimiso/systems"
)

func TestAPatrolGoesOnAtItsThirdStepAfterAPushAndAPop(t *testing.T) {
	w, trace := wt.New(t, systems.Options{}), new(wt.Trace)
	pass := func(name string) ai.Node { return ai.Instant(name, func(*ai.Context) { trace.Add("%s", name) }) }
	agent := w.Spawn(ai.MustCompile("patrol", bt.Sequence(pass("one"), pass("two"), trace.Action("three"))), wt.V(0, 0))
	w.Run(1)
	agent.Push(ai.MustCompile("chat", trace.Action("chat")))
	w.Run(1)
	agent.Pop()
	w.Run(1)
	trace.Expect(t, "one, two, start three, three, pause three, start chat, chat, stop chat, unpause three, three")
}

func TestAFileIsEditedUnderAHundredAgents(t *testing.T) {
	const file = "format: 1\nroot:\n  sequence:\n    - Greet\n    - {timeout: %s, do: %s}\n"
	trace, files := new(wt.Trace), wt.Files("guard.yaml", fmt.Sprintf(file, "10s", "Watch"))
	lib := wt.Library(t, files, ai.Instant("Greet", func(*ai.Context) { trace.Add("Greet") }), trace.Action("Watch"), trace.Action("Doze"))
	w := wt.New(t, systems.Options{Library: lib})
	for range 100 {
		w.Spawn(wt.Graph(t, lib, "guard"), wt.V(0, 0))
	}
	w.Run(1)
	trace.Take()
	all := func(calls string) string { return strings.TrimSuffix(strings.Repeat(calls+", ", 100), ", ") }
	edit := func(text string) error {
		files["guard.yaml"].Data = []byte(text)
		defer w.Run(1)
		return lib.Reload().Err()
	}

	wt.Equal(t, "the error for a new number", edit(fmt.Sprintf(file, "20s", "Watch")), nil)
	trace.Expect(t, all("Watch"))

	if err := edit(fmt.Sprintf(file, "20s", "Watch")[:50]); err == nil || !strings.Contains(err.Error(), "guard.yaml:5") {
		t.Errorf("half a file gives %v", err)
	}
	trace.Expect(t, all("Watch"))

	wt.Equal(t, "the error for a new node", edit(fmt.Sprintf(file, "20s", "Doze")), nil)
	trace.Expect(t, all("stop Watch")+", "+all("start Doze, Doze"))
}
