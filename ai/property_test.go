package ai_test

import (
	"errors"
	"flag"
	"fmt"
	"log/slog"
	"slices"
	"testing"
	"time"

	"github.com/ebimiso/ebimiso/ai"
	"github.com/ebimiso/ebimiso/internal/test/testkit"
)

var propertySeeds = flag.Uint64("seeds", 30, "how many random behaviours each property is tried on")

// trial is some agents on random graphs, under random orders.
type trial struct {
	testkit.Config
	options ai.Options
	agents  int
	frames  int
	calm    bool // no orders from outside
	before  func(frame int, rt *ai.Runtime, agents []*ai.Instance)
}

// run returns the leaves' calls, with what the game could see of each agent after each frame.
func (tr trial) run(t *testing.T) (trace testkit.Trace) {
	t.Helper()
	kit := testkit.New(tr.Config)
	tr.options.Seed, tr.options.Logger = tr.Seed, slog.New(slog.DiscardHandler)
	tr.options.OnFault = func(f *ai.Fault) {
		if !errors.Is(f, testkit.ErrPlanted) {
			t.Fatalf("%+v: %v", tr.Config, f)
		}
	}
	rt := ai.NewRuntime(tr.options)
	var agents []*ai.Instance
	for i := range tr.agents {
		agent := rt.NewInstance(kit.Graphs[len(kit.Graphs)-1-i%len(kit.Graphs)])
		agent.Fill("job", kit.Graphs[0])
		agents = append(agents, agent)
	}
	for frame := range tr.frames {
		if !tr.calm {
			kit.Disturb(frame, agents...)
		}
		if tr.before != nil {
			tr.before(frame, rt, agents)
		}
		rt.Update(testkit.Step)
		trace = append(trace, kit.Take()...)
		for _, agent := range agents {
			trace = append(trace, testkit.Entry{Serial: agent.Serial(), Time: agent.Now(), Hook: testkit.Call, Leaf: "status", Note: agent.Status().String()})
		}
	}
	for _, agent := range agents {
		rt.Detach(agent)
	}
	return append(trace, kit.Take()...)
}

func eachTrial(config testkit.Config, try func(tr trial)) {
	for config.Seed = range *propertySeeds {
		try(trial{Config: config, agents: 3, frames: 80, calm: config.Seed%4 == 0})
	}
}

func requireSameTrace(t *testing.T, a, b trial) {
	t.Helper()
	if diff := a.run(t).ByAgent().Diff(b.run(t).ByAgent()); diff != "" {
		t.Fatalf("%+v: %s", a.Config, diff)
	}
}

func TestEveryStartGetsOneStop(t *testing.T) {
	for name, config := range map[string]testkit.Config{
		"trees":         {TreesOnly: true},
		"all paradigms": {},
		"panics":        {Panics: true},
		"sleepers":      {Sleepy: true, Panics: true},
	} {
		t.Run(name, func(t *testing.T) {
			eachTrial(config, func(tr trial) {
				if err := tr.run(t).Balanced(); err != nil {
					t.Fatalf("%+v: %v", tr.Config, err)
				}
			})
		})
	}
}

func TestWatchingChangesNoDecision(t *testing.T) {
	for _, period := range []int{1000, 3} {
		t.Run(fmt.Sprint("toggled every ", period, " frames"), func(t *testing.T) {
			eachTrial(testkit.Config{}, func(plain trial) {
				plain.TreesOnly, plain.Panics = plain.Seed%2 == 0, plain.Seed%5 == 0
				watched, cancels := plain, make([]func(), plain.agents)
				watched.before = func(frame int, _ *ai.Runtime, agents []*ai.Instance) {
					for i, agent := range agents {
						switch frame % (2 * period) {
						case 0:
							cancels[i] = agent.Watch(func(ai.Change) {})
						case period:
							cancels[i]()
						}
					}
				}
				requireSameTrace(t, plain, watched)
			})
		})
	}
}

func TestAListenerHearsOneStopForEachStart(t *testing.T) {
	eachTrial(testkit.Config{}, func(tr trial) {
		open := map[ai.Element]int{}
		tr.agents, tr.before = 1, func(frame int, _ *ai.Runtime, agents []*ai.Instance) {
			if frame > 0 {
				return
			}
			agents[0].Watch(func(change ai.Change) {
				switch change.Type {
				case ai.Started:
					open[change.Node]++
				case ai.Stopped:
					open[change.Node]--
				}
			})
		}
		tr.run(t)
		for node, count := range open {
			if count != 0 {
				t.Fatalf("%+v: %s has %d more starts than stops", tr.Config, node.Path(), count)
			}
		}
	})
}

func TestSleepingChangesNoDecision(t *testing.T) {
	unread := ai.NewKey[int]("unread")
	for name, schedule := range map[string]ai.Schedule{"every update": {}, "at an interval": {Every: 250 * time.Millisecond}} {
		t.Run(name, func(t *testing.T) {
			var slept, chances int
			eachTrial(testkit.Config{Sleepy: true}, func(sleepy trial) {
				awake := sleepy
				sleepy.before = func(_ int, _ *ai.Runtime, agents []*ai.Instance) {
					for _, agent := range agents {
						agent.SetSchedule(schedule)
						if chances++; agent.Asleep() {
							slept++
						}
					}
				}
				awake.before = func(frame int, _ *ai.Runtime, agents []*ai.Instance) {
					for _, agent := range agents {
						agent.SetSchedule(schedule)
						unread.Set(agent, frame) // which wakes it
					}
				}
				requireSameTrace(t, sleepy, awake)
			})
			if slept < chances/20 {
				t.Errorf("agents slept in only %d of %d frames, which proves little", slept, chances)
			}
		})
	}
}

func TestAnyNumberOfWorkersGivesOneResult(t *testing.T) {
	for seed := range max(4, *propertySeeds/40) {
		one := trial{Config: testkit.Config{Seed: seed, Isolated: true, Panics: true, Sleepy: seed%2 == 0}, agents: 520, frames: 20}
		one.options = ai.Options{Workers: 1, MaxTicks: int(seed % 3 * 200)}
		one.before = func(frame int, _ *ai.Runtime, agents []*ai.Instance) {
			agents[frame*17].Watch(func(ai.Change) {}) // which keeps it off the workers
		}
		want := one.run(t).ByAgent()
		if err := want.Balanced(); err != nil {
			t.Fatalf("%+v: %v", one.Config, err)
		}
		for _, workers := range []int{2, 4} {
			many := one
			many.options.Workers = workers
			if diff := want.Diff(many.run(t).ByAgent()); diff != "" {
				t.Fatalf("%+v on %d workers: %s", one.Config, workers, diff)
			}
		}
	}
}

func TestAnAgentDecidesAlikeOnAndOffAWorker(t *testing.T) {
	eachTrial(testkit.Config{Isolated: true, Panics: true}, func(off trial) {
		off.agents = 1
		on := off
		on.options.Workers = 1
		requireSameTrace(t, off, on)
	})
}

func TestTickingByHandIsTheSameAsAnUpdate(t *testing.T) {
	eachTrial(testkit.Config{Panics: true}, func(together trial) {
		together.agents, together.Sleepy = 1, together.Seed%2 == 0
		byHand := together
		byHand.before = func(_ int, _ *ai.Runtime, agents []*ai.Instance) {
			agents[0].SetSchedule(ai.Schedule{Phase: ai.Manual})
			agents[0].Update(testkit.Step)
		}
		requireSameTrace(t, together, byHand)
	})
}

func TestAgentsThatShareAGraphStayApart(t *testing.T) {
	eachTrial(testkit.Config{}, func(alone trial) {
		alone.agents, alone.calm = 1, true
		among := alone
		among.agents = 5 // the first and the last share a graph
		first := slices.DeleteFunc(among.run(t), func(e testkit.Entry) bool { return e.Serial != 1 })
		if diff := alone.run(t).Diff(first); diff != "" {
			t.Fatalf("%+v: %s", alone.Config, diff)
		}
	})
}
