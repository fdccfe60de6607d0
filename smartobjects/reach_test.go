package smartobjects_test

import (
	"fmt"
	"testing"

	"github.com/ebimiso/ebimiso/ai"
	"github.com/ebimiso/ebimiso/ai/bt"
	"github.com/ebimiso/ebimiso/ai/nav"
	"github.com/ebimiso/ebimiso/ai/utility"
	"github.com/ebimiso/ebimiso/components"
	"github.com/ebimiso/ebimiso/internal/test/allocs"
	wt "github.com/ebimiso/ebimiso/internal/test/worldtest"
	so "github.com/ebimiso/ebimiso/smartobjects"
	"github.com/ebimiso/ebimiso/systems"
)

// paddock has a near place n, behind a door D that starts shut, and a far place f in the open.
const paddock = `
	...........####
	f........a.#n.#
	...........#..#
	...........D..#
	...........####`

func inPaddock(t *testing.T, test func(t *testing.T, w *town, at map[rune]ai.Vec2, setDoor func(cost float64))) {
	for _, budget := range []int{0, 10} {
		t.Run(fmt.Sprint("budget ", budget), func(t *testing.T) {
			grid, at := wt.Map(paddock)
			setDoor := func(cost float64) { grid.SetCost(grid.CellAt(at['D']), cost) }
			setDoor(nav.Blocked)
			test(t, newTown(t, systems.Options{Grid: grid, PathBudget: budget}), at, setDoor)
		})
	}
}

// diner is an object that offers a meal and a tool, and records its name when it has been used.
func (w *town) diner(name string, at ai.Vec2) ai.Entity {
	used := so.Interaction{OnComplete: func(*ai.Context, so.Request, ai.Status) { w.Add("%s", name) }}
	return w.place(at, so.ObjectData{Smart: asStep(so.Offer{Need: "hunger", Amount: 1, Interaction: used}, nil, "tool")})
}

// nextUse runs until a diner is used, and returns its name, or "" if none is.
func (w *town) nextUse() string {
	for range 60 {
		w.Run(1)
		if name := w.Take(); name != "" {
			return name
		}
	}
	return ""
}

// seekers are the ways to choose an object. Each prefers the nearest.
func seekers() map[string]ai.Node {
	trough := ai.NewKey[ai.Entity]("trough")
	return map[string]ai.Node{
		"request": eat,
		"queue":   waitToEat,
		"offer":   utility.System(utility.Option(so.BestOffer(eat), eat)),
		"candidates": utility.System(
			utility.Option(utility.Variable(components.Distance(trough), 500, 0), so.RequestAction{Need: "hunger", Object: trough}).
				Over(so.Candidates(eat), trough).Retry(20 * wt.Step)),
		"planner": bt.Sequence(equip, wearOut),
	}
}

func TestAFencedObjectIsPassedOverUntilItsDoorOpens(t *testing.T) {
	for name, seeker := range seekers() {
		t.Run(name, func(t *testing.T) {
			inPaddock(t, func(t *testing.T, w *town, at map[rune]ai.Vec2, setDoor func(float64)) {
				w.diner("near", at['n'])
				w.diner("far", at['f'])
				agent := w.Spawn(ai.MustCompile(name, seeker), at['a'], components.Movement)
				w.Run(1)
				w.expectClaims("1") // with no failed try first
				wt.Equal(t, "the last failure", so.LastFailure(agent), "")
				for _, turn := range []struct {
					door float64
					want string
				}{{nav.Blocked, "far"}, {1, "near"}, {nav.Blocked, "far"}} {
					setDoor(turn.door)
					w.Put(agent.Entity(), at['a'])
					wt.Equal(t, "the object used", w.nextUse(), turn.want)
				}
			})
		})
	}
}

func TestAnAgentWithNothingInReachSetsOffWhenADoorOpens(t *testing.T) {
	for name, seeker := range seekers() {
		t.Run(name, func(t *testing.T) {
			inPaddock(t, func(t *testing.T, w *town, at map[rune]ai.Vec2, setDoor func(float64)) {
				w.diner("near", at['n'])
				agent := w.Spawn(ai.MustCompile(name, seeker), at['a'], components.Movement)
				wt.Equal(t, "the object used", w.nextUse(), "")
				wt.Equal(t, "the position", w.At(agent.Entity()), at['a'])
				w.expectClaims("")
				setDoor(1)
				wt.Equal(t, "the object used", w.nextUse(), "near")
			})
		})
	}
}

func TestBestOfferCountsOnlyWhatCanBeReached(t *testing.T) {
	for _, busy := range []bool{false, true} {
		inPaddock(t, func(t *testing.T, w *town, at map[rune]ai.Vec2, setDoor func(float64)) {
			w.food(at['n'], 0.9, forever)
			w.food(at['f'], 0.2, forever)
			if busy {
				w.walker(eat, at['n'])
			}
			w.walker(utility.System(
				utility.Option(so.BestOffer(waitToEat), w.Action("dine")),
				utility.Option(ai.Measure("Half", func(*ai.Context) float64 { return 0.5 }), w.Action("rest"))), at['a'])
			for _, want := range []string{"rest", "dine"} {
				w.Run(20)
				w.Take()
				w.Run(1)
				w.Expect(t, want)
				setDoor(1)
			}
		})
	}
}

func TestOnlyThroughWallsLetsAnObjectBeUsedAcrossAWall(t *testing.T) {
	const corner = `
		a.#..
		..#..
		.#...
		.....`
	for name, seeker := range seekers() {
		for _, through := range []bool{false, true} {
			for _, door := range []float64{nav.Blocked, 1} {
				t.Run(fmt.Sprint(name, " ", through, " ", door), func(t *testing.T) {
					grid, at := wt.Map(corner)
					grid.SetCost(nav.Cell{X: 0, Y: 2}, door)
					w, hatch := newTown(t, systems.Options{Grid: grid}), wt.V(41, 41) // just beyond where two walls meet
					w.object(w.diner("hatch", hatch)).ThroughWalls = through
					agent := w.walker(seeker, at['a'])
					used := w.nextUse() != ""
					wt.Equal(t, "whether it was used", used, through || door == 1)
					wt.Equal(t, "whether it is in sight", grid.LineOfSight(w.At(agent.Entity()), hatch), !through && door == 1)
				})
			}
		}
	}
}

func TestRequestsAmongWalledInObjectsDoNotAllocate(t *testing.T) {
	for _, name := range []string{"request", "queue", "offer", "candidates"} {
		t.Run(name, func(t *testing.T) {
			inPaddock(t, func(t *testing.T, w *town, at map[rune]ai.Vec2, _ func(float64)) {
				asked := 0
				for range 20 {
					w.place(at['n'], so.ObjectData{Smart: counted{so.Offers{{Need: "hunger", Amount: 1}}, &asked}, Places: []ai.Vec2{{}, {X: 20}}})
				}
				w.Spawn(ai.MustCompile(name, seekers()[name]), at['a'], components.Movement)
				w.Run(20)
				asked = 0
				wt.Equal(t, "the allocations in 50 ticks", allocs.Steady(func() { w.Run(50) }), 0)
				wt.Equal(t, "whether it kept looking", asked >= 20*50, true)
				w.expectClaims("")
			})
		})
	}
}
