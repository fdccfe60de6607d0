package goap_test

import (
	"fmt"
	"math"
	"slices"
	"strings"
	"testing"
	"testing/fstest"
	"time"

	"github.com/ebimiso/ebimiso/ai"
	"github.com/ebimiso/ebimiso/ai/aitest"
	"github.com/ebimiso/ebimiso/ai/bt"
	"github.com/ebimiso/ebimiso/ai/goap"
	"github.com/ebimiso/ebimiso/ai/library"
)

const tick = 250 * time.Millisecond

var (
	wood, coins = ai.NewKey[int]("wood"), ai.NewKey[int]("coins")
	fire, safe  = ai.NewKey[bool]("fire"), ai.NewKey[bool]("safe")
	camp        = []goap.Fact{goap.Kept(wood), goap.Kept(coins), goap.Kept(fire), goap.Kept(safe)}
	warm        = goap.Goal("warm", "fire")
)

func newRuntime() *ai.Runtime {
	return ai.NewRuntime(ai.Options{OnFault: func(f *ai.Fault) { panic(f) }})
}

func newAgent(root ai.Node) *ai.Instance {
	return newRuntime().NewInstance(ai.MustCompile("test", root))
}

func chop(s *aitest.Stage, script string) goap.StepDef {
	return goap.Step("chop", s.Action("Chop", script), "wood += 1")
}

func light(s *aitest.Stage, script string) goap.StepDef {
	return goap.Step("light", s.Action("Light", script), "fire", "wood -= 2").Requires("wood >= 2")
}

func expect(t *testing.T, s *aitest.Stage, agent *ai.Instance, frames string) {
	t.Helper()
	if got := strings.Join(s.Run(agent, strings.Count(frames, ",")+1, tick), ", "); got != frames {
		t.Errorf("the frames were\n\t%s\nwant\n\t%s", got, frames)
	}
}

// notes collects what a planner tells a listener.
func notes(agent *ai.Instance) *[]string {
	var texts []string
	agent.Watch(func(change ai.Change) {
		if change.Type == ai.Noted || change.Type == ai.Chose {
			texts = append(texts, change.Text)
		}
	})
	return &texts
}

func expectNote(t *testing.T, texts *[]string, want string) {
	t.Helper()
	if !slices.Contains(*texts, want) {
		t.Errorf("the planner said %q; want %q among it", *texts, want)
	}
}

func TestOneStepRunsInATickAndItsEffectsAreWrittenOnSuccess(t *testing.T) {
	var s aitest.Stage
	agent := newAgent(goap.Planner(warm).Facts(camp...).Steps(light(&s, "S"), chop(&s, "RSS")))
	expect(t, &s, agent, "running Chop")
	if plan, _ := goap.PlanOf(agent); fmt.Sprint(plan.Goal, plan.Steps, plan.Next, plan.Cost, wood.Get(agent)) != "warm[chop chop light] 0 3 0" {
		t.Errorf("the plan is %+v, with %d wood", plan, wood.Get(agent))
	}
	expect(t, &s, agent, "running Chop, running Chop, running Light, success, success")
	if wood.Get(agent) != 0 || !fire.Get(agent) {
		t.Errorf("it ends with %d wood and fire %v", wood.Get(agent), fire.Get(agent))
	}
}

func TestAFailedStepIsPassedOverUntilRetry(t *testing.T) {
	var s aitest.Stage
	buy := goap.Step("buy", s.Action("Buy", "S"), "wood += 2", "coins -= 1").Requires("coins >= 1").Cost(5)
	agent := newAgent(goap.Planner(warm).Facts(camp...).Steps(light(&s, "S"), chop(&s, "F"), buy))
	expect(t, &s, agent, "running Chop, failure, failure, failure, failure, running Chop")
	coins.Set(agent, 1)
	expect(t, &s, agent, "running Buy, running Light, success")
}

func TestStepsThatAreSlowToFailDoNotKeepADearerOneOut(t *testing.T) {
	var s aitest.Stage
	slow := bt.Sequence(bt.Wait(2*tick), bt.Fail())
	steps := []goap.StepDef{goap.Step("rub", slow, "fire"), goap.Step("strike", slow, "fire"), goap.Step("borrow", s.Action("Borrow", "S"), "fire").Cost(9)}
	expect(t, &s, newAgent(goap.Planner(warm).Facts(camp...).Steps(steps...).Retry(tick)), strings.Repeat("running, ", 6)+"running Borrow, success")
}

func TestABrokenRequirementStopsItsStep(t *testing.T) {
	var s aitest.Stage
	agent := newAgent(goap.Planner(warm).Facts(camp...).Steps(light(&s, "R"), chop(&s, "S")))
	texts := notes(agent)
	wood.Set(agent, 2)
	expect(t, &s, agent, "running Light")
	wood.Set(agent, 1)
	expect(t, &s, agent, "running Chop !Light, running Light")
	expectNote(t, texts, "the plan broke: light requires wood >= 2")
	expectNote(t, texts, "warm by chop, light, at a cost of 2")
}

func TestAStepThatBeginsTheNewPlanCarriesOn(t *testing.T) {
	var s aitest.Stage
	agent := newAgent(goap.Planner(warm).Facts(camp...).Steps(light(&s, "S"), chop(&s, "RRS")))
	wood.Set(agent, 1)
	expect(t, &s, agent, "running Chop")
	wood.Set(agent, 0)
	expect(t, &s, agent, "running Chop, running Chop, running Chop, running Light, success")
}

func TestANewPlanBeginsWithTheRunningStepIfItCan(t *testing.T) {
	for _, wants := range [][]ai.Requirement{{"safe", "fire"}, {"fire", "safe"}} {
		for _, done := range []ai.Key[bool]{safe, fire} {
			var s aitest.Stage
			steps := []goap.StepDef{goap.Step("hide", s.Action("Hide", "R"), "safe"), goap.Step("rub", s.Action("Rub", "R"), "fire")}
			agent := newAgent(goap.Planner(goap.Goal("snug", wants...)).Facts(camp...).Steps(steps...))
			done.Set(agent, true)
			first := s.Run(agent, 1, tick)[0]
			done.Set(agent, false)
			expect(t, &s, agent, first)
		}
	}
}

func TestAStepMayChangeItsSensedFactsBeforeItEnds(t *testing.T) {
	var s aitest.Stage
	facts := []goap.Fact{goap.Counted("wood", s.Factor("Wood", 2.9, 0)), goap.Sensed("fire", s.Perception("Fire", "FFS"))}
	expect(t, &s, newAgent(goap.Planner(warm).Facts(facts...).Steps(light(&s, "RRRS"))), "running Light, running Light, running Light, running Light, success")
}

func TestAStepThatDoesNotDeliverIsPlannedAgain(t *testing.T) {
	var s aitest.Stage
	agent := newAgent(goap.Planner(warm).Facts(goap.Sensed("fire", s.Perception("Fire", "FFS"))).Steps(goap.Step("rub", s.Action("Rub", "S"), "fire")))
	texts := notes(agent)
	expect(t, &s, agent, "running Rub, running Rub, success")
	expectNote(t, texts, "the plan broke: it would not bring about fire")
}

func TestAGoalMetByOthersEndsThePlan(t *testing.T) {
	var s aitest.Stage
	agent := newAgent(goap.Planner(warm).Facts(camp...).Steps(light(&s, "S"), chop(&s, "R")))
	expect(t, &s, agent, "running Chop")
	fire.Set(agent, true)
	expect(t, &s, agent, "success !Chop")
}

func TestPriorities(t *testing.T) {
	for name, test := range map[string]struct {
		cold, fear []float64
		inertia    float64
		want       string
	}{
		"a more urgent goal takes over": {[]float64{0.5}, []float64{0.4, 0.5, 0.6}, 1, "running Chop, running Chop, running Hide !Chop"},
		"a tie goes to the earliest":    {[]float64{0.5}, []float64{0.5}, 1, "running Hide"},
		"inertia":                       {[]float64{0.5}, []float64{0, 0.7, 0.8}, 1.5, "running Chop, running Chop, running Hide !Chop"},
		"no longer wanted":              {[]float64{0.5, 0}, []float64{math.NaN()}, 1, "running Chop, success !Chop"},
	} {
		t.Run(name, func(t *testing.T) {
			var s aitest.Stage
			planner := goap.Planner(goap.Goal("hidden", "safe").Priority(s.Factor("Fear", test.fear...)), warm.Priority(s.Factor("Cold", test.cold...)))
			planner = planner.Facts(camp...).Steps(light(&s, "S"), chop(&s, "R"), goap.Step("hide", s.Action("Hide", "R"), "safe"))
			expect(t, &s, newAgent(planner.Inertia(test.inertia)), test.want)
		})
	}
}

func TestCostsAreReadWhenASearchBegins(t *testing.T) {
	for extra, want := range map[float64]string{0.5: "running Near", 1.5: "running Far", math.Inf(1): "running Far", -9: "running Near"} {
		var s aitest.Stage
		near, far := goap.Step("near", s.Action("Near", "R"), "fire").Plus(s.Factor("Way", extra)), goap.Step("far", s.Action("Far", "R"), "fire").Cost(2)
		expect(t, &s, newAgent(goap.Planner(warm).Facts(camp...).Steps(far, near)), want)
	}
}

func TestWithNoPlanItNamesTheFactAtTheRoot(t *testing.T) {
	var s aitest.Stage
	buy := goap.Step("buy", s.Action("Buy", "S"), "wood += 2", "coins -= 3").Requires("coins >= 3")
	agent := newAgent(goap.Planner(warm).Facts(camp...).Steps(light(&s, "S"), buy).Retry(0))
	texts := notes(agent)
	expect(t, &s, agent, "failure")
	expectNote(t, texts, "no plan for warm: it cannot reach coins >= 3")
	if got := goap.LastFailure(agent); got != "coins" {
		t.Errorf("the last failure is %q", got)
	}
	coins.Set(agent, 3)
	if expect(t, &s, agent, "running Buy, running Light, success"); goap.LastFailure(agent) != "" {
		t.Error("a success leaves the last failure")
	}
}

// hopeless wants an odd number of coins, which come and go in pairs, so its search has no end.
func hopeless() (goap.GoalDef, []goap.StepDef) {
	return goap.Goal("odd", "coins = 1"), []goap.StepDef{goap.Step("earn", bt.Succeed(), "coins += 2"), goap.Step("spend", bt.Succeed(), "coins -= 2")}
}

func TestAHopelessSearchKeepsToItsBudgetAndEndsAtItsLimit(t *testing.T) {
	goal, steps := hopeless()
	agent := newAgent(goap.Planner(goal).Facts(camp...).Steps(steps...).Budget(7).Limit(500))
	texts, ticks := notes(agent), 0
	for agent.Update(tick) == ai.Running {
		ticks++
		if plan, _ := goap.PlanOf(agent); plan.Sought != "odd" || plan.Examined != 7*ticks {
			t.Fatalf("after %d ticks it is at %+v", ticks, plan)
		}
	}
	if expectNote(t, texts, "no plan for odd: it cannot reach coins = 1 within its limit of 500 states"); ticks < 50 {
		t.Errorf("it gave up after %d ticks", ticks)
	}
}

func TestAHopelessGoalNeitherStarvesNorInterruptsALesserOne(t *testing.T) {
	var s aitest.Stage
	goal, steps := hopeless()
	planner := goap.Planner(goal, warm.Priority(ai.Number(0.5))).Facts(camp...).Steps(append(steps, light(&s, "S"), chop(&s, "R"))...)
	frames := s.Run(newAgent(planner.Budget(1).Limit(10).Retry(tick)), 60, tick)
	if got := slices.Compact(frames); !slices.Equal(got, []string{"running", "running Chop"}) {
		t.Errorf("the frames were %q", got)
	}
}

func TestAPlanThatIsStaleWhenFoundIsNotBegun(t *testing.T) {
	var s aitest.Stage
	agent := newAgent(goap.Planner(warm).Facts(camp...).Steps(light(&s, "R"), chop(&s, "R")).Budget(1))
	wood.Set(agent, 2)
	expect(t, &s, agent, "running")
	wood.Set(agent, 1)
	expect(t, &s, agent, "running, running, running, running Chop")
}

func TestPlannersNestInEachOther(t *testing.T) {
	var s aitest.Stage
	inner := goap.Planner(goap.Goal("stocked", "wood >= 2")).Facts(goap.Kept(wood)).Steps(chop(&s, "S"))
	outer := goap.Planner(warm).Facts(goap.Kept(fire), goap.Counted("wood", ai.Number(wood))).Steps(light(&s, "S"), goap.Step("gather", inner, "wood = 2"))
	expect(t, &s, newAgent(bt.Sequence(outer, s.Action("Sleep", "R"))), "running Chop, running Chop, running, running Light, running Sleep")
}

func TestASearchGoesOnAfterALoad(t *testing.T) {
	goal, steps := hopeless()
	graph := ai.MustCompile("miser", goap.Planner(goal).Facts(camp...).Steps(steps...).Budget(7))
	rt, loaded := newRuntime(), newRuntime()
	agent := rt.NewInstance(graph)
	agent.Update(tick)
	agent.Update(tick)
	save, err := rt.Save(nil)
	if err != nil {
		t.Fatal(err)
	}
	if restarts, err := loaded.Load(save, nil, func(string) *ai.Graph { return graph }); err != nil || len(restarts) > 0 {
		t.Fatal(restarts, err)
	}
	loaded.Update(tick)
	if plan, _ := goap.PlanOf(loaded.Find(1)); plan.Examined != 21 {
		t.Errorf("it is at %+v", plan)
	}
}

func TestAReloadKeepsTheRunningStepWhateverElseIsEdited(t *testing.T) {
	var s aitest.Stage
	rt := newRuntime()
	agent := rt.NewInstance(ai.MustCompile("camper", goap.Planner(warm).Facts(camp...).Steps(chop(&s, "RRS"), light(&s, "S"))))
	expect(t, &s, agent, "running Chop")
	kindle := goap.Step("kindle", s.Action("Kindle", "S"), "fire").Requires("wood >= 1")
	edited := ai.MustCompile("camper", goap.Planner(warm).Facts(goap.Kept(fire), goap.Kept(wood)).Steps(kindle, chop(&s, "RRS")))
	if restarts := rt.Reload(func(string) *ai.Graph { return edited }); len(restarts) > 0 {
		t.Error(restarts)
	}
	expect(t, &s, agent, "running Chop, running Chop, running Kindle, success")
}

func TestFaultsInAFileAreReportedWithTheirLines(t *testing.T) {
	const file = `format: 1
blackboard: {wood: {type: int}, fire: {type: bool}, mood: {type: string}}
root:
  planner:
    warm: {want: fire}
  facts:
    wood: {key: $wood}
    fire: {key: $fire}
  steps:
    light:
      requires: [wood >= 2]
      effects: [fire]
      cost: 1
      do: succeed
`
	for _, test := range [][3]string{
		{"[wood >= 2]", "[wod >= 2]", `11:18: camp/planner: there is no fact "wod"; did you mean "wood"?`},
		{"[wood >= 2]", "[wood != 2]", "11:18: camp/planner: \"wood != 2\" is not a requirement"},
		{"[wood >= 2]", "[wood >= 2, wood < 1]", "11:29: camp/planner: \"wood < 1\" contradicts"},
		{"[wood >= 2]", "[fire > 1]", "11:18: camp/planner: \"fire > 1\" can never hold"},
		{"[fire]", "[fire += 1]", "12:17: camp/planner: \"fire += 1\" treats fire as a number"},
		{"cost: 1", "cost: -1", "13:13: camp/planner: cost is -1; use zero or more"},
		{"[fire]", "[not fire]", "5:5: camp/planner: no step can bring about the goal warm"},
		{"want: fire", "want: heat", `5:18: camp/planner: there is no fact "heat"`},
		{"{key: $wood}", "{key: $mood}", "7:17: camp/planner: the fact wood is kept in $mood, which is neither bool nor int"},
		{"{key: $wood}", "{}", "7:5: camp/planner: the fact wood needs exactly one of"},
		{"      effects: [fire]\n", "", "11:7: the step has no effects"},
	} {
		lib := library.New(slices.Concat(ai.Kinds(), bt.Kinds(), goap.Kinds())...)
		report := lib.Load(fstest.MapFS{"camp.yaml": {Data: []byte(strings.Replace(file, test[0], test[1], 1))}})
		if len(report.Problems) != 1 || !strings.Contains(fmt.Sprint(report.Err()), "camp.yaml:"+test[2]) {
			t.Errorf("%s gives\n%v\nwant only %s", test[1], report.Err(), test[2])
		}
	}
}

func TestFractionalCostsDoNotMakeASearchTryEveryOrder(t *testing.T) {
	var facts []goap.Fact
	var steps []goap.StepDef
	var wants []ai.Requirement
	for i := range 30 {
		name := fmt.Sprint("chore", i)
		facts, wants = append(facts, goap.Kept(ai.NewKey[bool](name))), append(wants, ai.Requirement(name))
		steps = append(steps, goap.Step(name, bt.Idle(), ai.Effect(name)).Cost(0.1*float64(1+i%7)))
	}
	agent := newAgent(goap.Planner(goap.Goal("tidy", wants...)).Facts(facts...).Steps(steps...))
	agent.Update(tick)
	if plan, _ := goap.PlanOf(agent); len(plan.Steps) != 30 || plan.Examined != 31 {
		t.Errorf("it is at %+v", plan)
	}
}

// Agents on workers tick before all others.
func TestOnlyAClosedPlannerTicksOnWorkers(t *testing.T) {
	planner := goap.Planner(warm).Facts(camp...).Budget(1).Steps(
		goap.Step("chop", bt.Succeed(), "wood += 1"), goap.Step("light", bt.Succeed(), "fire", "wood -= 2").Requires("wood >= 2"))
	for want, root := range map[int]ai.Node{0: planner, 512: planner.Closed()} {
		rt, graph := ai.NewRuntime(ai.Options{Workers: 4}), ai.MustCompile("camper", root)
		var campers []*ai.Instance
		var ahead int
		rt.NewInstance(ai.MustCompile("first", ai.Instant("Count", func(c *ai.Context) {
			ahead = len(slices.DeleteFunc(slices.Clone(campers), func(camper *ai.Instance) bool { return camper.Now() < c.Now() }))
		})))
		for range 512 {
			campers = append(campers, rt.NewInstance(graph))
		}
		for range 8 {
			rt.Update(tick)
		}
		if cold := slices.ContainsFunc(campers, func(camper *ai.Instance) bool { return !fire.Get(camper) }); cold || ahead != want {
			t.Errorf("%d ticked on workers, and it is %v that some have no fire; want %d", ahead, cold, want)
		}
	}
}
