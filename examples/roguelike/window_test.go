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

// This plays the built game: xvfb-run -a go test -tags window ./examples/roguelike
func TestInAWindow(t *testing.T) {
	binary := filepath.Join(t.TempDir(), "roguelike")
	if output, err := exec.Command("go", "build", "-o", binary, ".").CombinedOutput(); err != nil {
		t.Fatalf("go build: %v\n%s", err, output)
	}
	ctx, cancel := context.WithTimeout(t.Context(), 2*time.Minute)
	defer cancel()
	game := exec.CommandContext(ctx, binary)
	stderr, err := game.StderrPipe()
	check(t, err)
	check(t, game.Start())
	t.Cleanup(func() { _ = game.Wait() }) // it is killed, so this is always an error

	// With no window manager, keys go to the window under the pointer.
	check(t, exec.CommandContext(ctx, "xdotool", "search", "--sync", "--onlyvisible", "--name", "^Roguelike$", "mousemove", "--window", "%1", "400", "200").Run())
	keys := exec.CommandContext(ctx, "xdotool", "key", "--delay", "100", "--repeat", "500", "r", "space")
	check(t, keys.Start())
	t.Cleanup(func() { _ = keys.Wait() }) // likewise

	for lines := bufio.NewScanner(stderr); lines.Scan(); {
		if t.Log(lines.Text()); strings.Contains(lines.Text(), "The rat hits the hero.") {
			return
		}
	}
	t.Fatal("the game ended, and the rat in the first room never came")
}
