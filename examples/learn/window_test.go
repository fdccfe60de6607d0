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

// This plays the built game: xvfb-run -a go test -tags window ./examples/learn
func TestInAWindow(t *testing.T) {
	binary := filepath.Join(t.TempDir(), "learn")
	if output, err := exec.Command("go", "build", "-o", binary, ".").CombinedOutput(); err != nil {
		t.Fatalf("go build: %v\n%s", err, output)
	}
	ctx, cancel := context.WithTimeout(t.Context(), 3*time.Minute)
	defer cancel()
	game := exec.CommandContext(ctx, binary)
	stderr, err := game.StderrPipe()
	check(t, err)
	check(t, game.Start())
	t.Cleanup(func() { _ = game.Wait() }) // it is killed, so this is always an error

	lines := bufio.NewScanner(stderr)
	await := func(text string) {
		t.Helper()
		for lines.Scan() {
			if t.Log(lines.Text()); strings.Contains(lines.Text(), text) {
				return
			}
		}
		t.Fatalf("the game ended, and never logged %q", text)
	}
	xdotool := func(args ...string) { check(t, exec.CommandContext(ctx, "xdotool", args...).Run()) }

	// With no window manager, keys go to the window under the pointer.
	xdotool("search", "--sync", "--onlyvisible", "--name", "^Learn$", "mousemove", "--window", "%1", "400", "200")
	await("round 2,") // by now the window takes keys
	xdotool("key", "f")
	await("pupil: round 101,")
	xdotool("key", "l")
	await("frozen: true")
	xdotool("key", "--delay", "100", "Tab", "e", "r")
	await("hunter: round 21,")
}
