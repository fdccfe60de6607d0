package main

import (
	"errors"
	"io/fs"
	"time"

	"github.com/yohamta/donburi"

	"github.com/ebimiso/ebimiso/ai"
	"github.com/ebimiso/ebimiso/ai/library"
	"github.com/ebimiso/ebimiso/ai/nav"
	"github.com/ebimiso/ebimiso/components"
	"github.com/ebimiso/ebimiso/smartobjects"
	"github.com/ebimiso/ebimiso/systems"
)

const (
	step          = time.Second / 60
	columns, rows = 24, 14

	// Distances are in pixels, and speeds in pixels a second.
	tile, radius, reach, earshot = 40, 12, 24, 260
	sneaking, running            = 70, 150
)

// plan has walls, the door, the gem, the coffee pot, and the corners of two guards' routes.
var plan = [rows]string{
	"########################",
	"#......#...............#",
	"#.D....#..1......2...G.#",
	"#......#....####.......#",
	"#...........####.......#",
	"#...........####.......#",
	"#......#..4......3.....#",
	"###..###...............#",
	"#......#######..########",
	"#.5..................6.#",
	"#......................#",
	"#...##.....##.....##...#",
	"#.....................C#",
	"########################",
}

// Place is the game's own position component.
type Place struct{ X, Y float64 }

var (
	place    = donburi.NewComponentType[Place]()
	thiefTag = donburi.NewTag("Thief")
	route    = ai.NewKey[[]ai.Vec2]("route") // $route in the files
)

// A heist is the whole game but for its window.
type heist struct {
	world  donburi.World
	grid   *nav.Grid
	marks  map[rune]ai.Vec2
	lib    *library.Library
	brains *systems.Behaviours

	thief, pot donburi.Entity
	guards     []donburi.Entity
	score      score
}

type score struct {
	HasGem          bool
	Stolen, Arrests int
}

func newHeist(behaviours fs.FS) (*heist, error) {
	h := &heist{world: donburi.NewWorld()}
	h.grid, h.marks = readPlan()

	h.lib = systems.NewLibrary(
		components.Tagged("Thief", thiefTag),
		ai.Instant("Arrest", h.arrest),
	)
	if err := h.lib.Load(behaviours).Err(); err != nil {
		return nil, err
	}

	h.brains = systems.NewBehaviours(h.world, systems.Options{
		Library: h.lib,
		Grid:    h.grid,
		Position: func(e *donburi.Entry) (ai.Vec2, bool) {
			if !e.HasComponent(place) {
				return ai.Vec2{}, false
			}
			return ai.Vec2(*place.Get(e)), true
		},
		SetPosition: func(e *donburi.Entry, at ai.Vec2) { place.SetValue(e, Place(at)) },
	})

	h.thief = h.world.Create(place, thiefTag)
	h.put(h.thief, h.marks['D'])
	return h, errors.Join(h.addPot(), h.addGuard("1234", 0.4), h.addGuard("56", 0))
}

func readPlan() (*nav.Grid, map[rune]ai.Vec2) {
	grid, marks := nav.NewGrid(columns, rows, tile), map[rune]ai.Vec2{}
	for y, row := range plan {
		for x, mark := range row {
			if cell := (nav.Cell{X: x, Y: y}); mark == '#' {
				grid.SetCost(cell, nav.Blocked)
			} else {
				marks[mark] = grid.Center(cell)
			}
		}
	}
	return grid, marks
}

func (h *heist) addPot() error {
	pot, err := smartobjects.FromLibrary(h.lib, "coffee")
	if err != nil {
		return err
	}
	h.pot = h.world.Create(place, smartobjects.Object)
	smartobjects.Object.SetValue(h.world.Entry(h.pot), pot)
	h.put(h.pot, h.marks['C'])
	return nil
}

func (h *heist) addGuard(corners string, craving float64) error {
	var points []ai.Vec2
	for _, corner := range corners {
		points = append(points, h.marks[corner])
	}
	guard := h.world.Create(place, components.Behaviour, components.Movement, components.Senses, components.Needs)
	h.guards = append(h.guards, guard)
	h.put(guard, points[0])

	entry := h.world.Entry(guard)
	body, senses := components.Movement.Get(entry), components.Senses.Get(entry)
	body.Speed, body.Radius = 70, radius
	senses.Sight, senses.Cone = 200, 90
	components.Needs.Get(entry).Set(components.Need{Name: "coffee", Level: craving, Rate: 0.02})

	agent, err := h.brains.Agent(guard)
	if err != nil {
		return err
	}
	route.Set(agent, points)
	return h.brains.SwapID(guard, "guard")
}

func (h *heist) at(e donburi.Entity) ai.Vec2 { return ai.Vec2(*place.Get(h.world.Entry(e))) }

func (h *heist) put(e donburi.Entity, at ai.Vec2) { place.SetValue(h.world.Entry(e), Place(at)) }

// tick moves the thief in a direction, and then the guards.
func (h *heist) tick(way ai.Vec2, run bool) error {
	hadGem := h.score.HasGem
	h.moveThief(way, run)
	h.brains.Update(step)
	h.brains.Move(step)
	if h.score.HasGem == hadGem {
		return nil
	}

	id := "guard"
	if h.score.HasGem {
		id = "alert"
	}
	for _, guard := range h.guards {
		if err := h.brains.SwapID(guard, id); err != nil { // $route stays
			return err
		}
	}
	return nil
}

func (h *heist) moveThief(way ai.Vec2, run bool) {
	at, speed := h.at(h.thief), float64(sneaking)
	if run && way != (ai.Vec2{}) {
		speed = running
		h.brains.MakeNoise(components.Noise{Name: "steps", At: at, Radius: earshot})
	}
	at = h.grid.Slide(at, way.Unit().Scale(speed*step.Seconds()), radius)
	h.put(h.thief, at)

	switch {
	case at.Dist(h.marks['G']) < reach:
		h.score.HasGem = true
	case at.Dist(h.marks['D']) < reach && h.score.HasGem:
		h.score.HasGem = false
		h.score.Stolen++
	}
}

// arrest is the only action that the game has to write.
func (h *heist) arrest(*ai.Context) {
	h.score.HasGem = false
	h.score.Arrests++
	h.put(h.thief, h.marks['D'])
}
