package main

import (
	"testing"

	"github.com/ebimiso/ebimiso/ai"
	"github.com/ebimiso/ebimiso/ai/nav"
)

func TestAHordeClosesOnThePlayerAfterTheAlarm(t *testing.T) {
	for _, o := range []hordeOptions{{}, {varied: true}, {pathBudget: 20_000}} {
		o.side, o.monsters = 64, 30
		h := newHorde(o)
		start := h.positionOf(h.player)
		for h.now < alarmFrame {
			h.play()
		}
		if h.gap() < 200 || h.positionOf(h.player) == start {
			t.Errorf("%+v: at the alarm the gap is %v, and the player has gone from %v to %v", o, h.gap(), start, h.positionOf(h.player))
		}
		for h.now < 1200 {
			h.play()
		}
		if h.gap() > 50 {
			t.Errorf("%+v: the gap ends at %v", o, h.gap())
		}
		if d := h.doors[1]; h.grid.Cost(d[0]) != nav.Blocked || h.grid.Cost(d[1]) == nav.Blocked {
			t.Errorf("%+v: the door at %v is not half shut", o, d)
		}
	}
}

func TestWalledAgentsSucceedOnlyOnceThePensOpen(t *testing.T) {
	for _, w := range []walled{walledGoals, walledObjects} {
		w.agents = min(w.agents, 5)
		terrain, pens := pennedRooms(32, 3)
		s := w.newScene(terrain, pens)
		successes := func(frames int) int {
			succeeded := map[ai.Entity]bool{}
			for range frames {
				s.frame()
				for agent := range s.brains.Agents() {
					if agent.Status() == ai.Success {
						succeeded[agent.Entity()] = true
					}
				}
			}
			return len(succeeded)
		}
		if got := successes(600); got != 0 {
			t.Errorf("%s: %d agents succeed while the pens are closed", w.name, got)
		}
		for _, pen := range pens {
			s.grid.SetCost(nav.Cell{X: pen.X + 2, Y: pen.Y}, 1)
		}
		if got := successes(900); got != w.agents {
			t.Errorf("%s: %d of %d agents succeed once the pens are open", w.name, got, w.agents)
		}
	}
}
