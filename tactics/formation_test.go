package tactics_test

import (
	"math"
	"os"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/ebimiso/ebimiso/ai"
	"github.com/ebimiso/ebimiso/ai/bt"
	"github.com/ebimiso/ebimiso/ai/nav"
	"github.com/ebimiso/ebimiso/ai/steer"
	"github.com/ebimiso/ebimiso/components"
	"github.com/ebimiso/ebimiso/internal/test/crowdtest"
	wt "github.com/ebimiso/ebimiso/internal/test/worldtest"
	"github.com/ebimiso/ebimiso/systems"
	"github.com/ebimiso/ebimiso/tactics"
)

var (
	allShapes = []steer.Shape{steer.Line, steer.Column, steer.Wedge, steer.Ring}
	soldier   = components.MovementData{Speed: 100, Radius: 10, Solid: true}
	captain   = ai.NewKey[ai.Entity]("captain")
)

const gatehouse = `
	..............#..................
	..............#..................
	..............#..................
	..aaa.........#..................
	..aaa........1.2..........B......
	..aaa.........#..................
	..............#..................
	..............#..................
	..............#..................`

// squad puts up to nine soldiers on the cells marked a, who all run one node. The first is the foremost.
func squad(s *crowdtest.Scene, marks map[rune][]ai.Vec2, count int, root ai.Node) []*crowdtest.Body {
	for _, i := range []int{5, 2, 8, 4, 1, 7, 3, 0, 6}[:count] {
		s.Add(marks['a'][i], soldier, root)
	}
	return s.Bodies
}

func openField() (*crowdtest.Scene, map[rune][]ai.Vec2) {
	_, marks := crowdtest.Map(gatehouse)
	return crowdtest.New(systems.Options{}), marks
}

// disorder returns how far the worst slot of a shape, for a leader that goes east, is from any follower.
func disorder(shape steer.Shape, spacing float64, leader *crowdtest.Body, followers []*crowdtest.Body) (worst float64) {
	for _, offset := range shape.Slots(nil, len(followers), spacing) {
		nearest := math.Inf(1)
		for _, b := range followers {
			nearest = min(nearest, b.At().Dist(leader.At().Add(offset)))
		}
		worst = max(worst, nearest)
	}
	return worst
}

func TestEachShapeIsKeptOnTheMarch(t *testing.T) {
	for _, shape := range allShapes {
		s, marks := openField()
		all := squad(s, marks, 7, tactics.Formation(shape).Spacing(40).Do(components.MoveTo(wt.V(1200, marks['B'][0].Y))))
		s.Run(7 * time.Second)
		if off := disorder(shape, 40, all[0], all[1:]); off > 4 || all[0].Velocity.Len() < 99 {
			s.Fail(t, "%s: a slot is %.1f from anyone, at a speed of %.0f", shape, off, all[0].Velocity.Len())
		}
		if left := s.Finish(8 * time.Second); left > 0 || s.Overlap > 0.05 || s.Reversals() > 0.1 {
			s.Fail(t, "%s: %d have not arrived; the overlap is %.2f, with %.2f reversals", shape, left, s.Overlap, s.Reversals())
		}
	}
}

func TestAFormationClosesUpAtADoorAndOpensOut(t *testing.T) {
	for _, shape := range allShapes {
		grid, marks := crowdtest.Map(gatehouse)
		s := crowdtest.New(systems.Options{Grid: grid})
		all := squad(s, marks, 7, tactics.Formation(shape).Spacing(36).Do(components.MoveTo(marks['B'][0])))
		filed := map[*crowdtest.Body]bool{}
		for s.Now() < 20*time.Second && !all[0].Agent.Status().Finished() {
			s.Play()
			for _, b := range all {
				if post, _ := tactics.PostOf(s.World(), b.Entity()); post.InFile {
					filed[b] = true
				}
			}
		}
		left, off := s.Finish(time.Second), disorder(shape, 36, all[0], all[1:])
		if left > 0 || off > 12 || s.Now() > 14*time.Second || s.Overlap > 0.05 || s.Reversals() > 0.2 || len(filed) < 4 {
			s.Fail(t, "%s: after %v, %d are left and a slot is %.0f from anyone; %d fell in; the overlap is %.2f, with %.2f reversals",
				shape, s.Now(), left, off, len(filed), s.Overlap, s.Reversals())
		}
	}
}

func TestAFormationTakesALink(t *testing.T) {
	door := wt.Library(t, wt.Files("door.yaml", "format: 1\nroot: {sequence: [{wait: 300ms}, cross]}"))
	for name, link := range map[string]nav.Link{"ladder": {}, "teleporter": {Instant: true, OneWay: true}, "door": {Behaviour: "door"}} {
		grid, marks := crowdtest.Map(strings.Replace(gatehouse, "1.2", "1#2", 1))
		link.From, link.To = marks['1'][0], marks['2'][0]
		grid.SetLink(name, link)
		s := crowdtest.New(systems.Options{Grid: grid, Library: door})
		all := squad(s, marks, 5, tactics.Formation(steer.Wedge).Spacing(36).Do(components.MoveTo(marks['B'][0])))
		if left := s.Finish(18 * time.Second); left > 0 || disorder(steer.Wedge, 36, all[0], all[1:]) > 12 {
			s.Fail(t, "%s: %d have not arrived in shape", name, left)
		}
	}
}

func TestFormationsFindTheirWayThroughRandomRooms(t *testing.T) {
	for seed := range seeds(12) {
		random := crowdtest.Random(seed)
		grid, places := crowdtest.Rooms(random)
		s := crowdtest.New(systems.Options{Grid: grid})
		start, turn, end := s.FreeSpot(random, places, 10), s.FreeSpot(random, places, 10), s.FreeSpot(random, places, 10)
		near := slices.DeleteFunc(slices.Clone(places), func(p ai.Vec2) bool { return p.Dist(start) > 120 })
		march := tactics.Formation(allShapes[seed%4]).Do(bt.Sequence(components.MoveTo(turn).Within(20), components.MoveTo(end).Within(20)))
		for range 4 + seed%5 {
			s.Add(s.FreeSpot(random, near, 10), soldier, march)
		}
		left, farthest := s.Finish(45*time.Second), 0.0
		for _, b := range s.Bodies {
			farthest = max(farthest, b.At().Dist(end))
		}
		if left > 0 || farthest > 45*float64(len(s.Bodies)) || s.Overlap > 0.1 {
			s.Fail(t, "seed %d: %d are left, the farthest %.0f from the goal; the overlap is %.2f", seed, left, farthest, s.Overlap)
		}
	}
}

func TestTheLeaderWaitsForAStragglerButNotForEver(t *testing.T) {
	s, marks := openField()
	all := squad(s, marks, 4, tactics.Formation(steer.Wedge).Patience(3*time.Second).Do(components.MoveTo(wt.V(9000, 0))))
	all[2].Speed = 50
	if s.Run(10 * time.Second); math.Abs(all[0].Velocity.Len()-50) > 2 {
		t.Errorf("the leader goes at %.1f; want the 50 of the slowest", all[0].Velocity.Len())
	}
	all[2].Speed = 0
	if s.Run(2500 * time.Millisecond); all[0].Velocity.Len() > 10 {
		t.Errorf("the leader goes at %.1f; want it to wait", all[0].Velocity.Len())
	}
	if s.Run(2 * time.Second); all[0].Velocity.Len() < 70 {
		t.Errorf("the leader goes at %.1f; want it to have given up", all[0].Velocity.Len())
	}
	all[2].Speed = 100
	if s.Run(20 * time.Second); all[0].Velocity.Len() < 99 || all[2].At().Dist(all[0].At()) > 80 {
		t.Error("the straggler has not caught up")
	}
}

func TestTheMarchGoesOnWhenLeadersDie(t *testing.T) {
	for _, given := range []bool{false, true} {
		s, marks := openField()
		goal := wt.V(1500, marks['B'][0].Y)
		all := squad(s, marks, 6, tactics.Formation(steer.Wedge).Spacing(40).Leader(captain).Do(components.MoveTo(goal)))
		if given {
			player := s.Add(wt.V(220, goal.Y), soldier, nil)
			for _, b := range all {
				captain.Set(b.Agent, player.Entity())
			}
			player.Intent = wt.V(80, 0)
			if s.Run(6 * time.Second); disorder(steer.Wedge, 40, player, all) > 4 {
				s.Fail(t, "they do not keep their places behind the player")
			}
		}
		for range 2 {
			s.Run(2 * time.Second)
			post, _ := tactics.PostOf(s.World(), s.Bodies[2].Entity())
			dying := slices.IndexFunc(s.Bodies, func(b *crowdtest.Body) bool { return b.Entity() == post.Leader })
			s.Bodies[dying].Entry.Remove()
			s.Bodies = slices.Delete(s.Bodies, dying, dying+1)
		}
		if left := s.Finish(20 * time.Second); left > 0 || !slices.ContainsFunc(s.Bodies, func(b *crowdtest.Body) bool { return b.At().Dist(goal) < 11 }) {
			s.Fail(t, "with a given leader %v, %d have not arrived", given, left)
		}
	}
}

func TestOffsetsSquadsSizesAndCommandersInFiles(t *testing.T) {
	w := wt.New(t, systems.Options{})
	lib := wt.Library(t, wt.Files(
		"pairs.yaml", "format: 1\nroot: {formation: column, squad: pairs, size: 2}",
		"escort.yaml", "format: 1\nroot: {formation: column, offsets: [[50, 0], [-20, 30]], spacing: 10, size: 3}"))
	sergeant := w.Thing(wt.V(500, 0), tactics.Team)
	tactics.Team.Get(w.Entry(sergeant)).Name = "escort"
	var pairs, escort []*ai.Instance
	for i := range 4 {
		pairs = append(pairs, enrol(w, wt.Graph(t, lib, "pairs"), "red", wt.V(float64(i), 99)))
		escort = append(escort, enrol(w, wt.Graph(t, lib, "escort"), "escort", wt.V(float64(i), 0)))
	}
	w.Run(80)
	for i, agent := range pairs {
		post, _ := tactics.PostOf(w.World(), agent.Entity())
		wt.Equal(t, "the leader", post.Leader, pairs[i/2*2].Entity())
	}
	for _, want := range []ai.Vec2{{X: 550}, {X: 480, Y: 30}, {X: 470}} {
		if !slices.ContainsFunc(escort, func(agent *ai.Instance) bool { return w.At(agent.Entity()).Dist(want) < 1 }) {
			t.Errorf("nobody stands at %v", want)
		}
	}
	wt.Equal(t, "the status of one too many", escort[3].Status(), ai.Failure)
}

func TestFailuresEndTheMarch(t *testing.T) {
	grid, marks := crowdtest.Map(gatehouse)
	s := crowdtest.New(systems.Options{Grid: grid})
	march := tactics.Formation(steer.Column).Do(bt.Sequence(components.MoveTo(marks['B'][0]), bt.Wait(15*time.Second), bt.Fail()))
	all := squad(s, marks, 3, march)
	ogre := s.Add(wt.V(40, 40), components.MovementData{Speed: 100, Radius: 20, Solid: true}, march)
	s.Run(22 * time.Second)
	wt.Equal(t, "the status of one too wide for the door", ogre.Agent.Status(), ai.Failure)
	wt.Equal(t, "the status of the others", all[1].Agent.Status(), ai.Running)
	s.Run(12 * time.Second)
	wt.Equal(t, "their status once the leader has failed", all[1].Agent.Status(), ai.Failure)
}

func TestTheManualsGuardsPatrolAndThenAllGiveChase(t *testing.T) {
	page, err := os.ReadFile("../docs/teams.md")
	wt.Equal(t, "the error", err, nil)
	file := strings.SplitN(strings.SplitN(string(page), "```yaml\nformat: 1\n", 2)[1], "```", 2)[0]
	w, g := wt.New(t, systems.Options{}), graphOf(t, file)
	var guards []*ai.Instance
	for i := range 5 {
		guards = append(guards, enrol(w, g, "guards", wt.V(100, 100+float64(i)*20)))
		components.Senses.Get(w.Entry(guards[i].Entity())).Sight = float64(200 - 190*min(i, 1))
	}
	thief := bystander(w, "thieves", wt.V(700, 250))
	w.Run(200)
	for _, guard := range guards {
		if at := w.At(guard.Entity()); at.Dist(w.At(thief)) > 10 {
			t.Errorf("a guard is at %v", at)
		}
	}
}
