package main

import (
	"errors"
	"fmt"
	"io/fs"
	"time"

	"github.com/yohamta/donburi"
	"github.com/yohamta/donburi/features/transform"

	"github.com/ebimiso/ebimiso/ai"
	"github.com/ebimiso/ebimiso/ai/nav"
	"github.com/ebimiso/ebimiso/ai/nav/level"
	"github.com/ebimiso/ebimiso/ai/nav/tiled"
	"github.com/ebimiso/ebimiso/ai/nav/tiles"
	"github.com/ebimiso/ebimiso/components"
	"github.com/ebimiso/ebimiso/systems"
	"github.com/ebimiso/ebimiso/world"
)

const (
	turn  = time.Second // so that "4s" in a behaviour file is four turns
	sight = 8           // in cells, for the hero and the monsters alike
)

// Creature is the hero or a monster.
type Creature struct {
	Name               string
	Tile               *level.Tile
	Health, Full, Blow int
}

var (
	creature = donburi.NewComponentType[Creature]()
	heroTag  = donburi.NewTag("Hero")
	route    = ai.NewKey[[]ai.Vec2]("route")
	home     = ai.NewKey[ai.Vec2]("home")
)

// A crypt is the whole game but for its window.
type crypt struct {
	level  *level.Level
	board  *tiles.Board
	world  donburi.World
	brains *systems.Behaviours

	hero   ai.Entity
	stairs *level.Object

	occupants           tiles.Occupants
	visible, remembered map[nav.Cell]bool
	turns               int
	news                []string // of the last turn
}

func newCrypt(files fs.FS, seed uint64) (*crypt, error) {
	lvl, err := tiled.Load(files, "level/crypt.tmx", level.Options{})
	if err != nil {
		return nil, err
	}
	c := &crypt{level: lvl, world: donburi.NewWorld(), visible: map[nav.Cell]bool{}, remembered: map[nav.Cell]bool{}}
	lib := systems.NewLibrary(
		components.Tagged("Hero", heroTag),
		ai.Check("Hurt", func(ctx *ai.Context) bool { self := world.Own(ctx, creature); return self.Health < self.Full }),
		ai.Instant("Strike", func(ctx *ai.Context) { c.strike(ctx.Entity(), c.hero) }),
	)
	behaviours, err := fs.Sub(files, "behaviours")
	if err = errors.Join(err, lib.Load(behaviours).Err()); err != nil {
		return nil, err
	}

	lvl.Grid.SetMover("flyer", nav.Costs{"water": 1, "mud": 1})
	c.board = tiles.New(lvl.Grid, tiles.Options{Diagonal: true})
	c.brains = systems.NewBehaviours(c.world, systems.Options{Map: c.board, Library: lib, Seed: seed})

	for _, object := range lvl.Objects {
		if object.Tile != nil && object.Class != "stairs" {
			if err := c.spawn(object); err != nil {
				return nil, fmt.Errorf("%v: %w", object, err)
			}
		}
	}
	_, noHero := lvl.Object("hero")
	c.stairs, err = lvl.Object("stairs")
	if err = errors.Join(err, noHero); err != nil {
		return nil, err
	}
	c.look()
	return c, nil
}

// spawn makes a creature from the properties of its tile. A monster's class names its behaviour.
func (c *crypt) spawn(object *level.Object) error {
	health, noHealth := level.Get[int](object.Properties, "health")
	damage, noDamage := level.Get[int](object.Properties, "damage")
	if err := errors.Join(noHealth, noDamage); err != nil {
		return err
	}
	parts := []donburi.IComponentType{components.Behaviour, components.Senses}
	if object.Class == "hero" {
		parts = []donburi.IComponentType{heroTag}
	}
	entry := c.world.Entry(c.world.Create(append(parts, creature, transform.Transform, components.Movement)...))
	creature.SetValue(entry, Creature{object.Class, object.Tile, health, health, damage})
	c.brains.World().SetPosition(ai.Entity(entry.Entity()), object.At)
	body := components.Movement.Get(entry)
	body.Solid = true
	body.Mover, _ = object.Properties["mover"].(string)
	if object.Class == "hero" {
		c.hero = ai.Entity(entry.Entity())
		return nil
	}

	components.Senses.Get(entry).Sight = sight * c.board.CellSize()
	agent, err := c.brains.Agent(entry.Entity())
	if err != nil {
		return err
	}
	if turns, slow := object.Properties["turns"].(int); slow {
		agent.SetSchedule(ai.Schedule{Every: time.Duration(turns) * turn})
	}
	route.Set(agent, object.Route())
	home.Set(agent, object.At)
	return c.brains.SwapID(entry.Entity(), object.Class)
}

func (c *crypt) cellOf(e ai.Entity) nav.Cell {
	at, _ := c.brains.World().Position(e)
	return c.level.Grid.CellAt(at)
}

func (c *crypt) stats(e ai.Entity) *Creature { return world.Get(c.brains.World(), e, creature) }

func (c *crypt) isLost() bool { return c.stats(c.hero).Health == 0 }

func (c *crypt) isWon() bool {
	return !c.isLost() && c.cellOf(c.hero) == c.level.Grid.CellAt(c.stairs.At)
}

// play has the hero step, strike whoever is there, or wait, and then gives the monsters their turn.
// A step at a wall takes no turn, and one into mud takes three.
func (c *crypt) play(dx, dy int) (played bool) {
	from := c.cellOf(c.hero)
	to := nav.Cell{X: from.X + dx, Y: from.Y + dy}
	points, canStep := c.board.StepCost(from, to)
	canStrike := c.occupants.Has(to) && c.board.Adjacent(from, to)
	if c.isLost() || c.isWon() || to != from && !canStep && !canStrike {
		return false
	}
	if c.news = c.news[:0]; canStrike {
		points = 1
		c.strike(c.hero, c.occupants[to])
	} else if canStep {
		c.brains.World().SetPosition(c.hero, c.level.Grid.Center(to))
	}
	for range max(int(points), 1) {
		c.brains.Update(turn)
		c.brains.Move(turn)
		c.turns++
	}
	c.look()
	return true
}

func (c *crypt) strike(by, at ai.Entity) {
	striker, victim, verb := c.stats(by), c.stats(at), "hits"
	if victim.Health == 0 {
		return
	}
	if victim.Health = max(victim.Health-striker.Blow, 0); victim.Health == 0 {
		verb = "kills"
	}
	c.news = append(c.news, fmt.Sprintf("The %s %s the %s.", striker.Name, verb, victim.Name))
	if victim.Health == 0 && at != c.hero {
		c.world.Remove(donburi.Entity(at))
	}
}

// look notes who stands where, and what the hero can see.
func (c *crypt) look() {
	c.occupants = components.Occupants(c.brains.World(), c.occupants)

	clear(c.visible)
	for cell := range c.board.FieldOfView(c.cellOf(c.hero), sight) {
		c.visible[cell], c.remembered[cell] = true, true
	}
}
