package life

import (
	"encoding/json"
	"errors"
	"io/fs"
	"os"
	"slices"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/yohamta/donburi"

	"github.com/ebimiso/ebimiso/ai"
	"github.com/ebimiso/ebimiso/assets"
	"github.com/ebimiso/ebimiso/components"
	"github.com/ebimiso/ebimiso/game/internal/sim"
)

const second = sim.TicksPerSecond

// square is open ground in the middle of the map.
var square = ai.Vec2{X: 432, Y: 336}

func start(t *testing.T, files fs.FS, seed uint64) *Village {
	t.Helper()
	v, err := New(files, seed)
	if err != nil {
		t.Fatal(err)
	}
	return v
}

// copyAssets returns the village's files, for a test to change.
func copyAssets(t *testing.T) fstest.MapFS {
	t.Helper()
	files := fstest.MapFS{}
	err := fs.WalkDir(assets.FS, ".", func(path string, entry fs.DirEntry, err error) error {
		if err == nil && !entry.IsDir() && strings.Contains(path, "village") {
			files[path] = &fstest.MapFile{}
			files[path].Data, err = fs.ReadFile(assets.FS, path)
		}
		return err
	})
	if err != nil {
		t.Fatal(err)
	}
	return files
}

// until steps with no input, and fails if done is not true within that many seconds.
func until(t *testing.T, v *Village, seconds int, what string, done func() bool) {
	t.Helper()
	for end := v.Frame + seconds*second; !done(); v.Step(Input{}) {
		if v.Frame == end {
			t.Fatalf("waited %d seconds in vain for %s", seconds, what)
		}
	}
}

// keepOnly removes the objects of all other kinds.
func keepOnly(v *Village, kinds ...string) {
	for _, e := range v.All(Thing) {
		if !slices.Contains(kinds, Thing.Get(e).Kind) {
			v.Remove(e)
		}
	}
}

// someone returns the first villager that fits, or nil.
func someone(v *Village, fits func(*donburi.Entry) bool) *donburi.Entry {
	villagers := v.All(Person)
	if i := slices.IndexFunc(villagers, fits); i >= 0 {
		return villagers[i]
	}
	return nil
}

func saying(text string) func(*donburi.Entry) bool {
	return func(e *donburi.Entry) bool { return Actor.Get(e).Says == text }
}

func TestTenMinutesUseEverythingAndLeakNothing(t *testing.T) {
	v := start(t, assets.FS, 1)
	used := map[string]bool{}
	for range 600 {
		for _, e := range play(v, second).All(Thing) {
			used[Thing.Get(e).Kind] = used[Thing.Get(e).Kind] || Thing.Get(e).Uses > 0
		}
	}
	if c := v.Counts; c.Interactions < 400 || c.Tools < 5 || c.LeakedClaims != 0 || c.Screams == 0 || c.Placed == 0 || c.Removed == 0 || c.Wolves == 0 {
		t.Errorf("got %+v, want hundreds of interactions, some of all else, and no leak", c)
	}
	for _, kind := range v.Kinds() {
		if !used[kind.ID] {
			t.Errorf("nobody used a %s", kind.ID)
		}
	}
	for agent := range v.Brains.Agents() {
		agent.Stop()
	}
	if left := v.Brains.Claims(); len(left) > 0 {
		t.Errorf("with every agent stopped, these claims are left: %+v", left)
	}
}

func TestNobodyIsStuckOrStarves(t *testing.T) {
	for name, c := range map[string]struct {
		without  []string // kinds to remove
		player   bool
		starving int // the most seconds that hunger may stay at 1
	}{
		"left alone":  {},
		"with wolves": {player: true, starving: 45},
		"no stove":    {without: []string{"stove"}},
		"one stall":   {without: []string{"larder", "nut_stall", "pie_stall", appleTreeID}, starving: 15},
	} {
		t.Run(name, func(t *testing.T) {
			v := start(t, assets.FS, 2)
			for _, kind := range c.without {
				for _, e := range v.ThingsOf(kind) {
					v.Remove(e)
				}
			}
			watches := make([]watch, len(v.All(Person)))
			for range 400 * second {
				var in Input
				if c.player {
					in = v.Autopilot()
				}
				if v.Step(in); v.Frame%second != 0 {
					continue
				}
				for i, e := range v.All(Person) {
					w := &watches[i]
					if w.look(e); w.starving > c.starving || w.blocked > 3 || w.still > 25 {
						t.Fatalf("frame %d: %s has %+v, with the intent %+v", v.Frame, v.Name(e.Entity()), *w, v.IntentOf(e))
					}
				}
			}
		})
	}
}

// deepestOverlap is a share of two radii.
func deepestOverlap(v *Village) (deepest float64) {
	all := v.All(Actor)
	for i, a := range all {
		for _, b := range all[:i] {
			deepest = max(deepest, 1-Body.Get(a).At.Dist(Body.Get(b).At)/(2*bodyRadius))
		}
	}
	return deepest
}

func TestNobodyOverlapsEvenWhenAWolfIsDroppedOnThem(t *testing.T) {
	v := start(t, assets.FS, 3)
	for range 100 * second {
		if v.Step(v.Autopilot()); deepestOverlap(v) > 0.01 {
			t.Fatalf("at frame %d two bodies overlap by %.2f", v.Frame, deepestOverlap(v))
		}
	}
	if v.Counts.Wolves == 0 {
		t.Error("no wolf was dropped")
	}
}

func TestBodiesFromASaveOfFormat1BecomeSolid(t *testing.T) {
	data, err := os.ReadFile("../../../testdata/v1/village.json")
	var file struct{ State json.RawMessage }
	if err = errors.Join(err, json.Unmarshal(data, &file)); err != nil {
		t.Fatal(err)
	}
	v, err := Load(assets.FS, file.State)
	if err != nil || len(v.Restarts) > 0 {
		t.Fatalf("the load gave %v, or restarted something", err)
	}
	play(v, second)
	for range 30 * second {
		if v.Step(Input{}); deepestOverlap(v) > 0.011 {
			t.Fatalf("at frame %d two bodies overlap by %.2f", v.Frame, deepestOverlap(v))
		}
	}
}

// watch counts the seconds in a row that a villager has spent in a bad way.
type watch struct {
	at                       ai.Vec2
	starving, blocked, still int
}

func (w *watch) look(e *donburi.Entry) {
	count := func(seconds *int, holds bool) {
		if *seconds++; !holds {
			*seconds = 0
		}
	}
	at := Body.Get(e).At
	stayed := at.Dist(w.at) < 2
	count(&w.starving, components.Needs.Get(e).Level("hunger") == 1)
	count(&w.still, stayed && Actor.Get(e).Says == "")
	count(&w.blocked, stayed && components.Movement.Get(e).Wanted != ai.Vec2{})
	w.at = at
}

func TestTheAuditFindsEachSortOfLeak(t *testing.T) {
	v := start(t, assets.FS, 1)
	until(t, v, 10, "claims", func() bool { return len(v.Brains.Claims()) > 3 })
	claims := v.Brains.Claims()
	if leaked := v.leaks(claims); leaked != 0 {
		t.Fatalf("%d of the true claims count as leaks", leaked)
	}
	if leaked := v.leaks(append(claims, claims[0])); leaked != 1 {
		t.Errorf("a claim held twice gave %d leaks, want 1", leaked)
	}
	agent, _ := v.Brains.Agent(donburi.Entity(claims[0].Agent))
	agent.Stop()
	if leaked := v.leaks(claims[:1]); leaked != 1 {
		t.Errorf("the claim of a stopped agent gave %d leaks, want 1", leaked)
	}
	v.Remove(v.World.Entry(donburi.Entity(claims[1].Object)))
	if leaked := v.leaks(claims[1:2]); leaked != 1 {
		t.Errorf("a claim on a removed object gave %d leaks, want 1", leaked)
	}
	if leaked := v.Audit(); leaked != 0 {
		t.Errorf("the runtime left %d of those claims", leaked)
	}
}

func TestABadMapSaysWhatToMend(t *testing.T) {
	for _, c := range []struct{ old, new, says string }{
		{`name="well"`, `name="wel"`, `"wel"`},
		{`value="vegan"`, `value="vegann"`, `Ada has the diet "vegann"`},
		{`value="glutton"`, `value="greedy"`, `Bram has the trait "greedy"`},
		{`name="bed"`, `name="campfire"`, "one of its places is in a wall"},
		{`value="crafter"`, `value="cobbler"`, `Ulla has the trade "cobbler"`},
		{`type="den"`, `type="lair"`, `class "den"`},
	} {
		files := copyAssets(t)
		files[mapFile].Data = []byte(strings.ReplaceAll(string(files[mapFile].Data), c.old, c.new))
		if _, err := New(files, 1); err == nil || !strings.Contains(err.Error(), c.says) || !strings.Contains(err.Error(), mapFile) {
			t.Errorf("with %s the error is %v, want the map's name and %q", c.new, err, c.says)
		}
	}
}
