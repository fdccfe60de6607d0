package ai_test

import (
	"fmt"
	"strings"
	"testing"
	"time"

	"github.com/ebimiso/ebimiso/ai"
	"github.com/ebimiso/ebimiso/ai/aitest"
)

const tick = 100 * time.Millisecond

// bench is a runtime with scripted leaves. A fault fails the test.
type bench struct {
	aitest.Stage
	*testing.T
	rt *ai.Runtime
}

func newBench(t *testing.T) *bench {
	return &bench{T: t, rt: ai.NewRuntime(ai.Options{OnFault: func(f *ai.Fault) { t.Error(f) }})}
}

func (b *bench) spawn(root ai.Node, keys ...ai.AnyKey) *ai.Instance {
	return b.rt.NewInstance(ai.MustCompile("test", root, keys...))
}

// expect updates the runtime once for each of frames, and checks the hooks
// called since the previous one ended.
func (b *bench) expect(frames ...string) {
	b.Helper()
	for _, want := range frames {
		b.rt.Update(tick)
		frame := b.Next(ai.None)
		if got := strings.Join(frame.Hooks, ", "); got != want {
			b.Fatalf("frame %d:\n got %s\nwant %s", frame.Number, got, want)
		}
	}
}

func (b *bench) skip(frames int) {
	for range frames {
		b.rt.Update(tick)
		b.Next(ai.None)
	}
}

func assertEqual[T comparable](t testing.TB, what string, got, want T) {
	t.Helper()
	if got != want {
		t.Errorf("%s: got %v, want %v", what, got, want)
	}
}

func assertContains(t testing.TB, got any, wants ...string) {
	t.Helper()
	for _, want := range wants {
		if !strings.Contains(fmt.Sprint(got), want) {
			t.Errorf("%q is missing from: %v", want, got)
		}
	}
}

func panicOf(f func()) (value any) {
	defer func() { value = recover() }()
	f()
	return nil
}

// onEachTick is an action that calls f and keeps running.
func onEachTick(f func(c *ai.Context)) ai.Node {
	return ai.Do("OnEachTick", func(c *ai.Context) ai.Status {
		f(c)
		return ai.Running
	})
}
