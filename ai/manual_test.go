package ai_test

import (
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/ebimiso/ebimiso/ai"
	"github.com/ebimiso/ebimiso/ai/aitest"
	"github.com/ebimiso/ebimiso/ai/bt"
	"github.com/ebimiso/ebimiso/ai/fsm"
	"github.com/ebimiso/ebimiso/ai/library"
	"github.com/ebimiso/ebimiso/ai/utility"
)

var codeBlock = regexp.MustCompile("(?s)```(go|yaml)\n(.*?)```")

func readText(t *testing.T, path string) string {
	t.Helper()
	data, err := os.ReadFile(filepath.Clean(path))
	if err != nil {
		t.Fatal(err)
	}
	return strings.ReplaceAll(string(data), "\r\n", "\n")
}

// manualLibrary knows every leaf that the manual's files name.
func manualLibrary() *library.Library {
	var s aitest.Stage
	lib := library.New(slices.Concat(ai.Kinds(), bt.Kinds(), fsm.Kinds(), utility.Kinds())...)
	for name := range strings.FieldsSeq("Attack Chase Fire Flee Flinch FlyOff Nap Patrol Plough Reload Shelter Shout Sow Stalk Strike Wade Wander") {
		lib.Register(s.Action(name, ""))
	}
	lib.Register(s.Perception("Raining", ""), s.Perception("SeesFish", ""), s.Perception("SeesPlayer", ""), s.Perception("Startled", ""),
		s.Factor("Distance"), s.Factor("Fatigue"), s.Factor("Health"),
		ai.List("Enemies", func(*ai.Context, []ai.Entity) []ai.Entity { return nil }))
	return lib
}

func TestTheManualsCodeIsFromExamplesAndItsFilesLoad(t *testing.T) {
	var examples string
	for _, dir := range []string{".", "aitest", "bt", "fsm", "utility"} {
		examples += strings.ReplaceAll(readText(t, dir+"/example_test.go"), "\n\t", "\n")
	}
	for _, page := range []string{"agents", "trees", "limits", "machines", "utility"} {
		files := fstest.MapFS{}
		for i, block := range codeBlock.FindAllStringSubmatch(readText(t, "../docs/"+page+".md"), -1) {
			if block[1] == "yaml" {
				files[fmt.Sprint("block", i, ".yaml")] = &fstest.MapFile{Data: []byte(block[2])}
			} else if !strings.Contains(examples, block[2]) {
				t.Errorf("%s.md has code that no example has:\n%s", page, block[2])
			}
		}
		lib := manualLibrary()
		if report := lib.Load(files); len(files) == 0 || len(lib.IDs()) != len(files) {
			t.Errorf("%s.md has %d files, of which %v load: %v", page, len(files), lib.IDs(), report)
		}
	}
}
