// Package worldtest is a donburi world with a behaviour system, for the tests
// of the packages that need one.
package worldtest

import (
	"fmt"
	"log/slog"
	"slices"
	"strings"
	"testing"
	"testing/fstest"
	"time"

	"github.com/yohamta/donburi"
	"github.com/yohamta/donburi/features/math"
	"github.com/yohamta/donburi/features/transform"

	"github.com/ebimiso/ebimiso/ai"
	"github.com/ebimiso/ebimiso/ai/library"
	"github.com/ebimiso/ebimiso/ai/nav"
	"github.com/ebimiso/ebimiso/components"
	"github.com/ebimiso/ebimiso/systems"
)

// Step is the time of one tick. At the default speed an agent goes 10 units in it.
const Step = 100 * time.Millisecond

// World fails its test on a fault, unless the options have an OnFault.
type World struct {
	*systems.Behaviours
	ECS donburi.World
	Log strings.Builder
	t   testing.TB
}

// New returns an empty world.
func New(t testing.TB, options systems.Options) *World {
	w := &World{ECS: donburi.NewWorld(), t: t}
	if options.OnFault == nil {
		options.OnFault = func(fault *ai.Fault) { t.Errorf("fault: %v", fault) }
	}
	options.Logger = slog.New(slog.NewTextHandler(&w.Log, nil))
	w.Behaviours = systems.NewBehaviours(w.ECS, options)
	return w
}

// V is a short way to write a point.
func V(x, y float64) ai.Vec2 { return ai.Vec2{X: x, Y: y} }

// Thing creates an entity with a position.
func (w *World) Thing(at ai.Vec2, with ...donburi.IComponentType) ai.Entity {
	e := ai.Entity(w.ECS.Create(append([]donburi.IComponentType{transform.Transform}, with...)...))
	w.Put(e, at)
	return e
}

// Spawn creates an agent with a position, which runs g again and again.
func (w *World) Spawn(g *ai.Graph, at ai.Vec2, with ...donburi.IComponentType) *ai.Instance {
	w.t.Helper()
	agent := w.Find(w.Thing(at, append([]donburi.IComponentType{components.Behaviour}, with...)...))
	agent.Swap(g)
	return agent
}

// Once creates an agent that runs root until it finishes.
func (w *World) Once(root ai.Node, at ai.Vec2, with ...donburi.IComponentType) *ai.Instance {
	w.t.Helper()
	agent := w.Spawn(ai.MustCompile("test", root), at, with...)
	agent.SetRunOnce(true)
	return agent
}

// Find returns an entity's agent.
func (w *World) Find(e ai.Entity) *ai.Instance {
	w.t.Helper()
	agent, err := w.Agent(donburi.Entity(e))
	if err != nil {
		w.t.Fatal(err)
	}
	return agent
}

// Entry returns the entry of an entity, which must exist.
func (w *World) Entry(e ai.Entity) *donburi.Entry {
	if !w.Exists(e) {
		w.t.Helper()
		w.t.Fatalf("entity %d is gone", e)
	}
	return w.ECS.Entry(donburi.Entity(e))
}

// Exists reports whether an entity is in the world.
func (w *World) Exists(e ai.Entity) bool { return w.ECS.Valid(donburi.Entity(e)) }

// Remove despawns an entity.
func (w *World) Remove(e ai.Entity) { w.ECS.Remove(donburi.Entity(e)) }

// At returns an entity's position.
func (w *World) At(e ai.Entity) ai.Vec2 { return ai.Vec2(transform.WorldPosition(w.Entry(e))) }

// Put sets an entity's position.
func (w *World) Put(e ai.Entity, at ai.Vec2) { transform.SetWorldPosition(w.Entry(e), math.Vec2(at)) }

// Run updates and moves for that many ticks.
func (w *World) Run(ticks int) {
	for range ticks {
		w.Update(Step)
		w.Move(Step)
	}
}

// Finish runs until the agent has a result, which must be want and come within
// the limit, and returns the ticks that it took.
func (w *World) Finish(agent *ai.Instance, want ai.Status, limit int) (ticks int) {
	w.t.Helper()
	for w.Run(1); !agent.Status().Finished() && ticks+1 < limit; w.Run(1) {
		ticks++
	}
	if got := agent.Status(); got != want {
		w.t.Fatalf("the status is %v after %d ticks, at %v; want %v", got, ticks+1, w.At(agent.Entity()), want)
	}
	return ticks + 1
}

// Cell is the side of a cell in a drawn map.
const Cell = 20

// Map reads a drawing in which # is a wall, and returns the centres of the cells that have letters.
func Map(drawing string) (*nav.Grid, map[rune]ai.Vec2) {
	rows := strings.Fields(drawing)
	grid, marks := nav.NewGrid(len(rows[0]), len(rows), Cell), map[rune]ai.Vec2{}
	for y, row := range rows {
		for x, mark := range row {
			if cell := (nav.Cell{X: x, Y: y}); mark == '#' {
				grid.SetCost(cell, nav.Blocked)
			} else if mark != '.' {
				marks[mark] = grid.Center(cell)
			}
		}
	}
	return grid, marks
}

// Files returns a folder of names and contents, given in turn.
func Files(namesAndContents ...string) fstest.MapFS {
	files := fstest.MapFS{}
	for file := range slices.Chunk(namesAndContents, 2) {
		files[file[0]] = &fstest.MapFile{Data: []byte(file[1])}
	}
	return files
}

// Library loads files, which must have no error.
func Library(t testing.TB, files fstest.MapFS, leaves ...ai.Part) *library.Library {
	t.Helper()
	lib := systems.NewLibrary(leaves...)
	if err := lib.Load(files).Err(); err != nil {
		t.Fatal(err)
	}
	return lib
}

// Graph returns a graph that a library must have.
func Graph(t testing.TB, lib *library.Library, id string) *ai.Graph {
	t.Helper()
	g, err := lib.Graph(id)
	if err != nil {
		t.Fatal(err)
	}
	return g
}

// Equal reports a difference.
func Equal[T comparable](t testing.TB, what string, got, want T) {
	t.Helper()
	if got != want {
		t.Errorf("%s is %v; want %v", what, got, want)
	}
}

// Trace is a record of calls.
type Trace struct{ calls []string }

// Add records a call.
func (tr *Trace) Add(format string, args ...any) {
	tr.calls = append(tr.calls, fmt.Sprintf(format, args...))
}

// Take returns the calls since the last Take, with commas between.
func (tr *Trace) Take() string {
	defer func() { tr.calls = nil }()
	return strings.Join(tr.calls, ", ")
}

// Expect checks what Take returns.
func (tr *Trace) Expect(t testing.TB, want string) {
	t.Helper()
	if got := tr.Take(); got != want {
		t.Errorf("the calls were\n\t%s\nwant\n\t%s", got, want)
	}
}

// Action returns an action that never ends, and records its hooks. An update
// is recorded as the bare name, and then calls each of also.
func (tr *Trace) Action(name string, also ...func(*ai.Context)) ai.Action[struct{}] {
	hook := func(call string) func(*ai.Context, *struct{}) {
		return func(*ai.Context, *struct{}) { tr.Add("%s %s", call, name) }
	}
	return ai.Action[struct{}]{
		Name: name, Start: hook("start"), Pause: hook("pause"), Unpause: hook("unpause"),
		Stop: func(*ai.Context, *struct{}, ai.Outcome) { tr.Add("stop %s", name) },
		Update: func(c *ai.Context, _ *struct{}) ai.Status {
			tr.Add("%s", name)
			for _, f := range also {
				f(c)
			}
			return ai.Running
		},
	}
}
