package smartobjects_test

import (
	"fmt"
	"testing"

	"github.com/ebimiso/ebimiso/ai"
	"github.com/ebimiso/ebimiso/ai/bt"
	wt "github.com/ebimiso/ebimiso/internal/test/worldtest"
	so "github.com/ebimiso/ebimiso/smartobjects"
	"github.com/ebimiso/ebimiso/systems"
)

func owning(own so.Owning) so.RequestAction {
	return so.RequestAction{Need: "hunger", Into: chosen, Own: own}
}

func (w *town) owner(object ai.Entity) ai.Entity { return so.Owner(w.World.World(), object) }

func (w *town) give(object, owner ai.Entity) { so.SetOwner(w.World.World(), object, owner) }

func TestTakenObjectStaysItsOwnersUntilGivenUpOrGone(t *testing.T) {
	for name, end := range map[string]func(*town, *ai.Instance){
		"disowned":       func(_ *town, owner *ai.Instance) { owner.Swap(ai.MustCompile("leave", so.Disown("hunger"))) },
		"the owner dies": func(w *town, owner *ai.Instance) { w.Remove(owner.Entity()) },
	} {
		t.Run(name, func(t *testing.T) {
			w := newTown(t, systems.Options{})
			bed, owner := w.food(wt.V(50, 0), 0.5, twoTicks), w.person(owning(so.OwnTake))
			w.Finish(owner, ai.Success, 5)
			better := w.food(origin, 1, twoTicks)
			owner.Swap(ai.MustCompile("again", bt.Sequence(so.Disown("fun"), owning(so.OwnTake))))
			w.Finish(owner, ai.Success, 5)
			wt.Equal(t, "what it owns, and chose", fmt.Sprint(so.Owned(w.World.World(), owner.Entity()), chosen.Get(owner)), fmt.Sprint([]ai.Entity{bed}, bed))
			w.Remove(better)
			other := w.person(eat)
			w.Run(1)
			w.expectFailure(other, so.NothingOffers)
			end(w, owner)
			w.Run(1)
			wt.Equal(t, "the owner", w.owner(bed), 0)
			w.Finish(w.person(eat), ai.Success, 5)
		})
	}
}

func TestWhatEachWayOfOwningChooses(t *testing.T) {
	for own, want := range map[so.Owning]string{"": "best best best", so.OwnPrefer: "own best best", so.OwnOnly: "own none none", so.OwnTake: "own none best"} {
		var got []any
		for _, situation := range []string{"it has one", "its own is disabled", "it has none"} {
			w := newTown(t, systems.Options{})
			mine, agent := w.food(wt.V(500, 0), 0.2, forever), w.person(owning(own))
			names := map[ai.Entity]string{0: "none", mine: "own", w.food(origin, 1, forever): "best"}
			if situation != "it has none" {
				w.give(mine, agent.Entity())
			}
			w.object(mine).Disabled = situation == "its own is disabled"
			w.Run(1)
			got = append(got, names[chosen.Get(agent)])
		}
		wt.Equal(t, "the choices of "+string(own), fmt.Sprintln(got...), want+"\n")
	}
}

func TestAnothersObjectCountsForNobodyElse(t *testing.T) {
	w := newTown(t, systems.Options{})
	offer := so.Offer{Need: "hunger", Effects: []ai.Effect{"fed"}}
	bed, source := w.place(origin, so.ObjectData{Smart: so.Offers{offer}}), so.NewStepSource()
	for name, node := range map[string]ai.Node{
		"offer":   ai.ScoreOf(so.BestOffer(eat)).Above(0),
		"steps":   ai.Check("Steps", func(c *ai.Context) bool { return len(source.Steps(c, 100, nil)) > 0 }),
		"request": so.RequestAction{Need: "hunger", Search: so.Candidates(eat)},
	} {
		owner, other := w.person(node), w.person(node)
		w.give(bed, owner.Entity())
		w.Run(1)
		wt.Equal(t, name, fmt.Sprint(owner.Status(), other.Status()), "success failure")
	}
	direct := w.person(so.RequestAction{Object: chosen})
	chosen.Set(direct, bed)
	w.Run(1)
	w.expectFailure(direct, so.OwnedByAnother)
}

func TestNewOwnerLetsTheUserFinishAndEndsTheQueue(t *testing.T) {
	w := newTown(t, systems.Options{})
	bed, _, waiter := w.food(origin, 1, forever), w.person(eat), w.person(waitToEat)
	w.Run(1)
	w.give(bed, w.Thing(origin))
	w.Run(1)
	w.expectFailure(waiter, so.OwnedByAnother)
	w.expectClaims("1")
}
