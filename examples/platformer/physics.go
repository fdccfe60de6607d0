package main

import (
	"math"

	"github.com/ebimiso/ebimiso/ai"
	"github.com/ebimiso/ebimiso/ai/nav"
	"github.com/ebimiso/ebimiso/ai/nav/platform"
)

// This is the game's own physics, for the player and the monsters alike. It
// takes nothing from the library but the tiles and the numbers of a body.

// Actor is the game's own component for a thing that moves.
type Actor struct {
	At, Velocity       ai.Vec2 // At is the middle of its box
	Grounded, OnLadder bool
	Build              platform.Body
}

// keys are what the player presses, or what a monster's brain asks for.
type keys struct {
	run               ai.Vec2
	jump, drop, climb bool
}

// skin keeps boxes that only touch from counting as overlapping.
const skin = 0.001

func (a *Actor) update(tiles *nav.Grid, in keys, dt float64) {
	if b := a.Build; b.Acceleration > 0 {
		a.Velocity.X += min(max(in.run.X-a.Velocity.X, -b.Acceleration*dt), b.Acceleration*dt)
	} else {
		a.Velocity.X = in.run.X
	}
	if in.jump && (a.Grounded || a.OnLadder) {
		a.Velocity.Y = -max(a.Build.JumpSpeed, math.Sqrt(2*a.Build.Gravity*a.Build.JumpHeight))
	} else if a.OnLadder {
		a.Velocity.Y = 0
	}
	if a.OnLadder = in.climb && !in.jump && a.touches(tiles, "ladder"); a.OnLadder {
		a.Velocity.Y = in.run.Y
	} else if a.Velocity.Y += a.Build.Gravity * dt; a.Build.MaxFall > 0 {
		a.Velocity.Y = min(a.Velocity.Y, a.Build.MaxFall)
	}

	// Short hops keep a fast actor from going through a tile.
	hops := max(1, math.Ceil(a.Velocity.Len()*dt/(tiles.CellSize()/2)))
	a.Grounded = false
	for range int(hops) {
		a.moveAcross(tiles, a.Velocity.X*dt/hops)
		a.moveDown(tiles, a.Velocity.Y*dt/hops, in.drop || a.OnLadder)
	}
}

// cells returns the top left and bottom right cells of the actor's box.
func (a *Actor) cells(tiles *nav.Grid) (first, last nav.Cell) {
	half := a.Build.Size.Scale(0.5).Sub(ai.Vec2{X: skin, Y: skin})
	return tiles.CellAt(a.At.Sub(half)), tiles.CellAt(a.At.Add(half))
}

// isSolid leaves the sky and the pits open.
func isSolid(tiles *nav.Grid, c nav.Cell) bool {
	width, height := tiles.Size()
	return c.X < 0 || c.X >= width || c.Y >= 0 && c.Y < height && tiles.Cost(c) == nav.Blocked
}

func isPlatform(tiles *nav.Grid, c nav.Cell) bool {
	name := tiles.Ground(c).Name
	return name == "platform" || name == "ladder" && tiles.Ground(nav.Cell{X: c.X, Y: c.Y - 1}).Name != "ladder"
}

func (a *Actor) moveAcross(tiles *nav.Grid, step float64) {
	a.At.X += step
	first, last := a.cells(tiles)
	column, side := last.X, 1.0
	if step < 0 {
		column, side = first.X, -1
	}
	for y := first.Y; y <= last.Y && step != 0; y++ {
		if c := (nav.Cell{X: column, Y: y}); isSolid(tiles, c) {
			a.At.X, a.Velocity.X = tiles.Center(c).X-side*(tiles.CellSize()+a.Build.Size.X)/2, 0
		}
	}
}

func (a *Actor) moveDown(tiles *nav.Grid, step float64, throughPlatforms bool) {
	_, before := a.cells(tiles)
	a.At.Y += step
	first, last := a.cells(tiles)
	row, side := last.Y, 1.0
	if step < 0 {
		row, side = first.Y, -1
	}
	for x := first.X; x <= last.X && step != 0; x++ {
		if c := (nav.Cell{X: x, Y: row}); isSolid(tiles, c) || row > before.Y && !throughPlatforms && isPlatform(tiles, c) {
			a.At.Y, a.Velocity.Y = tiles.Center(c).Y-side*(tiles.CellSize()+a.Build.Size.Y)/2, 0
			a.Grounded = step > 0
		}
	}
}

// touches reports whether there is ground of some name between the actor's head and its soles.
func (a *Actor) touches(tiles *nav.Grid, name string) bool {
	first, _ := a.cells(tiles)
	for soles := tiles.CellAt(a.At.Add(ai.Vec2{Y: a.Build.Size.Y/2 + 1})); soles.Y >= first.Y; soles.Y-- {
		if tiles.Ground(soles).Name == name {
			return true
		}
	}
	return false
}
