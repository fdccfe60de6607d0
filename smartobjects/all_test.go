package smartobjects_test

import (
	"strings"
	"testing"
	"time"

	"github.com/ebimiso/ebimiso/ai"
	"github.com/ebimiso/ebimiso/ai/bt"
	wt "github.com/ebimiso/ebimiso/internal/test/worldtest"
	so "github.com/ebimiso/ebimiso/smartobjects"
	"github.com/ebimiso/ebimiso/systems"
)

func requestAll(queue time.Duration, needs ...string) (all so.RequestAll) {
	for _, need := range needs {
		all.Requests = append(all.Requests, so.RequestAction{Need: need})
	}
	if queue > 0 {
		all.Queue = ai.Const(queue)
	}
	return all
}

func (w *town) tool(need string, at ai.Vec2, behaviour *ai.Graph) ai.Entity {
	return w.place(at, so.ObjectData{Smart: so.Offers{w.offer(need, 1, behaviour)}})
}

func TestAllAreClaimedAtOnceAndUsedInTurn(t *testing.T) {
	w := newTown(t, systems.Options{})
	pickUp := ai.MustCompile("pick-up", ai.Instant("PickUp", func(c *ai.Context) { c.Despawn(so.InUse.Get(c)) }))
	w.tool("ore", wt.V(100, 0), pickUp)
	w.tool("anvil", wt.V(100, 100), twoTicks)
	w.tool("store", wt.V(0, 100), twoTicks)
	agent := w.walker(requestAll(0, "ore", "anvil", "store"), origin)
	w.Run(1)
	w.Expect(t, "init 1, init 1, init 1")
	w.Run(25)
	w.Expect(t, "success 1, release 1, success 1")
	w.expectClaims("1 1")
	w.Finish(agent, ai.Success, 20)
	wt.Equal(t, "being at the last", w.At(agent.Entity()).Dist(wt.V(0, 100)) <= 12, true)
	w.Expect(t, "success 1, release 1, release 1")
	w.expectClaims("")
}

func TestNoneIsClaimedUnlessAllCanBe(t *testing.T) {
	w := newTown(t, systems.Options{})
	w.tool("ore", origin, forever)
	w.food(origin, 1, forever)
	w.person(eat)
	busy, missing, twice := w.person(requestAll(0, "ore", "hunger")), w.person(requestAll(time.Hour, "ore", "gold")), w.person(requestAll(time.Hour, "ore", "ore"))
	late := w.person(requestAll(time.Second, "ore", "hunger"))
	w.Run(5)
	w.expectClaims("1 5? 5?")
	w.Run(10)
	w.Expect(t, "init 1")
	w.expectClaims("1")
	for agent, why := range map[*ai.Instance]so.Reason{busy: so.AllBusy, missing: so.NothingOffers, twice: so.NothingOffers, late: so.AllBusy} {
		w.expectFailure(agent, why)
	}
}

func TestAllAreFreedHoweverItEnds(t *testing.T) {
	for name, end := range map[string]func(w *town, agent *ai.Instance, last ai.Entity){
		"the agent dies":        func(w *town, agent *ai.Instance, _ ai.Entity) { w.Remove(agent.Entity()) },
		"it is swapped":         func(_ *town, agent *ai.Instance, _ ai.Entity) { agent.Swap(forever) },
		"a later object goes":   func(w *town, _ *ai.Instance, last ai.Entity) { w.Remove(last) },
		"a later one is closed": func(w *town, _ *ai.Instance, last ai.Entity) { w.object(last).Disabled = true },
	} {
		w := newTown(t, systems.Options{})
		w.tool("ore", origin, forever)
		last, agent := w.tool("store", origin, forever), w.person(requestAll(0, "ore", "store"))
		w.Run(2)
		end(w, agent, last)
		w.Run(1)
		wt.Equal(t, "the hooks when "+name, w.Take(), "init 1, init 1, release 1, release 1")
		w.expectClaims("")
	}
}

func TestPhilosophersAllEatAmongGreedyNeighbours(t *testing.T) {
	w, forks := newTown(t, systems.Options{}), []string{"a", "b", "c", "d", "e"}
	meals := map[uint64]int{}
	count := ai.Instant("Count", func(c *ai.Context) { meals[c.Agent().Serial()]++ })
	for i, fork := range forks {
		w.tool(fork, origin, ai.MustCompile("use", bt.WaitTicks(1+i)))
		w.Spawn(ai.MustCompile("philosopher", bt.Sequence(requestAll(time.Hour, fork, forks[(i+1)%5]), count)), origin)
		w.Spawn(ai.MustCompile("greedy", bt.Sequence(so.RequestAction{Need: fork, Queue: ai.Const(time.Hour)}, count)), origin)
	}
	for range 600 {
		w.Run(1)
		w.audit()
	}
	for serial := range uint64(10) {
		if meals[serial+1] < 10 {
			t.Fatalf("the meals are %v", meals)
		}
	}
}

func TestRequestAllTakesOnlyPlainRequests(t *testing.T) {
	for node, says := range map[string]string{"idle": "item 2 is not a request", "{request: b, queue: 1s}": "give queue to request_all"} {
		err := systems.NewLibrary().Load(wt.Files("haul.yaml", "format: 1\nroot: {request_all: [{request: a}, "+node+"]}")).Err()
		if err == nil || !strings.Contains(err.Error(), says) {
			t.Errorf("the error for %s is %v", node, err)
		}
	}
}
