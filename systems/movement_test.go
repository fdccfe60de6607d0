package systems_test

import (
	"bytes"
	"fmt"
	"math"
	"regexp"
	"strings"
	"testing"

	"github.com/yohamta/donburi"
	"github.com/yohamta/donburi/features/transform"

	"github.com/ebimiso/ebimiso/ai"
	"github.com/ebimiso/ebimiso/ai/bt"
	"github.com/ebimiso/ebimiso/ai/nav"
	"github.com/ebimiso/ebimiso/components"
	wt "github.com/ebimiso/ebimiso/internal/test/worldtest"
	"github.com/ebimiso/ebimiso/systems"
)

func TestMoveSlidesAnyMoverAlongWalls(t *testing.T) {
	w := newTraced(t)
	player := w.Thing(wt.V(10, 10), components.Movement)
	*components.Movement.Get(w.Entry(player)) = components.MovementData{Intent: wt.V(50, -50), Radius: 5}
	w.SetGrid(nav.NewGrid(9, 9, wt.Cell))
	w.Run(10)
	wt.Equal(t, "whether it slid", w.At(player).Dist(wt.V(60, 5)) < 1e-3, true)
	w.SetGrid(nil)
	w.Run(10)
	wt.Equal(t, "whether it left the map", w.At(player).Dist(wt.V(110, -45)) < 1e-3, true)
}

func TestMoveIgnoresAnIntentThatIsNoNumber(t *testing.T) {
	w := newTraced(t)
	player := w.Thing(nowhere, components.Movement)
	components.Movement.Get(w.Entry(player)).Intent.X = math.NaN()
	w.Run(1)
	wt.Equal(t, "the position", w.At(player), nowhere)
}

func TestChildTransformMovesInWorldSpace(t *testing.T) {
	w := newTraced(t)
	ship, sailor := w.Thing(wt.V(100, 0)), w.Once(components.MoveTo(wt.V(100, 30)), nowhere, components.Movement)
	transform.AppendChild(w.Entry(ship), w.Entry(sailor.Entity()), false)
	wt.Equal(t, "the ticks", w.Finish(sailor, ai.Success, 9), 4)
}

func TestAGamesOwnPositions(t *testing.T) {
	place := donburi.NewComponentType[ai.Vec2]()
	options := systems.Options{Position: func(e *donburi.Entry) (ai.Vec2, bool) { return *place.Get(e), true }, SetPosition: place.SetValue}
	w := wt.New(t, options)
	agent := w.Once(components.MoveTo(wt.V(0, 30)), nowhere, components.Movement, place)
	w.Finish(agent, ai.Success, 9)
	wt.Equal(t, "its own position and its transform", [2]ai.Vec2{*place.Get(w.Entry(agent.Entity())), w.At(agent.Entity())}, [2]ai.Vec2{{Y: 30}, {}})

	defer func() {
		wt.Equal(t, "whether the panic names the remedy", strings.Contains(fmt.Sprint(recover()), "SetPosition"), true)
	}()
	options.SetPosition = nil
	wt.New(t, options).Move(wt.Step)
}

// hairpin is a map whose paths take long to find.
func hairpin() *nav.Grid {
	grid := nav.NewGrid(20, 20, wt.Cell)
	for y := range 18 {
		grid.SetCost(nav.Cell{X: 10, Y: y}, nav.Blocked)
	}
	return grid
}

func TestPathBudgetServesSearchesInTurnWithTheSamePaths(t *testing.T) {
	walk := func(budget int) (waits []int, lengths []int) {
		w := wt.New(t, systems.Options{Grid: hairpin(), PathBudget: budget})
		var agents []*ai.Instance
		for range 5 {
			agents = append(agents, w.Once(components.MoveTo(wt.V(390, 10)), wt.V(10, 10), components.Movement))
		}
		waits, lengths = make([]int, 5), make([]int, 5)
		for range 300 {
			w.Run(1)
			for i, agent := range agents {
				if w.At(agent.Entity()) == wt.V(10, 10) {
					waits[i]++
				} else if agent.Status() != ai.Success {
					lengths[i]++
				}
			}
		}
		return waits, lengths
	}
	waits, want := walk(0)
	wt.Equal(t, "the waits with no budget", fmt.Sprint(waits), "[0 0 0 0 0]")
	waits, lengths := walk(8)
	wt.Equal(t, "the ticks of walking", fmt.Sprint(lengths), fmt.Sprint(want))
	for i := 1; i < len(waits); i++ {
		if waits[0] < 2 || waits[i] <= waits[i-1] {
			t.Fatalf("the agents waited %v ticks", waits)
		}
	}
}

func TestPathBudgetIsNotHeldUpByThoseWhoLeft(t *testing.T) {
	wait := func(leave func(*wt.World, *ai.Instance), leavers int) (ticks int) {
		w := wt.New(t, systems.Options{Grid: hairpin(), PathBudget: 8})
		var agents []*ai.Instance
		for range leavers + 1 {
			agents = append(agents, w.Once(components.MoveTo(wt.V(390, 10)), wt.V(10, 10), components.Movement))
		}
		w.Run(1)
		for _, agent := range agents[:leavers] {
			leave(w, agent)
		}
		for ; w.At(agents[leavers].Entity()) == wt.V(10, 10) && ticks < 999; ticks++ {
			w.Run(1)
		}
		return ticks
	}
	for name, leave := range map[string]func(*wt.World, *ai.Instance){
		"despawn": func(w *wt.World, a *ai.Instance) { w.Remove(a.Entity()) },
		"stop":    func(_ *wt.World, a *ai.Instance) { a.Stop() },
	} {
		if got, alone := wait(leave, 10), wait(leave, 0); got > alone+1 {
			t.Errorf("%s: the last waited %d ticks, against %d alone", name, got, alone)
		}
	}
}

func TestASearchLoadedIntoAWorldWithNoBudgetIsDoneAtOnce(t *testing.T) {
	graph := ai.MustCompile("walk", components.MoveTo(wt.V(390, 10)))
	build := func(budget int) (*wt.World, ai.Entity) {
		w := wt.New(t, systems.Options{Grid: hairpin(), PathBudget: budget})
		return w, w.Spawn(graph, wt.V(10, 10), components.Movement).Entity()
	}
	searches := func(w *wt.World) int {
		save, err := w.Save(nil)
		wt.Equal(t, "saving", err, nil)
		return bytes.Count(regexp.MustCompile(`"name":"paths".*?"version"`).Find(save), []byte(`"entity":`))
	}
	slow, _ := build(1)
	slow.Run(1)
	save, err := slow.Save(nil)
	wt.Equal(t, "saving", err, nil)
	wt.Equal(t, "the searches saved", searches(slow), 1)
	w, agent := build(0)
	_, err = w.Load(save, nil, graph)
	wt.Equal(t, "loading", err, nil)
	w.Run(1)
	wt.Equal(t, "whether it has set off", w.At(agent) != wt.V(10, 10), true)
	wt.Equal(t, "the searches left", searches(w), 0)
}

func TestAnyNumberOfWorkersGivesTheSameWorld(t *testing.T) {
	buddy, nudge := ai.NewKey[ai.Entity]("buddy"), ai.Event{Name: "nudge"}
	meddle := ai.Isolated(ai.Instant("Meddle", func(c *ai.Context) {
		switch c.Rand().IntN(12) {
		case 0:
			c.Despawn(buddy.Get(c))
		case 1:
			c.Despawn(c.Entity())
		case 2, 3:
			components.MakeNoise(c, components.Noise{At: wt.V(400*c.Rand().Float64(), 200), Radius: 30, Source: c.Entity()})
		default:
			c.Send(nudge, buddy.Get(c))
		}
	}))
	graphs := []*ai.Graph{
		ai.MustCompile("roam", bt.Sequence(components.Wander(60), meddle)),
		ai.MustCompile("jumpy", bt.Priority(
			bt.When(ai.Linger(ai.Or(ai.Received("nudge"), components.Hears("")), 3*wt.Step), components.Flee(wt.V(200, 200))),
			bt.Otherwise(components.Patrol([]ai.Vec2{{X: 170, Y: 330}, {X: 250, Y: 330}})))),
		ai.MustCompile("hunt", bt.Sequence(components.Chase(buddy), meddle, bt.WaitTicks(5))), // not isolated
	}
	play := func(workers, budget int) string {
		w := wt.New(t, systems.Options{Seed: 9, Grid: hairpin(), Workers: workers, PathBudget: budget})
		var last ai.Entity
		for i := range 600 {
			agent := w.Spawn(graphs[i%7%3], wt.V(float64(10+i*37%380), float64(10+i*53%380)), components.Movement, components.Senses)
			components.Movement.Get(w.Entry(agent.Entity())).Separation = 12
			if buddy.Set(agent, last); i%5 == 0 {
				agent.SetSchedule(ai.Schedule{Phase: ai.Late})
			}
			last = agent.Entity()
		}
		for range 30 {
			w.Run(1)
			w.LateUpdate(wt.Step)
		}
		if left := w.ECS.Len(); left < 400 || left > 595 {
			t.Errorf("%d agents are left; want some despawns, and enough for three workers", left)
		}
		state, err := w.Save(nil)
		wt.Equal(t, "the error", err, nil)
		for agent := range w.Agents() {
			state = fmt.Append(state, w.At(agent.Entity()))
		}
		return string(state)
	}
	for _, budget := range []int{0, 2000} {
		want := play(1, budget)
		for _, workers := range []int{2, 3, 16} {
			wt.Equal(t, fmt.Sprintf("equality with %d workers and a budget of %d", workers, budget), play(workers, budget) == want, true)
		}
	}
}
