package smartobjects_test

import (
	"math"
	"slices"
	"strings"
	"testing"

	"github.com/ebimiso/ebimiso/ai"
	"github.com/ebimiso/ebimiso/ai/bt"
	"github.com/ebimiso/ebimiso/components"
	wt "github.com/ebimiso/ebimiso/internal/test/worldtest"
	so "github.com/ebimiso/ebimiso/smartobjects"
	"github.com/ebimiso/ebimiso/systems"
)

func TestSearchAndSelection(t *testing.T) {
	const crumb, soup, cake, feast, none = 0, 1, 2, 3, -1
	var stalls []ai.Entity
	named := ai.NewKey[ai.Entity]("named")
	farthest := ai.Measure("Farthest", func(c *ai.Context) float64 {
		at, _ := components.PositionOf(c, so.InUse.Get(c))
		return at.X
	})
	own := ai.List("Own", func(_ *ai.Context, list []ai.Entity) []ai.Entity {
		return append(list, stalls[feast], 0, stalls[crumb])
	})
	for name, test := range map[string]struct {
		request so.RequestAction
		need    components.Need
		want    int
	}{
		"best weighs capability and distance": {want: cake},
		"nearest":                             {request: so.RequestAction{Pick: so.Nearest}, want: crumb},
		"rank is not clamped":                 {request: so.RequestAction{Rank: farthest}, want: feast},
		"rank of NaN is a tie":                {request: so.RequestAction{Rank: ai.Measure("", func(*ai.Context) float64 { return math.NaN() })}, want: crumb},
		"all of the tags":                     {request: so.RequestAction{Tags: []string{"vegan", "hot"}}, want: soup},
		"a tag that nothing has":              {request: so.RequestAction{Tags: []string{"vegan", "cold"}}, want: none},
		"none of the excluded":                {request: so.RequestAction{Without: []string{"nuts", "hot"}}, want: crumb},
		"the radius includes its rim":         {request: so.RequestAction{Within: ai.Const(50.0)}, want: soup},
		"nothing in the radius":               {request: so.RequestAction{Within: ai.Const(9.0)}, want: none},
		"the agent avoids":                    {need: components.Need{Avoids: []string{"nuts"}}, want: soup},
		"the agent's tags add":                {request: so.RequestAction{Tags: []string{"hot"}}, need: components.Need{Requires: []string{"meat"}}, want: feast},
		"direct":                              {request: so.RequestAction{Object: named}, want: feast},
		"direct, beyond the radius":           {request: so.RequestAction{Object: named, Within: ai.Const(50.0)}, want: none},
		"own search":                          {request: so.RequestAction{Search: own, Pick: so.Nearest}, want: crumb},
		"own search, with tags":               {request: so.RequestAction{Search: own, Pick: so.Nearest, Tags: []string{"hot"}}, want: feast},
	} {
		t.Run(name, func(t *testing.T) {
			w := newTown(t, systems.Options{})
			w.place(origin, so.ObjectData{Smart: so.Offers{w.offer("fun", 1, forever)}})
			w.place(origin, so.ObjectData{})
			w.place(origin, so.ObjectData{Smart: so.Offers{w.offer("hunger", 1, forever)}, Disabled: true})
			stalls = []ai.Entity{
				w.food(wt.V(10, 0), 0.1, forever), w.food(wt.V(50, 0), 0.5, forever, "vegan", "hot"),
				w.food(wt.V(100, 0), 0.8, forever, "vegan", "nuts"), w.food(wt.V(5000, 0), 1, forever, "meat", "hot"),
			}
			test.request.Need, test.request.Into, test.need.Name = "hunger", chosen, "hunger"
			agent := w.person(test.request)
			w.needs(agent).Set(test.need)
			named.Set(agent, stalls[feast])
			w.Run(1)
			wt.Equal(t, "the choice", slices.Index(stalls, chosen.Get(agent)), test.want)
			if test.want == none {
				w.expectFailure(agent, so.NothingOffers)
			}
		})
	}
}

func TestTiesGoToTheOlderObjectWhateverItsID(t *testing.T) {
	w := newTown(t, systems.Options{})
	lowID := w.Thing(origin)
	older := w.food(wt.V(30, 0), 1, forever)
	w.Remove(lowID)
	if newer := w.food(wt.V(-30, 0), 1, forever); newer > older {
		t.Fatal("the id was not reused")
	}
	agent := w.person(eat)
	w.Run(1)
	wt.Equal(t, "the choice", chosen.Get(agent), older)
}

func TestRandomPickIsEvenAndSeeded(t *testing.T) {
	picks := func(seed uint64) (list []int) {
		w := newTown(t, systems.Options{Seed: seed})
		stalls := []ai.Entity{w.food(origin, 1, nil), w.food(wt.V(900, 0), 0.1, nil), w.food(wt.V(0, 40), 0.5, nil)}
		agent := w.person(bt.Loop(so.RequestAction{Need: "hunger", Pick: so.Random, Into: chosen}))
		for range 600 {
			w.Run(1)
			list = append(list, slices.Index(stalls, chosen.Get(agent)))
		}
		return list
	}
	var counts [3]int
	for _, stall := range picks(1) {
		counts[stall]++
	}
	if slices.Min(counts[:]) < 150 {
		t.Errorf("the stalls were picked %v times", counts)
	}
	wt.Equal(t, "equality under one seed", slices.Equal(picks(1), picks(1)), true)
	wt.Equal(t, "equality under two seeds", slices.Equal(picks(1), picks(2)), false)
}

func TestValidationMovesOnToTheNextCandidate(t *testing.T) {
	w := newTown(t, systems.Options{})
	offers := so.Offers{w.offer("hunger", 1, forever)}
	w.place(origin, so.ObjectData{Smart: picky{Offers: offers, accepts: nobody}})
	w.place(origin, so.ObjectData{Smart: picky{Offers: offers, gives: func(*ai.Context, so.Request) *so.Interaction { return nil }}})
	good, poor := w.food(origin, 0.5, forever), w.food(origin, 0.1, forever)
	first, second, third := w.person(eat), w.person(eat), w.person(eat)
	w.Run(1)
	wt.Equal(t, "the first's choice", chosen.Get(first), good)
	wt.Equal(t, "the second's choice", chosen.Get(second), poor)
	w.expectFailure(third, so.AllBusy)
	w.Expect(t, "init 1, init 2")
}

func TestRefusal(t *testing.T) {
	w := newTown(t, systems.Options{})
	w.place(origin, so.ObjectData{Smart: picky{Offers: so.Offers{w.offer("hunger", 1, forever)}, accepts: func(_ *ai.Context, r so.Request) bool { return r.Data == "coin" }}})
	payer, beggar := w.person(so.RequestAction{Need: "hunger", Data: "coin"}), w.person(waitToEat)
	w.Run(1)
	wt.Equal(t, "the payer's status", payer.Status(), ai.Running)
	w.expectFailure(beggar, so.Refused)
}

func TestDirectRequest(t *testing.T) {
	w := newTown(t, systems.Options{})
	stall, direct := w.food(origin, 1, nil), so.RequestAction{Object: chosen}
	served, late, unset := w.person(direct), w.person(bt.Delay(wt.Step, direct)), w.person(direct)
	chosen.Set(served, stall)
	chosen.Set(late, stall)
	w.Run(1)
	wt.Equal(t, "the status with no need named", served.Status(), ai.Success)
	w.expectFailure(unset, so.NothingOffers)
	w.Remove(stall)
	w.food(origin, 1, nil) // takes its id
	w.Run(1)
	w.expectFailure(late, so.ObjectGone)
}

func TestSearchFollowsObjectsThatAppearMoveAndVanish(t *testing.T) {
	w := newTown(t, systems.Options{})
	agent := w.person(so.RequestAction{Need: "hunger", Within: ai.Const(50.0)})
	agent.SetRunOnce(false)
	expect := func(when string, want so.Reason) {
		w.Run(1)
		wt.Equal(t, "the reason "+when, so.LastFailure(agent), want)
	}
	expect("at first", so.NothingOffers)
	cart := w.food(wt.V(20, 0), 1, nil)
	expect("once it appears", "")
	w.Put(cart, wt.V(200, 0))
	expect("once it leaves", so.NothingOffers)
	w.Put(cart, wt.V(0, -40))
	expect("once it returns", "")
	w.Remove(cart)
	expect("once it vanishes", so.NothingOffers)
}

func TestObjectAndAgentNeedNoPosition(t *testing.T) {
	w := newTown(t, systems.Options{})
	so.Object.SetValue(w.ECS.Entry(w.ECS.Create(so.Object)), so.ObjectData{Smart: so.Offers{w.offer("hunger", 1, nil)}})
	w.food(wt.V(999, 0), 0.5, nil)
	w.person(eat, components.Movement)
	w.Find(ai.Entity(w.ECS.Create(components.Behaviour))).Swap(ai.MustCompile("ghost", so.RequestAction{Need: "hunger", Within: ai.Const(1.0)}))
	w.Run(1)
	w.Expect(t, "init 1, success 1, release 1, init 2, success 2, release 2")
}

func TestAgentThatIsAnObjectDoesNotUseItself(t *testing.T) {
	w := newTown(t, systems.Options{})
	cook := w.person(eat, so.Object)
	w.object(cook.Entity()).Smart = so.Offers{w.offer("hunger", 1, nil)}
	guest := w.person(eat)
	w.Run(1)
	w.expectFailure(cook, so.NothingOffers)
	wt.Equal(t, "the guest's choice", chosen.Get(guest), cook.Entity())
}

func TestBadRequestsDoNotCompile(t *testing.T) {
	search := components.Tagged("All", so.Object)
	for want, request := range map[string]so.RequestAction{
		"the request names no need": {},
		"both object and search":    {Object: chosen, Search: search},
		"both pick and rank":        {Need: "x", Pick: so.Nearest, Rank: ai.Number(1)},
		"closest":                   {Need: "x", Pick: "closest"},
		"within is -1":              {Need: "x", Within: ai.Const(-1.0)},
		"queue is -100ms":           {Need: "x", Queue: ai.Const(-wt.Step)},
	} {
		if _, err := ai.Compile("bad", request); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("the error is %v; want %q in it", err, want)
		}
	}
}
