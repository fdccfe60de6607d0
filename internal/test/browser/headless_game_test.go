package browser_test

import (
	"os"
	"os/exec"
	"path/filepath"
	"testing"
)

func TestAHeadlessGameFollowsChangesOnDisk(t *testing.T) {
	assets := t.TempDir()
	if err := os.CopyFS(assets, os.DirFS("../../../assets")); err != nil {
		t.Fatal(err)
	}
	_, said := startProgram(t, exec.Command(buildDemo(t), "-editor", "-headless", "-scene", "village", "-assets", assets))
	d := visitURL(t, filepath.Join(assets, "behaviours", "village"), editorAddress(t, said))
	d.Sees("#files", "villager.yaml")
	d.watchesTheAgent()
	d.write("villager.yaml", "root: {name: daydream, wait: 1h}\n")
	d.Sees("#history", "daydream started")
	d.seesRunning("/root")
	d.misses("#notice", "version")
}
