package ai_test

import (
	"fmt"
	"slices"
	"testing"
	"time"

	"github.com/ebimiso/ebimiso/ai"
	"github.com/ebimiso/ebimiso/ai/bt"
)

const sixtieth = time.Second / 60

// crowd is agents that note when they tick.
type crowd struct {
	*ai.Runtime
	graph   *ai.Graph
	ticks   []uint64 // the serials, in the latest update
	last    map[uint64]time.Duration
	longest time.Duration // of the times between one agent's ticks
}

// newCrowd also checks that every tick is given the time that really passed.
func newCrowd(t *testing.T, options ai.Options, size int) *crowd {
	cr := &crowd{Runtime: ai.NewRuntime(options), last: map[uint64]time.Duration{}}
	cr.graph = ai.MustCompile("crowd", onEachTick(func(c *ai.Context) {
		serial := c.Agent().Serial()
		assertEqual(t, fmt.Sprint("the delta of agent ", serial), c.Delta(), c.Now()-cr.last[serial])
		cr.ticks, cr.last[serial], cr.longest = append(cr.ticks, serial), c.Now(), max(cr.longest, c.Delta())
	}))
	for range size {
		cr.NewInstance(cr.graph)
	}
	return cr
}

func (cr *crowd) update() []uint64 {
	cr.ticks = nil
	cr.Update(sixtieth)
	return cr.ticks
}

func TestAgentsTickInOrderOfSerial(t *testing.T) {
	cr := newCrowd(t, ai.Options{}, 4)
	cr.Detach(cr.Find(2))
	cr.NewInstance(cr.graph)
	cr.Find(1).Swap(cr.graph)
	assertEqual(t, "order", fmt.Sprint(cr.update()), "[1 3 4 5]")
}

func TestPhases(t *testing.T) {
	cr := newCrowd(t, ai.Options{}, 3)
	cr.Find(1).SetSchedule(ai.Schedule{Phase: ai.Late})
	cr.Find(2).SetSchedule(ai.Schedule{Phase: ai.Manual})
	cr.update()
	cr.LateUpdate(sixtieth)
	assertEqual(t, "the manual agent's clock", cr.Find(2).Now(), 0)
	cr.Find(2).Update(time.Second)
	assertEqual(t, "order", fmt.Sprint(cr.ticks), "[3 1 2]")
	cr.Find(1).SetSchedule(ai.Schedule{})
	assertEqual(t, "after a change back", fmt.Sprint(cr.update()), "[1 3]")
}

func TestIntervalsAreStaggered(t *testing.T) {
	cr := newCrowd(t, ai.Options{}, 600)
	for agent := range cr.Agents() {
		agent.SetSchedule(ai.Schedule{Every: 100 * time.Millisecond})
	}
	for frame := range 60 {
		if count := len(cr.update()); count < 95 || count > 105 {
			t.Fatalf("%d agents tick in frame %d, want about 100", count, frame)
		}
	}
	if cr.longest > 7*sixtieth {
		t.Errorf("an agent waited for %v", cr.longest)
	}
}

func TestAnIntervalThatKeepsChangingStarvesNobody(t *testing.T) {
	cr := newCrowd(t, ai.Options{}, 50)
	for frame := range 600 {
		for agent := range cr.Agents() {
			// As if it were walking away from the camera.
			agent.SetSchedule(ai.Schedule{Every: 100*time.Millisecond + time.Duration(frame)*time.Millisecond/3})
		}
		cr.update()
	}
	if cr.longest > 300*time.Millisecond+sixtieth {
		t.Errorf("an agent waited for %v, though no interval was above 300ms", cr.longest)
	}
}

func TestMaxTicksTakesTurns(t *testing.T) {
	cr := newCrowd(t, ai.Options{MaxTicks: 2}, 6)
	cr.Find(4).Pause()
	for _, want := range []string{"[1 2]", "[3 5]", "[1 6]", "[2 3]", "[5 6]"} {
		assertEqual(t, "turns", fmt.Sprint(cr.update()), want)
	}
	cr.SetMaxTicks(0)
	assertEqual(t, "with no cap", fmt.Sprint(cr.update()), "[1 2 3 5 6]")
}

func TestMaxTicksStarvesNobody(t *testing.T) {
	for name, meddle := range map[string]func(cr *crowd, frame int){
		"a steady crowd": func(*crowd, int) {},
		"mixed intervals and time scales": func(cr *crowd, frame int) {
			cr.Find(ai.Entity(1 + frame%40)).SetSchedule(ai.Schedule{Every: time.Duration(frame%3) * 2 * sixtieth})
			cr.Find(ai.Entity(1 + frame%7)).SetTimeScale(float64(1 + frame%2))
		},
		"a stream of short-lived newcomers": func(cr *crowd, frame int) {
			for i := range 5 {
				cr.NewInstance(cr.graph)
				if frame >= 3 {
					cr.Detach(cr.Find(ai.Entity(41 + (frame-3)*5 + i)))
				}
			}
		},
	} {
		t.Run(name, func(t *testing.T) {
			cr := newCrowd(t, ai.Options{MaxTicks: 5}, 40)
			var turn [41]int
			for frame := range 200 {
				meddle(cr, frame)
				ticked := cr.update()
				assertEqual(t, "agents ticked", len(ticked), 5)
				for serial := 1; serial <= 40; serial++ {
					if slices.Contains(ticked, uint64(serial)) {
						turn[serial] = frame
					} else if frame-turn[serial] > 24 {
						t.Fatalf("by frame %d, agent %d has had no turn since frame %d", frame, serial, turn[serial])
					}
				}
			}
		})
	}
}

func TestSleepersUseNoTurns(t *testing.T) {
	cr := newCrowd(t, ai.Options{}, 2)
	idle := ai.MustCompile("idle", bt.Idle())
	for range 10 {
		cr.NewInstance(idle)
	}
	cr.update()
	cr.update()
	cr.SetMaxTicks(2)
	for range 3 {
		assertEqual(t, "turns", fmt.Sprint(cr.update()), "[1 2]")
	}
}

func TestWhatWakesASleeper(t *testing.T) {
	key := ai.NewKey[int]("key")
	for name, wake := range map[string]func(*ai.Instance){
		"a key":        func(in *ai.Instance) { key.Set(in, 1) },
		"an event":     func(in *ai.Instance) { _ = in.Send(ai.Event{Name: "noise"}) },
		"a swap":       func(in *ai.Instance) { in.Swap(in.Graph()) },
		"a time scale": func(in *ai.Instance) { in.SetTimeScale(2) },
		"a slot":       func(in *ai.Instance) { in.Fill("job", in.Graph()) },
		"a listener":   func(in *ai.Instance) { in.Watch(func(ai.Change) {}) },
	} {
		b := newBench(t)
		agent := b.spawn(bt.Wait(time.Hour))
		b.skip(2)
		assertEqual(t, "asleep before "+name, agent.Asleep(), true)
		wake(agent)
		assertEqual(t, "asleep after "+name, agent.Asleep(), false)
	}
}

func TestASleeperIsNotUpdatedUntilItsTimerRunsOut(t *testing.T) {
	b := newBench(t)
	var updates []time.Duration
	agent := b.spawn(ai.Passive[ai.Node](ai.Action[ai.Timer]{
		Start: func(c *ai.Context, timer *ai.Timer) { timer.Start(c) },
		Update: func(c *ai.Context, timer *ai.Timer) ai.Status {
			if updates = append(updates, c.Now()); timer.Passed(c, 2*time.Second) {
				return ai.Success
			}
			return ai.Running
		},
	}))
	b.skip(21)
	assertEqual(t, "updates", fmt.Sprint(updates), "[100ms 200ms 2.1s]")
	assertEqual(t, "status", agent.Status(), ai.Success)
}

func TestASleeperThatIsNotIsolatedKeepsItsPlaceInAnUpdate(t *testing.T) {
	// The workers at first, from the middle of the third update, and after it.
	for _, workers := range [][3]int{{0, 0, 0}, {1, 1, 1}, {0, 0, 2}, {0, 2, 2}, {1, 0, 0}} {
		rt, alarm := ai.NewRuntime(ai.Options{Workers: workers[0]}), ai.NewKey[int]("alarm")
		var sleeper *ai.Instance
		var reacted []time.Duration
		rt.NewInstance(ai.MustCompile("waker", bt.Sequence(
			bt.Wait(2*tick), ai.Instant("Hire", func(*ai.Context) { rt.SetWorkers(workers[1]) }),
			bt.Wait(tick), onEachTick(func(*ai.Context) { alarm.Set(sleeper, 1) }),
		)))
		sleeper = rt.NewInstance(ai.MustCompile("sleeper", bt.Priority(
			bt.When(ai.Has(alarm), onEachTick(func(c *ai.Context) { reacted = append(reacted, c.Now()) })),
			bt.Otherwise(bt.Idle()),
		)))
		for range 3 {
			rt.Update(tick)
		}
		assertEqual(t, "asleep", sleeper.Asleep(), true)
		rt.SetWorkers(workers[2])
		rt.Update(tick)
		assertEqual(t, fmt.Sprint("reactions with ", workers, " workers"), fmt.Sprint(reacted), "[400ms]")
	}
}

func TestWhatWorkersAskForIsDoneAfterwardsInOrder(t *testing.T) {
	const size = 1024
	hello := ai.NewEvent[uint64]("hello")
	for _, workers := range []int{1, 3, 8} {
		var deferred, heard, want []uint64
		rt := ai.NewRuntime(ai.Options{Workers: workers})
		rt.NewInstance(ai.MustCompile("hub", onEachTick(func(c *ai.Context) {
			assertEqual(t, "calls made before an agent that is not isolated ticks", len(deferred), size)
			heard = slices.AppendSeq(heard, hello.Delivered(c))
		})))
		idle := ai.MustCompile("idle", bt.Idle())
		greeter := ai.MustCompile("greeter", ai.Isolated(onEachTick(func(c *ai.Context) {
			serial := c.Agent().Serial()
			c.Send(hello.With(serial), 1)
			c.Defer(func() { deferred = append(deferred, serial) })
			if c.Agent().Swap(idle); serial%2 == 0 {
				c.Despawn(c.Entity())
			}
		})))
		for range size {
			want = append(want, rt.NewInstance(greeter).Serial())
		}
		rt.Update(tick)
		assertEqual(t, "events heard in the update that sent them", len(heard), 0)
		rt.Update(tick)
		if !slices.Equal(deferred, want) || !slices.Equal(heard, want) {
			t.Errorf("on %d workers, calls came as %v and events as %v", workers, deferred, heard)
		}
		assertEqual(t, "agents left", len(slices.Collect(rt.Agents())), 1+size/2)
		assertEqual(t, "a survivor's graph", rt.Find(3).Graph(), idle)
	}
}

// Under the race detector, this also shows that a sender reads nothing that its receiver's tick writes.
func TestWorkersSendToEachOtherButNotToThoseWhoLeft(t *testing.T) {
	const size = 512
	rt := ai.NewRuntime(ai.Options{Workers: 4})
	var refused []ai.Entity
	greeter := ai.MustCompile("greeter", ai.Isolated(onEachTick(func(c *ai.Context) {
		if opposite := size + 1 - c.Entity(); !c.Send(ai.Event{Name: "hello"}, opposite) {
			c.Defer(func() { refused = append(refused, opposite) })
		}
	})))
	for range size {
		rt.NewInstance(greeter)
	}
	rt.Detach(rt.Find(7))
	for range 5 {
		rt.Update(tick)
	}
	assertEqual(t, "those who got nothing", fmt.Sprint(refused), "[7 7 7 7 7]")
}
