package components_test

import (
	"fmt"
	"math"
	"testing"
	"time"

	"github.com/ebimiso/ebimiso/ai"
	"github.com/ebimiso/ebimiso/ai/bt"
	"github.com/ebimiso/ebimiso/ai/nav"
	"github.com/ebimiso/ebimiso/components"
	wt "github.com/ebimiso/ebimiso/internal/test/worldtest"
	"github.com/ebimiso/ebimiso/systems"
)

// Places on each of wt.Maps.
var northEnd, southEnd, northBend, offshore = wt.V(50, 50), wt.V(50, 350), wt.V(450, 50), wt.V(750, 50)

// onEachMap runs a test with a plain body, a solid one, and one that has limits.
func onEachMap(t *testing.T, test func(t *testing.T, s *stage)) {
	for name, m := range wt.Maps() {
		for i, kind := range []string{"plain", "solid", "limited"} {
			t.Run(fmt.Sprint(name, " ", kind), func(t *testing.T) {
				s := &stage{World: wt.New(t, systems.Options{Map: m, Seed: 1}), tempo: tempo{frame: time.Second / 30}}
				s.build = func(b *components.MovementData) {
					if b.Solid = i == 1; i == 2 {
						b.Acceleration, b.TurnRate = 400, 360
					}
				}
				test(t, s)
				wt.Equal(t, "the log", s.Log.String(), "")
			})
		}
	}
}

// roam plays until an agent finishes or the time is up, and returns how far it went, which must be on the map.
func (s *stage) roam(t *testing.T, agent *ai.Instance, seconds float64) (distance float64) {
	t.Helper()
	last := s.spot(agent)
	s.finish(agent, seconds, func() {
		if at := s.spot(agent); !components.MapOf(s.World.World(), "").Fits(at, 5.9) || at.Dist(last) > 4 {
			t.Fatalf("it went from %v to %v", last, at)
		}
		distance, last = distance+last.Dist(s.spot(agent)), s.spot(agent)
	})
	return distance
}

func TestOnAnyMapEveryWalkGoesRoundTheBend(t *testing.T) {
	for name, walk := range map[string]struct {
		node ai.Node
		ends bool
	}{
		"move_to": {components.MoveTo(who), true}, "chase": {components.Chase(who), true}, "intercept": {components.Intercept(who), true},
		"patrol": {components.Patrol([]ai.Vec2{northBend, southEnd}).Once(), true}, "follow": {components.Follow(who), false},
		"follow at an offset": {components.Follow(who).Offset(wt.V(-20, 0)), false},
		"orbit":               {components.Orbit(who, 20), false}, "keep_distance": {components.KeepDistance(who, 10, 30), false},
	} {
		t.Run(name, func(t *testing.T) {
			onEachMap(t, func(t *testing.T, s *stage) {
				target := s.Thing(southEnd)
				agent := s.actor(walk.node, northEnd, target)
				expectBetween(t, "the way", s.roam(t, agent, 14), 800, 1400)
				expectBetween(t, "the distance left", s.apart(agent, target), 0, 45)
				wt.Equal(t, "its success", agent.Status() == ai.Success, walk.ends)
			})
		})
	}
}

func TestOnAnyMapARunnerIsCaught(t *testing.T) {
	for _, node := range []ai.Node{components.Chase(who), components.Intercept(who)} {
		onEachMap(t, func(t *testing.T, s *stage) {
			runner := s.actor(components.MoveTo(southEnd).Speed(60), wt.V(300, 50), 0)
			hunter := s.actor(node, northEnd, runner.Entity())
			s.roam(t, hunter, 9)
			wt.Equal(t, "the hunter's status", hunter.Status(), ai.Success)
		})
	}
}

func TestOnAnyMapThoseWithNoGoalKeepMoving(t *testing.T) {
	for name, node := range map[string]ai.Node{"wander": components.Wander(120), "flock": components.Flock(nil), "orbit": components.Orbit(who, 30)} {
		t.Run(name, func(t *testing.T) {
			onEachMap(t, func(t *testing.T, s *stage) {
				var agent *ai.Instance
				for i := range 3 {
					agent = s.actor(bt.Sequence(node, node, node, node, node, node, node, node), wt.V(380+20*float64(i), 50), s.Thing(northBend))
				}
				expectBetween(t, "the way", s.roam(t, agent, 6), 250, 601)
			})
		})
	}
}

func TestOnAnyMapOneThatFleesTurnsTheCorner(t *testing.T) {
	onEachMap(t, func(t *testing.T, s *stage) {
		for _, node := range []ai.Node{components.Flee(who).Until(300), components.KeepDistance(who, 290, 400)} {
			threat := s.Thing(wt.V(330, 50))
			agent := s.actor(node, wt.V(390, 50), threat)
			s.roam(t, agent, 7)
			expectBetween(t, "its distance", s.apart(agent, threat), 290, 400)
			s.Remove(agent.Entity())
		}
	})
}

func TestOnAnyMapAWalkSaysThatThereIsNoWayAndUnstickFreesABody(t *testing.T) {
	onEachMap(t, func(t *testing.T, s *stage) {
		agent := s.actor(components.MoveTo(offshore), northEnd, 0)
		s.Finish(agent, ai.Failure, 1)
		wt.Equal(t, "the reason", components.LastWalkFailure(agent), nav.WalledOff)

		agent = s.actor(bt.Sequence(components.Unstick(), bt.WaitTicks(2), components.MoveTo(northBend)), wt.V(200, 160), 0)
		s.Finish(agent, ai.Success, 50)
	})
}

func TestOnAnyMapPerceptionsKnowTheWalls(t *testing.T) {
	onEachMap(t, func(t *testing.T, s *stage) {
		far, hidden, open := s.Thing(offshore, prey), s.Thing(southEnd, prey), s.Thing(northBend, prey)
		ask := func(root ai.Node) *ai.Instance {
			agent := watcher(s.World, root, northEnd, components.Movement)
			senses(s.World, agent).Sight = 500
			s.Run(1)
			return agent
		}
		wt.Equal(t, "can_reach round the bend", holds(s.World, ask(components.CanReach(southEnd))), true)
		wt.Equal(t, "can_reach offshore", holds(s.World, ask(components.CanReach(s.At(far)))), false)
		wt.Equal(t, "whom it sees", who.Get(ask(components.Sees(prey, who))), open)
		var listed []ai.Entity
		ask(lister{components.Reachable(components.Tagged("Prey", prey)), &listed})
		expectList(t, "the reachable", listed, hidden, open)
		var costs [2]float64
		ask(bt.Sequence(reading{components.PathCost(southEnd), &costs[0]}, reading{components.PathCost(offshore), &costs[1]}))
		expectBetween(t, "path_cost", costs[0], 900, 1101)
		wt.Equal(t, "path_cost offshore", costs[1], math.Inf(1))
	})
}

func TestOnAnyMapSolidCrowdsPassEachOther(t *testing.T) {
	for name, m := range wt.Maps() {
		s := &stage{World: wt.New(t, systems.Options{Map: m}), tempo: tempo{frame: time.Second / 30}, build: func(b *components.MovementData) { b.Solid = true }}
		var all []*ai.Instance
		for i := range 8 {
			shift := wt.V(300+float64(i/2)*20, float64(i%2)*30-15)
			all = append(all, s.actor(components.MoveTo(southEnd), northEnd.Add(shift), 0), s.actor(components.MoveTo(northEnd), southEnd.Add(shift), 0))
		}
		for range s.frames(12) {
			s.step()
			for i, a := range all {
				for _, b := range all[:i] {
					expectBetween(t, "on "+name+", a gap", s.apart(a, b.Entity()), 11, 1000)
				}
			}
		}
		for _, agent := range all {
			wt.Equal(t, "on "+name+", a status", agent.Status(), ai.Success)
		}
	}
}

func TestOnWaypointsWalksTakeLinksAndFollowChanges(t *testing.T) {
	onEachMap(t, func(t *testing.T, s *stage) {
		roads, ok := components.MapOf(s.World.World(), "").Map().(*nav.Waypoints)
		if !ok {
			return
		}
		agent := s.actor(components.MoveTo(southEnd), northEnd, 0)
		s.play(0.5)
		roads.SetLink("bridge", nav.Link{From: wt.V(210, 57), To: wt.V(200, 345)})
		expectBetween(t, "the seconds by the bridge", s.finish(agent, 20), 5, 7)
		agent.Swap(ai.MustCompile("back", components.MoveTo(northEnd)))
		s.play(0.5)
		roads.RemoveLink("bridge")
		expectBetween(t, "the seconds without it", s.finish(agent, 20), 8, 12)
		wt.Equal(t, "its status", agent.Status(), ai.Success)
	})
}
