package game

import (
	"flag"
	"os"
	"regexp"
	"strconv"
	"testing"
)

// A headless run tells of anything that restarted on its error output, which headless refuses.
func requireSavesOpen(t *testing.T, folder string, frames map[string]int) {
	for name, frame := range frames {
		if got := headless(t, "-load", "testdata/"+folder+"/"+name+".json", "-frames", "120"); got.Scene != name || got.Frame != frame+120 {
			t.Errorf("the save of %s at frame %d went on as %+v", name, frame, got)
		}
	}
}

func TestSavesOfFormat1OpenWhole(t *testing.T) {
	requireSavesOpen(t, "v1", map[string]int{"tanks": 420, "duel": 900, "village": 1500, "swarm": 200})
}

var recordSaves = flag.Bool("record", false, "write the saves that testdata/v2 lacks")

// secondSaves gives the frame at which each scene was saved for testdata/v2.
var secondSaves = map[string]int{"tanks": 420, "duel": 900, "village": 1500, "swarm": 200, "raid": 900}

func TestRecordMissingSaves(t *testing.T) {
	if !*recordSaves {
		t.Skip("it needs -record")
	}
	for name, frame := range secondSaves {
		path := "testdata/v2/" + name + ".json"
		if _, err := os.Stat(path); err != nil { // a stored save is never written again
			headless(t, "-scene", name, "-agents", "40", "-frames", strconv.Itoa(frame), "-save", path)
			levelGrass(t, path)
		}
	}
}

// levelGrass makes a swarm's save small, by giving all its grass the height 1.
func levelGrass(t *testing.T, path string) {
	save, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	save = regexp.MustCompile(`"Grass":\[[^]]*]`).ReplaceAllFunc(save, func(grass []byte) []byte {
		return regexp.MustCompile(`\d[^],]*`).ReplaceAll(grass, []byte("1"))
	})
	if err := os.WriteFile(path, save, 0o666); err != nil {
		t.Fatal(err)
	}
}

func TestSavesOfFormat1WithAIOfVersion2OpenWhole(t *testing.T) {
	requireSavesOpen(t, "v2", secondSaves)
}
