package smartobjects_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/yohamta/donburi"

	"github.com/ebimiso/ebimiso/ai"
	"github.com/ebimiso/ebimiso/ai/bt"
	"github.com/ebimiso/ebimiso/components"
	wt "github.com/ebimiso/ebimiso/internal/test/worldtest"
	so "github.com/ebimiso/ebimiso/smartobjects"
	"github.com/ebimiso/ebimiso/systems"
)

// inn is a town with queues, linked objects and kept requests, which can be
// built again with other ids. An entity's lasting id is its index plus 1.
type inn struct {
	*town
	entities []ai.Entity
}

var (
	innSit  = so.RequestAction{Need: "sit", Queue: ai.Const(15 * wt.Step)}
	innMeal = ai.MustCompile("meal", bt.Sequence(bt.Wait(2*wt.Step), innSit))
	innWhim = ai.Linger(ai.Check("Whim", func(c *ai.Context) bool { return c.Rand().IntN(25) == 0 }), 4*wt.Step)
	guest   = ai.MustCompile("guest", bt.Priority(bt.When(innWhim, components.Wander(40)), bt.Otherwise(bt.Keep(bt.Random(waitToEat, innSit)))))
)

func newInn(t *testing.T, budget int, backwards bool) *inn {
	grid, at := wt.Map(yard)
	w := &inn{town: newTown(t, systems.Options{Grid: grid, PathBudget: budget}), entities: make([]ai.Entity, 9)}
	for n := range w.entities {
		i := n
		if backwards {
			i = len(w.entities) - 1 - n
		}
		switch {
		case i < 2: // alike, so that ties matter
			w.entities[i] = w.food(wt.V(30, 90), 0.5, innMeal)
			w.object(w.entities[i]).Line = wt.V(20, 0)
		case i < 4:
			w.entities[i] = w.place(at[rune("fw"[i-2])], so.ObjectData{Smart: so.Offers{w.offer("sit", 1, twoTicks)}})
		default:
			agent := w.walker(eat, at['a'])
			agent.Swap(guest)
			agent.SetRunOnce(false)
			components.Movement.Get(w.Entry(agent.Entity())).Separation = 10
			w.entities[i] = agent.Entity()
		}
	}
	return w
}

func (w *inn) save() []byte {
	save, err := w.Save(func(e donburi.Entity) uint64 { return uint64(slices.Index(w.entities, ai.Entity(e)) + 1) })
	if err != nil {
		w.t.Fatal(err)
	}
	return save
}

func (w *inn) entityOf(id uint64) (donburi.Entity, bool) {
	if id-1 >= uint64(len(w.entities)) {
		return donburi.Null, false
	}
	return donburi.Entity(w.entities[id-1]), w.Exists(w.entities[id-1])
}

func (w *inn) counterpartIn(other *inn) func(donburi.Entity) (donburi.Entity, bool) {
	return func(e donburi.Entity) (donburi.Entity, bool) {
		return other.entityOf(uint64(slices.Index(w.entities, ai.Entity(e)) + 1))
	}
}

func (w *inn) load(save []byte) []ai.Restart {
	restarts, err := w.Load(save, w.entityOf, guest)
	if err != nil {
		w.t.Fatal(err)
	}
	w.audit()
	return restarts
}

func (w *inn) positions() (list []ai.Vec2) {
	for _, e := range w.entities {
		list = append(list, w.At(e))
	}
	return list
}

func (w *inn) setPositions(list []ai.Vec2) {
	for i, e := range w.entities {
		w.Put(e, list[i])
	}
}

// play returns the hooks that the next ticks call, and the state that they end in.
func (w *inn) play(ticks int) string {
	w.Run(ticks)
	w.audit()
	return fmt.Sprint(w.Take(), w.positions(), string(w.save()))
}

func TestClaimsSurviveALoadAndARestoreAtAnyTick(t *testing.T) {
	for _, budget := range []int{0, 10} {
		w, seen := newInn(t, budget, false), ""
		var snapshot systems.Snapshot
		for tick := range 120 {
			w.Run(1)
			seen += w.Take()
			save, positions := w.save(), w.positions()
			wt.Equal(t, "the snapshot's error", w.Snapshot(&snapshot), nil)
			want := w.play(12)

			other := newInn(t, budget, true)
			other.setPositions(positions)
			wt.Equal(t, "the restarts", fmt.Sprint(other.load(save)), "[]")
			other.Expect(t, "")
			if got := other.play(12); got != want {
				t.Fatalf("budget %d: after a load at tick %d:\n%s\nwant\n%s", budget, tick, got, want)
			}

			for _, replay := range []bool{true, false} {
				w.setPositions(positions)
				restarts, err := w.Restore(&snapshot, nil)
				wt.Equal(t, "the restarts and the error", fmt.Sprint(restarts, err), "[] <nil>")
				w.Expect(t, "")
				if w.audit(); replay && w.play(12) != want {
					t.Fatalf("budget %d: a restore at tick %d went another way", budget, tick)
				}
			}
		}
		for _, hook := range []string{"init", "success", "unpause", "release"} {
			wt.Equal(t, "whether the run had several of "+hook, strings.Count(seen, hook) > 3, true)
		}
	}
}

func TestTwoRivalsForOneSeatAreRestoredAndOneHoldsIt(t *testing.T) {
	rival := ai.MustCompile("rival", waitToEat)
	build := func() *inn {
		w := &inn{town: newTown(t, systems.Options{})}
		w.entities = []ai.Entity{w.food(origin, 1, forever), w.food(origin, 1, forever)}
		for range 3 {
			agent := w.Spawn(rival, origin)
			agent.SetRunOnce(true)
			w.entities = append(w.entities, agent.Entity())
		}
		return w
	}
	t.Run("as saved", func(t *testing.T) {
		w, other := build(), build()
		w.Run(1)
		other.load(w.save())
		other.expectClaims("1 2 3?")
		other.Find(other.entities[2]).Stop()
		other.Run(1)
		other.Expect(t, "release 1, init 3")
	})
	t.Run("with the holder left out", func(t *testing.T) {
		w, other := build(), build()
		w.Run(1)
		other.Remove(other.entities[2])
		other.load(w.save())
		other.Run(1)
		other.expectClaims("2 3")
	})
	t.Run("with the seat left out", func(t *testing.T) {
		w, other := build(), build()
		w.Run(1)
		other.Remove(other.entities[0])
		other.load(w.save())
		other.Run(1)
		other.expectClaims("2")
		other.expectFailure(other.Find(other.entities[2]), so.ObjectGone)
		other.expectFailure(other.Find(other.entities[4]), so.ObjectGone)
	})
	t.Run("with two seats made one", func(t *testing.T) {
		w, other := build(), build()
		w.Run(1)
		other.Remove(other.entities[1])
		other.entities[1] = other.entities[0]
		wt.Equal(t, "the number of restarts", len(other.load(w.save())), 1)
		other.Run(1)
		other.expectClaims("1 3? 2?")
		other.Expect(t, "")
	})
}
