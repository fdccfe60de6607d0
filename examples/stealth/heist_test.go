package main

import (
	"bytes"
	"os"
	"path/filepath"
	"slices"
	"testing"
	"time"

	"github.com/ebimiso/ebimiso/ai"
	"github.com/ebimiso/ebimiso/ai/fsm"
	"github.com/ebimiso/ebimiso/components"
)

var still ai.Vec2

func check(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// start returns a game just begun, and the first guard, who is walking east from the mark 1.
func start(t *testing.T) (*heist, *ai.Instance) {
	t.Helper()
	h, err := newHeist(embedded)
	check(t, err)
	guard, err := h.brains.Agent(h.guards[0])
	check(t, err)
	play(t, h, 2*step)
	return h, guard
}

func play(t *testing.T, h *heist, d time.Duration) {
	t.Helper()
	for range d / step {
		check(t, h.tick(still, false))
	}
}

func until(t *testing.T, h *heist, what string, done func() bool) {
	t.Helper()
	for range time.Minute / step {
		if done() {
			return
		}
		play(t, h, step)
	}
	t.Fatalf("a minute passed without %s", what)
}

// editable returns a copy of the behaviours, and a function that edits the guard's.
func editable(t *testing.T) (folder string, edit func(from, to string)) {
	folder = t.TempDir()
	check(t, os.CopyFS(folder, os.DirFS("behaviours")))
	path := filepath.Join(folder, "guard.yaml")
	text, err := os.ReadFile(path)
	check(t, err)
	return folder, func(from, to string) {
		check(t, os.WriteFile(path, bytes.ReplaceAll(text, []byte(from), []byte(to)), 0o600))
	}
}

func TestAGuardPatrolsDrinksAndPatrolsAgain(t *testing.T) {
	h, _ := start(t)
	reaches := func(mark rune) {
		until(t, h, "reaching "+string(mark), func() bool { return h.at(h.guards[0]).Dist(h.marks[mark]) < 50 })
	}
	for _, mark := range "234C" {
		reaches(mark)
	}
	needs := components.Needs.Get(h.world.Entry(h.guards[0]))
	until(t, h, "a drink", func() bool { return needs.Level("coffee") < 0.1 })
	reaches('2')
	if h.score.Arrests > 0 {
		t.Error("a thief who stayed at the door was arrested")
	}
}

func TestAThiefInSightIsArrested(t *testing.T) {
	h, _ := start(t)
	h.put(h.thief, h.marks['1'].Add(ai.Vec2{X: 150}))
	play(t, h, 2*time.Second)
	if h.score.Arrests != 1 || h.at(h.thief) != h.marks['D'] {
		t.Errorf("after %d arrests the thief is at %v; want one, and the door", h.score.Arrests, h.at(h.thief))
	}
}

func TestAGuardWhoLosesTheThiefSearchesAndGivesUp(t *testing.T) {
	h, guard := start(t)
	h.put(h.thief, h.marks['1'].Add(ai.Vec2{X: 150}))
	play(t, h, 3*step)
	h.put(h.thief, h.marks['D'])
	var states []string
	until(t, h, "giving up", func() bool {
		states = slices.Compact(append(states, fsm.Current(guard)))
		return fsm.Current(guard) == "rounds"
	})
	if want := []string{"chase", "search", "rounds"}; !slices.Equal(states, want) || h.score.Arrests > 0 {
		t.Errorf("the states were %v, with %d arrests; want %v and none", states, h.score.Arrests, want)
	}
}

func TestRunningIsHeardAndSneakingIsNot(t *testing.T) {
	for run, want := range map[bool]string{false: "rounds", true: "search"} {
		h, guard := start(t)
		h.put(h.thief, h.marks['1'].Add(ai.Vec2{X: -170}))
		for range 5 {
			check(t, h.tick(ai.Vec2{Y: -1}, run))
		}
		if got := fsm.Current(guard); got != want {
			t.Errorf("with run %v the state is %s; want %s", run, got, want)
		}
	}
}

func TestGuardsAreAlertWhileTheGemIsGone(t *testing.T) {
	h, guard := start(t)
	for _, stop := range []struct {
		mark rune
		id   string
	}{{'G', "alert"}, {'D', "guard"}} {
		h.put(h.thief, h.marks[stop.mark])
		before := h.at(h.guards[0])
		play(t, h, time.Second/2)
		if id, moved := guard.Graph().ID(), h.at(h.guards[0]).Dist(before); id != stop.id || moved < 30 {
			t.Errorf("at %c the guard runs %s and has moved %v; want %s, on its route", stop.mark, id, moved, stop.id)
		}
	}
	if h.score != (score{Stolen: 1}) {
		t.Errorf("the score is %+v; want one gem stolen", h.score)
	}
}

func TestALoadedGamePlaysOnAlike(t *testing.T) {
	first, _ := start(t)
	first.put(first.thief, first.marks['G'])
	play(t, first, 3*time.Second)
	saved, err := first.save()
	check(t, err)
	second, _ := start(t)
	check(t, second.load(saved))

	var ends [2][]byte
	for i, h := range []*heist{first, second} {
		play(t, h, 40*time.Second)
		ends[i], err = h.save()
		check(t, err)
	}
	if !bytes.Equal(ends[0], ends[1]) || first.score.Arrests != 1 {
		t.Errorf("want one arrest in like games, but they ended as\n%s\n%s", ends[0], ends[1])
	}
}

func TestAnEditChangesTheGuardsAndAMistakeDoesNot(t *testing.T) {
	folder, edit := editable(t)
	h, err := newHeist(os.DirFS(folder))
	check(t, err)
	for _, change := range []struct {
		to     string
		broken bool
	}{{"{patrol: $route, speed: 20}", false}, {"{patroll: $route}", true}} {
		edit("{patrol: $route}", change.to)
		if err := h.lib.Reload().Err(); (err != nil) != change.broken {
			t.Fatalf("%s reloads with the error %v", change.to, err)
		}
		before := h.at(h.guards[0])
		play(t, h, time.Second)
		if moved := h.at(h.guards[0]).Dist(before); moved < 19 || moved > 21 {
			t.Errorf("after %s the guard went %v in a second; want 20", change.to, moved)
		}
	}
}
