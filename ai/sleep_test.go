package ai_test

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"testing"
	"time"

	"github.com/ebimiso/ebimiso/ai"
	"github.com/ebimiso/ebimiso/ai/bt"
	"github.com/ebimiso/ebimiso/ai/fsm"
)

// A sleeper's clock is kept by its place in the runtime's list, which these calls move, replace and share out.
func TestSleepersKeepTimeWhateverIsDoneAroundThem(t *testing.T) {
	rang, unread := ai.NewKey[time.Duration]("rang"), ai.NewKey[int]("unread")
	ring := ai.Instant("Ring", func(c *ai.Context) { rang.Set(c, c.Now()) })
	graphs := []*ai.Graph{
		ai.MustCompile("isolated", bt.Sequence(bt.Wait(7*tick), ai.Isolated(ring))),
		ai.MustCompile("shared", bt.Sequence(bt.Wait(11*tick), ring)),
		ai.MustCompile("listening", fsm.Machine(fsm.State("idle", nil, fsm.To("rung").Event("bell")), fsm.State("rung", ai.Isolated(ring)))),
	}
	play := func(seed uint64, maySleep bool) (trace []string, slept int) {
		rt, r := ai.NewRuntime(ai.Options{}), rand.New(rand.NewPCG(seed, 0))
		spawn := func() { rt.NewInstance(graphs[r.IntN(len(graphs))]) }
		for range []int{6, 6, 6, 300}[seed%4] {
			spawn()
		}
		var snapshot ai.Snapshot
		assertEqual(t, "snapshot", rt.Snapshot(&snapshot), nil)
		for range 60 {
			spawn()
			agents := slices.Collect(rt.Agents())
			agent, note := agents[r.IntN(len(agents))], ""
			calls := []func(){
				func() { rt.Detach(agent) }, func() { rt.Detach(agent) }, func() { rt.Detach(agents[0]) },
				func() { rt.SetWorkers(r.IntN(3)) },
				func() { agent.Update(tick / 2) },
				func() { agent.SetRunOnce(true) },
				func() { agent.SetSchedule(ai.Schedule{Every: 3 * tick}) },
				func() { assertEqual(t, "sending", agent.Send(ai.Event{Name: "bell"}), nil) },
				func() { assertEqual(t, "snapshot", rt.Snapshot(&snapshot), nil) },
				func() { _, _ = rt.Restore(&snapshot, nil) },
				func() { loadInto(t, rt, saveOf(t, rt), lookupAmong(graphs...)) },
				func() { agent.Walk(func(_ ai.Element, c *ai.Context) bool { note = c.Now().String(); return false }) },
			}
			calls[r.IntN(len(calls))]()
			for other := range rt.Agents() {
				if !maySleep {
					unread.Set(other, 1)
				} else if other.Asleep() {
					slept++
				}
			}
			rt.Update(time.Duration(r.IntN(3)) * tick)
			for _, agent := range agents {
				note += fmt.Sprintln(agent.Serial(), agent.Now(), agent.Status(), rang.Get(agent))
			}
			trace = append(trace, note)
		}
		return trace, slept
	}
	for seed := range uint64(32) {
		want, _ := play(seed, false)
		got, slept := play(seed, true)
		for frame := range want {
			if got[frame] != want[frame] || slept < 60 {
				t.Fatalf("seed %d, frame %d, with %d sleeps:\n%s\nwant\n%s", seed, frame, slept, got[frame], want[frame])
			}
		}
	}
}

func TestASleeperThatIsTickedByHandGetsOneStepAsItsDelta(t *testing.T) {
	var delta time.Duration
	graph := ai.MustCompile("test", bt.Delay(time.Second, ai.Instant("Note", func(c *ai.Context) { delta = c.Delta() })))
	agent := ai.NewRuntime(ai.Options{}).NewInstance(graph)
	agent.SetSchedule(ai.Schedule{Phase: ai.Manual})
	agent.SetTimeScale(0.5)
	for agent.Update(100*time.Millisecond) == ai.Running {
	}
	if delta != 50*time.Millisecond {
		t.Errorf("the delta after its sleep is %v; want 50ms", delta)
	}
}
