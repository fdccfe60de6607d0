package recipes

import (
	"log/slog"
	"os"
	"regexp"
	"strings"
	"testing"
	"testing/fstest"
	"time"

	"github.com/yohamta/donburi"
	"github.com/yohamta/donburi/features/math"
	"github.com/yohamta/donburi/features/transform"

	"github.com/ebimiso/ebimiso/ai"
	"github.com/ebimiso/ebimiso/ai/library"
	"github.com/ebimiso/ebimiso/components"
	"github.com/ebimiso/ebimiso/systems"
	"github.com/ebimiso/ebimiso/world"
)

const frame = time.Second / 60

var Player = donburi.NewTag("Player")

// A game is the set-up that all the recipes share.
type game struct {
	ecs    donburi.World
	lib    *library.Library
	brains *systems.Behaviours
	deeds  []deed
}

// A deed is one run of a leaf that stands in for the game's own, such as Strike.
type deed struct {
	name string
	by   ai.Entity
	at   ai.Vec2
}

// newGame loads the files under a heading of the page. Any warning or fault fails the test.
func newGame(t *testing.T, heading string, options systems.Options, leaves ...ai.Part) *game {
	t.Helper()
	g, files := &game{}, filesUnder(t, heading)
	for name := range strings.FieldsSeq("Bite Strike Store Talk Roar Swipe Slam Meteor") {
		leaves = append(leaves, ai.Instant(name, func(c *ai.Context) {
			at, _ := world.OwnPosition(c)
			g.deeds = append(g.deeds, deed{name, c.Agent().Entity(), at})
		}))
	}
	options.Seed, options.Logger = 1, slog.New(slog.NewTextHandler(failOnWrite{t}, nil))

	g.ecs = donburi.NewWorld()
	g.lib = systems.NewLibrary(append(leaves, components.Tagged("Player", Player))...)
	check(g.lib.Load(files).Err())
	options.Library = g.lib
	g.brains = systems.NewBehaviours(g.ecs, options)
	return g
}

// body creates an entity that can move, and that others walk round.
func (g *game) body(at ai.Vec2, with ...donburi.IComponentType) *donburi.Entry {
	e := g.ecs.Entry(g.ecs.Create(append(with, transform.Transform, components.Movement)...))
	transform.SetWorldPosition(e, math.Vec2(at))
	movement := components.Movement.Get(e)
	movement.Solid, movement.Radius = true, 8
	return e
}

// spawn creates a body that runs the behaviour file with that id.
func (g *game) spawn(id string, at ai.Vec2, with ...donburi.IComponentType) (*donburi.Entry, *ai.Instance) {
	e := g.body(at, append(with, components.Behaviour)...)
	check(g.brains.SwapID(e.Entity(), id))
	return e, must(g.brains.Agent(e.Entity()))
}

func (g *game) update() {
	g.brains.Update(frame)
	g.brains.Move(frame)
}

// play runs for that long, and calls each watcher after every frame.
func (g *game) play(d time.Duration, watchers ...func()) {
	for range d / frame {
		g.update()
		for _, watch := range watchers {
			watch()
		}
	}
}

// doers counts the runs of a leaf by each agent.
func (g *game) doers(name string) map[ai.Entity]int {
	counts := map[ai.Entity]int{}
	for _, d := range g.deeds {
		if d.name == name {
			counts[d.by]++
		}
	}
	return counts
}

func positionOf(e *donburi.Entry) ai.Vec2 { return ai.Vec2(transform.WorldPosition(e)) }

var yamlBlock = regexp.MustCompile("(?s)```yaml\r?\n(# (\\w+\\.yaml).*?)```")

// filesUnder returns the YAML under a heading of the page. The first line of each block names its file.
func filesUnder(t *testing.T, heading string) fstest.MapFS {
	t.Helper()
	for section := range strings.SplitSeq(string(must(os.ReadFile("../../docs/recipes.md"))), "\n## ") {
		if strings.HasPrefix(section, heading) {
			files := fstest.MapFS{}
			for _, block := range yamlBlock.FindAllStringSubmatch(section, -1) {
				files[block[2]] = &fstest.MapFile{Data: []byte(block[1])}
			}
			return files
		}
	}
	t.Fatalf("docs/recipes.md has no heading %q", heading)
	return nil
}

type failOnWrite struct{ t *testing.T }

func (f failOnWrite) Write(line []byte) (int, error) {
	f.t.Errorf("logged: %s", line)
	return len(line), nil
}

func check(err error) {
	if err != nil {
		panic(err)
	}
}

func must[T any](value T, err error) T {
	check(err)
	return value
}
