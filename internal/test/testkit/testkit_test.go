package testkit

import (
	"slices"
	"testing"

	"github.com/ebimiso/ebimiso/ai"
	"github.com/ebimiso/ebimiso/ai/bt"
	"github.com/ebimiso/ebimiso/ai/fsm"
	"github.com/ebimiso/ebimiso/ai/utility"
)

func play(config Config) Trace {
	kit := New(config)
	agent := ai.NewRuntime(ai.Options{}).NewInstance(kit.Main())
	for frame := range 200 {
		kit.Disturb(frame, agent)
		agent.Update(Step)
	}
	agent.Stop()
	return kit.Take()
}

func TestAConfigGivesOneTrace(t *testing.T) {
	first := play(Config{Seed: 1})
	if diff := first.Diff(play(Config{Seed: 1})); diff != "" {
		t.Error(diff)
	}
	for _, other := range []Config{{Seed: 2}, {Seed: 1, Edit: 1}} {
		if first.Diff(play(other)) == "" {
			t.Errorf("%+v gives the same trace as seed 1", other)
		}
	}
}

func TestEveryKindIsGenerated(t *testing.T) {
	seen := map[string]bool{"log": true} // which would only fill the output
	var visit func(ai.Element)
	visit = func(e ai.Element) {
		seen[e.Part().Kind().Name] = true
		for child := range e.Children() {
			visit(child)
		}
	}
	for seed := range uint64(200) {
		visit(New(Config{Seed: seed, Edit: seed % 3}).Main().Root())
	}
	for _, kind := range slices.Concat(ai.Kinds(), bt.Kinds(), fsm.Kinds(), utility.Kinds()) {
		if !seen[kind.Kind().Name] {
			t.Errorf("no graph has a %s", kind.Kind().Name)
		}
	}
}

func TestBalancedFindsFaults(t *testing.T) {
	start, stop := Entry{Leaf: "A", Hook: Start}, Entry{Leaf: "A", Hook: Stop, After: Start}
	if err := (Trace{start, stop}).Balanced(); err != nil {
		t.Error(err)
	}
	for name, trace := range map[string]Trace{
		"no stop":             {start},
		"no start":            {stop},
		"two stops":           {start, stop, stop},
		"another's stop":      {start, {Serial: 1, Leaf: "A", Hook: Stop, After: Start}},
		"update while paused": {start, {Leaf: "A", Hook: Update, After: Pause}, stop},
	} {
		if trace.Balanced() == nil {
			t.Errorf("%s passes", name)
		}
	}
}
