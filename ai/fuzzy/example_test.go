package fuzzy_test

import (
	"fmt"
	"os"
	"regexp"
	"testing"
	"testing/fstest"
	"time"

	"github.com/ebimiso/ebimiso/ai"
	"github.com/ebimiso/ebimiso/ai/aitest"
	"github.com/ebimiso/ebimiso/ai/bt"
	"github.com/ebimiso/ebimiso/ai/fuzzy"
	"github.com/ebimiso/ebimiso/systems"
)

func ExampleBlend() {
	walk, empty := bt.Idle(), ai.Number(1)

	reload := ai.Action[float64]{Name: "Reload", Update: func(c *ai.Context, progress *float64) ai.Status {
		if *progress += c.Delta().Seconds() * c.Intensity(); *progress < 2 {
			return ai.Running
		}
		return ai.Success
	}}
	soldier := ai.MustCompile("soldier", fuzzy.Blend(
		fuzzy.Option(ai.Number(1), walk),
		fuzzy.Option(empty, reload).Final(),
	).Share())

	agent := ai.NewRuntime(ai.Options{}).NewInstance(soldier)
	for agent.Update(time.Second) == ai.Running {
	}
	fmt.Println("reloaded after", agent.Now())
	// Output: reloaded after 4s
}

func ExampleMachine() {
	graze, bolt, threat := bt.Idle(), bt.Idle(), ai.Number(1)

	deer := ai.MustCompile("deer", fuzzy.Machine(
		fuzzy.State("calm", graze, fuzzy.To("afraid", threat).Per(500*time.Millisecond)),
		fuzzy.State("afraid", bolt, fuzzy.To("calm", nil).Per(8*time.Second)),
	))

	agent := ai.NewRuntime(ai.Options{}).NewInstance(deer)
	agent.Update(time.Second)
	for state, degree := range fuzzy.Degrees(agent) {
		fmt.Printf("%s %.2f\n", state, degree)
	}
	// Output:
	// calm 0.17
	// afraid 0.83
}

func ExampleRules() {
	distance := ai.Number(120)

	aggression := fuzzy.Rules(
		"if distance is near then aggression is high",
		"if distance is not near then aggression is low",
	).
		Input("distance", distance, fuzzy.Falling("near", 100, 200)).
		Output(fuzzy.Constant("low", 0), fuzzy.Constant("high", 1))

	report := ai.Instant("Report", func(c *ai.Context) { fmt.Printf("%.1f\n", c.Intensity()) })
	ai.NewRuntime(ai.Options{}).NewInstance(ai.MustCompile("guard", fuzzy.Blend(fuzzy.Option(aggression, report)))).Update(0)
	// Output: 0.8
}

func TestTheManualsFilesLoad(t *testing.T) {
	page, err := os.ReadFile("../../docs/fuzzy.md")
	must(t, err)
	var s aitest.Stage
	blocks := regexp.MustCompile("(?s)```yaml\r?\n(.*?)```").FindAllSubmatch(page, -1)
	for _, block := range blocks {
		lib := systems.NewLibrary(s.Action("Reload", ""), s.Action("Attack", ""), s.Factor("Empty"), s.Factor("Threat"), s.Factor("Ammo"))
		if report := lib.Load(fstest.MapFS{"sample.yaml": {Data: block[1]}}); len(report.Problems) > 0 {
			t.Errorf("%s\n%v", block[1], report.Problems)
		}
	}
	if len(blocks) < 3 {
		t.Errorf("the page has %d files", len(blocks))
	}
}
