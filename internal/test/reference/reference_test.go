package reference_test

import (
	"flag"
	"os"
	"strings"
	"testing"

	"github.com/ebimiso/ebimiso/internal/test/reference"
	"github.com/ebimiso/ebimiso/systems"
)

var update = flag.Bool("update", false, "rewrite docs/nodes.md")

func TestThePageIsCurrent(t *testing.T) {
	const page = "../../../docs/nodes.md"
	want := reference.Markdown(systems.NewLibrary().Kinds())
	if *update {
		if err := os.WriteFile(page, []byte(want), 0o644); err != nil {
			t.Fatal(err)
		}
	}
	got, err := os.ReadFile(page)
	if err != nil || strings.ReplaceAll(string(got), "\r\n", "\n") != want {
		t.Errorf("docs/nodes.md is stale (%v); run go generate ./internal/test/reference", err)
	}
}
