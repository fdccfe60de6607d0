package cli_test

import (
	"flag"
	"os"
	"path/filepath"
	"strings"
	"testing"
)

var redraw = flag.Bool("redraw", false, "rewrite the manual's diagrams")

// Each page shows its first file as a picture.
func TestTheManualsDiagramsAreCurrent(t *testing.T) {
	for _, page := range []string{"trees", "machines", "utility"} {
		source, picture := filepath.Join(t.TempDir(), "sample.yaml"), "../../../../docs/images/"+page+".svg"
		writeFile(t, source, blocks(t, page+".md", "yaml", 1)[0][2])
		want := ebimiso(t, "graph", source).succeeded()
		if *redraw {
			writeFile(t, picture, want)
		}
		if got, err := os.ReadFile(picture); strings.ReplaceAll(string(got), "\r\n", "\n") != want {
			t.Errorf("%s.svg is stale (%v); run go generate ./cmd/ebimiso/internal/cli", page, err)
		}
	}
}

func TestGraphWritesEachFormat(t *testing.T) {
	inFolderWith(t, map[string]string{"nap.yaml": "root: {sequence: [Yawn, {wait: 1s}]}"})
	for format, start := range map[string]string{"svg": "<svg ", "mermaid": "flowchart ", "dot": "digraph "} {
		if got := ebimiso(t, "graph", "nap.yaml", "--format", format).succeeded(); !strings.HasPrefix(got, start) || !strings.Contains(got, "Yawn") {
			t.Errorf("%s:\n%s", format, got)
		}
	}
	if got := ebimiso(t, "graph", "nap.yaml", "--format", "png"); got.status != 2 || !strings.Contains(got.stderr, "use svg, mermaid or dot") {
		t.Errorf("png gave status %d and %q", got.status, got.stderr)
	}
}
