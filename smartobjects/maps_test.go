package smartobjects_test

import (
	"fmt"
	"testing"
	"time"

	"github.com/ebimiso/ebimiso/ai"
	"github.com/ebimiso/ebimiso/ai/bt"
	"github.com/ebimiso/ebimiso/ai/nav"
	"github.com/ebimiso/ebimiso/ai/nav/tiles"
	"github.com/ebimiso/ebimiso/components"
	"github.com/ebimiso/ebimiso/internal/test/crowdtest"
	wt "github.com/ebimiso/ebimiso/internal/test/worldtest"
	so "github.com/ebimiso/ebimiso/smartobjects"
	"github.com/ebimiso/ebimiso/systems"
)

func TestRequestsWorkOnAnyMap(t *testing.T) {
	maps := wt.Maps()
	grid := nav.NewGrid(40, 20, 20)
	for i := range 40 * 20 {
		if c := (nav.Cell{X: i % 40, Y: i / 40}); !maps["mesh"].CanWalk(grid.Center(c), grid.Center(c), 0) {
			grid.SetCost(c, nav.Blocked)
		}
	}
	maps["four ways"], maps["eight ways"] = tiles.New(grid, tiles.Options{}), tiles.New(grid, tiles.Options{Diagonal: true})
	for name, m := range maps {
		for i, data := range []so.ObjectData{{}, {Line: wt.V(20, 0)}, {Places: []ai.Vec2{{X: 20}, {Y: 20}}}, {Line: wt.V(20, 0)}} {
			t.Run(fmt.Sprint(name, " ", i), func(t *testing.T) {
				s, stall, served := square{crowdtest.New(systems.Options{Map: m})}, wt.V(250, 350), 0
				s.Frame = time.Second / 20
				use := bt.Sequence(bt.Wait(time.Second/2), ai.Do("Eat", func(c *ai.Context) ai.Status {
					if at, _ := components.PositionOf(c, c.Entity()); at.Dist(stall) < 60 {
						served++
					}
					return ai.Success
				}))
				s.stall(wt.V(750, 50), use, data) // the nearer, with no way to it
				s.stall(stall, use, data)
				for n := range 5 {
					s.Add(wt.V(450-40*float64(n%2), 30+40*float64(n/2)), components.MovementData{Solid: i < 3, Radius: 7, Speed: 100}, bt.Sequence(waitInLine, components.MoveTo(wt.V(70, 350))))
				}
				wt.Equal(t, "how many have not finished", s.Finish(40*time.Second), 0)
				wt.Equal(t, "how many were served at the stall", served, 5)
				wt.Equal(t, "the claims", len(s.Claims()), 0)
			})
		}
	}
}

func TestOnTilesADoorTakesOneAtATimeFromBothSides(t *testing.T) {
	grid, at := wt.Map("a...#...c ...1#2... b...#...d")
	s := square{crowdtest.New(systems.Options{Map: tiles.New(grid, tiles.Options{})})}
	s.Frame = time.Second
	door := s.stall(at['1'], bt.Wait(2*time.Second), so.ObjectData{})
	grid.SetLink("door", nav.Link{From: at['1'], To: at['2'], Object: ai.Entity(door.Entity())})
	for _, way := range []string{"ac", "bd", "ca", "db"} {
		s.Add(at[rune(way[0])], solid, components.MoveTo(at[rune(way[1])]))
	}
	wt.Equal(t, "how many have not arrived", s.Finish(40*time.Second), 0)
	wt.Equal(t, "whether each took its time", s.Frames >= 15, true)
	wt.Equal(t, "the claims", len(s.Claims()), 0)
}
