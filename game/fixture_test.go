package game

import "testing"

// A headless run tells of anything that restarted on its error output, which headless refuses.
func TestSavesOfFormat1OpenWhole(t *testing.T) {
	for name, frame := range map[string]int{"tanks": 420, "duel": 900, "village": 1500, "swarm": 200} {
		if got := headless(t, "-load", "testdata/v1/"+name+".json", "-frames", "120"); got.Scene != name || got.Frame != frame+120 {
			t.Errorf("the save of %s at frame %d went on as %+v", name, frame, got)
		}
	}
}
