package learn_test

import (
	"fmt"
	"log"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"testing/fstest"
	"time"

	"github.com/ebimiso/ebimiso/ai"
	"github.com/ebimiso/ebimiso/ai/inspect"
	"github.com/ebimiso/ebimiso/ai/learn"
	"github.com/ebimiso/ebimiso/systems"
)

func ExampleLearner() {
	shielded := func(c *ai.Context) bool { return c.Now()/time.Second%3 == 0 }
	attack := func(name string, onShield, onBody float64) ai.Node {
		return ai.Instant(name, func(c *ai.Context) {
			damage := onBody
			if shielded(c) {
				damage = onShield
			}
			learn.Reward(c, damage)
		})
	}
	slash, kick := attack("Slash", 0, 5), attack("Kick", 2, 1)

	duellist := learn.Learner(learn.Option(slash).Final(), learn.Option(kick).Final()).
		Observe(learn.Whether("shielded", ai.Check("Shielded", shielded)))

	agent := ai.NewRuntime(ai.Options{}).NewInstance(ai.MustCompile("duellist", duellist))
	for range 20 {
		agent.Update(time.Second)
	}
	folder, _ := os.MkdirTemp("", "tables")
	defer os.RemoveAll(folder)

	table := learn.TableOf(agent, "")
	if err := os.WriteFile(filepath.Join(folder, "duellist.qtable"), table.Encode(), 0o600); err != nil {
		log.Print(err)
	}

	stats, _ := learn.StatsOf(agent, "")
	fmt.Printf("%v: %.1f against a body, %.1f against a shield, after %d episodes\n", table.Options(), table.Values(0), table.Values(1), stats.Episodes)
	// Output: [Slash Kick]: [5.0 1.0] against a body, [0.0 2.0] against a shield, after 20 episodes
}

// The manual shows these files, and what the inspector makes of them.
func TestTheGoblinOfTheManual(t *testing.T) {
	running := func(*ai.Context) ai.Status { return ai.Running }
	lib := systems.NewLibrary(ai.Do("Stab", running), ai.Do("Shoot", running), ai.Do("BackAway", running),
		ai.Check("HasArrows", func(*ai.Context) bool { return false }), ai.Measure("Lead", func(*ai.Context) float64 { return 0 }))
	behaviour, table := must(os.ReadFile("testdata/goblin.yaml")), must(os.ReadFile("testdata/goblin.qtable"))
	shipping := "  table: goblin.qtable\n"
	if report := lib.Load(fstest.MapFS{"goblin.yaml": {Data: append(behaviour, shipping...)}, "goblin.qtable": {Data: table}}); len(report.Problems) > 0 {
		t.Fatal(report.Problems)
	}
	agent := newRuntime(t, 1, new(learn.Tables)).NewInstance(must(lib.Graph("goblin")))
	recorder := inspect.Record(agent, inspect.Options{})
	defer recorder.Stop()
	agent.Update(time.Second)
	var timeline strings.Builder
	must(recorder.WriteTo(&timeline))
	look, _, _ := strings.Cut(recorder.At(1).String(), "$range")
	_, why, _ := strings.Cut(timeline.String(), "learner chose")
	why, _, _ = strings.Cut(why, "\n")
	page := string(must(os.ReadFile("../../docs/learning.md")))
	for _, shown := range []string{"yaml\n" + string(behaviour), "json\n" + string(table), "text\n" + look + "```", "`learner chose" + why + "`"} {
		if !strings.Contains(page, shown) {
			t.Errorf("the manual does not show\n%s", shown)
		}
	}
}

func TestTheInspectorTellsOfATrial(t *testing.T) {
	agent := newAgent(t, 1, threeWays)
	recorder := inspect.Record(agent, inspect.Options{})
	defer recorder.Stop()
	agent.Update(time.Second)
	view := recorder.At(1)
	if why := fmt.Sprint(recorder.Why(view)); !strings.Contains(view.String(), "trial: true") || !strings.Contains(why, "a trial, since it is untried here") {
		t.Errorf("it shows\n%s\nbecause %s", view, why)
	}
}
