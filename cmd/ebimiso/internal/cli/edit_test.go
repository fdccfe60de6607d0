package cli_test

import (
	"strings"
	"testing"
)

func TestEditSaysWhyItCannotServe(t *testing.T) {
	inFolderWith(t, map[string]string{"guard.yaml": "root: Walk\n"})
	for line, want := range map[string]string{
		"edit guard.yaml":            "name a folder",
		"edit . --addr :8080":        "loopback",
		"edit . --catalog none.json": "none.json",
		"edit . other":               "one argument too many",
	} {
		if got := ebimiso(t, strings.Fields(line)...); got.status == 0 || !strings.Contains(got.stderr, want) {
			t.Errorf("%s gave %d: %s", line, got.status, got.stderr)
		}
	}
}
