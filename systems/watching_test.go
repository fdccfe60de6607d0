package systems_test

import (
	"bytes"
	"errors"
	"flag"
	"fmt"
	"log/slog"
	"slices"
	"testing"

	"github.com/ebimiso/ebimiso/ai"
	"github.com/ebimiso/ebimiso/ai/bt"
	"github.com/ebimiso/ebimiso/ai/fsm"
	"github.com/ebimiso/ebimiso/components"
	"github.com/ebimiso/ebimiso/internal/test/testkit"
	wt "github.com/ebimiso/ebimiso/internal/test/worldtest"
	"github.com/ebimiso/ebimiso/systems"
)

var worldSeeds = flag.Uint64("seeds", 24, "how many random worlds each property is tried on")

// randomWorld has agents on random graphs, among others that walk, sleep, and remove themselves.
type randomWorld struct {
	seed              uint64
	workers, maxTicks int
	watched           bool // some agents are, and which ones keeps changing
	feuding           bool // agents also remove, avoid and spy on each other
}

// play returns the calls of the leaves, and the save after each frame.
func (r randomWorld) play(t *testing.T) (trace testkit.Trace, saves [][]byte) {
	kit := testkit.New(testkit.Config{Seed: r.seed, Isolated: r.seed%4 > 0, Sleepy: r.seed%2 == 0, Panics: r.seed%5 == 0})
	grid, _ := wt.Map("........ ..####.. ........ ........")
	w := wt.New(t, systems.Options{
		Seed: r.seed, Workers: r.workers, MaxTicks: r.maxTicks, Grid: grid, PathBudget: int(r.seed % 2 * 30), Logger: slog.New(slog.DiscardHandler),
		OnFault: func(f *ai.Fault) {
			if !errors.Is(f, testkit.ErrPlanted) {
				t.Fatalf("%+v: %v", r, f)
			}
		},
	})
	graphs, size := slices.Concat(kit.Graphs, r.cast(kit)), 18
	if r.seed%12 == 1 {
		size = 260 // enough for two workers
	}
	for i := range size {
		agent := w.Spawn(graphs[i%len(graphs)], wt.V(10+float64(i*37%140), 70), components.Movement, components.Senses)
		body := components.Movement.Get(w.Entry(agent.Entity()))
		if body.Speed = 40; r.feuding {
			body.Separation = 12
		}
	}
	var cancels []func()
	for frame := range 30 {
		agents := slices.Collect(w.Agents())
		for i, agent := range agents {
			if frame == 0 {
				testkit.Peer.Set(agent, agents[(i+len(graphs)*(1+i%2)-i%3)%len(agents)].Entity())
			}
			if frame == 12 && i%4 == 0 {
				components.Movement.Get(w.Entry(agent.Entity())).Intent = wt.V(5, 0) // which lasts while the agent sleeps
			}
			if r.watched && frame%10 == 0 && (i+frame/10)%3 > 0 {
				cancels = append(cancels, agent.Watch(func(ai.Change) {}))
			}
		}
		if r.seed%3 > 0 {
			kit.Disturb(frame, agents[:len(agents)/2]...)
		}
		if w.Run(1); frame%10 == 9 {
			for _, cancel := range cancels {
				cancel()
			}
		}
		save, err := w.Save(nil)
		if err != nil {
			t.Fatal(err)
		}
		trace, saves = append(trace, kit.Take().ByAgent()...), append(saves, save)
	}
	return trace, saves
}

func (r randomWorld) cast(kit *testkit.Kit) []*ai.Graph {
	pause := bt.WaitBetween(3*wt.Step, 25*wt.Step)
	idle := ai.MustCompile("idle", bt.Idle())
	leave := ai.Isolated(ai.Instant("Leave", func(c *ai.Context) {
		c.Despawn(c.Entity())
		c.Agent().Push(idle)
	}))
	cast := []*ai.Graph{
		idle,
		ai.MustCompile("walker", bt.Sequence(components.Wander(70), pause)),
		ai.MustCompile("leaver", bt.Parallel(ai.Isolated(kit.Action("Linger")), bt.Sequence(pause, leave))),
		ai.MustCompile("dozer", bt.ReactiveSelector(bt.Sequence(ai.Has(testkit.Words), bt.Fail()), pause)),
		ai.MustCompile("shifts", fsm.Machine(fsm.State("a", pause, fsm.To("b").Status(fsm.Success)), fsm.State("b", nil))),
	}
	if r.feuding {
		kill := ai.Isolated(ai.Instant("Kill", func(c *ai.Context) { c.Despawn(testkit.Peer.Get(c)) }))
		cast = append(cast,
			ai.MustCompile("killer", bt.Sequence(bt.Wait(15*wt.Step), bt.Send("ping").To(testkit.Peer), kill)),
			ai.MustCompile("spy", bt.If(ai.StatusOf("machine/a/wait", ai.Success).Agent(testkit.Peer), kit.Do("Report"))))
	}
	return cast
}

func requireSameGame(t *testing.T, a, b randomWorld) {
	t.Helper()
	wantTrace, wantSaves := a.play(t)
	gotTrace, gotSaves := b.play(t)
	if diff := wantTrace.Diff(gotTrace); diff != "" || len(wantTrace) == 0 {
		t.Fatalf("%+v against %+v: %s", a, b, diff)
	}
	for frame, want := range wantSaves {
		if got := gotSaves[frame]; !bytes.Equal(got, want) {
			at := 0
			_, want, _ = bytes.Cut(want, []byte(`"state"`)) // past the checksum
			_, got, _ = bytes.Cut(got, []byte(`"state"`))
			for ; got[at] == want[at]; at++ {
			}
			t.Fatalf("%+v against %+v: after frame %d the saves part at\n%.300s\n%.300s", a, b, frame, want[max(0, at-150):], got[max(0, at-150):])
		}
	}
}

func TestWatchingChangesNothingInAWorld(t *testing.T) {
	for _, workers := range []int{0, 2} {
		for _, maxTicks := range []int{0, 5} {
			t.Run(fmt.Sprint(workers, " workers, MaxTicks ", maxTicks), func(t *testing.T) {
				for seed := range seedsToTry() {
					plain := randomWorld{seed: seed, workers: workers, maxTicks: maxTicks, feuding: true}
					watched := plain
					watched.watched = true
					requireSameGame(t, plain, watched)
				}
			})
		}
	}
}

// Who removes whom depends on the order of ticks, which workers change. Without that, nothing does.
func TestWorkersChangeNothingAmongAgentsThatLeaveEachOtherBe(t *testing.T) {
	for seed := range seedsToTry() {
		plain := randomWorld{seed: seed, maxTicks: int(seed / 2 % 2 * 5)}
		spread := plain
		spread.workers, spread.watched = 2, seed%3 == 0
		requireSameGame(t, plain, spread)
	}
}

func seedsToTry() uint64 {
	if testing.Short() {
		return 4
	}
	return *worldSeeds
}
