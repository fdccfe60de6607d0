package smartobjects_test

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"testing"
	"time"

	"github.com/ebimiso/ebimiso/ai"
	"github.com/ebimiso/ebimiso/ai/bt"
	"github.com/ebimiso/ebimiso/components"
	wt "github.com/ebimiso/ebimiso/internal/test/worldtest"
	so "github.com/ebimiso/ebimiso/smartobjects"
	"github.com/ebimiso/ebimiso/systems"
)

const longestQueue = 4 * time.Second

// citizen does all that takes several agents or objects, and is now and then called away.
var citizen = func() *ai.Graph {
	queue := ai.Const(longestQueue)
	errand := bt.Random(
		so.RequestAction{Need: "chat", Queue: queue}, so.RequestAction{Need: "chat"},
		so.RequestAction{Need: "saw", Invite: friend, Queue: queue}, so.RequestAction{Need: "saw"},
		so.RequestAction{Need: "bed", Own: so.OwnTake, Queue: queue}, so.RequestAction{Need: "bed", Own: so.OwnPrefer, Queue: queue}, so.Disown("bed"),
		requestAll(longestQueue, "bed", "desk"), requestAll(longestQueue, "desk", "saw", "chat"),
		so.RequestAction{Need: "desk", Queue: queue}, so.RequestAction{Need: "attack", Queue: queue}, so.Decline(""),
	)
	whim := ai.Linger(ai.Check("Whim", func(c *ai.Context) bool { return c.Rand().IntN(120) == 0 }), 4*wt.Step)
	return ai.MustCompile("citizen", bt.Priority(
		bt.When(whim, components.Wander(40)),
		bt.When(so.Invited("chat"), so.Join("chat")),
		bt.When(so.Invited("saw"), so.Join("saw")),
		bt.Otherwise(bt.Random(errand, bt.Keep(errand))),
	))
}()

// city is an inn of citizens, whose objects count their hooks.
type city struct {
	inn
	held      map[so.Claim]int // OnInitialize less OnRelease
	successes map[string]int
	trap      func(c *ai.Context, r so.Request) // the next hook calls it
}

const cityObjects, citySize = 7, 15

func newCity(t *testing.T, backwards bool) *city {
	w := &city{inn{newTown(t, systems.Options{}), make([]ai.Entity, citySize)}, map[so.Claim]int{}, map[string]int{}, nil}
	for n := range citySize {
		if backwards {
			n = citySize - 1 - n
		}
		w.found(n)
	}
	w.befriend()
	return w
}

func (w *city) befriend() {
	for i := cityObjects; i < citySize; i++ {
		friend.Set(w.Find(w.entities[i]), w.entities[cityObjects+(i+1-cityObjects)%(citySize-cityObjects)])
	}
}

// found makes the entity with an index.
func (w *city) found(i int) {
	offer := so.Offer{Need: "chat", Amount: 1}
	data, at := so.ObjectData{}, wt.V(float64(i%4*45), float64(i/4*45))
	offer.Behaviour, offer.Patience = twoTicks, 2*time.Second
	count := func(change int) func(*ai.Context, so.Request) {
		return func(c *ai.Context, r so.Request) {
			w.held[so.Claim{Agent: c.Entity(), Object: r.Object}] += change
			if trap := w.trap; trap != nil {
				w.trap = nil
				trap(c, r)
			}
		}
	}
	spring := count(0)
	offer.OnInitialize, offer.OnRelease = count(1), count(-1)
	offer.OnAbandon = func(c *ai.Context, r so.Request, _ so.Reason) { spring(c, r) }
	offer.OnComplete = func(c *ai.Context, r so.Request, _ ai.Status) { w.successes[r.Need]++; spring(c, r) }
	if i < cityObjects {
		offer.Need, w.entities[i] = []string{"bed", "bed", "bed", "desk", "desk", "saw", "attack"}[i], w.Thing(at, so.Object)
	} else {
		w.entities[i], offer.Host = w.Spawn(citizen, at, so.Object, components.Movement).Entity(), forever
		body := components.Movement.Get(w.Entry(w.entities[i]))
		body.Solid, body.Radius = i%2 == 0, 5
	}
	switch offer.Need {
	case "saw":
		offer.Roles, data.Slots = []so.Role{{Name: "pusher", Behaviour: twoTicks}, {Name: "puller"}}, 2
	case "attack":
		data.Ring = 35
	}
	data.Smart = so.Offers{offer}
	*w.object(w.entities[i]) = data
}

func (w *city) upset(random *rand.Rand) {
	i := random.IntN(citySize)
	e, agent := w.entities[i], w.World.World().Agent(w.entities[i])
	switch choice := random.IntN(8); {
	case choice == 0:
		w.Remove(e)
	case choice == 7:
		w.trap = func(c *ai.Context, r so.Request) {
			if doomed := []ai.Entity{e, c.Entity(), r.Object, so.Partner.Get(c)}[random.IntN(4)]; w.Exists(doomed) {
				w.Remove(doomed)
			}
		}
	case choice == 1:
		w.object(e).Disabled = random.IntN(3) == 0
	case choice == 2 && i < 3:
		w.give(e, w.entities[cityObjects+random.IntN(citySize-cityObjects)])
	case agent == nil:
		w.Put(e, w.At(e).Add(wt.V(random.Float64()*20-10, random.Float64()*20-10)))
	case choice == 3:
		agent.Swap(citizen)
	case choice == 4:
		agent.Pause()
	case choice == 5:
		agent.Push(ai.MustCompile("stunned", bt.WaitTicks(random.IntN(30))))
	}
	for _, e := range w.entities[cityObjects:] {
		if random.IntN(4) == 0 && w.Exists(e) {
			w.Find(e).Unpause()
		}
	}
}

// refound replaces those who have been removed.
func (w *city) refound() {
	for i, e := range w.entities {
		if !w.Exists(e) {
			w.found(i)
		}
	}
	w.befriend()
}

func TestNothingLeaksAndNobodyWaitsForEver(t *testing.T) {
	successes, seeds := map[string]int{}, uint64(20)
	if testing.Short() {
		seeds = 5
	}
	for seed := range seeds {
		w, random := newCity(t, false), rand.New(rand.NewPCG(seed, 1))
		w.successes = successes
		for tick := range 400 {
			if random.IntN(4) == 0 {
				w.upset(random)
			}
			w.Run(1)
			w.refound()
			if w.audit(); so.Leaks(w.World.World()) > 0 {
				t.Fatalf("seed %d leaks at tick %d", seed, tick)
			}
		}
		w.trap = nil
		// With no new errands, every request under way must come to its end.
		for _, e := range w.entities[cityObjects:] {
			w.Find(e).Unpause()
			w.Find(e).SetRunOnce(true)
		}
		w.Run(400)
		w.expectClaims("")
		for claim, count := range w.held {
			wt.Equal(t, fmt.Sprint("seed ", seed, ": the hooks' balance for ", claim), count, 0)
		}
		for _, e := range w.entities[cityObjects:] {
			wt.Equal(t, "whether an agent is still running", w.Find(e).Status() == ai.Running, false)
			w.Remove(e)
		}
		wt.Equal(t, "an owner", slices.ContainsFunc(w.entities, func(e ai.Entity) bool { return w.owner(e) != 0 }), false)
		wt.Equal(t, "the leaks", so.Leaks(w.World.World()), 0)
	}
	for _, need := range []string{"bed", "desk", "saw", "chat", "attack"} {
		wt.Equal(t, fmt.Sprint("whether ", need, " often succeeded in ", successes), successes[need] > 3*int(seeds), true)
	}
}

func TestCityResumesExactly(t *testing.T) {
	w := newCity(t, false)
	var snapshot systems.Snapshot
	for round := range 40 {
		w.Run(3 + round%3)
		save, positions := w.save(), w.positions()
		wt.Equal(t, "the snapshot's error", w.Snapshot(&snapshot), nil)
		want := w.play(8)

		other := newCity(t, true)
		other.setPositions(positions)
		restarts, err := other.Load(save, other.entityOf, citizen)
		wt.Equal(t, "the restarts and the error", fmt.Sprint(restarts, err), "[] <nil>")
		if got := other.play(8); got != want {
			t.Fatalf("after a load in round %d:\n%s\nwant\n%s", round, got, want)
		}
		for _, replay := range []bool{true, false} {
			w.setPositions(positions)
			restarts, err := w.Restore(&snapshot, nil)
			wt.Equal(t, "the restarts and the error", fmt.Sprint(restarts, err), "[] <nil>")
			if replay && w.play(8) != want || so.Leaks(w.World.World()) > 0 {
				t.Fatalf("a restore in round %d went another way", round)
			}
		}
	}
	wt.Equal(t, fmt.Sprint("how many sorts of thing succeeded in ", w.successes), len(w.successes), 5)
	wt.Equal(t, "whether a bed has an owner", slices.ContainsFunc(w.entities, func(e ai.Entity) bool { return w.owner(e) != 0 }), true)
}

func TestPartnerThatALoadLeavesOutHasLeft(t *testing.T) {
	player := ai.MustCompile("player", play)
	build := func() *inn {
		w := &inn{town: newTown(t, systems.Options{})}
		w.entities = []ai.Entity{w.seesaw(), w.Spawn(player, origin).Entity(), w.Spawn(player, origin).Entity()}
		return w
	}
	w, other := build(), build()
	w.Run(3)
	other.Remove(other.entities[2])
	_, err := other.Load(w.save(), other.entityOf, player)
	wt.Equal(t, "the error", err, nil)
	other.Run(1)
	wt.Equal(t, "the reason", so.LastFailure(other.Find(other.entities[1])), so.PartnerLeft)
	other.expectClaims("")
}

func TestCityDoesNotAllocate(t *testing.T) {
	w := newCity(t, false)
	w.Run(6000)
	wt.Equal(t, "the allocations in 100 ticks", testing.AllocsPerRun(20, func() { w.Run(100) }), 0)
}
