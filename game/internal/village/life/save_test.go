package life

import (
	"bytes"
	"strings"
	"testing"

	"github.com/ebimiso/ebimiso/assets"
)

func play(v *Village, frames int) *Village {
	for range frames {
		v.Step(v.Autopilot())
	}
	return v
}

func save(t *testing.T, v *Village) []byte {
	t.Helper()
	data, err := v.Save()
	if err != nil {
		t.Fatal(err)
	}
	return data
}

func assertSame(t *testing.T, what string, got, want []byte) {
	t.Helper()
	if !bytes.Equal(got, want) {
		i := 0
		for i < min(len(got), len(want)) && got[i] == want[i] {
			i++
		}
		around := func(b []byte) []byte { return b[max(0, i-300):min(len(b), i+100)] }
		t.Fatalf("%s differs at byte %d:\n got %s\nwant %s", what, i, around(got), around(want))
	}
}

func TestTheSeedDecidesEverything(t *testing.T) {
	run := func(seed uint64) []byte { return save(t, play(start(t, assets.FS, seed), 3000)) }
	first := run(1)
	if assertSame(t, "a second run", run(1), first); bytes.Equal(run(2), first) {
		t.Error("seeds 1 and 2 gave the same village")
	}
}

// The saves fall among wolves, screams, meals, queues, and objects placed and removed.
func TestSavingAndLoadingEqualsRunningOn(t *testing.T) {
	straight, reloaded := start(t, assets.FS, 1), start(t, assets.FS, 1)
	gaps := []int{0, 1, 480, 1, 1, 117, 600}
	for len(gaps) < 50 {
		gaps = append(gaps, 211)
	}
	for _, frames := range gaps {
		want := save(t, play(straight, frames))
		assertSame(t, "the game that went on from a save", save(t, play(reloaded, frames)), want)
		var err error
		if reloaded, err = Load(assets.FS, want); err != nil || len(reloaded.Restarts) > 0 {
			t.Fatalf("loading frame %d: %v, or nodes restarted", straight.Frame, err)
		}
		assertSame(t, "the save of a game just loaded", save(t, reloaded), want)
	}
	if c := reloaded.Counts; c.Wolves < 2 || c.Removed == 0 || c.LeakedClaims != 0 {
		t.Errorf("got %+v, want wolves, removals and no leak", c)
	}
}

func TestABadSaveIsRefused(t *testing.T) {
	good := string(save(t, play(start(t, assets.FS, 1), 100)))
	for _, c := range []struct{ old, new, says string }{
		{good, "{", "unexpected end"},
		{good, "{}", "no villagers"},
		{`"Speed":1,`, `"Speed":9999999,`, "speed is 9999999"},
		{`"ID":2,`, `"ID":1,`, "out of order"},
		{`"At":{"X":`, `"At":{"X":-`, "put it on the map"},
		{`"Kind":"well"`, `"Kind":"fountain"`, `"fountain"`},
	} {
		if _, err := Load(assets.FS, []byte(strings.Replace(good, c.old, c.new, 1))); err == nil || !strings.Contains(err.Error(), c.says) {
			t.Errorf("with %s the error is %v, want %q", c.new, err, c.says)
		}
	}
}
