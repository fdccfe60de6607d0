package systems_test

import (
	"encoding/json"
	"fmt"
	"os"
	"slices"
	"strings"
	"testing"

	"github.com/yohamta/donburi"

	"github.com/ebimiso/ebimiso/ai"
	"github.com/ebimiso/ebimiso/ai/goap"
	"github.com/ebimiso/ebimiso/ai/library"
	"github.com/ebimiso/ebimiso/components"
	wt "github.com/ebimiso/ebimiso/internal/test/worldtest"
	"github.com/ebimiso/ebimiso/smartobjects"
	"github.com/ebimiso/ebimiso/systems"
)

// town is the world of testdata/v1/town, whose save has every sort of work in flight.
// An entity's lasting id is its index plus 1.
type town struct {
	*wt.World
	lib      *library.Library
	entities []ai.Entity
	done     map[ai.Entity]bool
}

// townsfolk names the file of each entity. The second stall is walled in.
var townsfolk = []string{"stall", "stall", "forge", "hare", "hound", "sentry", "diner", "diner", "diner", "smith", "smith", "courier", "courier", "courier"}

const townMap = `
	......#......
	......#......
	......#..###.
	......#..#.#.
	......#..###.
	......#......
	......#......
	.............`

func newTown(t *testing.T, places []ai.Vec2) *town {
	w, hares := &town{done: map[ai.Entity]bool{}}, donburi.NewTag("Hare")
	w.lib = systems.NewLibrary(components.Tagged("Hares", hares), ai.Instant("Done", func(c *ai.Context) { w.done[c.Entity()] = true }))
	if err := w.lib.Load(os.DirFS("testdata/v1/town/behaviours")).Err(); err != nil {
		t.Fatal(err)
	}
	grid, _ := wt.Map(townMap)
	w.World = wt.New(t, systems.Options{Seed: 7, Library: w.lib, Grid: grid, PathBudget: 25})
	for i, id := range townsfolk {
		kinds := []donburi.IComponentType{components.Behaviour, components.Movement, components.Senses, components.Needs}
		object, err := smartobjects.FromLibrary(w.lib, id)
		if err == nil {
			kinds = []donburi.IComponentType{smartobjects.Object}
		} else if id == "hare" {
			kinds = append(kinds, hares)
		}
		if w.entities = append(w.entities, w.Thing(places[i], kinds...)); err == nil {
			smartobjects.Object.SetValue(w.Entry(w.entities[i]), object)
		}
	}
	return w
}

func (w *town) id(e ai.Entity) int { return slices.Index(w.entities, e) + 1 }

// describe writes what the public API tells of the town's AI.
func (w *town) describe() string {
	var text strings.Builder
	for _, claim := range w.Claims() {
		fmt.Fprintf(&text, "%d claims %d: slot %d, queued %v\n", w.id(claim.Agent), w.id(claim.Object), claim.Slot, claim.Queued)
	}
	for agent := range w.Agents() {
		entry := w.Entry(agent.Entity())
		plan, _ := goap.PlanOf(agent)
		senses := components.Senses.Get(entry)
		fmt.Fprintf(&text, "%d %s at %v: %v, hunger %.3f, intent %.2f, facing %.2f, path %.2f, plan %v from %d, seeking %q after %d",
			w.id(agent.Entity()), agent.Graph().ID(), agent.Now(), agent.Status(), components.Needs.Get(entry).Level("hunger"),
			components.Movement.Get(entry).Intent, senses.Facing, components.Path(agent), plan.Steps, plan.Next, plan.Sought, plan.Examined)
		for _, seen := range append(w.entities, 0) {
			if memory, ok := senses.Recall(seen); ok {
				fmt.Fprintf(&text, ", recalls %d at %.2f from %v ago", w.id(seen), memory.At, memory.Age)
			}
		}
		text.WriteString("\n")
	}
	return text.String()
}

func fixture(t *testing.T, name string) []byte {
	data, err := os.ReadFile("testdata/" + name)
	if err != nil {
		t.Fatal(err)
	}
	return data
}

func (w *town) lastingID(e donburi.Entity) uint64 { return uint64(w.id(ai.Entity(e))) }

func loadTown(t *testing.T, save []byte) *town {
	var places []ai.Vec2
	if err := json.Unmarshal(fixture(t, "v1/town/places.json"), &places); err != nil {
		t.Fatal(err)
	}
	w := newTown(t, places)
	restarts, err := w.Load(save, func(id uint64) (donburi.Entity, bool) { return donburi.Entity(w.entities[id-1]), true })
	if err != nil || len(restarts) > 0 {
		t.Fatal(restarts, err)
	}
	return w
}

func TestATownOfVersion1GoesOnWithAllItsWork(t *testing.T) {
	loadTown(t, fixture(t, "v1/town/save.json")).requireAllWorkGoesOn(t)
}

func (w *town) requireAllWorkGoesOn(t *testing.T) {
	wt.Equal(t, "the town", w.describe(), string(fixture(t, "v1/town/described.txt")))

	// The sentry is done only if it hears the noise in the save, and a courier only if its search goes on.
	w.Run(600)
	for i, id := range townsfolk {
		if i > slices.Index(townsfolk, "hare") && !w.done[w.entities[i]] {
			t.Errorf("%s %d never finished", id, i+1)
		}
	}
}
