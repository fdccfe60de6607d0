package fuzzy_test

import (
	"fmt"
	"math"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"
	"testing/fstest"
	"unicode/utf8"

	"github.com/ebimiso/ebimiso/ai"
	"github.com/ebimiso/ebimiso/ai/bt"
	"github.com/ebimiso/ebimiso/ai/fuzzy"
	"github.com/ebimiso/ebimiso/ai/inspect"
	"github.com/ebimiso/ebimiso/ai/utility"
	"github.com/ebimiso/ebimiso/internal/test/testkit"
)

// aggression has a distance that is near to the degree 0.25, and ammo that is low to the degree 0.4.
func aggression(rules ...string) fuzzy.RulesFactor {
	return fuzzy.Rules(rules...).
		Input("distance", ai.Number(175), fuzzy.Falling("near", 100, 200), fuzzy.Rising("far", 100, 200)).
		Input("ammo", ai.Number(6), fuzzy.Falling("low", 0, 10), fuzzy.Triangle("full", 10, 20, 20)).
		Output(fuzzy.Falling("low", 0, 1), fuzzy.Rising("high", 0, 1))
}

func TestConditionsHaveTheirUsualDegrees(t *testing.T) {
	for condition, want := range map[string]float64{
		"distance is near":                                      0.25,
		"distance is very near":                                 0.0625,
		"distance is somewhat near":                             0.5,
		"distance is not very near":                             0.9375,
		"distance IS Very NOT near":                             0.5625,
		"distance is far and ammo is not low":                   0.6,
		"ammo is low or distance is far and ammo is full":       0.4,
		"(ammo is low or distance is far)and(distance is near)": 0.25,
	} {
		// The second rule is as strong as the first is weak, so the mean is the first one's degree.
		factor := aggression("if "+condition+" then x is one", fmt.Sprint("if ammo is not full then x is zero with ", 1-want))
		near(t, condition, scorerOf(t, factor.Output(fuzzy.Constant("zero", 0), fuzzy.Constant("one", 1)))(), want, 1e-12)
	}
}

func TestTheResultIsTheCentreOfTheArea(t *testing.T) {
	whole := aggression("if ammo is not full then x is high")
	near(t, "a whole shoulder", scorerOf(t, whole)(), 2.0/3, 1e-12)
	near(t, "one with a flat part", scorerOf(t, whole.Range(-5, 2))(), 11.0/9, 1e-12)
	near(t, "a cut one", scorerOf(t, aggression("if ammo is not full then x is high with 0.5"))(), 11.0/18, 1e-12)
	near(t, "none", scorerOf(t, aggression("if ammo is full then x is high").Otherwise(7))(), 7, 0)
}

func TestInputsBeyondNumbers(t *testing.T) {
	for x, want := range map[float64]float64{math.NaN(): 9, math.Inf(-1): 1, math.Inf(1): 2, 0: 1.5} {
		factor := fuzzy.Rules("if x is low then y is one", "if x is high then y is two").
			Input("x", ai.Measure("X", func(*ai.Context) float64 { return x }), fuzzy.Falling("low", 0, 0), fuzzy.Rising("high", 0, 0)).
			Output(fuzzy.Constant("one", 1), fuzzy.Constant("two", 2)).Otherwise(9)
		near(t, fmt.Sprint("the result at ", x), scorerOf(t, factor)(), want, 0)
	}
}

func TestRulesCanBeTheInputOfRules(t *testing.T) {
	outer := fuzzy.Rules("if first is high then y is one", "if second is high then y is zero").
		Input("first", ai.Number(1), fuzzy.Rising("high", 0, 1)).
		Input("second", aggression("if ammo is not full then x is high"), fuzzy.Rising("high", 0, 1)).
		Output(fuzzy.Constant("zero", 0), fuzzy.Constant("one", 1))
	near(t, "the result", scorerOf(t, outer)(), 0.6, 1e-12)
}

func TestAMistakeInARuleHasItsColumnAndARemedy(t *testing.T) {
	const good = "if ammo is low then mood is low"
	roots := map[string]ai.Node{}
	for rule, want := range map[string]string{
		"":                                        `1: found the end where "if" should be`,
		"iff ammo is low then mood is low":        `1: found "iff" where "if" should be; did you mean "if"?`,
		"if distnace is near then mood is low":    `4: found "distnace" where an input should be; did you mean "distance"?`,
		"if distance near then mood is low":       `13: found "near" where "is" should be`,
		"if distance is neer then mood is low":    `16: found "neer" where a set of distance should be; did you mean "near"?`,
		"if distance is low then mood is low":     `16: found "low" where a set of distance should be; use one of: far, near`,
		"if ammo is extremely low then mood is x": `12: found "extremely" before a set of ammo; use one of: not, somewhat, very`,
		"if not ammo is low then mood is low":     `4: found "not" where an input should be; put it before the set`,
		"if ammo is low adn distance is near":     `16: found "adn" where "then" should be; did you mean "and"?`,
		"if (ammo is low then mood is low":        `17: found "then" where ")" should be`,
		"if ammo is low then mod is low":          `21: "mod" is not what the first rule calls the output, and there is only one; did you mean "mood"?`,
		"if ammo is low then ammo is low":         `21: "ammo" is an input`,
		"if ammo is low then is low":              `21: found "is" where the output's name should be`,
		"if ammo is low then mood is very low":    `29: "very" goes only before a set of an input`,
		"if\u00a0ammo is low then mood is hihg":   `29: found "hihg" where a set of mood should be; did you mean "high"?`,
		good + " and x is y":                      `33: found "and" after the output's set`,
		good + " with NaN":                        `38: found "NaN" where the weight should be; use a number from 0 to 1`,
		good + " with 1 1":                        `40: found "1" after the weight`,
		"if " + strings.Repeat("(", 900):          `20: brackets nest more than 16 deep`,
	} {
		roots["rule 2, column "+want] = ai.ScoreOf(aggression(good, rule)).Above(0)
	}
	testkit.CheckRefused(t, roots)
}

func TestBadSetsAndSizesAreRefused(t *testing.T) {
	const rule = "if ammo is low then mood is low"
	good, low, roots := aggression(rule), fuzzy.Falling("low", 0, 1), map[string]ai.Node{}
	crowded := good
	for i := range 15 {
		crowded = crowded.Input(fmt.Sprint("x", i), ai.Number(0), low)
	}
	for want, factor := range map[string]ai.Factor{
		"put its values in rising order":            good.Output(fuzzy.Triangle("low", 0, 2, 1)),
		"keep its values within":                    good.Output(fuzzy.Rising("low", -1e308, 1e308)),
		"has 0 shapes":                              good.Output(fuzzy.Set{}),
		"high has no area in the range from 0 to 1": good.Output(low, fuzzy.Rising("high", 50, 100)),
		"range is from 1 to 1":                      good.Range(1, 1),
		"only one is a constant":                    good.Output(low, fuzzy.Constant("high", 1)),
		"only the output can have":                  good.Input("x", ai.Number(0), fuzzy.Constant("one", 1)),
		`"ammo" is used twice`:                      good.Input("ammo", ai.Number(0), low),
		`a rule cannot say "far away"`:              good.Input("x", ai.Number(0), fuzzy.Rising("far away", 0, 1)),
		`a rule cannot say "Very"`:                  good.Input("Very", ai.Number(0), low),
		"output is empty":                           good.Output(),
		"inputs is empty":                           fuzzy.Rules(rule).Output(low),
		"there are 17 inputs; use 16 at most":       crowded,
		"there are 17 sets":                         good.Output(slices.Repeat([]fuzzy.Set{low}, 17)...),
		"there are 1001 rules":                      aggression(slices.Repeat([]string{rule}, 1001)...),
		"longer than 1000 characters":               aggression("if ammo is" + strings.Repeat(" very", 1e6)),
	} {
		roots[want] = ai.ScoreOf(factor).Above(0)
	}
	testkit.CheckRefused(t, roots)
}

func TestAFileGivesThePlaceOfTheRule(t *testing.T) {
	report := newLibrary().Load(fstest.MapFS{"a.yaml": {Data: []byte(`root:
  above: 0
  score_of:
    rules:
      - if x is big then y is one
      - if x is bgi then y is one
    inputs: {x: {value: 1, sets: {big: {rising: [1]}}}}
    output: {one: {constant: 1}}
`)}})
	contains(t, report.Problems.Error(), `a.yaml:6:9: a/root/score_of/y: rule 2, column 9: found "bgi"`, "a.yaml:7:49: a/root/score_of/y: rising of big has 1 values; give 2")
}

func TestTheInspectorShowsWhichRulesFiredForTheChosenTarget(t *testing.T) {
	target := ai.NewKey[ai.Entity]("target")
	threat := fuzzy.Rules("if distance is near then threat is high", "if distance is not near then threat is low", "if distance is far then threat is low").
		Input("distance", ai.Measure("Distance", func(c *ai.Context) float64 { return float64(target.Get(c)) }), fuzzy.Falling("near", 100, 200), fuzzy.Rising("far", 200, 300)).
		Output(fuzzy.Constant("low", 0), fuzzy.Constant("high", 1))
	foes := ai.List("Foes", func(_ *ai.Context, list []ai.Entity) []ai.Entity { return append(list, 180, 125, 290) })
	rt, agent := start(t, utility.System(utility.Option(utility.Linear(threat, 1, 0), bt.Idle()).Over(foes, target)))
	recorder := inspect.Record(agent, inspect.Options{})
	run(rt, 2)
	text := recorder.View().String()
	contains(t, text, "threat = 0.75", "distance = 125", "near = 0.75", "then threat is high = 0.75", "is not near then threat is low = 0.25")
	if strings.Contains(text, "far") {
		t.Errorf("a rule that did not fire is listed:\n%s", text)
	}
}

func FuzzRules(f *testing.F) {
	f.Add("if distance is near and ammo is not low then aggression is high", 0.0, 0.5, 1.0)
	f.Add("IF (ammo is very full or (distance is somewhat far)) then é is low with 0.5", -1e15, 0.0, 5e-324)
	f.Add("if ((ammo is) then \xff is", 1.0, 1.0, 1.0)
	column := regexp.MustCompile(`rule 1, column (\d+): .*; \S`)
	f.Fuzz(func(t *testing.T, rule string, from, peak, to float64) {
		var value float64
		factor := aggression(rule).Output(fuzzy.Triangle("low", from, peak, to), fuzzy.Rising("high", from, peak))
		graph, err := ai.Compile("agent", probe{factor, &value})
		if err == nil {
			newRuntime(t).NewInstance(graph).Update(step)
			near(t, "the result", value, 0.5, 0.5+1e-9)
		} else if strings.Contains(err.Error(), "rule 1, column") {
			found := column.FindStringSubmatch(err.Error())
			if found == nil {
				t.Fatalf("there is no remedy in: %v", err)
			}
			if at, _ := strconv.Atoi(found[1]); at < 1 || at > utf8.RuneCountInString(rule)+1 {
				t.Errorf("the column is outside the rule: %v", err)
			}
		}
	})
}

func BenchmarkNineRules(b *testing.B) {
	sets := []fuzzy.Set{fuzzy.Falling("s0", 0, 0.5), fuzzy.Triangle("s1", 0, 0.5, 1), fuzzy.Rising("s2", 0.5, 1)}
	var rules []string
	for i := range 9 {
		rules = append(rules, fmt.Sprintf("if x is s%d and y is s%d then z is s%d", i/3, i%3, (i/3+i)%3))
	}
	score := scorerOf(b, fuzzy.Rules(rules...).Input("x", ai.Number(0.3), sets...).Input("y", ai.Number(0.6), sets...).Output(sets...))
	for b.Loop() {
		score()
	}
}
