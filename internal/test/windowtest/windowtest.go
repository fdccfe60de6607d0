// Package windowtest plays a built game in a real window, under Xvfb.
package windowtest

import (
	"bufio"
	"context"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
	"time"
)

// Game is a running program with a window. It is killed when its test ends, or after three minutes.
type Game struct {
	t       *testing.T
	command func(name string, args ...string) *exec.Cmd
	log     *bufio.Scanner
}

// Start builds the package under test, runs it, and waits for the window with that title.
func Start(t *testing.T, title string, args ...string) *Game {
	t.Helper()
	binary := filepath.Join(t.TempDir(), "game")
	if output, err := exec.Command("go", "build", "-o", binary, ".").CombinedOutput(); err != nil {
		t.Fatalf("go build: %v\n%s", err, output)
	}
	ctx, cancel := context.WithTimeout(t.Context(), 3*time.Minute)
	t.Cleanup(cancel)
	g := &Game{t: t, command: func(name string, args ...string) *exec.Cmd { return exec.CommandContext(ctx, name, args...) }}
	game := g.command(binary, args...)
	stderr, err := game.StderrPipe()
	g.check(err)
	g.log = bufio.NewScanner(stderr)
	g.start(game)

	// With no window manager, keys go to the window under the pointer.
	g.Xdotool("search", "--sync", "--onlyvisible", "--name", "^"+title+"$", "mousemove", "--window", "%1", "400", "200")
	return g
}

// Xdotool runs that program to its end.
func (g *Game) Xdotool(args ...string) {
	g.t.Helper()
	g.check(g.command("xdotool", args...).Run())
}

// StartXdotool is Xdotool in the background.
func (g *Game) StartXdotool(args ...string) { g.start(g.command("xdotool", args...)) }

// Await reads the game's log up to the next line that holds text.
func (g *Game) Await(text string) {
	g.t.Helper()
	for g.log.Scan() {
		if g.t.Log(g.log.Text()); strings.Contains(g.log.Text(), text) {
			return
		}
	}
	g.t.Fatalf("the game ended, and never logged %q", text)
}

func (g *Game) start(cmd *exec.Cmd) {
	g.check(cmd.Start())
	g.t.Cleanup(func() { _ = cmd.Wait() }) // it is killed, so this is always an error
}

func (g *Game) check(err error) {
	g.t.Helper()
	if err != nil {
		g.t.Fatal(err)
	}
}
