package physics

import (
	"log/slog"
	"math/rand/v2"
	"slices"
	"time"

	"github.com/jakecoffman/cp/v2"
	"github.com/yohamta/donburi"

	"github.com/ebimiso/ebimiso/ai"
	"github.com/ebimiso/ebimiso/ai/nav"
	"github.com/ebimiso/ebimiso/components"
	"github.com/ebimiso/ebimiso/internal/test/crowdtest"
	"github.com/ebimiso/ebimiso/systems"
)

const frame = time.Second / 60

type rigidData struct{ *cp.Body }

var rigid = donburi.NewComponentType[rigidData]()

// drive is when a game gives a body its velocity.
type drive string

const (
	// Chipmunk moves bodies before it solves contacts, so a velocity set here is used at once, and unchecked.
	beforeStep drive = "before the step"
	// One set here is fitted to the contacts, and used a frame late.
	inCallback drive = "in the velocity callback"
)

// game has no transforms, and never calls Move.
type game struct {
	drive   drive
	ecs     donburi.World
	brains  *systems.Behaviours
	space   *cp.Space
	grid    *nav.Grid
	marks   map[rune][]ai.Vec2
	random  *rand.Rand
	walkers []walker

	now     time.Duration
	overlap float64 // the deepest so far, as a share of the two radii
}

type walker struct {
	*components.MovementData
	body  *cp.Body
	agent *ai.Instance
}

func (w walker) at() ai.Vec2 { return ai.Vec2(w.body.Position()) }

// newGame gives a drawing's walls to the grid and to the physics.
func newGame(drawing string, seed int, how drive) *game {
	g := &game{drive: how, ecs: donburi.NewWorld(), space: cp.NewSpace(), random: crowdtest.Random(seed)}
	g.grid, g.marks = crowdtest.Map(drawing)
	width, height := g.grid.Size()
	for y := -1; y <= height; y++ {
		for x := -1; x <= width; x++ {
			if cell := (nav.Cell{X: x, Y: y}); g.grid.Cost(cell) == nav.Blocked {
				g.addBox(g.grid.Center(cell), crowdtest.Cell)
			}
		}
	}
	g.brains = systems.NewBehaviours(g.ecs, systems.Options{
		Grid: g.grid, Seed: uint64(seed),
		Position: func(e *donburi.Entry) (ai.Vec2, bool) { return ai.Vec2(rigid.Get(e).Position()), true },
		OnFault:  func(f *ai.Fault) { panic(f) }, Logger: slog.New(slog.DiscardHandler),
	})
	return g
}

// addBox adds a fixed square to the physics alone.
func (g *game) addBox(at ai.Vec2, side float64) {
	g.space.AddShape(cp.NewBox2(g.space.StaticBody, cp.NewBBForExtents(cp.Vector(at), side/2, side/2), 0))
}

// send adds solid bodies of radius 9 to 13 at free spots on the cells with one mark, bound for the cell with another.
func (g *game) send(count int, from, to rune) {
	for range count {
		radius := 9 + 4*g.random.Float64()
		body := g.space.AddBody(cp.NewBody(1, cp.INFINITY))
		body.SetPosition(cp.Vector(g.freeSpot(g.marks[from], radius)))
		g.space.AddShape(cp.NewCircle(body, radius, cp.Vector{}))

		e := g.ecs.Entry(g.ecs.Create(rigid, components.Movement, components.Behaviour))
		rigid.SetValue(e, rigidData{body})
		components.Movement.SetValue(e, components.MovementData{Solid: true, Radius: radius, Speed: 100})
		components.Behaviour.Get(e).Graph = ai.MustCompile("walk", components.MoveTo(g.marks[to][0]))
		agent, err := g.brains.Agent(e.Entity())
		if err != nil {
			panic(err)
		}
		agent.SetRunOnce(true)
		g.walkers = append(g.walkers, walker{components.Movement.Get(e), body, agent})
	}
}

func (g *game) freeSpot(cells []ai.Vec2, radius float64) ai.Vec2 {
	for {
		at := cells[g.random.IntN(len(cells))].Add(ai.Vec2{X: g.random.Float64() - 0.5, Y: g.random.Float64() - 0.5}.Scale(crowdtest.Cell))
		if g.grid.Fits(at, radius) && !slices.ContainsFunc(g.walkers, func(w walker) bool { return w.at().Dist(at) < w.Radius+radius }) {
			return at
		}
	}
}

func (g *game) step() {
	g.brains.Update(frame)
	for _, w := range g.walkers {
		if g.drive == beforeStep {
			w.body.SetVelocityVector(cp.Vector(w.Intent))
		} else {
			w.body.SetVelocityUpdateFunc(func(body *cp.Body, _ cp.Vector, _, _ float64) { body.SetVelocityVector(cp.Vector(w.Intent)) })
		}
	}
	g.space.Step(frame.Seconds())
	g.now += frame
	for i, a := range g.walkers {
		for _, b := range g.walkers[:i] {
			g.overlap = max(g.overlap, 1-a.at().Dist(b.at())/(a.Radius+b.Radius))
		}
	}
}

// finish plays until every walk has ended, or the time is up.
func (g *game) finish(limit time.Duration) {
	for g.now < limit && slices.ContainsFunc(g.walkers, func(w walker) bool { return !w.agent.Status().Finished() }) {
		g.step()
	}
}
