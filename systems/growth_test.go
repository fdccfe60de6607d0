package systems_test

import (
	"encoding/json"
	"flag"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"testing"
)

var recompile = flag.Bool("recompile", false, "run the test that compiles the library again")

// This builds the library as a later release might be, with a new field in every
// stock section and in the state of every stock node, and opens today's saves with that.
func TestOlderSavesOpenWholeOnceStockStateHasGrown(t *testing.T) {
	if !*recompile {
		t.Skip("it compiles the library again; give -recompile")
	}
	versioned := regexp.MustCompile(`(?m)^\t_ +(ai\.)?Versioned\b.*\n`)
	inSections := regexp.MustCompile(`(?m)^type (Route|Need|Sighting|pathSearch|sensed|(needs|senses|movement|paths|entities)State|noisesModule) struct ?\{\s`)
	folder, replace, added := t.TempDir(), map[string]string{}, 0
	for _, pattern := range []string{"ai/*.go", "ai/*/*.go", "components/*.go", "smartobjects/*.go", "tactics/*.go", "world/*.go"} {
		files, _ := filepath.Glob("../" + pattern)
		for _, file := range files {
			text, err := os.ReadFile(file)
			if err != nil {
				t.Fatal(err)
			}
			grown := inSections.ReplaceAll(versioned.ReplaceAll(text, []byte("$0\tAddedLater int16\n")), []byte("$0 AddedLater int16; "))
			if strings.HasSuffix(file, "_test.go") || len(grown) == len(text) {
				continue
			}
			path, _ := filepath.Abs(file)
			replace[path] = filepath.Join(folder, strings.ReplaceAll(filepath.ToSlash(file[3:]), "/", "-"))
			added += strings.Count(string(grown), "AddedLater")
			write(t, replace[path], grown)
		}
	}
	overlay, _ := json.Marshal(map[string]any{"Replace": replace})
	write(t, filepath.Join(folder, "overlay.json"), overlay)
	write(t, filepath.Join(folder, "town.json"), todaysTown(t))

	cmd := exec.CommandContext(t.Context(), "go", "test", "-vet=off", "-overlay", filepath.Join(folder, "overlay.json"), "-v", "-run", "Version[12]|TownGoesOnFromAGiven", ".")
	cmd.Env = append(os.Environ(), givenSave+"="+filepath.Join(folder, "town.json"))
	output, err := cmd.CombinedOutput()
	if err != nil || added < 24 || strings.Count(string(output), "\n--- PASS") != 5 {
		t.Errorf("with %d fields added: %v\n%s", added, err, output)
	}
}

func write(t *testing.T, path string, data []byte) {
	if err := os.WriteFile(path, data, 0o666); err != nil {
		t.Fatal(err)
	}
}

// givenSave names the variable through which the grown library gets a save of the present version.
const givenSave = "EBIMISO_TEST_SAVE"

func todaysTown(t *testing.T) []byte {
	w := loadTown(t, fixture(t, "v1/town/save.json"))
	save, err := w.Save(w.lastingID)
	if err != nil {
		t.Fatal(err)
	}
	return save
}

func TestATownGoesOnFromAGivenSaveOfThisVersion(t *testing.T) {
	save := todaysTown(t)
	if path := os.Getenv(givenSave); path != "" {
		older, err := os.ReadFile(path)
		if err != nil || strings.Contains(string(older), "AddedLater") || strings.Count(string(save), "AddedLater") < 12 {
			t.Fatalf("the library has not grown since the given save: %v", err)
		}
		save = older
	}
	loadTown(t, save).requireAllWorkGoesOn(t)
}
