package smartobjects_test

import (
	"encoding/json"
	"fmt"
	"math/rand/v2"
	"regexp"
	"strings"
	"testing"

	"github.com/ebimiso/ebimiso/ai"
	"github.com/ebimiso/ebimiso/ai/bt"
	"github.com/ebimiso/ebimiso/ai/goap"
	"github.com/ebimiso/ebimiso/ai/nav"
	"github.com/ebimiso/ebimiso/components"
	"github.com/ebimiso/ebimiso/internal/savefile"
	"github.com/ebimiso/ebimiso/internal/test/allocs"
	wt "github.com/ebimiso/ebimiso/internal/test/worldtest"
	so "github.com/ebimiso/ebimiso/smartobjects"
	"github.com/ebimiso/ebimiso/systems"
)

var (
	ore, tool = ai.NewKey[int]("ore"), ai.NewKey[bool]("tool")
	equip     = goap.Planner(goap.Goal("equipped", "tool").Offered()).Facts(goap.Kept(ore), goap.Kept(tool)).Retry(3 * wt.Step)
	wearOut   = ai.Instant("WearOut", func(c *ai.Context) { tool.Set(c, false) })

	// The apprentice's searches take several ticks, and whims set its work aside.
	apprentice = ai.MustCompile("apprentice", bt.Priority(
		bt.When(innWhim, components.Wander(40)),
		bt.Otherwise(bt.Keep(bt.Sequence(equip.Budget(1), wearOut)))))
)

func asStep(offer so.Offer, requires []ai.Requirement, effects ...ai.Effect) so.Offers {
	offer.Requires, offer.Effects, offer.Cost = requires, effects, 1
	return so.Offers{offer}
}

func (w *town) mine(at ai.Vec2, behaviour *ai.Graph) ai.Entity {
	return w.place(at, so.ObjectData{Smart: asStep(w.offer("dig", 1, behaviour), nil, "ore += 1")})
}

func (w *town) forge(at ai.Vec2, behaviour *ai.Graph) ai.Entity {
	return w.place(at, so.ObjectData{Smart: asStep(w.offer("forge", 1, behaviour), []ai.Requirement{"ore >= 2"}, "tool", "ore -= 2")})
}

// newFoundry has a forge whose behaviour is itself a planner, which sends the agent for coal.
func newFoundry(t *testing.T, budget int, backwards bool) *inn {
	grid, at := wt.Map(yard)
	coal := ai.NewKey[int]("coal")
	stoke := ai.MustCompile("stoke", bt.Sequence(
		goap.Planner(goap.Goal("stoked", "coal >= 1").Offered()).Facts(goap.Kept(coal)).Budget(1),
		ai.Instant("Burn", func(c *ai.Context) { coal.Set(c, 0) })))
	w := &inn{town: newTown(t, systems.Options{Grid: grid, PathBudget: budget}), entities: make([]ai.Entity, 7)}
	for n := range w.entities {
		i := n
		if backwards {
			i = len(w.entities) - 1 - n
		}
		switch i {
		case 0, 1: // alike, so that ties matter
			w.entities[i] = w.mine(wt.V(30, 90), twoTicks)
		case 2:
			w.entities[i] = w.forge(at['f'], stoke)
		case 3:
			w.entities[i] = w.place(wt.V(130, 90), so.ObjectData{Smart: asStep(w.offer("shovel", 1, twoTicks), nil, "coal += 1")})
		default:
			w.entities[i] = w.Spawn(apprentice, at['a'], components.Movement).Entity()
		}
	}
	return w
}

func TestPlannersSurviveALoadAndARestoreAtAnyTick(t *testing.T) {
	for _, budget := range []int{0, 10} {
		w, seen := newFoundry(t, budget, false), ""
		var snapshot systems.Snapshot
		for tick := range 120 {
			w.Run(1)
			seen += w.Take()
			for agent := range w.Agents() {
				plan, _ := goap.PlanOf(agent)
				seen += fmt.Sprintf(" sought:%s held:%d", plan.Sought, len(so.Requests(agent)))
			}
			save, positions := w.save(), w.positions()
			wt.Equal(t, "the snapshot's error", w.Snapshot(&snapshot), nil)
			want := w.play(12)
			expect := func(how string, w *inn, restarts []ai.Restart, err error) {
				t.Helper()
				w.Expect(t, "")
				if got := w.play(12); got != want || len(restarts) > 0 || err != nil {
					t.Fatalf("budget %d: after %s at tick %d: %v %v\n%s\nwant\n%s", budget, how, tick, restarts, err, got, want)
				}
			}

			other := newFoundry(t, budget, true)
			other.setPositions(positions)
			expect("a load", other, other.load(save), nil)
			other.setPositions(positions)
			restarts, err := other.Restore(&snapshot, w.counterpartIn(other))
			expect("a restore into another world", other, restarts, err)
			for _, replay := range []bool{true, true, false} {
				w.setPositions(positions)
				if restarts, err = w.Restore(&snapshot, nil); replay {
					expect("a restore", w, restarts, err)
				}
			}
		}
		for _, phase := range []string{"sought:equipped", "held:1", "held:2", "unpause", "success"} {
			wt.Equal(t, "whether the run had several of "+phase, strings.Count(seen, phase) > 2, true)
		}
	}
}

func TestAPlannerOutlivesATamperedSave(t *testing.T) {
	token := regexp.MustCompile(`-?\d+|true|false|null|"(dig|forge|equipped|ore|)"`)
	replacements := []string{"0", "1", "2", "7", "-1", "2000000000", "null", "true", `""`, `"dig"`, `"a/b\n"`, `"equipped"`, "[]"}
	w, random, opened := newFoundry(t, 10, false), rand.New(rand.NewPCG(1, 1)), 0
	for range 60 {
		w.Run(1)
		var state json.RawMessage
		wt.Equal(t, "the error", savefile.Unwrap(w.save(), &state), nil)
		places := token.FindAllIndex(state, -1)
		for range 15 {
			at := places[random.IntN(len(places))]
			save, _ := savefile.Wrap(json.RawMessage(string(state[:at[0]]) + replacements[random.IntN(len(replacements))] + string(state[at[1]:])))
			other := newFoundry(t, 10, false)
			if _, err := other.Load(save, other.entityOf, apprentice); err == nil {
				opened++
				other.Run(10)
				other.audit()
			}
			if t.Failed() {
				t.Fatalf("after a load of %s", save)
			}
		}
	}
	wt.Equal(t, "whether many saves opened", opened > 100, true)
}

func TestTicksWithinAnOfferedStepDoNotAllocate(t *testing.T) {
	w := newTown(t, systems.Options{Grid: nav.NewGrid(100, 2, wt.Cell)})
	w.mine(wt.V(1000, 10), forever)
	w.forge(wt.V(10, 10), forever)
	agent := w.Once(equip, wt.V(10, 10), components.Movement)
	for _, arrived := range []bool{false, true} {
		w.Run(30)
		wt.Equal(t, "the allocations in 20 ticks", allocs.Steady(func() { w.Run(20) }), 0)
		wt.Equal(t, "whether it has arrived", so.Requests(agent)[0].Arrived, arrived)
		w.Run(30)
	}
}

func TestClosingAPlannerEndsItsOfferedStep(t *testing.T) {
	planner := goap.Planner(goap.Goal("stocked", "ore >= 1")).Facts(goap.Kept(ore)).Steps(goap.Step("pan", bt.Idle(), "ore += 1").Cost(9))
	open, closed := ai.MustCompile("miner", planner), ai.MustCompile("miner", planner.Closed())
	for _, loads := range []bool{false, true} {
		lib := systems.NewLibrary()
		wt.Equal(t, "the error", lib.Add(open), nil)
		w := newTown(t, systems.Options{Library: lib})
		w.mine(origin, forever)
		agent := w.Spawn(open, origin)
		w.Run(1)
		w.Expect(t, "init 1")
		var restarts []ai.Restart
		if loads {
			save, _ := w.Save(nil)
			restarts, _ = w.Load(save, nil, closed)
		} else {
			wt.Equal(t, "the error", lib.Replace(closed), nil)
			restarts = w.Reload()
			w.Expect(t, "release 1")
		}
		wt.Equal(t, "the restarts", fmt.Sprint(restarts), "[miner/planner: the graph step:dig no longer runs there]")
		w.expectClaims("")
		w.Run(1)
		wt.Equal(t, "the plan", planOf(agent), "[pan] 9")
	}
}

func TestAPlannerGetsPastObjectsThatAreWalledIn(t *testing.T) {
	withEachBudget(t, func(t *testing.T, w *town, _ *nav.Grid, at map[rune]ai.Vec2) {
		w.forge(at['w'], twoTicks)
		w.forge(at['w'], twoTicks)
		w.forge(at['f'], twoTicks)
		agent := w.Once(equip.Retry(10*wt.Step), at['a'], components.Movement)
		ore.Set(agent, 2)
		w.Finish(agent, ai.Success, 40)
	})
}

func TestAPlannerInAUsedGraphTakesOfferedSteps(t *testing.T) {
	s := newSmithy(t)
	s.place("mine", 50)
	s.place("forge", 100)
	smith := s.Once(bt.Use(wt.Graph(t, s.lib, "smith")), origin, components.Movement)
	s.Run(10)
	wt.Equal(t, "the plan", planOf(smith), "[dig dig forge] 5")
	s.Finish(smith, ai.Success, 40)
	wt.Equal(t, "whether the used graph's key reached its caller", tool.Get(smith), false)
}

func TestAnOfferedStepOutlastsEditsToThePlannerAndTheObject(t *testing.T) {
	play := func(editAt int) (trace []string) {
		files := wt.Files("smith.yaml", smithFile+"  budget: 1\n", "mine.yaml", mineFile, "forge.yaml", forgeFile)
		lib := wt.Library(t, files)
		s := smithy{wt.New(t, systems.Options{Library: lib}), t, lib}
		smith := s.smith(0)
		s.place("mine", 50)
		s.place("forge", 100)
		for tick := range 45 {
			if tick == editAt {
				files["smith.yaml"].Data = []byte(strings.Replace(smithFile, "facts: {", "facts: {calm: {when: {not: {has: $ore}}}, ", 1) + "  budget: 1\n")
				files["mine.yaml"].Data = []byte(strings.Replace(mineFile, "slots: 1", "slots: 2", 1))
				wt.Equal(t, "the error", lib.Reload().Err(), nil)
				wt.Equal(t, "the restarts", fmt.Sprint(s.Reload()), "[]")
			}
			s.Run(1)
			plan, _ := goap.PlanOf(smith)
			trace = append(trace, fmt.Sprint(smith.Status(), plan, s.At(smith.Entity()), s.Claims()))
		}
		return trace
	}
	want := strings.Join(play(-1), "\n")
	wt.Equal(t, "whether the smith finishes", strings.Contains(want, "success"), true)
	for tick := range 45 {
		wt.Equal(t, fmt.Sprint("the trace with an edit at ", tick), strings.Join(play(tick), "\n"), want)
	}
}
