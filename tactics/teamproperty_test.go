package tactics_test

import (
	"bytes"
	"fmt"
	"slices"
	"testing"
	"testing/fstest"

	"github.com/yohamta/donburi"

	"github.com/ebimiso/ebimiso/ai"
	"github.com/ebimiso/ebimiso/ai/library"
	"github.com/ebimiso/ebimiso/components"
	"github.com/ebimiso/ebimiso/internal/test/crowdtest"
	wt "github.com/ebimiso/ebimiso/internal/test/worldtest"
	"github.com/ebimiso/ebimiso/systems"
	"github.com/ebimiso/ebimiso/tactics"
)

func garrisonFiles() fstest.MapFS {
	return wt.Files("trooper.yaml", `
format: 1
blackboard:
  foe: {type: entity, team: true}
  route: {type: list of vec2, team: true, default: [[850, 140], [120, 140]]}
root:
  parallel:
    - loop: {sequence: [{always_succeed: {sees: enemies, into: $foe}}, {wait: 300ms}]}
    - priority:
        - {when: {has_role: scout}, do: {sequence: [{announce: hello}, {wander: 100}]}}
        - do: {formation: wedge, patience: 2s, do: {patrol: $route}}
`, "chief.yaml", `
format: 1
blackboard: {member: entity}
root:
  sequence:
    - share_sightings: {delay: 300ms}
    - {relate: green, as: ally}
    - into: $member
      roles:
        scout: {count: 1, score: {variable: {distance: $member}, range: [2000, 0]}}
        bearer: {count: 2}
`, "loafer.yaml", "format: 1\nroot: idle")
}

// garrison is two teams that patrol one gate, each with a commander.
type garrison struct {
	*wt.World
	lib      *library.Library
	troopers []*ai.Instance
	chiefs   []*ai.Instance
}

func newGarrison(t *testing.T, others int) *garrison {
	grid, marks := crowdtest.Map(gatehouse)
	g := &garrison{lib: wt.Library(t, garrisonFiles())}
	g.World = wt.New(t, systems.Options{Grid: grid, Library: g.lib})
	for range others {
		g.Thing(ai.Vec2{})
	}
	for i, team := range []string{"red", "blue"} {
		for _, at := range marks['a'][:7] {
			agent := enrol(g.World, wt.Graph(t, g.lib, "trooper"), team, at.Add(wt.V(float64(i)*600, 0)))
			components.Movement.SetValue(g.Entry(agent.Entity()), soldier)
			g.troopers = append(g.troopers, agent)
		}
		chief := g.Spawn(wt.Graph(t, g.lib, "chief"), wt.V(float64(i)*900, 0), tactics.Team)
		tactics.Team.Get(g.Entry(chief.Entity())).Name = team
		g.chiefs = append(g.chiefs, chief)
	}
	return g
}

func TestNoRoleOrSlotLeaksWhateverBefallsTheMembers(t *testing.T) {
	for seed := range seeds(24) {
		g, random := newGarrison(t, 0), crowdtest.Random(seed)
		w, trooper, loafer := g.World.World(), wt.Graph(t, g.lib, "trooper"), wt.Graph(t, g.lib, "loafer")
		for range 60 {
			agent := g.troopers[random.IntN(len(g.troopers))]
			switch chance := random.IntN(20); {
			case agent.Detached():
			case chance == 0:
				g.Remove(agent.Entity())
			case chance < 4:
				agent.Pause()
			case chance < 9:
				agent.Unpause()
			case chance < 11:
				agent.Swap(loafer)
			case chance < 16:
				agent.Swap(trooper)
			case chance < 18:
				moveTo(g.World, agent.Entity(), []string{"red", "blue"}[chance%2])
			default:
				g.chiefs[chance%2].Swap(g.chiefs[0].Graph())
			}
			g.Run(2 + random.IntN(4))
			g.checkRoles(t, seed)
		}
		for _, agent := range g.troopers {
			if !agent.Detached() && (agent.Status() == ai.Paused || agent.Graph() == loafer) {
				components.Movement.Get(g.Entry(agent.Entity())).Solid = false // or it could block the gate for good
			}
		}
		g.Run(30)
		g.checkSlots(t, seed, trooper)

		// All who march must still get from one side to the other.
		west, east := map[*ai.Instance]bool{}, map[*ai.Instance]bool{}
		for range 70 {
			g.Run(10)
			for _, agent := range g.troopers {
				at, _ := w.Position(agent.Entity())
				west[agent], east[agent] = west[agent] || at.X < 448, east[agent] || at.X > 480
			}
		}
		for _, agent := range g.troopers {
			if _, marches := tactics.PostOf(w, agent.Entity()); marches && agent.Status() != ai.Paused && (!west[agent] || !east[agent]) {
				t.Errorf("seed %d: agent %d waits for ever at %v", seed, agent.Serial(), g.At(agent.Entity()))
			}
		}
		for _, chief := range g.chiefs {
			g.Remove(chief.Entity())
		}
		g.Run(1)
		if roles := rolesOf(g.World, g.troopers); len(roles) >= len(g.troopers) {
			t.Errorf("seed %d: with no commanders, the roles are %s", seed, roles)
		}
	}
}

func (g *garrison) checkRoles(t *testing.T, seed int) {
	for _, team := range []string{"red", "blue"} {
		members, held := tactics.MembersOf(g.World.World(), team), map[string]int{}
		for _, e := range members {
			held[tactics.RoleOf(g.World.World(), e)]++
		}
		if scouts := min(1, len(members)); held["scout"] != scouts || held["bearer"] != min(2, len(members)-scouts) {
			t.Fatalf("seed %d: the %d of %s hold %v", seed, len(members), team, held)
		}
	}
}

func (g *garrison) checkSlots(t *testing.T, seed int, trooper *ai.Graph) {
	w, leaders := g.World.World(), map[string]ai.Entity{}
	for _, agent := range g.troopers {
		team := tactics.TeamOf(w, agent.Entity())
		post, has := tactics.PostOf(w, agent.Entity())
		should := !agent.Detached() && agent.Graph() == trooper && tactics.RoleOf(w, agent.Entity()) != "scout"
		if agent.Status() == ai.Paused {
			continue
		}
		if has && !should || has && (leaders[team] != 0 && leaders[team] != post.Leader || w.Pace(post.Leader) == 0 || tactics.TeamOf(w, post.Leader) != team) {
			t.Errorf("seed %d: agent %d has the post %+v", seed, agent.Serial(), post)
		}
		if has {
			leaders[team] = post.Leader
		}
	}
}

func TestTeamsResumeExactly(t *testing.T) {
	const frames = 150
	// A save's ids are the agents' places in the garrison, so it compares with one from another world.
	agents := func(g *garrison) []*ai.Instance { return slices.Concat(g.troopers, g.chiefs) }
	save := func(g *garrison) []byte {
		text, err := g.Save(func(e donburi.Entity) uint64 {
			return uint64(1 + slices.IndexFunc(agents(g), func(agent *ai.Instance) bool { return agent.Entity() == ai.Entity(e) }))
		})
		wt.Equal(t, "the error", err, nil)
		return text
	}
	play := func(g *garrison, from, to int) {
		for frame := from; frame < to; frame++ {
			switch g.Run(1); frame {
			case 30:
				moveTo(g.World, g.troopers[1].Entity(), "blue")
			case 60:
				g.Find(g.troopers[8].Entity()).Pause()
			}
		}
	}
	straight := newGarrison(t, 0)
	play(straight, 0, frames)
	if want := save(straight); !bytes.Contains(want, []byte(`"foe"`)) {
		t.Fatalf("no foe was seen:\n%s", want)
	}
	for from := 1; from < frames; from += 10 {
		first, loaded, snapshot := newGarrison(t, 0), newGarrison(t, 3), new(systems.Snapshot)
		play(first, 0, from)
		text := save(first)
		wt.Equal(t, "the error", first.Snapshot(snapshot), nil)
		var spots []ai.Vec2
		for _, agent := range agents(first) {
			spots = append(spots, first.At(agent.Entity()))
		}
		play(first, from, from+35)
		for how, g := range map[string]*garrison{"restored": first, "loaded": loaded} {
			for i, agent := range agents(g) {
				g.Put(agent.Entity(), spots[i])
			}
			restarts, err := first.Restore(snapshot, nil)
			if g == loaded {
				restarts, err = g.Load(text, func(id uint64) (donburi.Entity, bool) { return donburi.Entity(agents(g)[id-1].Entity()), true })
			}
			if again := save(g); !bytes.Equal(again, text) {
				t.Fatalf("%s at frame %d, it saves as\n%s\nwant\n%s", how, from, again, text)
			}
			if play(g, from, frames); err != nil || len(restarts) > 0 || !bytes.Equal(save(g), save(straight)) {
				t.Fatalf("%s at frame %d (%v, %v), it ends as\n%s\nwant\n%s", how, from, restarts, err, save(g), save(straight))
			}
		}
	}
}

func TestAReloadKeepsRolesAndPosts(t *testing.T) {
	g := newGarrison(t, 0)
	g.Run(20)
	state := func() (text string) {
		for _, agent := range g.troopers {
			post, _ := tactics.PostOf(g.World.World(), agent.Entity())
			text += fmt.Sprint(post.Leader, " ")
		}
		return text + rolesOf(g.World, g.troopers)
	}
	before, files := state(), garrisonFiles()
	files["trooper.yaml"].Data = bytes.ReplaceAll(files["trooper.yaml"].Data, []byte("wedge"), []byte("ring"))
	files["chief.yaml"].Data = bytes.ReplaceAll(files["chief.yaml"].Data, []byte("2000"), []byte("2100"))
	wt.Equal(t, "the problems", len(g.lib.Load(files).Problems), 0)
	wt.Equal(t, "the restarts", fmt.Sprint(g.Reload()), "[]")
	g.Run(2)
	wt.Equal(t, "the leaders and roles", state(), before)
}

func TestTeamsDoNotAllocate(t *testing.T) {
	g := newGarrison(t, 0)
	g.Run(3000)
	wt.Equal(t, "the allocations in 20 ticks", testing.AllocsPerRun(20, func() { g.Run(20) }), 0)
}
