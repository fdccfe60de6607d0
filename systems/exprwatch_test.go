package systems_test

import (
	"testing"

	"github.com/ebimiso/ebimiso/ai"
	"github.com/ebimiso/ebimiso/ai/inspect"
	"github.com/ebimiso/ebimiso/components"
	"github.com/ebimiso/ebimiso/internal/test/worldtest"
	"github.com/ebimiso/ebimiso/systems"
)

func TestWatchingChangesNoDrawOfAnExpression(t *testing.T) {
	const (
		draw    = `{expr: "random()"}`
		coin    = `{expr: "random() < 0.5"}`
		pause   = `{expr: "random(0s, 200ms)"}`
		options = `[{score: ` + draw + `, do: idle, commit: ` + pause + `}, {score: ` + draw + `, do: idle}]`
	)
	for name, root := range map[string]string{
		"limit":         `{limit: {expr: "random(1, 3)"}, do: succeed}`,
		"cooldown":      `{cooldown: ` + pause + `, do: succeed}`,
		"blend":         `{blend: [{score: 0.5, threshold: ` + draw + `, do: idle}]}`,
		"commit":        `{utility: ` + options + `}`,
		"inertia":       `{utility: ` + options + `, inertia: {expr: "random(1, 2)"}, threshold: ` + draw + `}`,
		"bucket":        `{utility: [{bucket: ` + options + `, threshold: ` + draw + `}, {bucket: ` + options + `, threshold: ` + draw + `}]}`,
		"product":       `{utility: [{score: {product: [$x, ` + draw + `]}, do: idle}, {score: {product: [0.1, ` + draw + `]}, do: idle}]}`,
		"hold":          `{machine: {a: {transitions: [{to: b, when: ` + coin + `, hold: ` + pause + `}]}, b: {transitions: [{to: a, when: ` + coin + `}]}}}`,
		"fuzzy_machine": `{fuzzy_machine: {a: {do: idle}}, threshold: ` + draw + `}`,
		"avoid_last":    `{random: [{wait_ticks: 2}, succeed, succeed], avoid_last: {expr: "random(0, 2)"}}`,
		"learner":       `{learner: [{do: idle}, {do: succeed}], observe: {c: {is: ` + coin + `}}, reward: ` + draw + `, rate: ` + draw + `, frozen: ` + coin + `, every: ` + pause + `}`,
		"pick":          `{pick: {ring: $home, to: {expr: "random(10, 20)"}}, where: ` + coin + `, score: ` + draw + `, into: $home, reserve: ` + draw + `}`,
		"request":       `{request: food, within: {expr: "random(10, 20)"}}`,
	} {
		t.Run(name, func(t *testing.T) {
			graph := exprGraph(t, root)
			nextDraw := func(watched bool) (drawn uint64) {
				w := worldtest.New(t, systems.Options{})
				agent := w.Spawn(graph, ai.Vec2{}, components.Movement)
				look := func() {}
				if watched {
					recorder := inspect.Record(agent, inspect.Options{})
					look = func() { recorder.View() }
				}
				for range 60 {
					w.Run(1)
					look()
				}
				agent.Walk(func(_ ai.Element, c *ai.Context) bool { drawn = c.Rand().Uint64(); return false })
				return drawn
			}
			worldtest.Equal(t, "the next draw of a watched agent", nextDraw(true), nextDraw(false))
		})
	}
}

func TestShowingADistanceThatWasSkippedLetsTheAgentSleep(t *testing.T) {
	w := worldtest.New(t, systems.Options{})
	agent := w.Spawn(exprGraph(t, `{reactive_selector: [{expr: "$on and distance($home) < 9"}, idle]}`), ai.Vec2{})
	cancel := agent.Watch(func(ai.Change) {})
	w.Run(3)
	cancel()
	worldtest.Equal(t, "asleep", agent.Asleep(), true)
}

func TestRandomReadsEachWeightOnceInADraw(t *testing.T) {
	w := worldtest.New(t, systems.Options{})
	graph := exprGraph(t, `{loop: {random: [{set: $x, to: {expr: "$x + 1"}}, succeed], weights: [1, {expr: "random(0, 1) * 1000"}]}}`)
	agent := w.Spawn(graph, ai.Vec2{})
	w.Run(1000)
	if first := exprX.Get(agent); first < 450 || first > 550 {
		t.Errorf("the first child ran %v times in 1000, want about half", first)
	}
}
