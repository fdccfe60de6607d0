package fort

import (
	"bytes"
	"errors"
	"flag"
	"fmt"
	"io/fs"
	"log/slog"
	"os"
	"slices"
	"strings"
	"testing"
	"testing/fstest"
	"time"

	"github.com/yohamta/donburi"

	"github.com/ebimiso/ebimiso/ai"
	"github.com/ebimiso/ebimiso/ai/nav"
	"github.com/ebimiso/ebimiso/assets"
	"github.com/ebimiso/ebimiso/game/internal/sim"
)

var (
	seeds   = flag.Int("seeds", 1, "how many seeds to play for three minutes")
	resumes = flag.Int("resumes", 150, "how many frames in a row to resume from")
)

const second = sim.TicksPerSecond

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func cell(x, y float64) ai.Vec2 { return ai.Vec2{X: 32*x + 16, Y: 32*y + 16} }

// staged returns a raid with only the foes that are kept, and the raider somewhere else. Any warning fails the test.
func staged(t *testing.T, raider ai.Vec2, keep func(*FighterData) bool) *Fort {
	t.Helper()
	forbidWarnings(t)
	f := must(New(assets.FS, 1))
	f.Raider().At = raider
	for _, e := range slices.Clone(f.Foes()) {
		if !keep(f.Get(e)) {
			f.World.Remove(e)
			f.Fighters = slices.DeleteFunc(f.Fighters, func(other donburi.Entity) bool { return other == e })
		}
	}
	return f
}

func nobody(*FighterData) bool { return false }

func forbidWarnings(t *testing.T) {
	var log strings.Builder
	before := slog.Default()
	slog.SetDefault(slog.New(slog.NewTextHandler(&log, nil)))
	t.Cleanup(func() {
		if slog.SetDefault(before); log.Len() > 0 {
			t.Errorf("the log says:\n%.2000s", &log)
		}
	})
}

// enlist adds a foe that is looking at the raider.
func (f *Fort) enlist(kind Kind, at ai.Vec2) donburi.Entity {
	e := f.spawn(kind, at)
	agent := f.run(e, kind)
	postKey.Set(agent, at)
	watchKey.Set(agent, f.Raider().At)
	return e
}

// until lets the raider stand, and keeps it alive.
func (f *Fort) until(t *testing.T, what string, seconds int, done func() bool) {
	t.Helper()
	for range seconds * second {
		f.Raider().HP = Raider.Health()
		if f.Step(Input{}); done() {
			return
		}
	}
	t.Fatalf("waited %d seconds for %s", seconds, what)
}

func (f *Fort) autoplay(ticks int) (save []byte) {
	for range ticks {
		f.Step(f.Autopilot())
	}
	return must(f.MarshalJSON())
}

// At random frames the raid is saved and copied. What is loaded, and what is rewound, must play on as the raid does.
func TestThreeMinutesOfFightingAreCleanAndResumeExactly(t *testing.T) {
	forbidWarnings(t)
	frames, checked := 180*second, 90
	if testing.Short() {
		frames = 40 * second
	}
	for seed := range uint64(*seeds) {
		t.Run(fmt.Sprint("seed ", seed+1), func(t *testing.T) {
			f, random := must(New(assets.FS, seed+1)), sim.NewRandom(seed)
			for f.Frame < frames {
				save := f.autoplay(min(random.IntN(800), frames-f.Frame))
				from, ticks, loaded := f.Frame, min(checked, frames-f.Frame), must(Load(assets.FS, save))
				snapshot, want := must(loaded.Snapshot(nil)), f.autoplay(ticks)
				if !bytes.Equal(loaded.autoplay(ticks), want) || len(loaded.Restarts) > 0 {
					t.Fatalf("the save of frame %d played on differently; restarts: %v", from, loaded.Restarts)
				}
				if err := loaded.Restore(snapshot); err != nil || !bytes.Equal(loaded.autoplay(ticks), want) {
					t.Fatalf("the snapshot of frame %d played on differently; error: %v", from, err)
				}
			}
			c := f.Counts
			if t.Logf("%+v", c); c.Stuck+c.Overlaps+c.LeakedClaims > 0 || c.Kills <= 20*frames/(180*second) {
				t.Error("want more than 20 kills in three minutes, and no fault in an audit")
			}
		})
	}
}

func TestResumingFromEveryFrameChangesNothing(t *testing.T) {
	straight, resumed := must(New(assets.FS, 3)), must(New(assets.FS, 3))
	for range *resumes {
		if err := errors.Join(resumed.load(must(resumed.MarshalJSON())), resumed.Restore(must(resumed.Snapshot(nil)))); err != nil {
			t.Fatal(err)
		}
		if !bytes.Equal(resumed.autoplay(1), straight.autoplay(1)) {
			t.Fatalf("frame %d differs", straight.Frame)
		}
	}
}

func edited(t *testing.T, path, old, text string) fs.FS {
	t.Helper()
	files := fstest.MapFS{}
	for _, name := range append(must(fs.Glob(assets.FS, Folder+"/*")), "maps/raid.tmx") {
		files[name] = &fstest.MapFile{Data: must(fs.ReadFile(assets.FS, name))}
	}
	if !bytes.Contains(files[path].Data, []byte(old)) {
		t.Fatalf("%s has no %q", path, old)
	}
	files[path].Data = bytes.Replace(files[path].Data, []byte(old), []byte(text), 1)
	return files
}

func TestABadMapIsRefusedWithItsPlace(t *testing.T) {
	for _, c := range []struct{ old, text, says string }{
		{`type="crown"`, `type="hat"`, `class "crown"`},
		{`type="door" x="480" y="96"`, `type="door" x="480" y="160"`, "the door at 496, 176 leads nowhere"},
		{`name="route"`, `name="root"`, "the patrol at"},
	} {
		if _, err := New(edited(t, "maps/raid.tmx", c.old, c.text), 1); err == nil || !strings.Contains(err.Error(), c.says) {
			t.Errorf("with %s: %v; want %q", c.text, err, c.says)
		}
	}
}

func TestADamagedSaveIsRefused(t *testing.T) {
	good := string(must(New(assets.FS, 1)).autoplay(1))
	for _, c := range []struct{ old, text, says string }{
		{`"Stage":0`, `"Stage":9`, "stage 9"},
		{`"Open":[`, `"Open":[true,`, "doors"},
		{`"Kind":"raider"`, `"Kind":"ogre"`, "no raider"},
		{`"Kind":"archer"`, `"Kind":"elf"`, `"elf"`},
		{`"HP":100`, `"HP":-1`, "-1 HP"},
		{`"ID":4`, `"ID":3`, "out of order"},
		{`"Fires":null`, `"Fires":[{"Age":-4}]`, "a fire"},
	} {
		if _, err := Load(assets.FS, []byte(strings.Replace(good, c.old, c.text, 1))); err == nil || !strings.Contains(err.Error(), c.says) {
			t.Errorf("with %s: %v; want %q", c.text, err, c.says)
		}
	}
}

func TestAnEditOfTheRaidersFileLetsMoreAttackAtOnce(t *testing.T) {
	f, folder := surrounded(t), t.TempDir()
	if err := os.CopyFS(folder, edited(t, Folder+"/raider.yaml", "slots: 2", "slots: 4")); err != nil {
		t.Fatal(err)
	}
	f.until(t, "two attackers", 5, func() bool { return f.posing("strike") == 2 })
	if err := f.Library.Load(os.DirFS(folder), Folder).Err(); err != nil {
		t.Fatal(err)
	}
	f.until(t, "a third attacker", 10, func() bool { return f.posing("strike") > 2 })
}

func TestTheStagesOpenTheGatesAndLeadToAWin(t *testing.T) {
	f := staged(t, yard, func(foe *FighterData) bool { return foe.Kind == Ogre })
	for _, stage := range []Stage{TakeCrown, HoldOut, Escape, Won} {
		for _, goal := range []struct {
			at   ai.Vec2
			from Stage
		}{{f.Crown, TakeCrown}, {f.Boat, Escape}} {
			if open := f.Map.Grid.Reaches(nav.Route{From: yard, To: goal.at}); open != (f.Stage >= goal.from) {
				t.Fatalf("in stage %d, a way to %v: %v", f.Stage, goal.at, open)
			}
		}
		if ogre := f.Ogre(); ogre != nil {
			ogre.HP = 0
		} else if f.Raider().At = f.Goal(); f.Stage == HoldOut {
			f.until(t, "the horde", 10, func() bool { return len(f.Foes()) >= 15 })
			f.StageTicks = HoldTicks
		}
		f.until(t, "the next stage", 1, func() bool { return f.Stage == stage })
	}
	if f.Step(Input{Restart: true}); f.Counts.Wins != 1 || f.Best == 0 || f.Brains.World().Pace(ai.Entity(f.Foes()[0])) <= 1 {
		t.Errorf("%d wins, the best in %d ticks; want one, and quicker foes", f.Counts.Wins, f.Best)
	}
}

func TestTheBuiltInPlayerGoesAgainAfterADeath(t *testing.T) {
	f := must(New(assets.FS, 1))
	f.Raider().HP = 0
	if f.autoplay(second); f.Stage != Lost || f.Counts.Deaths != 1 {
		t.Fatalf("stage %d after %d deaths", f.Stage, f.Counts.Deaths)
	}
	if f.autoplay(2 * second); f.Stage != SlayOgre || f.Raider().HP != Raider.Health() {
		t.Errorf("stage %d with %d HP", f.Stage, f.Raider().HP)
	}
}

// BenchmarkRaid plays three minutes, and reports the frames' times with the built-in player and the audits in them.
func BenchmarkRaid(b *testing.B) {
	const frames = 180 * second
	quickest := make([]time.Duration, frames) // each frame's best over the runs, which are alike, so as to leave out the machine's noise
	for b.Loop() {
		f := must(New(assets.FS, 1))
		for i := range quickest {
			began := time.Now()
			f.Step(f.Autopilot())
			if took := time.Since(began); quickest[i] == 0 || took < quickest[i] {
				quickest[i] = took
			}
		}
	}
	var sum time.Duration
	for _, took := range quickest {
		sum += took
	}
	b.ReportMetric(sum.Seconds()*1e3/frames, "mean-ms")
	b.ReportMetric(slices.Max(quickest).Seconds()*1e3, "worst-ms")
}
