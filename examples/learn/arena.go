package main

import (
	"math"
	"math/rand/v2"
	"time"

	"github.com/yohamta/donburi"
	"github.com/yohamta/donburi/features/transform"

	"github.com/ebimiso/ebimiso/ai"
	"github.com/ebimiso/ebimiso/ai/learn"
	"github.com/ebimiso/ebimiso/ai/library"
	"github.com/ebimiso/ebimiso/components"
	"github.com/ebimiso/ebimiso/systems"
	"github.com/ebimiso/ebimiso/world"
)

const (
	step       = time.Second / 60
	roundLimit = 10 * time.Second
	reload     = 1200 * time.Millisecond

	// Lengths are in pixels, and speeds in pixels a second.
	side        = 400.0 // of the square arena
	radius      = 10.0  // of a body
	startApart  = 300.0
	enemySpeed  = 100.0
	archerSpeed = 30.0
	arrowSpeed  = 200.0
)

// An outcome says how a round stands.
type outcome int

const (
	playing outcome = iota
	caught          // the enemy has reached the archer
	shot
	timeUp
)

func (o outcome) isDecided() bool { return o == caught || o == shot }

// prize is the reward for ending a round so.
func (o outcome) prize() float64 {
	switch o {
	case caught:
		return 1
	case shot:
		return -1
	}
	return 0
}

// An arena is where one enemy tries to reach an archer without being shot, round after round.
type arena struct {
	brains *systems.Behaviours
	agent  *ai.Instance // the enemy's
	chance *rand.Rand

	archer, archerWay ai.Vec2
	arrow, arrowWay   ai.Vec2 // the way is zero while no arrow flies
	clock, nextShot   time.Duration
	outcome           outcome
}

// newArena gives the enemy the behaviour with that id.
func newArena(lib *library.Library, id string, seed uint64) (*arena, error) {
	a := &arena{chance: rand.New(rand.NewPCG(seed, 0))}
	ecs := donburi.NewWorld()
	a.brains = systems.NewBehaviours(ecs, systems.Options{Library: lib, Seed: seed, Game: a, OnFault: func(f *ai.Fault) { panic(f) }})
	enemy := ecs.Create(transform.Transform, components.Movement, components.Behaviour)
	components.Movement.Get(ecs.Entry(enemy)).Speed = enemySpeed
	var err error
	if a.agent, err = a.brains.Agent(enemy); err != nil {
		return nil, err
	}
	a.startRound()
	return a, a.brains.SwapID(enemy, id)
}

// startRound puts the two on opposite sides of the middle.
func (a *arena) startRound() {
	middle, out := ai.Vec2{X: side / 2, Y: side / 2}, a.anyWay().Scale(startApart/2)
	a.brains.World().SetPosition(a.agent.Entity(), middle.Add(out))
	a.archer, a.archerWay, a.arrowWay = middle.Sub(out), a.anyWay(), ai.Vec2{}
	a.clock, a.nextShot, a.outcome = 0, time.Duration(a.chance.Int64N(int64(reload/2))), playing
}

// tick plays one frame, and returns the outcome if that ends the round. The next begins at once.
func (a *arena) tick() outcome {
	a.brains.Update(step)
	// A round ends one frame late, so that the enemy has seen how.
	if ended := a.outcome; ended != playing {
		if ended == timeUp {
			a.agent.Restart() // this interrupts the episode, so a trainer sees it as truncated
		}
		a.startRound()
		return ended
	}
	a.brains.Move(step)
	a.brains.World().SetPosition(a.agent.Entity(), keepInside(a.enemy()))
	a.clock += step
	a.moveArcher()
	a.moveArrow()
	switch {
	case a.enemy().Dist(a.archer) < 3*radius:
		a.outcome = caught
	case a.arrowFlies() && a.enemy().Dist(a.arrow) < radius:
		a.outcome = shot
	case a.clock >= roundLimit:
		a.outcome = timeUp
	}
	if a.outcome.isDecided() {
		learn.Reward(a.agent, a.outcome.prize())
	}
	return playing
}

// moveArcher has the archer stroll about and shoot. Half of the shots lead the enemy, so no steady course is safe.
func (a *arena) moveArcher() {
	a.archer = keepInside(a.archer.Add(a.archerWay.Scale(archerSpeed * step.Seconds())))
	if a.clock < a.nextShot {
		return
	}
	aim := a.enemy()
	if a.chance.IntN(2) == 0 {
		velocity := world.Get(a.brains.World(), a.agent.Entity(), components.Movement).Intent
		for range 4 { // each pass refines the time of flight
			aim = a.enemy().Add(velocity.Scale(aim.Dist(a.archer) / arrowSpeed))
		}
	}
	a.arrow, a.arrowWay = a.archer, aim.Sub(a.archer).Unit()
	a.archerWay, a.nextShot = a.anyWay(), a.clock+reload
}

func (a *arena) moveArrow() {
	a.arrow = a.arrow.Add(a.arrowWay.Scale(arrowSpeed * step.Seconds()))
	if a.arrow != keepInside(a.arrow) {
		a.arrowWay = ai.Vec2{}
	}
}

func (a *arena) arrowFlies() bool { return a.arrowWay != ai.Vec2{} }

func (a *arena) enemy() ai.Vec2 {
	at, _ := a.brains.World().Position(a.agent.Entity())
	return at
}

func (a *arena) anyWay() ai.Vec2 {
	sin, cos := math.Sincos(a.chance.Float64() * 2 * math.Pi)
	return ai.Vec2{X: cos, Y: sin}
}

func keepInside(at ai.Vec2) ai.Vec2 {
	return ai.Vec2{X: max(radius, min(at.X, side-radius)), Y: max(radius, min(at.Y, side-radius))}
}
