package systems_test

import (
	"encoding/json"
	"fmt"
	"os"
	"reflect"
	"strings"
	"testing"
	"time"

	"github.com/yohamta/donburi"

	"github.com/ebimiso/ebimiso/ai"
	"github.com/ebimiso/ebimiso/ai/goap"
	"github.com/ebimiso/ebimiso/components"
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

func (r *firstRelease) save(t *testing.T) []byte {
	save, err := r.Save(func(e donburi.Entity) (id uint64) {
		for i, known := range r.entities {
			if known == ai.Entity(e) {
				id = uint64(i + 1)
			}
		}
		return id
	})
	if err != nil {
		t.Fatal(err)
	}
	return save
}

func (r *firstRelease) playOn() string {
	var trace strings.Builder
	for range 80 {
		r.Run(1)
		for _, agent := range r.agents {
			plan, _ := goap.PlanOf(agent)
			fmt.Fprintf(&trace, "%v %.1f %v %v; ", agent.Status(), r.At(agent.Entity()), plan, smartobjects.Requests(agent))
		}
		trace.WriteString("\n")
	}
	return trace.String()
}

func TestASaveOfVersion1OpensWhole(t *testing.T) {
	save, err := os.ReadFile("testdata/v1/save.json")
	if err != nil {
		t.Fatal(err)
	}
	played, loaded := playFirstRelease(t), playFirstRelease(t)
	for _, agent := range loaded.agents {
		agent.Swap(nil)
	}
	restarts, err := loaded.Load(save, func(id uint64) (donburi.Entity, bool) { return donburi.Entity(loaded.entities[id-1]), true })
	if err != nil || len(restarts) > 0 {
		t.Fatal(restarts, err)
	}

	// Only a running node is reported when its layout changes, so compare those of all.
	var was, now struct{ State struct{ Graphs []any } }
	if json.Unmarshal(save, &was) != nil || json.Unmarshal(loaded.save(t), &now) != nil || !reflect.DeepEqual(was, now) || len(was.State.Graphs) < 4 {
		t.Error("a stock kind's path or state has changed, so saves of version 1 need a migration")
	}
	wt.Equal(t, "the claims", len(loaded.Claims()), len(played.Claims()))
	wt.Equal(t, "the game after the load", loaded.playOn(), played.playOn())
}
