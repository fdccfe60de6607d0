package ai_test

import (
	"errors"
	"fmt"
	"math/rand/v2"
	"slices"
	"testing"
	"time"

	"github.com/ebimiso/ebimiso/ai"
	"github.com/ebimiso/ebimiso/ai/bt"
	"github.com/ebimiso/ebimiso/ai/fsm"
	"github.com/ebimiso/ebimiso/internal/test/allocs"
)

// rumour is as large as a payload that is held in its event can be.
type rumour struct {
	At     ai.Vec2
	Text   string
	Sure   bool
	Number int
}

func rumourOf(n int) rumour {
	return rumour{ai.Vec2{X: float64(n), Y: -1}, fmt.Sprint("r", n), n%2 == 0, n}
}

func TestABulletinKeepsOrderAndTheLimit(t *testing.T) {
	count, payloads := ai.NewEvent[int]("count"), make([]int, ai.MaxQueuedEvents+5)
	for i := range payloads {
		payloads[i] = i
	}
	var bulletin ai.Bulletin[int]
	bulletin.Post(count, payloads)
	var got []int
	latest := 0
	agent := newBench(t).spawn(onEachTick(func(c *ai.Context) {
		got = slices.AppendSeq(got, count.Delivered(c))
		latest, _ = count.Payload(c)
	}))
	err := errors.Join(bulletin.Send(agent, 0, 10), agent.Send(count.With(10)), bulletin.Send(agent, 3, 3), bulletin.Send(agent, 11, 20))
	if full := bulletin.Send(agent, 20, len(payloads)); err != nil || !errors.Is(full, ai.ErrQueueFull) {
		t.Fatal(err, full)
	}
	agent.Update(0)
	if !slices.Equal(got, payloads[:ai.MaxQueuedEvents]) || latest != ai.MaxQueuedEvents-1 || bulletin.Send(agent, 0, ai.MaxQueuedEvents) != nil {
		t.Errorf("it got %d events, of which the latest is %d", len(got), latest)
	}
}

func TestABulletinComesToTheSameAsASendOfEach(t *testing.T) {
	compareWithSends(t, rumourOf)
	compareWithSends(t, func(n int) string { return fmt.Sprint(n) })
	compareWithSends(t, func(n int) ai.Vec2 { return ai.Vec2{X: float64(n)} })
	// These cannot be held in an event.
	compareWithSends(t, func(n int) []int { return []int{n} })
	compareWithSends(t, func(n int) struct{ A, B string } { return struct{ A, B string }{"a", fmt.Sprint(n)} })
	compareWithSends(t, func(n int) struct{ A, B, C, D, E int } { return struct{ A, B, C, D, E int }{E: n} })
}

func compareWithSends[T any](t *testing.T, payloadOf func(int) T) {
	for seed := range uint64(6) {
		got, want := gossip(t, seed, true, payloadOf), gossip(t, seed, false, payloadOf)
		assertEqual(t, "the length of the story", len(got), len(want))
		for i := range min(len(got), len(want)) {
			if got[i] != want[i] {
				t.Fatalf("seed %d gives %s; want %s", seed, got[i], want[i])
			}
		}
	}
}

// gossip posts events to agents that tick at different rates, and pauses, rewinds and loads them. It returns
// what they heard, every save, and at the end what each event that they kept holds by then.
func gossip[T any](t *testing.T, seed uint64, shared bool, payloadOf func(int) T) (story []string) {
	news, key, random := ai.NewEvent[T]("news"), ai.NewKey[T]("key"), rand.New(rand.NewPCG(seed, 1))
	var kept []ai.Event
	graph := ai.MustCompile("gossip", bt.Parallel(bt.Loop(bt.AlwaysSucceed(ai.Received("news").Into(key))), onEachTick(func(c *ai.Context) {
		latest, _ := news.Payload(c)
		kept, story = append(kept, c.Events()...), append(story, fmt.Sprint(slices.Collect(news.Delivered(c)), latest, key.Get(c)))
	})))
	rt := newBench(t).rt
	var agents []*ai.Instance
	for i := range 4 {
		agents = append(agents, rt.NewInstance(graph))
		agents[i].SetSchedule(ai.Schedule{Every: time.Duration(i*i) * tick})
	}
	var bulletin ai.Bulletin[T]
	var snapshot ai.Snapshot
	for frame := range 60 {
		payloads := []T{payloadOf(3 * frame), payloadOf(3*frame + 1), payloadOf(3*frame + 2)}
		bulletin.Post(news, payloads)
		for _, agent := range agents {
			if first := random.IntN(4); shared {
				assertEqual(t, "sending", bulletin.Send(agent, first, 3), nil)
			} else {
				for _, payload := range payloads[first:] {
					assertEqual(t, "sending", agent.Send(news.With(payload)), nil)
				}
			}
		}
		clear(payloads)
		save := saveOf(t, rt)
		story = append(story, string(save))
		var err error
		switch agent, choice := agents[random.IntN(len(agents))], random.IntN(16); {
		case frame == 0 || choice == 0:
			err = rt.Snapshot(&snapshot)
		case choice == 1:
			_, err = rt.Restore(&snapshot, nil)
		case choice == 2:
			_, err = rt.Restore(&snapshot, func(e ai.Entity) (ai.Entity, bool) { return e, true })
		case choice == 3:
			_, err = rt.Load(save, nil, func(string) *ai.Graph { return graph })
		case choice == 4:
			agent.Stop()
			agent.Start()
		case choice == 5:
			agent.Pause()
		default:
			agent.Unpause()
		}
		assertEqual(t, "the error", err, nil)
		rt.Update(tick)
	}
	for _, e := range kept {
		payload, ok := news.In(e)
		story = append(story, fmt.Sprint(payload, ok, e.Fires(fmt.Sprint(payload))))
	}
	return story
}

func TestABulletinForgetsNothingThatALaggardAwaits(t *testing.T) {
	b, news := newBench(t), ai.NewEvent[rumour]("news")
	var got, want []rumour
	agent := b.spawn(onEachTick(func(c *ai.Context) { got = slices.AppendSeq(got, news.Delivered(c)) }))
	var bulletin ai.Bulletin[rumour]
	for i := range 500 {
		want = append(want, rumourOf(2*i), rumourOf(2*i+1))
		bulletin.Post(news, want[2*i:])
		assertEqual(t, "sending", bulletin.Send(agent, 0, 2), nil)
	}
	b.skip(1)
	assertEqual(t, "whether it heard all", slices.Equal(got, want), true)
}

func TestABulletinAllocatesNothing(t *testing.T) {
	news, key := ai.NewEvent[rumour]("news"), ai.NewKey[rumour]("key")
	rt, payloads, kept := ai.NewRuntime(ai.Options{Workers: 2}), []rumour{rumourOf(1), rumourOf(2)}, make([]ai.Event, 2)
	agents := []*ai.Instance{
		rt.NewInstance(ai.MustCompile("keeper", onEachTick(func(c *ai.Context) { copy(kept, c.Events()) }))),
		rt.NewInstance(ai.MustCompile("machine", fsm.Machine(fsm.State("a", nil, fsm.To("b").Event("news")), fsm.State("b", nil, fsm.To("a").Event("news"))))),
		rt.NewInstance(ai.MustCompile("storer", bt.Loop(bt.AlwaysSucceed(ai.Received("news").Into(key))))),
	}
	agents[2].SetSchedule(ai.Schedule{Every: 5 * tick})
	var bulletin ai.Bulletin[rumour]
	var snapshot ai.Snapshot
	assertEqual(t, "allocations", allocs.Steady(func() {
		for frame := range 300 {
			bulletin.Post(news, payloads)
			for _, agent := range agents {
				_ = bulletin.Send(agent, 0, 2)
			}
			if frame%10 == 0 {
				_ = rt.Snapshot(&snapshot)
				_, _ = rt.Restore(&snapshot, nil)
			}
			rt.Update(tick)
		}
	}), 0)
	assertEqual(t, "stored", key.Get(agents[2]), payloads[1])
}
