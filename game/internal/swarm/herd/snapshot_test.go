package herd

import (
	"bytes"
	"encoding/json"
	"testing"

	"github.com/ebimiso/ebimiso/ai"
	"github.com/ebimiso/ebimiso/assets"
	"github.com/ebimiso/ebimiso/game/internal/sim"
)

func TestARestoreUndoesFencesSettingsAndChangesOfSize(t *testing.T) {
	h, err := New(assets.FS, 1, 60)
	if err != nil {
		t.Fatal(err)
	}
	stages := []Input{
		{Agents: 60, Detail: InTurns},
		{Agents: 20, Paradigm: Utility, Fence: true, Wolf: Wolf{true, ai.Vec2{X: 300, Y: 300}}},
		{Agents: 90, Detail: ByDistance, Fence: true, Wolf: Wolf{true, ai.Vec2{X: 600, Y: 200}}},
		{Agents: 40, Paradigm: Machine, Clear: true, Wolf: Wolf{true, ai.Vec2{X: 300, Y: 300}}},
	}
	play := func(in Input) []byte {
		for range 30 {
			h.Step(in, nil)
		}
		record, _ := h.Record()
		state, err := json.Marshal([]any{record, h.Land.Ground})
		if err != nil {
			t.Fatal(err)
		}
		return state
	}
	var snapshots []sim.Snapshot
	var states [][]byte
	for _, in := range stages {
		s, err := h.Snapshot(nil)
		if err != nil {
			t.Fatal(err)
		}
		snapshots, states = append(snapshots, s), append(states, play(in))
	}
	for _, i := range []int{3, 0, 2, 3, 1} {
		if err := h.Restore(snapshots[i]); err != nil || !bytes.Equal(play(stages[i]), states[i]) {
			t.Errorf("stage %d went differently (%v)", i, err)
		}
	}
}
