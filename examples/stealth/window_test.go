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

// This plays the built game: xvfb-run -a go test -tags window ./examples/stealth
func TestInAWindow(t *testing.T) {
	binary := filepath.Join(t.TempDir(), "stealth")
	if output, err := exec.Command("go", "build", "-o", binary, ".").CombinedOutput(); err != nil {
		t.Fatalf("go build: %v\n%s", err, output)
	}
	ctx, cancel := context.WithTimeout(t.Context(), 2*time.Minute)
	defer cancel()
	folder, edit := editable(t)
	cmd := exec.CommandContext(ctx, binary, "-edit", folder)
	stderr, err := cmd.StderrPipe()
	check(t, err)
	check(t, cmd.Start())
	t.Cleanup(func() { _ = cmd.Wait() }) // it is killed, so this is always an error

	lines := bufio.NewScanner(stderr)
	await := func(text string) {
		t.Helper()
		for lines.Scan() {
			if t.Log(lines.Text()); strings.Contains(lines.Text(), text) {
				return
			}
		}
		t.Fatalf("the game ended without saying %q", text)
	}
	xdotool := func(args ...string) {
		t.Helper()
		check(t, exec.CommandContext(ctx, "xdotool", args...).Run())
	}

	// With no window manager, keys go to the window under the pointer.
	xdotool("search", "--sync", "--onlyvisible", "--name", "^Stealth$", "mousemove", "--window", "%1", "400", "200")
	edit("Arrest", "Arest")
	await(`did you mean "Arrest"?`) // so Update is running
	edit("speed: 110", "speed: 120")
	await("reloaded")
	xdotool("key", "Tab", "F5")
	await("saved")
	xdotool("key", "F9")
	await(" loaded")
}
