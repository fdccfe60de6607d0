package main

import (
	"log/slog"
	"slices"
	"strings"
	"testing"

	"github.com/ebimiso/ebimiso/ai"
	"github.com/ebimiso/ebimiso/ai/nav"
	"github.com/ebimiso/ebimiso/ai/nav/tiles"
	"github.com/ebimiso/ebimiso/world"
)

func check(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// begin also fails the test on any warning.
func begin(t *testing.T, seed uint64) *crypt {
	var log strings.Builder
	usual := slog.Default()
	slog.SetDefault(slog.New(slog.NewTextHandler(&log, nil)))
	t.Cleanup(func() {
		if slog.SetDefault(usual); log.Len() > 0 {
			t.Error(log.String())
		}
	})
	c, err := newCrypt(files, seed)
	check(t, err)
	return c
}

// alone leaves the hero in a cell, with the first monster of a kind.
func alone(c *crypt, kind string, at nav.Cell) (monster ai.Entity) {
	for e, who := range world.Each(c.brains.World(), creature) {
		if who.Name == kind && monster == 0 {
			monster = e
		} else if entry, _ := c.brains.World().Entry(e); e != c.hero {
			entry.Remove()
		}
	}
	c.brains.World().SetPosition(c.hero, c.level.Center(at))
	c.look()
	return monster
}

func (c *crypt) playToward(to nav.Cell) bool {
	return c.play(to.X-c.cellOf(c.hero).X, to.Y-c.cellOf(c.hero).Y)
}

func TestAHeroWhoFightsBackGetsToTheStairs(t *testing.T) {
	for seed := range uint64(10) {
		c, kills := begin(t, seed), 0
		for !c.isWon() {
			var finder tiles.Finder
			path, found := finder.Find(c.board, tiles.Route{From: c.cellOf(c.hero), To: c.level.CellAt(c.stairs.At)}, nil)
			count := 0
			for e := range world.Each(c.brains.World(), creature) {
				if count++; found && c.board.Adjacent(c.cellOf(c.hero), c.cellOf(e)) {
					path[0] = c.cellOf(e)
				}
			}
			if !found || count != len(c.occupants) || !c.playToward(path[0]) || c.turns > 200 {
				t.Fatalf("seed %d, turn %d: the hero is at %v with %d health; %d creatures take %d cells", seed, c.turns, c.cellOf(c.hero), c.stats(c.hero).Health, count, len(c.occupants))
			}
			kills += count - len(c.occupants)
		}
		if hero := c.stats(c.hero); kills < 2 || hero.Health == hero.Full || len(c.remembered) < 2*len(c.visible) || c.play(0, 0) {
			t.Errorf("seed %d: %d kills, %d health, %d cells remembered", seed, kills, hero.Health, len(c.remembered))
		}
	}
}

func TestTheOgreKillsAHeroWhoWaitsWithABlowInEverySecondTurn(t *testing.T) {
	c := begin(t, 1)
	alone(c, "ogre", nav.Cell{X: 35, Y: 18})
	for c.turns < 30 && c.play(0, 0) {
	}
	if !c.isLost() || c.turns < 11 || c.turns > 12 {
		t.Errorf("after %d turns the hero has %d health", c.turns, c.stats(c.hero).Health)
	}
}

func TestARatRunsOnceItIsHurt(t *testing.T) {
	c := begin(t, 1)
	rat := alone(c, "rat", nav.Cell{X: 35, Y: 2})
	for c.turns < 9 && len(c.news) == 0 {
		c.play(0, 0)
	}
	c.playToward(c.cellOf(rat))
	if c.play(0, 0); c.stats(rat).Health != 1 || len(c.news) > 0 || c.board.Adjacent(c.cellOf(rat), c.cellOf(c.hero)) {
		t.Errorf("the rat is at %v with %d health; %v", c.cellOf(rat), c.stats(rat).Health, c.news)
	}
}

func TestOnlyABatCrossesWater(t *testing.T) {
	c := begin(t, 1)
	bat, shore, wet := alone(c, "bat", nav.Cell{X: 22, Y: 9}), nav.Cell{X: 22, Y: 9}, false
	for c.turns < 12 && !slices.Contains(c.news, "The bat hits the hero.") {
		c.play(0, 0)
		wet = wet || c.level.Grid.Ground(c.cellOf(bat)).Name == "water"
	}
	if c.play(0, 1); !wet || c.turns > 10 || c.cellOf(c.hero) != shore {
		t.Errorf("after %d turns, the bat has been over water: %v; the hero is at %v", c.turns, wet, c.cellOf(c.hero))
	}
}
