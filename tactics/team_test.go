package tactics_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/yohamta/donburi"

	"github.com/ebimiso/ebimiso/ai"
	"github.com/ebimiso/ebimiso/ai/bt"
	"github.com/ebimiso/ebimiso/ai/inspect"
	"github.com/ebimiso/ebimiso/components"
	"github.com/ebimiso/ebimiso/internal/test/crowdtest"
	wt "github.com/ebimiso/ebimiso/internal/test/worldtest"
	"github.com/ebimiso/ebimiso/systems"
	"github.com/ebimiso/ebimiso/tactics"
)

var (
	alarmed = ai.NewKey[bool]("alarm").ForTeam()
	spotted = ai.NewKey[ai.Entity]("foe")
)

// seeds returns how many seeds a property test tries.
func seeds(usually int) int {
	if testing.Short() {
		return usually / 4
	}
	return usually
}

func enrol(w *wt.World, g *ai.Graph, team string, at ai.Vec2) *ai.Instance {
	agent := w.Spawn(g, at, tactics.Member, components.Movement, components.Senses)
	moveTo(w, agent.Entity(), team)
	return agent
}

func bystander(w *wt.World, team string, at ai.Vec2) ai.Entity {
	e := w.Thing(at, tactics.Member)
	moveTo(w, e, team)
	return e
}

func moveTo(w *wt.World, e ai.Entity, team string) { tactics.Member.Get(w.Entry(e)).Team = team }

func command(w *wt.World, g *ai.Graph, team string) *ai.Instance {
	entry := w.ECS.Entry(w.ECS.Create(tactics.Team, components.Behaviour))
	tactics.Team.Get(entry).Name, components.Behaviour.Get(entry).Graph = team, g
	return w.Find(ai.Entity(entry.Entity()))
}

func graphOf(t *testing.T, text string, leaves ...ai.Part) *ai.Graph {
	t.Helper()
	return wt.Graph(t, wt.Library(t, wt.Files("g.yaml", "format: 1\n"+text), leaves...), "g")
}

const sentry = `
blackboard: {alarm: {type: bool, team: true}, up: bool}
root:
  priority:
    - {when: {compare: $alarm, equals: true}, do: {sequence: [{set: $up, to: true}, idle]}}
    - do: {sequence: [{set: $up, to: false}, idle]}`

func areUp(agents ...*ai.Instance) (text string) {
	for _, agent := range agents {
		text += fmt.Sprint(ai.NewKey[bool]("up").Get(agent))[:1]
	}
	return text
}

func TestAWriteToATeamKeyWakesTheTeamAndNoOther(t *testing.T) {
	w, g := wt.New(t, systems.Options{}), graphOf(t, sentry)
	before := enrol(w, g, "red", ai.Vec2{})
	enrol(w, graphOf(t, "blackboard: {alarm: {type: bool, team: true}}\nroot: {sequence: [{wait: 1s}, {set: $alarm, to: true}, idle]}"), "red", ai.Vec2{})
	after, chief, blue, alone := enrol(w, g, "red", ai.Vec2{}), command(w, g, "red"), enrol(w, g, "blue", ai.Vec2{}), w.Spawn(g, ai.Vec2{})
	deaf := enrol(w, ai.MustCompile("deaf", bt.Idle()), "red", ai.Vec2{})
	w.Run(10)
	wt.Equal(t, "whether they sleep", before.Asleep() && after.Asleep() && chief.Asleep(), true)
	w.Run(1)
	wt.Equal(t, "who is up in the update of the write", areUp(before, after, chief, blue, alone), "fttff")
	w.Run(3)
	wt.Equal(t, "who is up later", areUp(before, after, chief, blue, alone), "tttff")
	wt.Equal(t, "whether they sleep again", before.Asleep() && after.Asleep(), true)

	alarmed.Set(tactics.KeysOf(w.World(), "red"), false)
	wt.Equal(t, "whether those with no use for it sleep on", deaf.Asleep() && blue.Asleep(), true)
	ai.NewKey[bool]("alarm").Set(blue, true) // its graph says whose key that is
	alarmed.Set(alone, true)
	w.Run(3)
	wt.Equal(t, "who is up after the game's writes", areUp(before, after, chief, blue, alone), "ffftt")
	moveTo(w, before.Entity(), "blue")
	moveTo(w, blue.Entity(), "")
	w.Run(1)
	wt.Equal(t, "who is up after changing team", areUp(before, blue), "tf")

	view := inspect.Look(before, inspect.Options{Facts: func() []ai.Fact { return w.World().Explain(before.Entity(), nil) }})
	if !strings.Contains(view.String(), "$alarm of the team = true") || !strings.Contains(fmt.Sprint(view.Facts), "blue") {
		t.Errorf("the inspector shows\n%s", view)
	}
}

func TestASecondWriteInOneUpdateIsNotSleptThrough(t *testing.T) {
	w := wt.New(t, systems.Options{})
	write := func(value bool) *ai.Graph {
		return ai.MustCompile("write", bt.Sequence(bt.Wait(time.Second), bt.Set(alarmed, ai.Const(value)), bt.Idle()))
	}
	enrol(w, write(false), "red", ai.Vec2{})
	between := enrol(w, graphOf(t, sentry), "red", ai.Vec2{})
	enrol(w, write(true), "red", ai.Vec2{})
	w.Run(13)
	wt.Equal(t, "whether it is up", areUp(between), "t")
}

func TestUsedGraphsReachTeamKeys(t *testing.T) {
	w, g := wt.New(t, systems.Options{}), graphOf(t, `
blackboard: {a: {type: int, team: true}, b: {type: int, team: true, default: 7}}
root: {use: inner, with: {bound: $a}}
graphs:
  inner:
    blackboard: {bound: int, b: {type: int, shared: true}, c: {type: int, team: true}, own: int}
    root: {sequence: [{set: $bound, to: $b}, {set: $c, to: 3}, {set: $own, to: 4}]}`)
	enrol(w, g, "red", ai.Vec2{})
	w.Run(1)
	for name, want := range map[string]int{"a": 7, "c": 3, "own": 0} {
		wt.Equal(t, name, ai.NewKey[int](name).Get(tactics.KeysOf(w.World(), "red")), want)
	}
	_, err := ai.Compile("mixed", ai.Has(alarmed), ai.NewKey[bool]("alarm"))
	if err == nil || !strings.Contains(err.Error(), "$alarm is the team's here") {
		t.Errorf("a key of both sorts gives %v", err)
	}
}

func TestTeamsDecideAlikeWithWorkers(t *testing.T) {
	total := ai.NewKey[int]("total").ForTeam()
	count := ai.MustCompile("count", ai.Isolated(ai.Instant("Count", func(c *ai.Context) { total.Set(c, total.Get(c)*31+int(c.Agent().Serial())) })), total)
	look := ai.MustCompile("look", bt.Parallel(bt.AlwaysSucceed(components.SeesAmong(tactics.Enemies(), spotted)), components.Wander(50)))
	play := func(workers int) (story []any) {
		w, random := wt.New(t, systems.Options{Workers: workers}), crowdtest.Random(1)
		var all []*ai.Instance
		for i := range 900 {
			all = append(all, enrol(w, []*ai.Graph{count, look, look}[i/300], fmt.Sprint(i%3), wt.V(random.Float64()*900, random.Float64()*900)))
		}
		w.Run(5)
		for _, agent := range all {
			story = append(story, total.Get(agent), spotted.Get(agent))
		}
		return story
	}
	if !slices.Equal(play(0), play(2)) {
		t.Error("the results differ")
	}
}

func TestListsAreThoseThatTheRelationsGive(t *testing.T) {
	for seed := range seeds(20) {
		w, random := wt.New(t, systems.Options{}), crowdtest.Random(seed)
		anyTeam := func() string { return fmt.Sprint(random.IntN(2 + seed*seed/4)) }
		got := map[string][]ai.Entity{}
		var listers []ai.Node
		for _, list := range []ai.Targets{tactics.Teammates(), tactics.Allies(), tactics.Enemies()} {
			listers = append(listers, listing{list, func(c *ai.Context, e ai.Entity) {
				name := fmt.Sprint(c.Entity(), list.Kind().Name)
				got[name] = append(got[name], e)
			}})
		}
		g := ai.MustCompile("list", bt.Sequence(listers...))
		var all []ai.Entity
		for round := range 4 {
			for range 10 {
				at := wt.V(random.Float64()*500, random.Float64()*500)
				all = append(all, enrol(w, g, anyTeam(), at).Entity(), bystander(w, []string{anyTeam(), ""}[round%2], at.Add(wt.V(random.Float64(), 9))))
				if a, b := anyTeam(), anyTeam(); a != b {
					tactics.SetRelation(w.World(), a, b, []tactics.Relation{tactics.Ally, tactics.Neutral, tactics.Enemy}[random.IntN(3)])
				}
			}
			w.Remove(all[0])
			all = all[1:]
			moveTo(w, all[random.IntN(len(all))], anyTeam())
			clear(got)
			w.Run(1)
			for _, e := range all {
				if w.World().Agent(e) == nil {
					continue
				}
				want, own := map[string][]ai.Entity{}, tactics.TeamOf(w.World(), e)
				for _, other := range slices.SortedFunc(slices.Values(all), func(a, b ai.Entity) int { return int(1e9 * (w.At(a).Dist(w.At(e)) - w.At(b).Dist(w.At(e)))) }) {
					theirs := tactics.TeamOf(w.World(), other)
					for name, is := range map[string]bool{
						"teammates": theirs == own, "allies": tactics.Allied(w.World(), e, other), "enemies": tactics.RelationOf(w.World(), theirs, own) == tactics.Enemy,
					} {
						if is && other != e {
							want[name] = append(want[name], other)
						}
					}
				}
				for _, name := range []string{"teammates", "allies", "enemies"} {
					if list := got[fmt.Sprint(e, name)]; !slices.Equal(list, want[name]) {
						t.Fatalf("seed %d: the %s are %v; want %v", seed, name, list, want[name])
					}
				}
			}
		}
	}
}

// listing is a node that visits a list.
type listing struct {
	list  ai.Targets
	visit func(*ai.Context, ai.Entity)
}

func (listing) Kind() ai.Kind { return ai.Kind{Name: "listing"} }

func (n listing) Build(b *ai.Builder) ai.Runner {
	lister := b.Lister(n.list)
	return ai.RunnerFunc(func(c *ai.Context) ai.Status {
		lister.Each(c, func(e ai.Entity) { n.visit(c, e) })
		return ai.Success
	})
}

func TestFilesChangeTeamsAndRelations(t *testing.T) {
	w := wt.New(t, systems.Options{})
	watcher := enrol(w, graphOf(t, "blackboard: {foe: entity}\nroot: {sees: enemies, into: $foe}"), "red", ai.Vec2{})
	turncoat, blue := enrol(w, nil, "red", wt.V(10, 0)), bystander(w, "blue", wt.V(50, 0))
	w.Run(1)
	wt.Equal(t, "the foe", spotted.Get(watcher), blue)
	command(w, graphOf(t, "root: {relate: blue, as: neutral}"), "red")
	w.Run(2)
	wt.Equal(t, "whether it sees one in peace", watcher.Status(), ai.Failure)
	turncoat.Swap(graphOf(t, "root: {join_team: rebels}"))
	w.Run(2)
	wt.Equal(t, "the foe after a desertion", spotted.Get(watcher), turncoat.Entity())
	wt.Equal(t, "the members", fmt.Sprint(tactics.MembersOf(w.World(), "red")), fmt.Sprint([]ai.Entity{watcher.Entity()}))
}

func TestEventsReachTheTeamAndNoOther(t *testing.T) {
	w, heard := wt.New(t, systems.Options{}), map[donburi.Entity]int{}
	horn := ai.NewEvent[int]("horn")
	listen := ai.Instant("Listen", func(c *ai.Context) {
		for n := range horn.Delivered(c) {
			heard[donburi.Entity(c.Entity())] += n
		}
	})
	g := graphOf(t, "root: Listen", listen)
	bystander(w, "red", ai.Vec2{})
	all := []*ai.Instance{
		enrol(w, graphOf(t, "root: {sequence: [{announce: horn, payload: 1}, {loop: Listen}]}", listen), "red", ai.Vec2{}),
		enrol(w, g, "red", ai.Vec2{}), command(w, g, "red"), enrol(w, g, "blue", ai.Vec2{}),
	}
	wt.Equal(t, "the error", tactics.SendToTeam(w.World(), "red", horn.With(10)), nil)
	w.Run(3)
	for i, want := range []int{10, 11, 11, 0} {
		wt.Equal(t, fmt.Sprint("what agent ", i, " heard"), heard[donburi.Entity(all[i].Entity())], want)
	}
}

func TestSightingsAreSharedWithinARangeAndAfterADelay(t *testing.T) {
	w := wt.New(t, systems.Options{})
	look := graphOf(t, "root: {sees: enemies}")
	enrol(w, look, "red", ai.Vec2{})
	near, far, stranger := enrol(w, look, "red", wt.V(600, 0)), enrol(w, look, "red", wt.V(2000, 0)), enrol(w, look, "green", wt.V(700, 400))
	thief := bystander(w, "blue", wt.V(100, 0))
	recall := func(agent *ai.Instance) (components.Sighting, bool) {
		return components.Senses.Get(w.Entry(agent.Entity())).Recall(thief)
	}
	knows := func() (text string) {
		for _, agent := range []*ai.Instance{near, far, stranger} {
			_, ok := recall(agent)
			text += fmt.Sprint(ok)[:1]
		}
		return text
	}
	w.Run(5)
	wt.Equal(t, "who knows with no sharing", knows(), "fff")
	command(w, graphOf(t, "root: {share_sightings: {within: 1000, delay: 1s}}"), "red")
	w.Run(9)
	wt.Equal(t, "who knows before the delay", knows(), "fff")
	w.Put(thief, wt.V(200, 0))
	w.Run(3)
	wt.Equal(t, "who knows after it", knows(), "tff")
	if news, _ := recall(near); news.At != wt.V(100, 0) || news.Age != time.Second {
		t.Errorf("it was told %+v; want where the thief was a second ago", news)
	}
	w.Put(thief, wt.V(-400, 0))
	w.Run(105)
	wt.Equal(t, "who knows once the memory has faded", knows(), "fff")
}

func TestASnapshotKeepsItsOwnCopyOfTeamKeysAndMapsTheirEntities(t *testing.T) {
	w, wanted := wt.New(t, systems.Options{}), ai.NewKey[[]ai.Entity]("wanted")
	keys, a, b := tactics.KeysOf(w.World(), "red"), w.Thing(ai.Vec2{}), w.Thing(ai.Vec2{})
	wanted.Set(keys, []ai.Entity{a})
	var snapshot systems.Snapshot
	wt.Equal(t, "the error", w.Snapshot(&snapshot), nil)
	wanted.Get(keys)[0] = 0
	alarmed.Set(keys, true)
	_, err := w.Restore(&snapshot, func(donburi.Entity) (donburi.Entity, bool) { return donburi.Entity(b), true })
	wt.Equal(t, "the keys", fmt.Sprint(err, wanted.Get(keys), alarmed.Get(keys)), fmt.Sprint(nil, []ai.Entity{b}, false))
	_, err = w.Restore(&snapshot, nil)
	wt.Equal(t, "the keys with no mapping", fmt.Sprint(err, wanted.Get(keys)), fmt.Sprint(nil, []ai.Entity{a}))
	wt.Equal(t, "the allocations of another snapshot", testing.AllocsPerRun(5, func() { _ = w.Snapshot(&snapshot) }), 0)
}
