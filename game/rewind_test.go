package game

import (
	"bytes"
	"io"
	"slices"
	"strings"
	"testing"

	"github.com/yohamta/donburi"

	"github.com/ebimiso/ebimiso/ai"
	"github.com/ebimiso/ebimiso/ai/inspect"
	"github.com/ebimiso/ebimiso/assets"
	"github.com/ebimiso/ebimiso/game/internal/scene"
)

// slowVillage is the village under an open inspector, on a machine that can copy it only every 250 ticks.
type slowVillage struct {
	*play
	t *testing.T
}

func newSlowVillage(t *testing.T) slowVillage {
	s, err := newStage(listings[findListing("village")], scene.Config{Seed: 1, Assets: assets.FS}, nil, nil)
	if err != nil {
		t.Fatal(err)
	}
	v := slowVillage{newPlay(s, quickSaves{kept: map[string]saveFile{}}, io.Discard), t}
	v.inspector.SetOpen(true)
	return v
}

func (v slowVillage) playTo(tick int) (state []byte) {
	for v.inspector.SetPaused(false); v.inspector.Tick() < tick && v.inspector.Update(); v.keepHistory() {
		v.history.gap = 250
		v.playTick(false)
	}
	return v.saved()
}

func (v slowVillage) saved() []byte {
	state, err := v.scene.Save()
	if err != nil {
		v.t.Fatal(err)
	}
	return state
}

func (v slowVillage) villager() (agent *ai.Instance) {
	for agent = range v.cast.Brains.Agents() {
		if agent.Graph().ID() == "villager" {
			break
		}
	}
	return agent
}

func (v slowVillage) pickVillager() {
	if err := v.inspector.Pick(donburi.Entity(v.villager().Entity())); err != nil {
		v.t.Fatal(err)
	}
}

func (v slowVillage) wantScores(view *inspect.View) {
	v.t.Helper()
	if text := view.String(); !strings.Contains(text, "hunger = ") || strings.Contains(text, "not known") || strings.Contains(text, "bucket") {
		v.t.Errorf("the villager shows:\n%s", text)
	}
}

func TestAStepBackMovesTheWorldByOneTick(t *testing.T) {
	v := newSlowVillage(t)
	early, before := v.playTo(251), v.playTo(499)
	v.playTo(500)
	for _, c := range []struct {
		tick int
		want []byte
	}{{499, before}, {251, early}} {
		if v.inspector.Scrub(c.tick); v.inspector.Tick() != c.tick || !bytes.Equal(v.saved(), c.want) {
			t.Fatalf("going back to tick %d reached %d, or another state", c.tick, v.inspector.Tick())
		}
		v.wantScores(inspect.Look(v.villager(), inspect.Options{})) // although she was not recorded then
	}
}

func TestATickWithInputIsNeverReplayed(t *testing.T) {
	for _, noticed := range []bool{true, false} {
		v := newSlowVillage(t)
		first := v.playTo(1)
		v.playTo(99)
		v.inspector.Update()
		v.scene = meddled{v.scene}
		v.playTick(noticed)
		v.scene = v.scene.(meddled).Scene
		want, wantTick := v.playTo(150), 150
		if v.playTo(200); !noticed {
			want, wantTick = first, 1
		}
		if v.inspector.Scrub(150); v.inspector.Tick() != wantTick || !bytes.Equal(v.saved(), want) {
			t.Errorf("input noticed: %v; the world is at tick %d, or in another state than that of tick %d", noticed, v.inspector.Tick(), wantTick)
		}
	}
}

// meddled is a scene in which the player stops an agent.
type meddled struct{ scene.Scene }

func (m meddled) Play() {
	for agent := range m.Cast().Brains.Agents() {
		agent.Stop()
		break
	}
	m.Scene.Play()
}

func TestAQuickLoadForgetsWhatItUndidAndKeepsTheScores(t *testing.T) {
	v := newSlowVillage(t)
	v.pickVillager()
	saved := v.playTo(100)
	v.quickSave()
	want := v.inspector.Recorder().Entries(0, 100)
	_ = v.villager().Send(ai.Event{Name: "undone"})
	v.playTo(200)
	v.quickLoad()
	if got := v.inspector.Recorder().Entries(0, 200); !slices.Equal(got, want) || !bytes.Equal(v.saved(), saved) || v.inspector.Paused() {
		t.Errorf("the history is %v\nwant %v", got, want)
	}
	v.wantScores(v.inspector.Recorder().View())
}

// counted is a scene that counts its ticks and its saves.
type counted struct {
	scene.Scene
	ticks, saves int
}

func (c *counted) Play() {
	c.ticks++
	c.Scene.Play()
}

func (c *counted) Save() ([]byte, error) {
	c.saves++
	return c.Scene.Save()
}

func TestALargeSwarmIsNeitherSavedNorReplayed(t *testing.T) {
	s := must(newStage(listings[findListing("swarm")], scene.Config{Seed: 1, Assets: assets.FS, Agents: 20_000}, nil, nil))
	swarm := &counted{Scene: s.scene}
	s.scene = swarm
	p := newPlay(s, quickSaves{}, io.Discard)
	for p.inspector.SetOpen(true); p.inspector.Tick() < 12 && p.inspector.Update(); p.keepHistory() {
		p.history.gap = 5
		p.playTick(false)
	}
	if p.inspector.Scrub(8); p.inspector.Tick() != 6 || swarm.ticks != 12 || swarm.saves != 0 {
		t.Errorf("it reached tick %d, with %d ticks and %d saves", p.inspector.Tick(), swarm.ticks, swarm.saves)
	}
}

func TestARewindGoesBackPastALoad(t *testing.T) {
	other := newSlowVillage(t).playTo(900)
	v := newSlowVillage(t)
	v.playTo(251)
	want := v.villager().Now()
	v.playTo(300)
	if err := v.replace(other); err != nil {
		t.Fatal(err)
	}
	v.playTo(310)
	if v.inspector.Scrub(251); v.inspector.Tick() != 251 || v.villager().Now() != want || len(v.cast.Restarts) > 0 {
		t.Errorf("it reached tick %d at %v, and restarted %v", v.inspector.Tick(), v.villager().Now(), v.cast.Restarts)
	}
}
