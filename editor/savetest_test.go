package editor_test

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/ebimiso/ebimiso/editor"
	"github.com/ebimiso/ebimiso/editor/filetest"
)

func TestADryRunIsSavedAsATestThatPasses(t *testing.T) {
	c := serve(t, t.TempDir(), editor.Options{})
	check(os.Mkdir(filepath.Join(c.dir, "in"), 0o777))
	c.write("walk.yaml", "root: Walk")
	c.write("in/a.yaml", "root: {use: walk}")
	c.write("stall.yaml", "object: {slots: 1, offers: {fun: {amount: 1, do: Play}, rest: {amount: 1, do: Sit}}}")
	save := func(file, test, name string) object { return object{"file": file, "test": test, "case": name} }

	c.answers("test", save("in/a.yaml", "a.aitest", "walks"), "no dry run has been started")
	c.ask("dry", object{"load": object{"dir": c.dir, "file": "in/a.yaml"}})
	c.answers("test", save("in/a.yaml", "a.aitest", "walks"), "no ticks yet")
	c.ask("dry", object{"step": true})
	for _, name := range []string{"a.yaml", "../a.aitest", ".aitest", ""} {
		c.answers("test", save("in/a.yaml", name, "walks"), "is not a valid name for a test file")
	}
	c.answers("test", save("walk.yaml", "a.aitest", "walks"), "no dry run has been started")
	c.answers("test", save("in/a.yaml", "a.aitest", "walks"), `{"path":"in/a.aitest","cases":1}`)
	c.answers("test", save("in/a.yaml", "a.aitest", "walks"), "already")
	c.answers("test", save("in/a.yaml", "a.aitest", "walks on"), `"cases":2`)

	c.ask("dry", object{"load": object{"dir": c.dir, "file": "stall.yaml"}, "graph": "stall/rest", "step": true})
	c.answers("test", save("stall.yaml", "stall.aitest", "seats its user"), `"cases":1`)

	var said strings.Builder
	if err := filetest.Run(&said, filetest.Options{}, c.dir); err != nil || !strings.HasSuffix(said.String(), "3 passed in all\n") {
		t.Errorf("%v\n%s", err, &said)
	}
	if _, files := c.ask("folder", object{}); strings.Contains(files, "aitest") {
		t.Errorf("the list of files is %s", files)
	}
}
