//go:build window

package main

import (
	"math"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/ebimiso/ebimiso/assets"
)

// editableTanks opens the tank battle on a copy of the assets, once the first enemy, a hunter, is on the move.
func editableTanks(t *testing.T) (d *demo, writeHunter func(leaf string)) {
	t.Helper()
	folder := t.TempDir()
	if err := os.CopyFS(folder, assets.FS); err != nil {
		t.Fatal(err)
	}
	d = open(t, "-scene", "tanks", "-assets", folder)
	await(d, "the hunter to drive", func(l line[battle]) bool { return l.State.Enemies[0].Velocity.Len() > 10 })
	return d, func(leaf string) {
		path := filepath.Join(folder, "behaviours", "tanks", "hunter.BT.txt")
		if err := os.WriteFile(path, []byte("tree(\"Root\")\n\t"+leaf+"\n"), 0o666); err != nil {
			t.Fatal(err)
		}
	}
}

// awaitSpin waits for the hunter's turret to gain a whole turn, which aiming never does.
func awaitSpin(d *demo) {
	d.t.Helper()
	from := await(d, "a look", func(line[battle]) bool { return true }).State.Enemies[0].Angle
	await(d, "the hunter to spin", func(l line[battle]) bool { return l.State.Enemies[0].Angle > from+2*math.Pi })
}

func TestEditingAFileChangesATank(t *testing.T) {
	d, writeHunter := editableTanks(t)
	writeHunter("Spin")
	d.awaitNotice("Tank 1 restarted hunter")
	awaitSpin(d)

	writeHunter("Dance")
	d.until("the error", func(l line[any]) bool { return strings.Contains(l.Problem, "hunter.BT.txt:2:") })
	awaitSpin(d)

	d.press("F5")
	d.awaitNotice("Saved")
	d.press("F9")
	if l := d.awaitNotice("Loaded"); !strings.Contains(l.Problem, "Dance") {
		t.Errorf("after a load the problem is %q", l.Problem)
	}

	writeHunter("Approach")
	d.until("the error to go", func(l line[any]) bool { return l.Problem == "" })
	await(d, "the hunter to drive again", func(l line[battle]) bool { return l.State.Enemies[0].Velocity.Len() > 10 })
}
