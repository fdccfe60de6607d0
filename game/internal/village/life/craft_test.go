package life

import (
	"fmt"
	"io/fs"
	"slices"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/yohamta/donburi"

	"github.com/ebimiso/ebimiso/ai/inspect"
	"github.com/ebimiso/ebimiso/assets"
	"github.com/ebimiso/ebimiso/components"
)

// workshop returns a village less some kinds of object, and its crafter, who wants for nothing.
func workshop(t *testing.T, without ...string) (*Village, *donburi.Entry) {
	t.Helper()
	v := start(t, assets.FS, 1)
	remove(v, without...)
	crafter := someone(v, HasTrade)
	for _, need := range Needs {
		components.Needs.Get(crafter).Cover(need.Name, 1)
	}
	return v, crafter
}

func remove(v *Village, kinds ...string) {
	for _, kind := range kinds {
		for _, e := range v.ThingsOf(kind) {
			v.Remove(e)
		}
	}
}

// stepsAhead sorts them, since equally cheap plans may differ in their order.
func stepsAhead(craft Craft) string {
	return strings.Join(slices.Sorted(slices.Values(craft.Steps[craft.Next:])), " ")
}

func assertNoLeak(t *testing.T, v *Village) {
	t.Helper()
	if leaked := v.Counts.LeakedClaims + v.Audit(); leaked != 0 {
		t.Errorf("%d claims leaked", leaked)
	}
}

func TestEachWayLeadsToAToolAndCostsMoreThanTheLast(t *testing.T) {
	cheaper := 0.0
	for _, c := range []struct{ without, steps string }{
		{"", "chop_wood dig_ore forge_tool hang_tool"},
		{"forge", "build_tool chop_wood dig_ore hang_tool"},
		{"mine", "buy_ore chop_wood chop_wood chop_wood forge_tool hang_tool sell_wood"},
		{"mine forge", "build_tool buy_ore chop_wood chop_wood chop_wood hang_tool sell_wood"},
	} {
		v, crafter := workshop(t, strings.Fields(c.without)...)
		v.Step(Input{})
		craft := v.CraftOf(crafter)
		if stepsAhead(craft) != c.steps || craft.Cost <= cheaper {
			t.Errorf("without %q the plan is %+v, want %s at more than %g", c.without, craft.Plan, c.steps, cheaper)
		}
		cheaper = craft.Cost
		until(t, v, 60, "a tool", func() bool { return v.Counts.Tools == 1 })
		if stock, hung := v.CraftOf(crafter).Stock, Thing.Get(v.ThingsOf("tool_rack")[0]).Uses; stock != [len(Goods)]int{} || hung != 1 {
			t.Errorf("without %q, %v is left over and the rack has %d; want nothing and 1", c.without, stock, hung)
		}
		assertNoLeak(t, v)
	}
}

func TestRemovingAnObjectChangesThePlanAtOnce(t *testing.T) {
	v, crafter := workshop(t)
	until(t, v, 30, "digging", func() bool { return saying("Digging ore")(crafter) })
	v.Step(Input{Remove: v.ID(v.ThingsOf("forge")[0].Entity())})
	if craft := v.CraftOf(crafter); !slices.Contains(craft.Steps, "build_tool") || Actor.Get(crafter).Says != "Digging ore" {
		t.Fatalf("with no forge the plan is %v, while %q; want the workbench, and the digging to go on", craft.Steps, Actor.Get(crafter).Says)
	}
	v.Step(Input{Remove: v.ID(v.ThingsOf("mine")[0].Entity())})
	if craft := v.CraftOf(crafter); !slices.Contains(craft.Steps, "buy_ore") || Actor.Get(crafter).Says != "" {
		t.Fatalf("with no mine the plan is %v, while %q; want the pedlar, and no digging", craft.Steps, Actor.Get(crafter).Says)
	}
	until(t, v, 60, "a tool", func() bool { return v.Counts.Tools == 1 })
	assertNoLeak(t, v)
}

func TestTheInspectorTellsThePlanAndWhyTheLastOneBroke(t *testing.T) {
	v, crafter := workshop(t)
	agent, _ := v.Brains.Agent(crafter.Entity())
	recorder := inspect.Record(agent, inspect.Options{})
	defer recorder.Stop()
	until(t, v, 30, "digging", func() bool { return saying("Digging ore")(crafter) })
	v.Step(Input{Remove: v.ID(v.ThingsOf("mine")[0].Entity())})
	told := new(strings.Builder)
	if _, err := recorder.WriteTo(told); err != nil {
		t.Fatal(err)
	}
	told.WriteString(recorder.View().String())
	for _, want := range []string{
		"request dig_ore interrupted by planner: the plan broke: dig_ore is no longer on offer",
		"goal: a new tool", "plan: 0 of 6 steps done", fmt.Sprintf("cost: %.3g", v.CraftOf(crafter).Cost),
		"step: chop_wood", "then: chop_wood, sell_wood, buy_ore, forge_tool", "then: hang_tool",
	} {
		if !strings.Contains(told.String(), want) {
			t.Errorf("%q is not in:\n%s", want, told)
		}
	}
}

func TestWithNoWayTheCrafterNamesTheFactUntilOneIsPlaced(t *testing.T) {
	for fact, kinds := range map[string][]string{
		"wood": {"woodpile"}, "ore": {"mine", "pedlar"}, "tool": {"forge", "workbench"}, "delivered": {"tool_rack"},
	} {
		t.Run(fact, func(t *testing.T) {
			v, crafter := workshop(t, kinds...)
			until(t, v, 5, "a stroll", func() bool { return v.IntentOf(crafter).Wish == "stroll" })
			if craft := v.CraftOf(crafter); craft.Missing != fact || len(craft.Steps) > 0 {
				t.Fatalf("got %+v, want no plan for lack of %s", craft, fact)
			}
			var remedies []string
			for _, kind := range v.KindsThatGive(fact) {
				remedies = append(remedies, kind.ID)
			}
			if !slices.Equal(remedies, kinds) {
				t.Errorf("the remedies are %q, want %q", remedies, kinds)
			}
			v.Step(Input{Place: kinds[len(kinds)-1], At: square})
			until(t, v, 4, "a plan", func() bool { return len(v.CraftOf(crafter).Steps) > 0 })
			if missing := v.CraftOf(crafter).Missing; missing != "" {
				t.Errorf("with a plan, %s is still missing", missing)
			}
			until(t, v, 60, "a tool", func() bool { return v.Counts.Tools == 1 })
			assertNoLeak(t, v)
		})
	}
}

func TestAWolfInterruptsThePlanAndTheGoodsAreKept(t *testing.T) {
	v, crafter := workshop(t)
	until(t, v, 40, "forging", func() bool { return saying("Forging")(crafter) })
	forge := v.ThingsOf("forge")[0]
	v.Step(Input{Wolf: true, At: Body.Get(forge).At})
	if holders, _ := v.Users(forge.Entity()); v.IntentOf(crafter).Wish != Panic || len(holders) > 0 {
		t.Fatalf("facing a wolf, the crafter has the intent %+v and the forge has %d claims", v.IntentOf(crafter), len(holders))
	}
	v.Remove(v.All(Wolf)[0])
	until(t, v, 30, "work", func() bool { return len(v.CraftOf(crafter).Steps) > 0 })
	if craft := v.CraftOf(crafter); stepsAhead(craft) != "forge_tool hang_tool" || craft.Stock != [...]int{1, 2, 0, 0} {
		t.Errorf("back at work it has %+v, want to forge with the wood and ore that it had", craft)
	}
}

func TestTheCrafterEatsDrinksAndSleepsBetweenTools(t *testing.T) {
	v, crafter := workshop(t)
	highest, covered := map[string]float64{}, map[string]bool{}
	for range 2 * dayTicks {
		v.Step(Input{})
		for need := range components.Needs.Get(crafter).All() {
			covered[need.Name] = covered[need.Name] || need.Level < highest[need.Name]
			highest[need.Name] = max(highest[need.Name], need.Level)
		}
	}
	for _, need := range []string{"hunger", "thirst", "rest"} {
		if !covered[need] || highest[need] == 1 {
			t.Errorf("%s rose to %g, and covered is %t", need, highest[need], covered[need])
		}
	}
	if v.Counts.Tools < 6 {
		t.Errorf("two days gave %d tools, want 6 or more", v.Counts.Tools)
	}
}

func TestTheCrafterNamesNoObjectAndLearnsFromANewFile(t *testing.T) {
	files := copyAssets(t)
	files[Folder+"/objects/scrap_heap.yaml"] = &fstest.MapFile{Data: []byte(
		"format: 1\nobject: {slots: 1, offers: {scavenge: {effects: [ore += 2, wood += 1], cost: 1, do: {wait: 1s}}}}")}
	v := start(t, files, 1)
	text, err := fs.ReadFile(files, Folder+"/crafter.yaml")
	if err != nil {
		t.Fatal(err)
	}
	for _, kind := range v.Kinds() {
		if strings.Contains(string(text), kind.ID) {
			t.Errorf("crafter.yaml names the %s", kind.ID)
		}
	}
	v.Step(Input{Place: "scrap_heap", At: square})
	until(t, v, 90, "a tool from scrap", func() bool { return v.Counts.Tools > 0 && Thing.Get(v.ThingsOf("scrap_heap")[0]).Uses > 0 })
}

func TestAnEditToTheTradeTakesHoldWhileItRuns(t *testing.T) {
	files := copyAssets(t)
	v := start(t, files, 1)
	crafter, file := someone(v, HasTrade), files[Folder+"/crafter.yaml"]
	until(t, v, 30, "digging", func() bool { return saying("Digging ore")(crafter) })
	edit := strings.NewReplacer("want: delivered", "want: [delivered, coins >= 3]", "tool: {type: bool}", "tool: {type: int}")
	file.Data = []byte(edit.Replace(string(file.Data)))
	reload(t, v)
	until(t, v, 1, "a plan with a sale", func() bool { return slices.Contains(v.CraftOf(crafter).Steps, "sell_wood") })
	until(t, v, 200, "a tool in hand", func() bool { return v.CraftOf(crafter).Stock[3] == 1 })
	assertNoLeak(t, v)
}

func TestACrafterGoesOnFromASaveThroughEveryChangeOfPlan(t *testing.T) {
	straight, crafter := workshop(t)
	seen := map[string]bool{}
	for at := range 90 {
		reloaded, err := Load(assets.FS, save(t, straight))
		if err != nil || len(reloaded.Restarts) > 0 {
			t.Fatalf("loading at %d seconds: %v, or nodes restarted", at, err)
		}
		for _, v := range []*Village{straight, reloaded} {
			remove(v, map[int][]string{6: {"mine"}, 10: {"woodpile"}, 25: {"forge"}}[at]...)
			if at == 16 {
				v.Place("woodpile", square)
			}
			for range second {
				v.Step(Input{})
			}
		}
		assertSame(t, "the game that went on from a save", save(t, reloaded), save(t, straight))
		craft := straight.CraftOf(crafter)
		if seen[craft.Missing] = true; craft.Next < len(craft.Steps) {
			seen[craft.Steps[craft.Next]] = true
		}
	}
	if !seen["wood"] || !seen["buy_ore"] || !seen["build_tool"] || straight.Counts.Tools == 0 {
		t.Errorf("the saves fell in %v and %d tools were made; want a lack of wood, both dear ways and a tool", seen, straight.Counts.Tools)
	}
}
