// Package scent is a module of a game's own: a trail that smelly things leave
// and that fades. docs/modules.md goes through it.
package scent

import (
	"math"
	"time"

	"github.com/yohamta/donburi"

	"github.com/ebimiso/ebimiso/ai"
	"github.com/ebimiso/ebimiso/ai/nav"
	"github.com/ebimiso/ebimiso/components"
	"github.com/ebimiso/ebimiso/world"
)

// Smelly marks the entities that leave a trail.
var Smelly = donburi.NewTag("Smelly")

const (
	side     = 32 // cells
	cellSize = 20 // units
	halfLife = 10 * time.Second
)

// Scent is how strongly each cell smells, from 0 to 1.
type Scent struct{ Cells [side][side]float32 }

// Name implements [world.Module].
func (*Scent) Name() string { return "scent" }

// Sense implements [world.Senser].
func (s *Scent) Sense(w *world.World, dt time.Duration) {
	kept := float32(math.Pow(0.5, dt.Seconds()/halfLife.Seconds()))
	for y := range s.Cells {
		for x := range s.Cells[y] {
			s.Cells[y][x] *= kept
		}
	}
	for e := range world.Each(w, Smelly) {
		if at, ok := w.Position(e); ok && inside(cellAt(at)) {
			s.Cells[cellAt(at).Y][cellAt(at).X] = 1
		}
	}
}

// State implements [world.Stateful].
func (s *Scent) State() any { return s }

// Explain implements [world.Explainer].
func (s *Scent) Explain(w *world.World, agent ai.Entity) []ai.Fact {
	at, _ := w.Position(agent)
	return []ai.Fact{{Name: "scent here", Value: ai.Level(s.in(cellAt(at)))}}
}

// Track walks toward the freshest scent nearby. It succeeds beside something smelly, and fails where there is no trail.
var Track = components.Do("Track", components.Movement, func(c *ai.Context, body *components.MovementData) ai.Status {
	at, _ := world.OwnPosition(c)
	for range world.Of(c).Nearest(Smelly, at, cellSize) {
		return ai.Success
	}
	toward, found := world.Use[*Scent](c).freshestNear(at)
	if !found {
		return ai.Failure
	}
	body.Intent = toward.Sub(at).Unit().Scale(body.Speed)
	return ai.Running
})

// freshestNear returns the middle of the smelliest of the nine cells round a point.
func (s *Scent) freshestNear(at ai.Vec2) (middle ai.Vec2, found bool) {
	here, strongest := cellAt(at), float32(0)
	for i := range 9 {
		if cell := (nav.Cell{X: here.X + i%3 - 1, Y: here.Y + i/3 - 1}); s.in(cell) > strongest {
			middle, strongest = ai.Vec2{X: float64(cell.X) + 0.5, Y: float64(cell.Y) + 0.5}.Scale(cellSize), s.in(cell)
		}
	}
	return middle, strongest > 0
}

func (s *Scent) in(c nav.Cell) float32 {
	if !inside(c) {
		return 0
	}
	return s.Cells[c.Y][c.X]
}

func cellAt(p ai.Vec2) nav.Cell {
	return nav.Cell{X: int(math.Floor(p.X / cellSize)), Y: int(math.Floor(p.Y / cellSize))}
}

func inside(c nav.Cell) bool { return c.X >= 0 && c.X < side && c.Y >= 0 && c.Y < side }
