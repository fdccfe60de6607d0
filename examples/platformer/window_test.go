//go:build window

package main

import (
	"bufio"
	"context"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
	"time"
)

// This plays the built game: xvfb-run -a go test -tags window ./examples/platformer
func TestInAWindow(t *testing.T) {
	binary := filepath.Join(t.TempDir(), "platformer")
	if output, err := exec.Command("go", "build", "-o", binary, ".").CombinedOutput(); err != nil {
		t.Fatalf("go build: %v\n%s", err, output)
	}
	ctx, cancel := context.WithTimeout(t.Context(), 2*time.Minute)
	defer cancel()
	cmd := exec.CommandContext(ctx, binary)
	stderr, err := cmd.StderrPipe()
	check(t, err)
	check(t, cmd.Start())
	t.Cleanup(func() { _ = cmd.Wait() }) // it is killed, so this is always an error

	// With no window manager, keys go to the window under the pointer. The player runs into the pit.
	lines := bufio.NewScanner(stderr)
	for _, turn := range [][2]string{
		{"search --sync --onlyvisible --name ^Platformer$ mousemove --window %1 400 200 keydown Right", "lost a life"},
		{"keyup Right key g", `graph "hopper"`},
	} {
		check(t, exec.CommandContext(ctx, "xdotool", strings.Fields(turn[0])...).Run())
		for !strings.Contains(lines.Text(), turn[1]) {
			if !lines.Scan() {
				t.Fatalf("the game ended without saying %q", turn[1])
			}
		}
	}
}
