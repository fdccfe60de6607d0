package tactics_test

import (
	"bytes"
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/yohamta/donburi"

	"github.com/ebimiso/ebimiso/ai"
	"github.com/ebimiso/ebimiso/ai/bt"
	"github.com/ebimiso/ebimiso/ai/library"
	"github.com/ebimiso/ebimiso/components"
	wt "github.com/ebimiso/ebimiso/internal/test/worldtest"
	"github.com/ebimiso/ebimiso/systems"
	"github.com/ebimiso/ebimiso/tactics"
)

var threePosts = tactics.Spots([]ai.Vec2{{X: 100}, {X: 130}, {X: 200}})

func holder(w *wt.World, with ...donburi.IComponentType) *ai.Instance {
	return w.Spawn(ai.MustCompile("holder", bt.Sequence(tactics.Pick(spotKey, threePosts).Reserve(40).Hold(2*time.Second), bt.Idle())), ai.Vec2{}, with...)
}

func TestOnlyAlliesKeepOffAReservedPlace(t *testing.T) {
	w := wt.New(t, systems.Options{})
	first, ally, stranger := holder(w), holder(w), holder(w, tactics.Member)
	tactics.Member.Get(w.Entry(stranger.Entity())).Team = "red"
	modest := w.Once(tactics.Pick(spotKey, threePosts), ai.Vec2{})
	w.Finish(modest, ai.Failure, 1)
	wt.Equal(t, "spots", [...]float64{spotKey.Get(first).X, spotKey.Get(ally).X, spotKey.Get(stranger).X}, [...]float64{100, 200, 100})
}

func TestWhenAReservationEnds(t *testing.T) {
	stay := func(w *wt.World, a *ai.Instance) { w.Put(a.Entity(), wt.V(90, 0)); w.Run(100) }
	for name, c := range map[string]struct {
		do    func(*wt.World, *ai.Instance)
		lasts bool
	}{
		"on its way":     {func(w *wt.World, _ *ai.Instance) { w.Run(17) }, true},
		"never came":     {func(w *wt.World, _ *ai.Instance) { w.Run(20) }, false},
		"paused":         {func(w *wt.World, a *ai.Instance) { a.Pause(); w.Run(100) }, true},
		"stays":          {stay, true},
		"shoved aside":   {func(w *wt.World, a *ai.Instance) { stay(w, a); w.Put(a.Entity(), wt.V(30, 0)) }, true},
		"left":           {func(w *wt.World, a *ai.Instance) { stay(w, a); w.Put(a.Entity(), wt.V(10, 0)) }, false},
		"stopped":        {func(_ *wt.World, a *ai.Instance) { a.Stop() }, false},
		"swapped":        {func(_ *wt.World, a *ai.Instance) { a.Swap(ai.MustCompile("other", bt.Idle())) }, false},
		"swapped asleep": {func(_ *wt.World, a *ai.Instance) { a.Pause(); a.Swap(ai.MustCompile("other", bt.Idle())) }, false},
		"removed":        {func(w *wt.World, a *ai.Instance) { w.Remove(a.Entity()) }, false},
		"no agent":       {func(w *wt.World, a *ai.Instance) { components.Behaviour.Get(w.Entry(a.Entity())).Graph = nil }, false},
		"released":       {func(w *wt.World, a *ai.Instance) { tactics.Release(w.World(), a.Entity()) }, false},
		"picked nothing": {func(_ *wt.World, a *ai.Instance) {
			a.Push(ai.MustCompile("again", tactics.Pick(spotKey, threePosts).Where(ai.Not(ai.Has(spotKey))).Reserve(1)))
		}, false},
	} {
		w := wt.New(t, systems.Options{})
		agent := holder(w)
		w.Run(1)
		wt.Equal(t, name+": at first", len(tactics.Reservations(w.World())), 1)
		c.do(w, agent)
		w.Run(1)
		wt.Equal(t, name, len(tactics.Reservations(w.World())) == 1, c.lasts)
	}
}

func TestReservationsOfEverySizeKeepAlliesApart(t *testing.T) {
	w, random, radius := wt.New(t, systems.Options{}), rand.New(rand.NewPCG(1, 2)), ai.NewKey[float64]("health")
	g := pickGraph(t, "{sequence: [{pick: {ring: , from: 0, to: 99, count: 9}, into: $spot, reserve: $health, hold: 1s}, {wait: 2s}]}")
	for i := range 300 {
		radius.Set(w.Spawn(g, wt.V(900*random.Float64()-450, 900*random.Float64()-450)), 5+float64(i)/8)
	}
	for range 25 {
		w.Run(1)
		all := tactics.Reservations(w.World())
		for i, r := range all {
			if slices.ContainsFunc(all[:i], func(o tactics.Reservation) bool { return o.At.Dist(r.At) < max(o.Radius, r.Radius) }) {
				t.Fatalf("%+v is too near another", r)
			}
		}
	}
	if n := len(tactics.Reservations(w.World())); n < 200 {
		t.Errorf("only %d have a place", n)
	}
}

func TestManyPicksInOneFrameShareTheBudgetAndNoneStarves(t *testing.T) {
	const agents, effort = 200, 10
	w := wt.New(t, systems.Options{})
	readings, picked := 0, map[ai.Entity]int{}
	score := ai.Costly(ai.Measure("", func(*ai.Context) float64 { readings++; return 0 }), effort)
	g := ai.MustCompile("g", bt.Sequence(tactics.Pick(spotKey, tactics.Ring(components.Self{}, 10, 90)).Score(score),
		ai.Instant("Count", func(c *ai.Context) { picked[c.Entity()]++ })))
	hog := w.Once(tactics.Pick(spotKey, tactics.Ring(components.Self{}, 10, 90).Count(4096)).Score(score), ai.Vec2{})
	for i := range agents {
		if agent := w.Spawn(g, ai.Vec2{}); i%4 == 0 {
			agent.SetSchedule(ai.Schedule{Every: 3 * wt.Step})
		}
	}
	for frame := range 60 {
		readings = 0
		if w.Run(1); readings*effort > 32_000 || frame > 0 && readings*effort < 16_000 {
			t.Fatalf("frame %d has %d readings", frame, readings)
		}
	}
	counts := map[time.Duration][]int{}
	for agent := range w.Agents() {
		if every := agent.Schedule().Every; agent != hog {
			counts[every] = append(counts[every], picked[agent.Entity()])
		}
	}
	for every, list := range counts {
		if least, most := slices.Min(list), slices.Max(list); least < 4 || most > least+3 || hog.Status() != ai.Success {
			t.Errorf("those that tick every %v picked from %d to %d times, and the large pick is %v", every, least, most, hog.Status())
		}
	}
}

func TestSearchesToFarPointsCountForMore(t *testing.T) {
	grid, _ := wt.Map(strings.Repeat(".", 130))
	for x, want := range map[float64]int{200: 1, 2400: 3} {
		w := wt.New(t, systems.Options{Grid: grid})
		agent := runOnce(w, pickGraph(t, fmt.Sprintf("{pick: {ring: [%v, 10], to: 1}, score: {path_cost: $spot}, into: $spot}", x)), wt.V(10, 10))
		tactics.SetPickBudget(w.World(), 25_000)
		wt.Equal(t, "ticks", w.Finish(agent, ai.Success, 9), want)
	}
}

func TestAnAgentTickedByHandIsNotHeldToTheBudget(t *testing.T) {
	w := wt.New(t, systems.Options{})
	tactics.SetPickBudget(w.World(), 1)
	agent := w.Spawn(ai.MustCompile("g", tactics.Pick(spotKey, threePosts)), ai.Vec2{})
	agent.SetSchedule(ai.Schedule{Phase: ai.Manual})
	wt.Equal(t, "status", [...]ai.Status{agent.Update(wt.Step), agent.Update(wt.Step)}, [...]ai.Status{ai.Success, ai.Success})
}

func TestSteadyPicksAllocateNothing(t *testing.T) {
	grid, at := wt.Map(fort)
	w := wt.New(t, systems.Options{Grid: grid})
	tactics.SetPickBudget(w.World(), 20_000)
	foe := w.Thing(at['f'], preyTag)
	g := pickGraph(t, `{pick: [{cover: $foe, within: 99}, {ring: $foe, to: 90}, {entities: Prey}], into: $spot, reserve: 9, best: 2,
  score: {path_cost: $spot}, where: {score_of: {crowding: $spot, within: 9}, below: 1}}`)
	for range 8 {
		foeKey.Set(w.Spawn(g, at['a'], components.Movement), foe)
	}
	w.Run(40)
	wt.Equal(t, "allocations", testing.AllocsPerRun(10, func() { w.Run(4) }), 0)
}

// watchmen is agents that pick and walk, under a budget that spreads their queries over frames.
type watchmen struct {
	*wt.World
	lib      *library.Library
	entities []ai.Entity
}

const postGuard = `{sequence: [
  {pick: {ring: $foe, from: 40, to: 200}, where: [{in_sight: $foe, from: $spot}], score: {linear: {path_cost: $spot}, slope: -0.002, intercept: 1},
   into: $spot, best: 3, reserve: 30, hold: 3s},
  {move_to: $spot}, {wait: 500ms}]}`

func newWatchmen(t *testing.T, seed uint64, workers int) *watchmen {
	grid, at := wt.Map(fort)
	files := wt.Files("sentry.yaml", pickFile(postGuard), "hasty.yaml", pickFile("{timeout: 200ms, do: "+postGuard+"}"), "leaver.yaml", "root: idle",
		"hunter.yaml", pickFile("{sequence: [{pick: {entities: Prey}, into: $who, reserve: 30, hold: 3s}, {wait: 1s}]}"))
	g := &watchmen{lib: wt.Library(t, files, components.Tagged("Prey", preyTag))}
	g.World = wt.New(t, systems.Options{Grid: grid, Library: g.lib, Seed: seed, Workers: workers})
	tactics.SetPickBudget(g.World.World(), 3000)
	g.entities = []ai.Entity{g.Thing(at['f'])}
	for i := range 12 {
		agent := g.Spawn(wt.Graph(t, g.lib, "sentry"), at['a'].Add(wt.V(0, float64(i))), components.Movement, preyTag)
		foeKey.Set(agent, g.entities[0])
		g.entities = append(g.entities, agent.Entity())
	}
	return g
}

// meddle does at random one thing to one agent, or nothing.
func (g *watchmen) meddle(t *testing.T, random *rand.Rand, kills bool) {
	e, what := g.entities[1+random.IntN(len(g.entities)-1)], random.IntN(14)
	if !g.Exists(e) {
		return
	}
	switch agent := g.Find(e); {
	case what < 4:
		agent.Swap(wt.Graph(t, g.lib, [...]string{"sentry", "hasty", "leaver", "hunter"}[what]))
	case what == 4:
		agent.Pause()
	case what < 7:
		agent.Unpause()
	case what == 7:
		agent.Stop()
	case what == 8:
		agent.Restart()
	case what == 9 && kills && random.IntN(3) == 0:
		g.Remove(e)
	}
}

func (g *watchmen) save(t *testing.T) []byte {
	save, err := g.Save(func(e donburi.Entity) uint64 { return uint64(slices.Index(g.entities, ai.Entity(e)) + 1) })
	if err != nil {
		t.Fatal(err)
	}
	return save
}

func TestNoReservationLeaksAndNobodyWaitsForEver(t *testing.T) {
	for seed := range uint64(25) {
		g, random, most := newWatchmen(t, seed, 0), rand.New(rand.NewPCG(seed, 1)), 0
		for frame := range 100 {
			g.meddle(t, random, true)
			g.Run(1)
			all := tactics.Reservations(g.World.World())
			most = max(most, len(all))
			for i, r := range all {
				if !g.Exists(r.Agent) || r.Entity != 0 && !g.Exists(r.Entity) || g.Find(r.Agent).Graph().ID() == "leaver" || g.Find(r.Agent).Status() == ai.None {
					t.Fatalf("seed %d, frame %d: %+v has leaked", seed, frame, r)
				}
				if slices.ContainsFunc(all[:i], func(o tactics.Reservation) bool {
					return o.Agent == r.Agent || o.Entity == r.Entity && (r.Entity != 0 || o.At.Dist(r.At) < 30)
				}) {
					t.Fatalf("seed %d, frame %d: %+v clashes in %+v", seed, frame, r, all)
				}
			}
		}
		for agent := range g.Agents() {
			agent.Unpause()
			agent.Swap(ai.MustCompile("last", bt.Sequence(tactics.Pick(spotKey, tactics.Ring(components.Self{}, 0, 10)).Anywhere(), bt.Idle())))
			spotKey.Clear(agent)
		}
		g.Run(3)
		for agent := range g.Agents() {
			if _, picked := spotKey.Lookup(agent); !picked {
				t.Errorf("seed %d: an agent still waits", seed)
			}
		}
		if left := tactics.Reservations(g.World.World()); len(left) > 0 || most < 3 {
			t.Errorf("seed %d: %+v are left, of at most %d", seed, left, most)
		}
	}
}

func TestPicksResumeExactlyFromASaveOrASnapshotAtAnyFrame(t *testing.T) {
	const frames = 24
	play := func(g *watchmen, from, to int) {
		for frame := from; frame < to; frame++ {
			g.meddle(t, rand.New(rand.NewPCG(7, uint64(frame))), false)
			g.Run(1)
		}
	}
	whole, midQuery := newWatchmen(t, 1, 0), 0
	play(whole, 0, frames)
	want, original := whole.save(t), newWatchmen(t, 1, 0)
	for frame := range frames {
		save, snapshot := original.save(t), new(systems.Snapshot)
		for agent := range original.Agents() {
			agent.Walk(func(e ai.Element, c *ai.Context) bool {
				if facts := e.Explain(c); len(facts) > 0 && facts[0].Name == "scored" {
					midQuery++
				}
				return true
			})
		}
		loaded := newWatchmen(t, 1, frame%3)
		var places []ai.Vec2 // which a game saves itself
		for i, e := range original.entities {
			places = append(places, original.At(e))
			loaded.Put(loaded.entities[i], places[i])
		}
		restarts, err := loaded.Load(save, func(id uint64) (donburi.Entity, bool) { return donburi.Entity(loaded.entities[id-1]), true })
		if play(loaded, frame, frames); err != nil || len(restarts) > 0 || !bytes.Equal(loaded.save(t), want) {
			t.Fatalf("loaded at frame %d, it ends otherwise: %v, %v", frame, err, restarts)
		}
		err = original.Snapshot(snapshot)
		play(original, frame, frame+3)
		for i, e := range original.entities {
			original.Put(e, places[i])
		}
		if restarts, again := original.Restore(snapshot, nil); err != nil || again != nil || len(restarts) > 0 || !bytes.Equal(original.save(t), save) {
			t.Fatalf("restored at frame %d: %v, %v, %v", frame, err, again, restarts)
		}
		play(original, frame, frame+1)
	}
	if !bytes.Equal(original.save(t), want) || midQuery < frames/3 {
		t.Errorf("the restored run ends otherwise, or only %d saves were in the middle of a query", midQuery)
	}
}

func TestAReloadKeepsReservationsAndFinishesQueries(t *testing.T) {
	file := func(tests string) string {
		return pickFile(fmt.Sprintf("{sequence: [{pick: {ring: , to: 90}, score: {distance: $spot, from: [0, -500]}, where: [%s], into: $spot, reserve: 9}, idle]}", tests))
	}
	files := wt.Files("p.yaml", file(strings.Repeat("{has: $spot}, ", 3)+"{has: $spot}"))
	lib := wt.Library(t, files)
	w := wt.New(t, systems.Options{Library: lib})
	done := w.Spawn(wt.Graph(t, lib, "p"), ai.Vec2{})
	w.Run(1)
	tactics.SetPickBudget(w.World(), 90)
	busy := w.Spawn(wt.Graph(t, lib, "p"), wt.V(0, 900))
	w.Run(1)
	files["p.yaml"].Data = []byte(file("{score_of: {distance: $spot, from: [0, 0]}, below: 901}"))
	if err := lib.Reload().Err(); err != nil {
		t.Fatal(err)
	}
	w.Run(6)
	if n := len(tactics.Reservations(w.World())); n != 2 || spotKey.Get(done).Y < 89 || spotKey.Get(busy).Len() > 901 || spotKey.Get(busy).Y < 880 {
		t.Errorf("%d reservations; the spots are %v and %v", n, spotKey.Get(done), spotKey.Get(busy))
	}
}
