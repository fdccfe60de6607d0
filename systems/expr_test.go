package systems_test

import (
	"bytes"
	"fmt"
	"strings"
	"testing"
	"time"

	"github.com/ebimiso/ebimiso/ai"
	"github.com/ebimiso/ebimiso/ai/inspect"
	"github.com/ebimiso/ebimiso/components"
	"github.com/ebimiso/ebimiso/internal/test/worldtest"
	"github.com/ebimiso/ebimiso/systems"
)

const exprKeys = "blackboard: {n: {type: int, default: 3}, x: float, foe: entity, home: {type: vec2, default: [5, 0]}, on: bool}\n"

var (
	exprN   = ai.NewKey[int]("n")
	exprX   = ai.NewKey[float64]("x")
	exprFoe = ai.NewKey[ai.Entity]("foe")
)

func exprGraph(t *testing.T, root string, leaves ...ai.Part) *ai.Graph {
	t.Helper()
	return worldtest.Graph(t, worldtest.Library(t, worldtest.Files("a.yaml", exprKeys+"root: "+root), leaves...), "a")
}

func TestAnExpressionStandsWhereverAKeyMay(t *testing.T) {
	type note struct{ X ai.Value[float64] }
	leaf := ai.WithParams("Note", func(p note) ai.Node {
		return ai.Instant("", func(c *ai.Context) { exprX.Set(c, p.X.Get(c)) })
	})(note{})
	for root, want := range map[string]float64{
		`{set: $x, to: {expr: "$n / 2"}}`:                                                                1.5,
		`{sequence: [{expr: "$n > 2 and not $on"}, {set: $x, to: 1}]}`:                                   1,
		`{sequence: [{compare: $n, equals: {expr: "1 + 2"}}, {set: $x, to: 1}]}`:                         1,
		`{Note: {x: {expr: $n * 2}}}`:                                                                    6,
		`{loop: {set: $x, to: {expr: "$x + 1"}}, times: {expr: "$n + 1"}}`:                               4,
		`{utility: [{score: 0.5, do: {Note: 1}}, {score: {expr: "1 - $n / 10"}, do: {Note: 2}}]}`:        2,
		`{sequence: [{send: e, payload: {expr: "$n * 1.5"}}, {wait_ticks: 1}, {received: e, into: $x}]}`: 4.5,
		`{sequence: [{move_to: {expr: "$home * 2"}}, {set: $x, to: {expr: "round(distance([0, 0]))"}}]}`: 10,
		`{use: g, with: {k: {expr: "$n + 1"}}}` + "\ngraphs: {g: {blackboard: {k: float, n: {type: int, shared: true}, x: {type: float, shared: true}}, root: {sequence: [{set: $n, to: 50}, {wait_ticks: 2}, {set: $x, to: $k}]}}}": 4,
	} {
		w := worldtest.New(t, systems.Options{})
		agent := w.Spawn(exprGraph(t, root, leaf), ai.Vec2{}, components.Movement)
		components.Movement.Get(w.Entry(agent.Entity())).Speed = 100
		for i := 0; i < 50 && !agent.Status().Finished(); i++ {
			w.Run(1)
		}
		worldtest.Equal(t, root, exprX.Get(agent), want)
	}
}

func TestAUtilitySystemReadsAThresholdThatIsAnExpression(t *testing.T) {
	w := worldtest.New(t, systems.Options{})
	agent := w.Spawn(exprGraph(t, `{utility: [{score: 0.5, do: {set: $x, to: 1}}], threshold: {expr: "$n / 4"}}`), ai.Vec2{})
	w.Run(1)
	worldtest.Equal(t, "below the threshold", exprX.Get(agent), 0)
	exprN.Set(agent, 1)
	w.Run(1)
	worldtest.Equal(t, "above it", exprX.Get(agent), 1)
}

func TestDistanceFollowsEntitiesAndKeepsTheAgentAwake(t *testing.T) {
	w := worldtest.New(t, systems.Options{Workers: 2})
	agent := w.Spawn(exprGraph(t, `{while: {expr: "distance($foe) > 50"}, do: idle}`), ai.Vec2{})
	foe := w.Thing(worldtest.V(100, 0))
	exprFoe.Set(agent, foe)
	w.Run(5)
	worldtest.Equal(t, "with the foe far", agent.Status(), ai.Running)
	w.Put(foe, worldtest.V(30, 0))
	w.Run(1)
	worldtest.Equal(t, "finished with the foe near", agent.Status().Finished(), true)
}

func TestAFaultInAnExpressionIsReportedOnceAtItsColumn(t *testing.T) {
	for root, want := range map[string]string{
		`{expr: "$n > 0 and $x"}`:                     "a.yaml:2:26: column 12 of the expression: $x is a float",
		`{expr: $n + $m}`:                             "a.yaml:2:19: column 6 of the expression: $m is not a key",
		`{expr: $n}`:                                  "a.yaml:2:14: column 1 of the expression: it gives an int, but a bool is needed here",
		`{set: $n, to: {expr: '$n / 2'}}`:             "a.yaml:2:29: column 1 of the expression: it gives a float, but an int is needed here; put it in round()",
		`{wait: {expr: "$on"}}`:                       "it gives a bool, but a duration is needed",
		`{wait: {expr: min($n, $x)}}`:                 "put the whole expression in quotes",
		`{wait: {expr: [1, 2]}}`:                      "put it in quotes",
		`{wait: {expr: "1s", plus: 2}}`:               `an expression has no "plus"`,
		`{set: $n, to: $n + 1}`:                       `for an expression, write {expr: "$n + 1"}`,
		`{if: $n > 1, do: idle}`:                      `for an expression, write {expr: "$n > 1"}`,
		`{if: not $on, do: idle}`:                     `for an expression, write {expr: "not $on"}`,
		`{move_to: {expr: "$n"}}`:                     "the target is of type int",
		`{set: {expr: "$n"}, to: 1}`:                  "give a key",
		`{utility: [{score: {expr: $on}, do: idle}]}`: "condition ? 1 : 0",
	} {
		err := systems.NewLibrary().Load(worldtest.Files("a.yaml", exprKeys+"root: "+root)).Err()
		if text := fmt.Sprint(err); !strings.Contains(text, want) || strings.Contains(text, "\n") {
			t.Errorf("%s\n got %v\nwant %s", root, err, want)
		}
	}
}

func TestAGamesOwnExprKeepsItsMeaning(t *testing.T) {
	type (
		line   struct{ Expr string }
		speech struct{ Line ai.Value[line] }
	)
	var said []string
	note := func(text string) ai.Node { return ai.Instant("", func(*ai.Context) { said = append(said, text) }) }
	say := ai.WithParams("Say", func(p speech) ai.Node { l, _ := p.Line.Constant(); return note(l.Expr) })(speech{})
	own := ai.WithParams("expr", func(l line) ai.Node { return note(l.Expr) })(line{})
	w := worldtest.New(t, systems.Options{})
	w.Spawn(exprGraph(t, "{sequence: [{expr: smile}, {Say: {line: {expr: frown}}}]}", say, own), ai.Vec2{})
	w.Run(1)
	worldtest.Equal(t, "said", strings.Join(said, " "), "smile frown")
}

func TestAnExpressionFromGoIsWrittenWithItsKeys(t *testing.T) {
	var text bytes.Buffer
	if err := systems.NewLibrary().Write(&text, ai.MustCompile("a", ai.Expr("$n > 1", exprN))); err != nil {
		t.Fatal(err)
	}
	w := worldtest.New(t, systems.Options{})
	agent := w.Spawn(worldtest.Graph(t, worldtest.Library(t, worldtest.Files("a.yaml", text.String())), "a"), ai.Vec2{})
	exprN.Set(agent, 2)
	w.Run(1)
	worldtest.Equal(t, text.String(), agent.Status(), ai.Success)
}

func TestTheInspectorShowsTheValuesInAConditionThatFailed(t *testing.T) {
	w := worldtest.New(t, systems.Options{})
	agent := w.Spawn(exprGraph(t, `{priority: [{when: {expr: "$n > 0 and not $on"}, do: {wait: 1h}}, {do: idle}]}`), ai.Vec2{})
	recorder := inspect.Record(agent, inspect.Options{})
	w.Run(1)
	exprN.Set(agent, 0)
	w.Run(1)
	var told strings.Builder
	for _, reason := range recorder.Why(recorder.View()) {
		fmt.Fprintf(&told, "%s: %s\n", reason.Heading, reason.Text)
	}
	for _, want := range []string{"Ruled out: $n > 0 and not $on is false ($n = 0, $on = false)", "became false ($n = 0, $on = false)"} {
		if !strings.Contains(told.String(), want) {
			t.Errorf("no %q in\n%s", want, &told)
		}
	}
}

func TestARandomWaitIsDrawnOnce(t *testing.T) {
	w := worldtest.New(t, systems.Options{})
	graph, lengths := exprGraph(t, `{wait: {expr: "random(1s, 3s)"}}`), time.Duration(0)
	for range 50 {
		agent := w.Spawn(graph, ai.Vec2{})
		w.Finish(agent, ai.Success, 1000)
		lengths += agent.Now()
	}
	if mean := lengths / 50; mean < 1800*time.Millisecond || mean > 2400*time.Millisecond {
		t.Errorf("the mean wait is %v", mean)
	}
}
