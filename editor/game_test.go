package editor_test

import (
	"os"
	"strings"
	"testing"
	"time"

	"github.com/yohamta/donburi"

	"github.com/ebimiso/ebimiso/ai"
	"github.com/ebimiso/ebimiso/components"
	"github.com/ebimiso/ebimiso/editor"
	"github.com/ebimiso/ebimiso/editor/internal/live"
	"github.com/ebimiso/ebimiso/systems"
)

// game is played by the test's own goroutine, with no lock, so that the race detector sees any other that touches it.
type game struct {
	client
	editor.Options
	agent         *ai.Instance
	ticks, builds int
}

const walker = "root: {sequence: [{Walk: {speed: 1}}, idle]}\n"

type gait struct{ Speed float64 }

func newGame(t *testing.T) *game {
	g := &game{client: client{t: t, dir: t.TempDir()}}
	g.write("walker.yaml", walker)
	g.Library = systems.NewLibrary(ai.WithParams("Walk", func(gait) ai.Node {
		g.builds++
		return ai.Do("", func(*ai.Context) ai.Status { return ai.Running })
	})(gait{}))
	check(g.Library.Load(os.DirFS(g.dir)).Err())
	g.populate()
	g.client = serve(t, g.dir, g.Options)
	return g
}

func (g *game) populate() {
	world := donburi.NewWorld()
	g.Brains = systems.NewBehaviours(world, systems.Options{Library: g.Library})
	npc := world.Create(components.Behaviour)
	check(g.Brains.SwapID(npc, "walker"))
	g.agent = must(g.Brains.Agent(npc))
}

func (g *game) frame() {
	if g.Update() {
		g.Brains.Update(time.Second / 60)
		g.ticks++
	}
}

// during plays frames for as long as a request takes, and returns its answer.
func (g *game) during(route string, request object, want string) string {
	g.t.Helper()
	answer := make(chan string)
	go func() {
		_, body := g.ask(route, request)
		answer <- body
	}()
	for frames := time.Tick(5 * time.Millisecond); ; {
		select {
		case body := <-answer:
			if !strings.Contains(body, want) {
				g.t.Fatalf("%v gave %.400s, without %s", request, body, want)
			}
			return body
		case <-frames:
			g.frame()
		}
	}
}

func TestCheckingKnowsTheGamesLeavesAndRunsNone(t *testing.T) {
	g := newGame(t)
	before := g.builds
	g.answers("view", object{"file": "walker.yaml", "text": "root: {Wlak: {}}"}, `did you mean \"Walk\"?`)
	g.answers("view", object{"file": "walker.yaml", "text": "root: {Walk: {speed: fast}}"}, "use a number")
	g.answers("dry", object{"load": object{"dir": g.dir, "file": "walker.yaml"}, "step": true}, "Walk(speed 1) started")
	if g.builds != before {
		t.Error("the game's code ran outside Update")
	}
}

func TestSavingReloadsTheGame(t *testing.T) {
	g := newGame(t)
	g.frame()
	g.during("save", saving("walker.yaml", "root: Nope\n", version(walker)), `"errors":["walker.yaml:1:7`)
	g.during("save", saving("walker.yaml", "root: idle\n", version("root: Nope\n")), `"restarts":["walker/sequence`)
	if path := g.agent.Graph().Root().Path(); path != "walker/idle" {
		t.Error(path)
	}
}

func TestASilentPageLosesItsPause(t *testing.T) {
	g := newGame(t)
	g.during("game", object{"verb": "pause"}, `"paused":true`)
	paused := g.ticks
	if g.frame(); g.ticks != paused {
		t.Error("the game is not paused")
	}
	for range live.Patience + 5 {
		g.frame()
	}
	if g.ticks < paused+5 {
		t.Errorf("the game ran %d ticks", g.ticks-paused)
	}
}

func TestTheWatchedAgentIsFoundInANewWorld(t *testing.T) {
	g := newGame(t)
	g.during("game", object{"verb": "pick", "agent": 99}, "no longer in the game")
	g.during("game", object{"verb": "pick", "agent": g.agent.Serial()}, `"graph":"walker"`)
	g.populate()
	g.Name = func(donburi.Entity) string { return "reborn" }
	check(g.Retarget(g.dir, g.Options))
	g.during("game", object{}, `"name":"reborn"`)
}

func TestTabsKeepTheirOwnPickBreakpointsAndPause(t *testing.T) {
	g := newGame(t)
	g.during("game", object{"tab": "a", "verb": "pick", "agent": g.agent.Serial(), "breaks": []string{"walker/sequence/Walk"}}, `"graph":"walker"`)
	g.during("game", object{"tab": "b"}, `"picked":null`)
	g.agent.Restart()
	g.frame()
	g.during("game", object{"tab": "b"}, `"paused":true,"elsewhere":true,"picked"`)
	g.during("game", object{"tab": "b", "verb": "leave"}, `"paused":true`)
	g.during("game", object{"tab": "a"}, `"hit":"Walk(speed 1) started"`)
	g.during("game", object{"tab": "b", "verb": "pause"}, `"paused":true`)
	g.during("game", object{"tab": "a", "verb": "leave"}, `"paused":true`)
	g.during("game", object{"tab": "b", "verb": "leave"}, `"paused":false`)
}

func TestALoadTakesWhatItUndidOutOfThePagesHistory(t *testing.T) {
	g := newGame(t)
	history := object{"cursor": object{"lines": 10}}
	g.during("game", object{"verb": "pick", "agent": g.agent.Serial()}, `"graph":"walker"`)
	g.during("game", object{"verb": "send", "name": "kept"}, "")
	g.frame()
	g.frame()
	save := must(g.Brains.Save(nil))
	g.during("game", object{"verb": "send", "name": "undone"}, "")
	g.frame()
	g.during("game", history, "event undone")
	g.populate()
	must(g.Brains.Load(save, nil))
	check(g.Retarget(g.dir, g.Options))
	if body := g.during("game", history, "the game was loaded"); strings.Contains(body, "undone") || !strings.Contains(body, "event kept") {
		t.Error(body)
	}
}

func TestAnInputWithNoLabelAnswersForEveryLeafOfItsName(t *testing.T) {
	c := serveTexts(t, texts{"a.yaml": "root: {sequence: [{Walk: 1}, {Walk: 2}, Rest]}\n"})
	c.answers("dry", object{"load": object{"dir": c.dir, "file": "a.yaml"}}, `"label":"Walk(2)"`)
	c.answers("dry", object{"inputs": []object{{"role": "node", "name": "Walk", "status": "success"}}, "step": true}, "Rest started")
}
