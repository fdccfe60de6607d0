package smartobjects_test

import (
	"testing"
	"time"

	"github.com/ebimiso/ebimiso/ai"
	"github.com/ebimiso/ebimiso/ai/bt"
	wt "github.com/ebimiso/ebimiso/internal/test/worldtest"
	so "github.com/ebimiso/ebimiso/smartobjects"
	"github.com/ebimiso/ebimiso/systems"
)

func TestLikeDeskDoesNotStandIdleBesideAQueue(t *testing.T) {
	w := newTown(t, systems.Options{})
	serve := ai.MustCompile("serve", bt.Wait(10*time.Second))
	w.food(origin, 1, serve)
	w.food(wt.V(50, 0), 1, serve)
	for range 8 {
		w.person(waitToEat)
	}
	for tick := range 400 {
		w.Run(1)
		w.audit()
		users := 0
		for _, claim := range w.Claims() {
			if !claim.Queued {
				users++
			}
		}
		if users < 2 && tick%100 > 8 {
			t.Fatalf("at tick %d the claims are %v", tick, w.Claims())
		}
	}
	w.expectClaims("7 8")
}

func TestVacancyGoesToTheLongestWaiterThatWouldHaveIt(t *testing.T) {
	w := newTown(t, systems.Options{})
	w.food(wt.V(-100, 0), 1, forever, "hot")
	w.food(wt.V(100, 0), 1, forever, "hot")
	cold := w.food(wt.V(0, 300), 1, forever)
	at := func(request so.RequestAction, at ai.Vec2) *ai.Instance {
		agent := w.person(request)
		w.Put(agent.Entity(), at)
		return agent
	}
	at(eat, wt.V(-100, 0))
	at(eat, wt.V(100, 0))
	leaver := at(eat, origin)
	fussy, near := waitToEat, waitToEat
	fussy.Tags, near.Within = []string{"hot"}, ai.Const(50.0)
	at(fussy, wt.V(-100, 0))
	at(near, wt.V(100, 0))
	mover := at(waitToEat, wt.V(100, 0))
	at(waitToEat, wt.V(-100, 0))
	w.Run(1)
	leaver.Stop()
	newcomer := w.person(eat)
	w.Run(1)
	w.expectClaims("1 2 4? 5? 6 7?")
	wt.Equal(t, "the key of the one that moved", chosen.Get(mover), cold)
	w.expectFailure(newcomer, so.AllBusy)
}

func TestWaitersFindNewObjectsHoweverManyTheQueues(t *testing.T) {
	for _, queues := range []int{1, 50} {
		w := newTown(t, systems.Options{})
		var waiters []*ai.Instance
		for i := range queues {
			at := wt.V(float64(100*i), 0)
			w.food(at, 1, forever)
			w.Put(w.person(eat).Entity(), at)
		}
		for i := range queues {
			waiters = append(waiters, w.person(waitToEat))
			w.Put(waiters[i].Entity(), wt.V(float64(100*i), 0))
		}
		w.Run(3)
		fresh := w.food(wt.V(0, 9000), 1, forever)
		w.Run(5)
		w.audit()
		wt.Equal(t, "the first waiter's object", so.Requests(waiters[0])[0].Claim, so.Claim{Object: fresh, Agent: waiters[0].Entity()})
	}
}
