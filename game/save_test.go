package game

import (
	"errors"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/ebimiso/ebimiso/assets"
)

func copyOfAssets(t *testing.T) string {
	t.Helper()
	folder := t.TempDir()
	if err := os.CopyFS(folder, assets.FS); err != nil {
		t.Fatal(err)
	}
	return folder
}

func writeFile(t *testing.T, path, text string) {
	t.Helper()
	if err := os.WriteFile(path, []byte(text), 0o666); err != nil {
		t.Fatal(err)
	}
}

func readFile(t *testing.T, path string) string {
	t.Helper()
	text, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	return string(text)
}

func TestEverySceneGoesOnFromItsSave(t *testing.T) {
	for _, l := range listings {
		t.Run(l.name, func(t *testing.T) {
			path := filepath.Join(t.TempDir(), "save")
			half := headless(t, "-scene", l.name, "-agents", fewAgents, "-frames", "600", "-save", path)
			if loaded := headless(t, "-load", path, "-frames", "0"); loaded != half {
				t.Errorf("saved %+v and loaded %+v", half, loaded)
			}
			resumed, whole := headless(t, "-load", path, "-frames", "600"), headless(t, "-scene", l.name, "-agents", fewAgents, "-frames", "1200")
			if resumed != whole || whole.Hash == half.Hash {
				t.Errorf("600 frames gave %+v, 600 more %+v, and 1200 at once %+v", half, resumed, whole)
			}
		})
	}
}

func TestBadSavesAreRefusedAndNothingIsWritten(t *testing.T) {
	folder := t.TempDir()
	path, out := filepath.Join(folder, "in.json"), filepath.Join(folder, "out.json")
	headless(t, "-scene", "tanks", "-frames", "300", "-save", path)
	good := readFile(t, path)
	for name, c := range map[string]struct{ text, scene, says string }{
		"another scene's": {good, "duel", "a save of tanks, not of duel; use -scene tanks"},
		"truncated":       {good[:len(good)/2], "", "cut short"},
		"empty":           {"", "", "cut short"},
		"newer":           {`{"demo_format": 2, "scene": ["tanks"]}`, "", "format 2, and this demo reads up to 1"},
		"other JSON":      {`{"name": "x"}`, "", "no save of the demo"},
		"a list":          {`[1]`, "", "no save of the demo"},
		"unknown scene":   {strings.Replace(good, `"tanks"`, `"chess"`, 1), "", `a save of "chess"`},
		"damaged":         {strings.Replace(good, `"Round":1`, `"Round":-1`, 1), "", "round -1"},
	} {
		writeFile(t, path, c.text)
		writeFile(t, out, "old")
		status, stdout, stderr := run("-headless", "-load", path, "-scene", c.scene, "-save", out)
		if status != 1 || stdout != "" || !strings.Contains(stderr, c.says) || !strings.Contains(stderr, path) || readFile(t, out) != "old" {
			t.Errorf("%s: status %d, output %q, errors %q; want 1, the path and %q", name, status, stdout, stderr, c.says)
		}
	}
}

func TestNoSceneTakesTheStateOfAnother(t *testing.T) {
	path := filepath.Join(t.TempDir(), "save")
	for _, from := range listings {
		headless(t, "-scene", from.name, "-agents", "10", "-frames", "10", "-save", path)
		text := readFile(t, path)
		for _, to := range listings {
			writeFile(t, path, strings.Replace(text, `"`+from.name+`"`, `"`+to.name+`"`, 1))
			if status, _, stderr := run("-headless", "-load", path, "-frames", "10"); (status == 0) != (from.name == to.name) {
				t.Errorf("the state of %s, given to %s: status %d, %q", from.name, to.name, status, stderr)
			}
		}
	}
}

func TestASaveNeverWritesIntoTheOldFile(t *testing.T) {
	folder := t.TempDir()
	path, twin := filepath.Join(folder, "save"), filepath.Join(folder, "twin")
	writeFile(t, path, "old")
	if err := os.Link(path, twin); err != nil {
		t.Skip(err)
	}
	headless(t, "-scene", "tanks", "-frames", "1", "-save", path)
	files, _ := os.ReadDir(folder)
	if readFile(t, twin) != "old" || readFile(t, path) == "old" || len(files) != 2 {
		t.Errorf("the old file now holds %.20q and the new one %.20q, among %v", readFile(t, twin), readFile(t, path), files)
	}
}

func TestALoadReportsWhatNoLongerFits(t *testing.T) {
	folder, path := copyOfAssets(t), filepath.Join(t.TempDir(), "save")
	headless(t, "-scene", "tanks", "-frames", "240", "-save", path)
	writeFile(t, filepath.Join(folder, "behaviours", "tanks", "hunter.BT.txt"), "tree(\"Root\")\n\tSpin\n")
	status, _, stderr := run("-headless", "-load", path, "-frames", "60", "-assets", folder)
	if status != 0 || !strings.HasPrefix(stderr, "Tank 1 restarted hunter") || strings.Contains(stderr, "Tank 2") {
		t.Errorf("status %d and %q; want the hunter's restart alone", status, stderr)
	}
}

func TestQuickSavesKeepScenesApart(t *testing.T) {
	for _, q := range []quickSaves{{folder: filepath.Join(t.TempDir(), "new")}, {kept: map[string]saveFile{}}} {
		if err := q.write(saveFile{saveFormat, "tanks", []byte(`{"Frame":7}`)}); err != nil {
			t.Fatal(err)
		}
		if f, err := q.read("tanks"); err != nil || string(f.State) != `{"Frame":7}` {
			t.Errorf("from %s came %s, %v", q.place("tanks"), f.State, err)
		}
		if _, err := q.read("duel"); !errors.Is(err, errNoQuickSave) {
			t.Errorf("from %s came %v, want no save", q.place("duel"), err)
		}
	}
}
