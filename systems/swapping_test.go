package systems_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/ebimiso/ebimiso/ai"
	"github.com/ebimiso/ebimiso/ai/bt"
	wt "github.com/ebimiso/ebimiso/internal/test/worldtest"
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

func TestAGraphThatLeavesTheLibraryRunsOnWithAWarning(t *testing.T) {
	files := wt.Files("guard.yaml", "format: 1\nroot: idle", "unused.yaml", "format: 1\nroot: idle")
	lib := wt.Library(t, files)
	w := wt.New(t, systems.Options{Library: lib})
	agent := w.Spawn(wt.Graph(t, lib, "guard"), wt.V(0, 0))
	w.Spawn(wt.Graph(t, lib, "guard"), wt.V(0, 0))
	files["guard.yaml"].Data = []byte("format: 1\nid: sentry\nroot: fail")
	delete(files, "unused.yaml")
	wt.Equal(t, "the reload's error", lib.Reload().Err(), nil)
	w.Run(2)
	wt.Equal(t, "the status", agent.Status(), ai.Running)
	if log := w.Log.String(); strings.Count(log, "\n") != 1 || !strings.Contains(log, "graph=guard") {
		t.Errorf("the log is %q", log)
	}
}

func TestMessagesCallAnEntityByItsID(t *testing.T) {
	var fault error
	w := wt.New(t, systems.Options{OnFault: func(f *ai.Fault) { fault = f }})
	w.Thing(wt.V(0, 0))
	w.Once(ai.Instant("Trip", func(c *ai.Context) {
		c.Warn("careful")
		panic("ouch")
	}), wt.V(0, 0))
	w.Run(1)
	if !strings.Contains(w.Log.String(), "entity=2 ") || !strings.HasPrefix(fmt.Sprint(fault), "entity 2 panicked") {
		t.Errorf("the log is %q, and the fault %v", w.Log.String(), fault)
	}
}
