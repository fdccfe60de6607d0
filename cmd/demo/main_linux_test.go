package main

import (
	"errors"
	"os"
	"os/exec"
	"strings"
	"testing"
)

// Ebitengine looks for a display once in each process, so the test runs itself again without one.
func TestNoDisplayNamesHeadless(t *testing.T) {
	if os.Getenv("BE_THE_DEMO") != "" {
		os.Args = []string{"demo", "-frames", "1"}
		main()
	}
	if _, err := os.Stat("/dev/fb0"); err == nil {
		t.Skip("Ebitengine would draw on this machine's framebuffer")
	}
	cmd := exec.CommandContext(t.Context(), os.Args[0], "-test.run=^"+t.Name()+"$")
	cmd.Env = append(os.Environ(), "BE_THE_DEMO=1", "DISPLAY=", "WAYLAND_DISPLAY=")
	output, err := cmd.CombinedOutput()
	if exit, ok := errors.AsType[*exec.ExitError](err); !ok || exit.ExitCode() != 1 || !strings.Contains(string(output), "-headless") {
		t.Errorf("the demo ended with %v and said %q; want status 1 and -headless", err, output)
	}
}
