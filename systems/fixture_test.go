package systems_test

import (
	"encoding/json"
	"fmt"
	"os"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/yohamta/donburi"

	"github.com/ebimiso/ebimiso/ai"
	"github.com/ebimiso/ebimiso/ai/goap"
	"github.com/ebimiso/ebimiso/components"
	"github.com/ebimiso/ebimiso/internal/savefile"
	wt "github.com/ebimiso/ebimiso/internal/test/worldtest"
	"github.com/ebimiso/ebimiso/smartobjects"
	"github.com/ebimiso/ebimiso/systems"
)

// firstRelease is the world of testdata/v1. An entity's lasting id is its index plus 1.
type firstRelease struct {
	*wt.World
	entities []ai.Entity
	agents   []*ai.Instance
}

const firstReleaseTicks = 12

// playFirstRelease plays up to the tick at which the save was made.
func playFirstRelease(t *testing.T) *firstRelease {
	lib := systems.NewLibrary(
		ai.Action[struct{ Ticks int }]{Name: "Act", Update: func(_ *ai.Context, s *struct{ Ticks int }) ai.Status {
			if s.Ticks++; s.Ticks < 20 {
				return ai.Running
			}
			return ai.Success
		}},
		ai.Check("Holds", func(c *ai.Context) bool { return c.Rand().IntN(20) > 0 }),
		ai.Measure("Score", func(c *ai.Context) float64 { return c.Rand().Float64() }),
		ai.List("Foes", func(c *ai.Context, list []ai.Entity) []ai.Entity {
			return append(list, ai.NewKey[ai.Entity]("foe").Get(c))
		}),
	)
	if err := lib.Load(os.DirFS("testdata/v1/behaviours")).Err(); err != nil {
		t.Fatal(err)
	}
	r := &firstRelease{World: wt.New(t, systems.Options{Seed: 1, Library: lib, Grid: hairpin(), PathBudget: 40})}
	for i, id := range []string{"stall", "forge"} {
		data, err := smartobjects.FromLibrary(lib, id)
		if err != nil {
			t.Fatal(err)
		}
		r.entities = append(r.entities, r.Thing(wt.V(50, 50+100*float64(i)), smartobjects.Object))
		smartobjects.Object.SetValue(r.Entry(r.entities[i]), data)
	}
	for i, id := range []string{"diner", "diner", "smith", "smith", "everything", "everything"} {
		agent := r.Spawn(wt.Graph(t, lib, id), wt.V(30, 30+20*float64(i)), components.Movement, components.Senses, components.Needs)
		components.Needs.SetValue(r.Entry(agent.Entity()), components.NewNeeds(components.Need{Name: "hunger", Level: 0.5, Rate: 0.01}))
		ai.NewKey[ai.Entity]("foe").Set(agent, r.entities[max(0, len(r.entities)-1)])
		r.entities, r.agents = append(r.entities, agent.Entity()), append(r.agents, agent)
	}
	ai.NewKey[int]("ore").Set(r.agents[2], 6)
	r.agents[3].SetSchedule(ai.Schedule{Every: 300 * time.Millisecond})
	r.agents[4].Fill("job", wt.Graph(t, lib, "diner"))
	r.agents[4].SetTimeScale(1.5)
	r.Run(firstReleaseTicks / 2)
	r.agents[5].Push(wt.Graph(t, lib, "smith"))
	r.Run(firstReleaseTicks / 2)
	if err := r.agents[4].Send(ai.NewEvent[int]("alarm").With(3)); err != nil {
		t.Fatal(err)
	}
	return r
}

// playOn tells each agent's decisions in order, and not their ticks: walks are the same only within a release.
func (r *firstRelease) playOn() [][]string {
	stories := make([][]string, len(r.agents))
	for range 100 {
		for i, agent := range r.agents {
			plan, _ := goap.PlanOf(agent)
			line := fmt.Sprintf("%d %v, plan %v from %d,", i+3, agent.Status(), plan.Steps, plan.Next)
			for _, request := range smartobjects.Requests(agent) {
				line += fmt.Sprintf(" %s queued %v arrived %v", request.Need, request.Queued, request.Arrived)
			}
			stories[i] = slices.Compact(append(stories[i], line+"\n"))
		}
		r.Run(1)
	}
	return stories
}

func TestASaveOfVersion1OpensWhole(t *testing.T) {
	save, err := os.ReadFile("testdata/v1/save.json")
	if err != nil {
		t.Fatal(err)
	}
	loaded := playFirstRelease(t)
	var places []ai.Vec2
	wt.Equal(t, "reading the places", json.Unmarshal(fixture(t, "v1/places.json"), &places), nil)
	for i, e := range loaded.entities {
		loaded.Put(e, places[i])
	}
	for _, agent := range loaded.agents {
		agent.Swap(nil)
	}
	restarts, err := loaded.Load(save, func(id uint64) (donburi.Entity, bool) { return donburi.Entity(loaded.entities[id-1]), true })
	if err != nil || len(restarts) > 0 {
		t.Fatal(restarts, err)
	}

	// Only a running node is reported when its state no longer fits, so this makes every node one.
	for _, restart := range playFirstRelease(t).loadAllRunning(t, save) {
		if !strings.Contains(restart.Why, "no longer available") {
			t.Errorf("saves of version 1 need a migration: %v", restart)
		}
	}
	stories := loaded.playOn()
	for want := range strings.Lines(string(fixture(t, "v1/played.txt"))) {
		story := &stories[want[0]-'3']
		if len(*story) == 0 || (*story)[0] != want {
			t.Fatalf("the release that wrote the save went on to %q, and this one to %q", want, *story)
		}
		*story = (*story)[1:]
	}
}

// loadAllRunning loads a save with its agents replaced by one for each graph, in which every node is running.
func (r *firstRelease) loadAllRunning(t *testing.T, save []byte) []ai.Restart {
	var state map[string]any
	if err := savefile.Unwrap(save, &state); err != nil {
		t.Fatal(err)
	}
	var agents []any
	for i, graph := range state["graphs"].([]any) {
		var nodes []any
		for node := range graph.(map[string]any)["nodes"].([]any) {
			nodes = append(nodes, map[string]any{"node": node, "life": "running"})
		}
		if id := graph.(map[string]any)["id"].(string); slices.Contains([]string{"diner", "smith", "everything"}, id) {
			agents = append(agents, map[string]any{"entity": 3 + len(agents), "serial": 1 + len(agents), "frames": []any{map[string]any{"graph": i, "nodes": nodes}}})
		}
	}
	state["agents"] = agents
	rewritten, _ := savefile.Wrap(state)
	restarts, err := r.Load(rewritten, func(id uint64) (donburi.Entity, bool) { return donburi.Entity(r.entities[id-1]), true })
	if err != nil || len(agents) != 3 {
		t.Fatal(len(agents), err)
	}
	return restarts
}
