package goap_test

import (
	"fmt"
	"math/rand/v2"
	"testing"

	"github.com/ebimiso/ebimiso/ai"
	"github.com/ebimiso/ebimiso/ai/bt"
	"github.com/ebimiso/ebimiso/ai/goap"
)

// shops offers a step at each of some places.
type shops struct {
	steps []ai.Step
	stay  *ai.Graph
}

func (s *shops) Steps(_ *ai.Context, _ float64, list []ai.Step) []ai.Step {
	return append(list, s.steps...)
}
func (s *shops) Step(_ *ai.Context, by ai.Entity, _ string) (ai.Step, bool) {
	return s.steps[by-1], true
}
func (s *shops) Behaviour(string) *ai.Graph { return s.stay }

// shop plans to buy a thing at each place, and returns the plan and how many ticks it took.
func shop(places ...ai.Vec2) (plan goap.Plan, ticks int) {
	source := &shops{stay: ai.MustCompile("stay", bt.Idle())}
	var facts []goap.Fact
	var wants []ai.Requirement
	for i, at := range places {
		name := fmt.Sprint("thing", i)
		facts, wants = append(facts, goap.Kept(ai.NewKey[bool](name))), append(wants, ai.Requirement(name))
		source.steps = append(source.steps, ai.Step{
			Name: name, By: ai.Entity(i + 1), Effects: []ai.Effect{ai.Effect(name)}, Cost: 1 + at.Len(), Walks: true, Offset: at,
		})
	}
	graph := ai.MustCompile("shopper", goap.Planner(goap.Goal("stocked", wants...).Offered()).Facts(facts...))
	agent := ai.NewRuntime(ai.Options{Services: []any{source}}).NewInstance(graph)
	for ; len(plan.Steps) == 0 && agent.Update(tick) == ai.Running; ticks++ {
		plan, _ = goap.PlanOf(agent)
	}
	return plan, ticks
}

func TestStepsAreOrderedForTheShortestWalk(t *testing.T) {
	plan, _ := shop(ai.Vec2{X: 3}, ai.Vec2{X: -4}, ai.Vec2{X: 10}, ai.Vec2{X: -1})
	if plan.Cost != 4+4+14 {
		t.Errorf("the plan is %+v", plan)
	}
}

func TestTooManyPlacesToOrderStillGiveAShortWalkSoon(t *testing.T) {
	var places []ai.Vec2
	for _, i := range rand.New(rand.NewPCG(1, 1)).Perm(24) {
		places = append(places, ai.Vec2{X: float64(i%6*10 + 10), Y: float64(i / 6 * 10)})
	}
	// The shortest walk is 240, and one in no order is over 600.
	if plan, ticks := shop(places...); len(plan.Steps) != 24 || ticks > 11 || plan.Cost > 24+330 {
		t.Errorf("after %d ticks the plan is %+v", ticks, plan)
	}
}
