//go:build window

package main

import (
	"errors"
	"math"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/ebimiso/ebimiso/assets"
)

// editableTanks opens the tank battle on a copy of the assets, once the fight has begun. The
// survivor circles and all other enemies stand idle, so that the fight lasts however slow the machine is.
func editableTanks(t *testing.T) (d *demo, writeSurvivor func(root string)) {
	t.Helper()
	folder := t.TempDir()
	behaviours := filepath.Join(folder, "behaviours", "tanks")
	if err := errors.Join(os.CopyFS(folder, assets.FS), os.RemoveAll(behaviours), os.Mkdir(behaviours, 0o777)); err != nil {
		t.Fatal(err)
	}
	write := func(id, root string) {
		if err := os.WriteFile(filepath.Join(behaviours, id+".yaml"), []byte("format: 1\nroot: "+root+"\n"), 0o666); err != nil {
			t.Fatal(err)
		}
	}
	for _, id := range []string{"hunter", "rusher", "sentry", "flanker"} {
		write(id, "idle")
	}
	write("survivor", "Circle")
	fight := skipTo(t, func(b battle) bool { return b.Phase == "fighting" }, "-scene", "tanks", "-assets", folder)
	d = open(t, "-load", fight, "-assets", folder)
	return d, func(root string) { write("survivor", root) }
}

func survivor(l line[battle]) tank { return l.State.Enemies[3] }

// awaitSpin waits for the survivor's turret to gain a whole turn.
func awaitSpin(d *demo) {
	d.t.Helper()
	from := survivor(await(d, "a look", func(line[battle]) bool { return true })).Angle
	await(d, "the survivor to spin", func(l line[battle]) bool { return survivor(l).Angle > from+2*math.Pi })
}

func TestEditingAFileChangesATank(t *testing.T) {
	d, writeSurvivor := editableTanks(t)
	writeSurvivor("Spin")
	d.awaitNotice("Tank 4 restarted survivor")
	awaitSpin(d)

	writeSurvivor("Dance")
	d.until("the error", func(l line[any]) bool { return strings.Contains(l.Problem, "survivor.yaml:2:") })
	awaitSpin(d)

	d.press("F5")
	d.awaitNotice("Saved")
	d.press("F9")
	if l := d.awaitNotice("Loaded"); !strings.Contains(l.Problem, "Dance") {
		t.Errorf("after a load the problem is %q", l.Problem)
	}

	writeSurvivor("Approach")
	d.until("the error to go", func(l line[any]) bool { return l.Problem == "" })
	await(d, "the survivor to drive", func(l line[battle]) bool { return survivor(l).Velocity.Len() > 10 })
}
