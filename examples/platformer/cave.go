package main

import (
	"embed"
	"errors"
	"slices"
	"time"

	"github.com/yohamta/donburi"

	"github.com/ebimiso/ebimiso/ai"
	"github.com/ebimiso/ebimiso/ai/nav"
	"github.com/ebimiso/ebimiso/ai/nav/level"
	"github.com/ebimiso/ebimiso/ai/nav/platform"
	"github.com/ebimiso/ebimiso/ai/nav/tiled"
	"github.com/ebimiso/ebimiso/components"
	"github.com/ebimiso/ebimiso/systems"
)

//go:embed behaviours level
var files embed.FS

const step = time.Second / 60

// Distances are in pixels. The bat has no body, so it flies.
var bodies = platform.Bodies{
	"hopper": {Size: ai.Vec2{X: 12, Y: 12}, Speed: 85, Gravity: 700, JumpHeight: 58, MaxFall: 320, ClimbSpeed: 50},
	"ogre":   {Size: ai.Vec2{X: 22, Y: 28}, Speed: 70, Gravity: 700, JumpHeight: 42, MaxFall: 320, Acceleration: 400},
}

var hero = platform.Body{Size: ai.Vec2{X: 10, Y: 14}, Speed: 125, Gravity: 900, JumpHeight: 60, MaxFall: 360, ClimbSpeed: 80}

var playerTag = donburi.NewTag("Player")

// A cave is the whole game but for its window.
type cave struct {
	*stage
	level       *level.Level
	player      donburi.Entity
	start, flag ai.Vec2
	homes       []ai.Vec2 // of the monsters
	coins       []ai.Vec2
	lost, won   int
}

func newCave() (*cave, error) {
	c := &cave{}
	lib := systems.NewLibrary(components.Tagged("Player", playerTag), ai.Instant("Catch", func(*ai.Context) { c.lose() }))
	if err := lib.Load(files).Err(); err != nil {
		return nil, err
	}
	var err error
	c.level, err = tiled.Load(files, "level/cave.tmx", level.Options{Grounds: map[string]nav.Ground{"spikes": {Cost: 100}}})
	if err != nil {
		return nil, err
	}
	if c.stage, err = newStage(c.level.Grid, bodies, lib); err != nil {
		return nil, err
	}
	var errs [2]error
	c.start, errs[0] = c.level.Point("start")
	c.flag, errs[1] = c.level.Point("flag")
	err = errors.Join(errs[:]...)
	for _, spawn := range c.level.OfClass("monster") {
		monster := c.addMonster(spawn.Name, spawn.At, components.Senses)
		senses := components.Senses.Get(c.world.Entry(monster))
		senses.Sight, senses.Cone = 260, 360
		c.homes, err = append(c.homes, spawn.At), errors.Join(err, c.brains.SwapID(monster, "monster"))
	}
	c.player = c.world.Create(actor, playerTag)
	c.layCoins()
	c.goHome()
	return c, err
}

func (c *cave) layCoins() {
	for _, coin := range c.level.OfClass("coin") {
		c.coins = append(c.coins, coin.At)
	}
}

func (c *cave) goHome() {
	*c.actor(c.player) = Actor{At: c.start, Build: hero}
	for i, monster := range c.monsters {
		a := c.actor(monster)
		*a = Actor{At: c.homes[i], Build: a.Build}
	}
}

func (c *cave) lose() {
	c.lost++
	c.goHome()
}

// tick takes the player's arrows and jump key.
func (c *cave) tick(way ai.Vec2, jump bool) {
	run := ai.Vec2{X: way.X * hero.Speed, Y: way.Y * hero.ClimbSpeed}
	c.play(keys{run: run, jump: jump, drop: way.Y > 0, climb: way.Y != 0 || c.actor(c.player).OnLadder})
}

// play moves the player, and then the monsters.
func (c *cave) play(in keys) {
	p := c.actor(c.player)
	p.update(c.grid, in, step.Seconds())
	c.coins = slices.DeleteFunc(c.coins, func(coin ai.Vec2) bool { return coin.Dist(p.At) < 12 })

	switch _, rows := c.grid.Size(); {
	case c.grid.CellAt(p.At).Y > rows || p.Grounded && p.touches(c.grid, "spikes"):
		c.lose()
	case len(c.coins) == 0 && p.At.Dist(c.flag) < 12:
		c.won++
		c.layCoins()
		c.goHome()
	}
	c.moveMonsters(step)
}
