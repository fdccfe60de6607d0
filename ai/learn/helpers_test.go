package learn_test

import (
	"testing"

	"github.com/ebimiso/ebimiso/ai"
)

func compile(t testing.TB, root ai.Node, keys ...ai.AnyKey) *ai.Graph {
	t.Helper()
	g, err := ai.Compile("npc", root, keys...)
	if err != nil {
		t.Fatal(err)
	}
	return g
}

func newRuntime(t testing.TB, seed uint64, services ...any) *ai.Runtime {
	return ai.NewRuntime(ai.Options{Seed: seed, Services: services, OnFault: func(f *ai.Fault) { t.Error(f) }})
}

func newAgent(t testing.TB, seed uint64, root ai.Node) *ai.Instance {
	t.Helper()
	return newRuntime(t, seed).NewInstance(compile(t, root))
}
