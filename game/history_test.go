package game

import (
	"bytes"
	"io"
	"testing"
	"time"

	"github.com/ebimiso/ebimiso/assets"
	"github.com/ebimiso/ebimiso/game/internal/scene"
)

// sized is a snapshot of so many bytes.
type sized int

func (s sized) Size() int { return int(s) }

// record plays ticks whose snapshots have a size and a cost, and returns the time spent on them.
func record(h *history, ticks, size int, cost time.Duration) (spent time.Duration) {
	for tick := range ticks {
		if h.due(tick) {
			h.add(moment{tick: tick, state: sized(size)}, cost)
			spent += cost
		}
	}
	return spent
}

func TestSmallSnapshotsCoverEveryTickOfTheLastMinute(t *testing.T) {
	var h history
	const ticks = 2 * historyTicks
	record(&h, ticks, 20_000, time.Millisecond)
	if first := h.nearest(0).tick; len(h.moments) != historyTicks+1 || first != ticks-1-historyTicks {
		t.Errorf("%d moments from tick %d", len(h.moments), first)
	}
}

func TestLargeSnapshotsAreThinnedMostInTheDistantPast(t *testing.T) {
	var h history
	const ticks, size = 2 * historyTicks, 500_000
	record(&h, ticks, size, time.Millisecond)
	if h.bytes != size*len(h.moments) || h.bytes > historyBytes {
		t.Errorf("%d moments are counted as %d bytes", len(h.moments), h.bytes)
	}
	for age := range historyTicks {
		tick := ticks - 1 - age
		if miss := tick - h.nearest(tick).tick; miss < 0 || miss > age/10 {
			t.Fatalf("going back %d ticks misses by %d", age, miss)
		}
	}
}

func TestAFewMomentsAreKeptWhateverTheirSize(t *testing.T) {
	var h history
	if record(&h, 100, historyBytes, time.Millisecond); len(h.moments) != fewestMoments || h.spare == nil {
		t.Errorf("it has %d moments, and the spare %v", len(h.moments), h.spare)
	}
}

func TestSlowSnapshotsTakeLittleOfTheTime(t *testing.T) {
	for _, cost := range []time.Duration{30 * time.Millisecond, 100 * time.Millisecond, time.Second} {
		var h history
		if spent := record(&h, 10*historyTicks, 1, cost); spent > 12*time.Second || len(h.moments) < 2 {
			t.Errorf("snapshots of %v took %v of ten minutes, and left %d moments", cost, spent, len(h.moments))
		}
	}
	var h history
	h.add(moment{tick: 1, state: sized(1)}, time.Millisecond)
	if h.add(moment{tick: 2, state: sized(1)}, 10*time.Millisecond); !h.due(3) {
		t.Errorf("one slow snapshot made a gap of %d ticks", h.gap)
	}
}

func TestEverySceneRewindsAndPlaysOnTheSame(t *testing.T) {
	for _, l := range listings {
		t.Run(l.name, func(t *testing.T) {
			s, err := newStage(l, scene.Config{Seed: 1, Assets: assets.FS, Agents: 50}, nil, nil)
			if err != nil {
				t.Fatal(err)
			}
			p := newPlay(s, quickSaves{}, io.Discard)
			states := map[int][]byte{}
			expect := func(when string) {
				t.Helper()
				tick := p.inspector.Tick()
				state, err := p.scene.Save()
				if want, seen := states[tick]; err != nil || seen && !bytes.Equal(state, want) {
					t.Fatalf("%s, tick %d is not as it was (%v)", when, tick, err)
				}
				states[tick] = state
			}
			playTo := func(tick int, when string) {
				t.Helper()
				for p.inspector.SetPaused(false); p.inspector.Tick() < tick && p.inspector.Update(); expect(when) {
					p.history.forgetFrom(p.inspector.Tick())
					p.scene.Autoplay()
					p.keepHistory()
				}
			}
			if playTo(200, "at first"); len(p.history.moments) > 0 {
				t.Error("history was kept with the inspector closed")
			}
			p.inspector.SetOpen(true)
			playTo(300, "at first")

			for _, c := range []struct{ to, least, most int }{{250, 201, 250}, {0, 201, 201}, {300, 300, 300}, {260, 201, 260}} {
				p.inspector.Scrub(c.to)
				p.keepHistory()
				if tick := p.inspector.Tick(); tick < c.least || tick > c.most {
					t.Fatalf("scrubbing to %d reached %d", c.to, tick)
				}
				expect("after scrubbing")
			}
			playTo(p.inspector.Tick()+1, "playing on")
			if last := p.history.nearest(300).tick; last > p.inspector.Tick() {
				t.Errorf("tick %d outlived the rewind", last)
			}
			playTo(300, "playing on")
		})
	}
}
