package game

import (
	"encoding/json"
	"path/filepath"
	"strings"
	"testing"
)

// fewAgents keeps the swarm quick.
const fewAgents = "500"

func run(args ...string) (status int, stdout, stderr string) {
	var out, errs strings.Builder
	status = Main(args, &out, &errs)
	return status, out.String(), errs.String()
}

type summary struct {
	Scene, Hash               string
	Frame, Shots, Hits, Swaps int
}

func headless(t *testing.T, args ...string) summary {
	t.Helper()
	status, stdout, stderr := run(append([]string{"-headless"}, args...)...)
	if status != 0 || stderr != "" || strings.Count(stdout, "\n") != 1 {
		t.Fatalf("%v: status %d, output %q, errors %q; want one line", args, status, stdout, stderr)
	}
	var s summary
	if err := json.Unmarshal([]byte(stdout), &s); err != nil {
		t.Fatal(err)
	}
	return s
}

func TestEverySceneRepeatsFromItsSeed(t *testing.T) {
	for _, l := range listings {
		t.Run(l.name, func(t *testing.T) {
			play := func(seed string) summary {
				return headless(t, "-scene", l.name, "-agents", fewAgents, "-frames", "300", "-seed", seed)
			}
			first, again, other := play("1"), play("1"), play("2")
			if first.Scene != l.name || first.Frame != 300 || first != again || first.Hash == other.Hash {
				t.Errorf("seed 1 gave %+v and %+v, and seed 2 %+v", first, again, other)
			}
		})
	}
}

func TestAMinuteOfTanks(t *testing.T) {
	first := headless(t, "-scene", "tanks", "-frames", "3600", "-seed", "1")
	if first.Frame != 3600 || first.Shots == 0 || first.Hits == 0 || first.Swaps == 0 {
		t.Errorf("got %+v, want shots, hits and a swap in 3600 frames", first)
	}
	if byDefault := headless(t, "-scene", "tanks"); byDefault != first {
		t.Errorf("a second run, with the default frames and seed, gave %+v, want %+v", byDefault, first)
	}
	if other := headless(t, "-scene", "tanks", "-seed", "2"); other.Hash == first.Hash {
		t.Errorf("seeds 1 and 2 both gave %s", first.Hash)
	}
}

func TestMessagesAndExitStatus(t *testing.T) {
	for _, c := range []struct {
		args   string
		status int
		says   string
	}{
		{"-help", 0, "-screenshot"},
		{"-colour", 2, "-colour"},
		{"tanks", 2, `unexpected argument "tanks"`},
		{"-scene chess", 2, `no scene "chess"; use one of: tanks`},
		{"-seed many", 2, `"many"`},
		{"-frames -5", 2, "-frames is -5"},
		{"-headless", 2, "add -load, or -scene"},
		{"-scene tanks -headless -screenshot a.png", 2, "needs a window"},
		{"-scene tanks -headless -assets nowhere", 1, "nowhere"},
		{"-scene tanks -headless -assets internal", 1, "maps/tanks.tmx"},
	} {
		status, stdout, stderr := run(strings.Fields(c.args)...)
		if status != c.status || stdout != "" || !strings.Contains(stderr, c.says) {
			t.Errorf("demo %s: status %d, output %q, errors %q; want status %d and %q", c.args, status, stdout, stderr, c.status, c.says)
		}
	}
}

func TestAssetsAreReadFromDisk(t *testing.T) {
	folder := copyOfAssets(t)
	args := []string{"-scene", "tanks", "-frames", "600", "-assets", folder}
	writeHunter := func(script string) {
		writeFile(t, filepath.Join(folder, "behaviours", "tanks", "hunter.BT.txt"), script)
	}
	builtIn := headless(t, args[:4]...)
	if copied := headless(t, args...); copied != builtIn {
		t.Errorf("a copy of the assets gave %+v, want %+v", copied, builtIn)
	}
	writeHunter("tree(\"Root\")\n\tRunning\n")
	if edited := headless(t, args...); edited.Hash == builtIn.Hash {
		t.Error("editing a script changed nothing")
	}
	writeHunter("tree(\"Root\")\n\tDance\n")
	if status, _, stderr := run(append([]string{"-headless"}, args...)...); status != 1 || !strings.Contains(stderr, "hunter.BT.txt:2:") {
		t.Errorf("a broken script gave status %d and %q, want 1 and its line", status, stderr)
	}
}
