package components_test

import (
	"fmt"
	"os"
	"strings"
	"testing"

	"github.com/ebimiso/ebimiso/ai"
	"github.com/ebimiso/ebimiso/ai/bt"
	"github.com/ebimiso/ebimiso/ai/utility"
	"github.com/ebimiso/ebimiso/components"
	wt "github.com/ebimiso/ebimiso/internal/test/worldtest"
	"github.com/ebimiso/ebimiso/systems"
)

const header = "format: 1\nblackboard: {who: {type: entity}, where: {type: vec2}, count: {type: int}}\nroot: "

// story runs a graph in a small scene, and tells what came of it.
func story(t *testing.T, g *ai.Graph) string {
	w := wt.New(t, systems.Options{})
	hare := w.Thing(wt.V(80, 60), prey)
	agent := w.Spawn(g, origin, components.Movement, components.Senses, components.Needs)
	components.Needs.Get(w.Entry(agent.Entity())).Set(components.Need{Name: "hunger", Rate: 0.5})
	var told strings.Builder
	for tick := range 20 {
		if tick == 5 {
			w.MakeNoise(components.Noise{At: wt.V(0, 30), Radius: 500, Source: hare, Name: "shot"})
		}
		w.Run(1)
		fmt.Fprintln(&told, agent.Status(), w.At(agent.Entity()), who.Get(agent) == hare, where.Get(agent))
	}
	return told.String()
}

func TestFilesDoWhatGoDoes(t *testing.T) {
	sees, tag := components.Sees(prey, who), components.Tagged("Prey", prey)
	north := components.MoveTo(wt.V(0, 99))
	for text, node := range map[string]ai.Node{
		"{move_to: [30, 40], within: 20, speed: 50}":                        components.MoveTo(wt.V(30, 40)).Within(20).Speed(50),
		"{patrol: [[20, 0], [20, 20]], speed: 50}":                          components.Patrol([]ai.Vec2{{X: 20}, {X: 20, Y: 20}}).Speed(50),
		"{wander: 30, around: [9, 9], speed: 50}":                           components.Wander(30).Around(ai.Const(wt.V(9, 9))).Speed(50),
		"{flee: [1, 1], until: 40, speed: 50}":                              components.Flee(wt.V(1, 1)).Until(40).Speed(50),
		"{sequence: [{sees: Prey, into: $who}, {chase: $who, within: 30}]}": bt.Sequence(sees, components.Chase(who).Within(30)),
		"{sequence: [{sees: Prey, into: $who}, {flee: $who}]}":              bt.Sequence(sees, components.Flee(who)),
		"{sequence: [{hears: shot, into: $where}, {move_to: $where}]}":      bt.Sequence(components.Hears("shot").Into(where), components.MoveTo(where)),
		`{sequence: [{hears: "", source: $who}, {remembers: $who, into: $where}]}`: bt.Sequence(
			components.Hears("").Source(who), components.Remembers(who, where)),
		"{utility: [{score: {need: hunger}, do: {move_to: [0, 99]}}], threshold: 0.5}": utility.System(
			utility.Option(components.NeedLevel("hunger"), north)).Threshold(0.5),
		"{utility: [{score: {variable: {distance: $who}, range: [300, 0]}, over: {seen: Prey}, into: $who, do: {move_to: $who}}]}": utility.System(
			utility.Option(utility.Variable(components.Distance(who), 300, 0), components.MoveTo(who)).Over(components.Seen(prey), who)),
		"{utility: [{score: {freshness: $who}, over: {remembered: Prey}, into: $who, do: {move_to: $who}}]}": utility.System(
			utility.Option(components.Freshness(who), components.MoveTo(who)).Over(components.Remembered(prey), who)),
	} {
		t.Run(text, func(t *testing.T) {
			lib, inGo := wt.Library(t, wt.Files("a.yaml", header+text), tag), ai.MustCompile("a", node)
			want := story(t, inGo)
			wt.Equal(t, "whether it does anything", want != story(t, ai.MustCompile("idle", bt.Idle())), true)
			wt.Equal(t, "the file's story", story(t, wt.Graph(t, lib, "a")), want)
			var written strings.Builder
			if err := lib.Write(&written, inGo); err != nil {
				t.Fatal(err)
			}
			wt.Equal(t, "the story once written and read", story(t, wt.Graph(t, wt.Library(t, wt.Files("a.yaml", written.String()), tag), "a")), want)
		})
	}
}

func TestSeesAmongAListOfTheGamesOwn(t *testing.T) {
	w := wt.New(t, systems.Options{})
	far, near, hidden := w.Thing(wt.V(90, 0)), w.Thing(wt.V(20, 0)), w.Thing(wt.V(999, 0))
	foes := ai.List("Foes", func(c *ai.Context, list []ai.Entity) []ai.Entity {
		return append(list, hidden, 0, c.Entity(), far, near)
	})
	agent := w.Spawn(wt.Graph(t, wt.Library(t, wt.Files("a.yaml", header+"{sees: Foes, into: $who}"), foes), "a"), origin, components.Senses)
	w.Run(1)
	wt.Equal(t, "the one seen", who.Get(agent), near)

	const recall = "{utility: [{score: 1, over: {remembered: Foes}, into: $who, do: idle}]}"
	agent = w.Spawn(wt.Graph(t, wt.Library(t, wt.Files("b.yaml", header+recall), foes), "b"), origin, components.Senses)
	senses(w, agent).Remember(w.Thing(origin), origin)
	senses(w, agent).Remember(hidden, origin)
	w.Run(1)
	wt.Equal(t, "the one remembered", who.Get(agent), hidden)
}

func TestBadFilesGiveErrorsWithLines(t *testing.T) {
	for text, says := range map[string]string{
		"{move_to: $count}": "vec2 or entity", "{move_to: home}": "[x, y]", "{move_to: [1]}": "", "{move_to: [1, 2, 3]}": "", "{move_to: }": "",
		"{move_to: [1, 2], sped: 1}": "speed", "{patrol: []}": "no points", "{patrol: [1, 2]}": "", "{wander: -5}": "-5",
		"{chase: $where}": "entity", "{chase: [1, 2]}": "key", "{sees: Pray}": "Prey", "{sees: Prey, into: $where}": "entity", "{remembers: $nobody}": "nobody",
	} {
		err := systems.NewLibrary(components.Tagged("Prey", prey)).Load(wt.Files("a.yaml", header+text)).Err()
		if err == nil || !strings.HasPrefix(err.Error(), "a.yaml:3:") || !strings.Contains(err.Error(), says) {
			t.Errorf("the error for %s is %v; want one on line 3 with %q", text, err, says)
		}
	}
}

func TestABeginnersMistakesNameTheirRemedy(t *testing.T) {
	for root, want := range map[string]string{
		"{sees: $thief}":   "$thief is a key, but a list of targets belongs here; name one that the game has registered",
		"{chase: thief}":   `the quarry's key is "thief"; give a key`,
		"{patrol: $thief}": "the route takes list of vec2",
	} {
		err := systems.NewLibrary().Load(wt.Files("guard.yaml", "blackboard: {thief: entity}\nroot: "+root)).Err()
		if err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s gives the error %v; want %s", root, err, want)
		}
	}
	err := systems.NewLibrary().Load(os.DirFS("no-such-folder")).Err()
	if err == nil || !strings.Contains(err.Error(), "the folder to load does not exist") {
		t.Errorf("a missing folder gives the error %v", err)
	}
}
