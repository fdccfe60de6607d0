package swarm

import (
	"bytes"
	"encoding/json"
	"testing"
	"time"

	"github.com/ebimiso/ebimiso/assets"
	"github.com/ebimiso/ebimiso/game/internal/scene"
	"github.com/ebimiso/ebimiso/game/internal/swarm/herd"
)

func played(t *testing.T, config scene.Config, frames int) scene.Scene {
	t.Helper()
	config.Assets = assets.FS
	s, err := New(config)
	if err != nil {
		t.Fatal(err)
	}
	for range frames {
		s.Autoplay()
	}
	return s
}

func TestTheSceneGoesOnFromASave(t *testing.T) {
	config := scene.Config{Seed: 3, Agents: 300}
	half, err := played(t, config, 600).Save()
	if err != nil {
		t.Fatal(err)
	}
	resumed := played(t, scene.Config{Saved: half}, 600).Report()
	got, _ := json.Marshal(resumed.State)
	want, err := played(t, config, 1200).Save()
	if err != nil || !bytes.Equal(got, want) || resumed.Frame != 1200 || resumed.Counts["agents"] != 300 {
		t.Errorf("error %v; at frame %d with %v, the states are equal: %v", err, resumed.Frame, resumed.Counts, bytes.Equal(got, want))
	}
}

func TestALoadKeepsWhatIsNotSaved(t *testing.T) {
	old := played(t, scene.Config{Agents: 5}, 3).(*swarm)
	old.overlay, old.herd.Workers, old.view = showFlow, 4, new(view)
	saved, _ := old.Save()
	if s := played(t, scene.Config{Saved: saved, Replaces: old}, 1).(*swarm); s.overlay != showFlow || s.herd.Workers != 4 || s.view != old.view {
		t.Errorf("overlay %d, %d workers, the same view: %v", s.overlay, s.herd.Workers, s.view == old.view)
	}
	if s := played(t, scene.Config{Seed: 9, Agents: 5, Replaces: old}, 0).(*swarm); s.view != nil {
		t.Error("another seed's land is drawn with the old picture")
	}
}

func TestTheDefaultIsTenThousand(t *testing.T) {
	if s := played(t, scene.Config{}, 1).(*swarm); len(s.herd.Animals) != 10_000 || s.herd.Thoughts < 9_000 {
		t.Errorf("%d animals, of which %d acted", len(s.herd.Animals), s.herd.Thoughts)
	}
}

func TestTheArrowsStepThroughTheSizes(t *testing.T) {
	for from, want := range map[int][2]int{5: {5, 1000}, 1000: {1000, 3000}, 4000: {3000, 10_000}, herd.MaxAgents: {30_000, herd.MaxAgents}} {
		if got := [2]int{smaller(from), larger(from)}; got != want {
			t.Errorf("from %d they go to %v, want %v", from, got, want)
		}
	}
}

func TestTheGraphIgnoresSpikesAndOldSamples(t *testing.T) {
	var m meter
	for i := range 3 * history {
		took := 3 * time.Millisecond
		if i < history || i%50 == 0 {
			took = time.Second
		}
		m.record(sample{ai: took})
	}
	if top, middle := m.ceiling(), m.quantile(recent, 0.5, aiTime); top != 5*time.Millisecond || middle != 3*time.Millisecond || len(m.samples) != history {
		t.Errorf("the top is %v and the figure %v, from %d samples", top, middle, len(m.samples))
	}
}
