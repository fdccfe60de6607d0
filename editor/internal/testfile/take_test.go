package testfile_test

import (
	"io/fs"
	"math/rand/v2"
	"path"
	"strings"
	"testing"

	"github.com/ebimiso/ebimiso/ai"
	"github.com/ebimiso/ebimiso/ai/library"
	"github.com/ebimiso/ebimiso/assets"
	"github.com/ebimiso/ebimiso/editor/internal/dryrun"
	"github.com/ebimiso/ebimiso/editor/internal/testfile"
	"github.com/ebimiso/ebimiso/systems"
)

var ofGuard = testfile.Subject{Behaviour: "guard.yaml"}

// fleeing is a short dry run of the guard.
func fleeing(t *testing.T) *testfile.Take {
	cast := castOf(t, guard)
	take := testfile.NewTake(dryrun.Start(cast, 0))
	answer := func(name string, a dryrun.Answer) { cast.SetAnswer(cast.Find(name, cast.IsLeaf)[0], a) }
	set := func(name, text string) {
		if key, _ := cast.Key(name); take.Set(key, text) != nil {
			t.Fatalf("$%s cannot be %s", name, text)
		}
	}
	ticks := func(count int) {
		for range count {
			take.Tick()
		}
	}
	set("spot", "1, 2")
	set("mood", "sad")
	set("word", "true")
	ticks(3)
	answer("Hurt", dryrun.Answer{Value: 1})
	answer("Flee", dryrun.Answer{Status: ai.Success})
	ticks(2)
	set("spot", "")
	if take.Send("alarm") != nil || take.Send("unheard of") != nil {
		t.Fatal("an event was refused")
	}
	ticks(2)
	return take
}

const fleeingFile = `format: 1
behaviour: guard.yaml
cases:
  flees:
    - set: {$mood: sad, $spot: [1, 2], $word: "true"}
      ticks: 3
      expect: {state: calm, running: move_to $spot}
    - answer: {Flee: success, Hurt: true}
      ticks: 2
      expect:
        state: calm
        running: wait
        succeeded: [Flee, set $ammo, set $hidden]
        interrupted: move_to $spot
        keys: {$ammo: 0, $hidden: true}
    - clear: $spot
      send: alarm
      ticks: 1
      expect: {state: alert, interrupted: wait}
    - ticks: 1
      expect: {state: alert, running: move_to $foe}
`

func TestATakeIsWrittenAsADesignerWould(t *testing.T) {
	data, cases, err := fleeing(t).AddTo("guard.aitest", nil, "flees", ofGuard, building(guard))
	if err != nil || cases != 1 || string(data) != fleeingFile {
		t.Fatalf("%v, %d cases:\n%s", err, cases, data)
	}
	if said := play(castOf(t, strings.Replace(guard, "to: 0", "to: 1", 1)), string(data)); !strings.Contains(said, "expected $ammo to be 0") {
		t.Errorf("a change of the behaviour gave %q", said)
	}
}

func TestATakeIsAddedToAFileOrRefused(t *testing.T) {
	const own = "cases:\n    own: [{ticks: 1, expect: {state: calm}}] # mine"
	take, cast := fleeing(t), castOf(t, guard)
	for _, c := range []struct{ old, name, behaviour, refusal string }{
		{fleeingFile, "flees: again # and again", guard, ""},
		{own, "flees", guard, ""},
		{strings.ReplaceAll("seed: 4\ntick: 1s\n"+own, "\n", "\r\n"), "flees", guard, ""},
		{fleeingFile, "flees", guard, `has a case "flees" already`},
		{"", " ", guard, "has no name"},
		{"behaviour: other.yaml\n" + own, "flees", guard, "tests another behaviour"},
		{"before: [{ticks: 1}]\n" + own, "flees", guard, "steps under before"},
		{own + "\nseed: 0", "flees", guard, "cannot be added at the end"},
		{"my notes", "flees", guard, "use another file"},
		{strings.Replace(own, "calm", "clam", 1), "flees", guard, "guard.aitest:2:"},
		{"", "flees", strings.Replace(guard, "wait: 1s", "wait: 10ms", 1), "do not repeat this run"},
		{"", "flees", "root: [", "does not load"},
	} {
		data, cases, err := take.AddTo("guard.aitest", []byte(c.old), c.name, ofGuard, building(c.behaviour))
		if c.refusal != "" && (err == nil || !strings.Contains(err.Error(), c.refusal)) {
			t.Errorf("%q gave %v, want %s", c.old, err, c.refusal)
		}
		if c.refusal == "" && (err != nil || cases != 2 || !strings.HasPrefix(string(data), c.old) || play(cast, string(data)) != "") {
			t.Errorf("%v, %d cases:\n%s", err, cases, data)
		}
	}
}

// Saving runs the case, so this holds the writer, the reader and the names to each other.
func TestAnyDryRunOfTheDemosFilesCanBeSaved(t *testing.T) {
	names, _ := fs.Glob(assets.FS, "behaviours/*/*")
	random, saved := rand.New(rand.NewPCG(1, 2)), 0
	for _, name := range names {
		if path.Ext(name) == "" || testfile.Is(name) {
			continue
		}
		build := func(leaves library.StandIns) (*ai.Graph, error) {
			lib := systems.NewLibrary()
			lib.Trust(leaves)
			for _, f := range lib.Load(assets.FS, path.Dir(name)).Files {
				if f.Path == name && f.Graph != nil {
					return f.Graph, nil
				}
			}
			return nil, fs.ErrNotExist
		}
		cast, err := dryrun.NewCast(build)
		if err != nil {
			continue // an object, or a file that needs graphs from Go
		}
		var inputs dryrun.Inputs
		inputs.Connect(cast)
		take := testfile.NewTake(dryrun.Start(cast, 0))
		for range 150 {
			if used := inputs.Used(); len(used) > 0 && random.IntN(2) == 0 {
				in := used[random.IntN(len(used))]
				in.Status, in.Value = ai.Running+ai.Status(random.IntN(3)), float64(random.IntN(3))/2
				inputs.Set(in)
			}
			take.Tick()
		}
		if data, _, err := take.AddTo("t.aitest", nil, "at random", testfile.Subject{Behaviour: path.Base(name)}, build); err != nil {
			t.Errorf("%s: %v\n%s", name, err, data)
		}
		saved++
	}
	if saved < 15 {
		t.Errorf("only %d files ran", saved)
	}
}
