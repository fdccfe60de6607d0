//go:build window

// The tests with the tag "window" play the built demo with xdotool:
//
//	xvfb-run -a -s "-screen 0 1280x720x24" go test -tags window ./cmd/demo
//
// They see the game through the line of JSON that F2 prints. This file is the
// harness, and each scene has a file of its own. They share one keyboard, so
// none may be parallel.
package main

import (
	"bufio"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/ebimiso/ebimiso/game"
)

// patience bounds every wait. Only a failing test uses it up.
const patience = 2 * time.Minute

var binary string

func TestMain(m *testing.M) {
	folder, err := os.MkdirTemp("", "demo")
	if err != nil {
		fmt.Println(err)
		os.Exit(1)
	}
	binary = filepath.Join(folder, "demo")
	status := 1
	if output, err := exec.Command("go", "build", "-o", binary, ".").CombinedOutput(); err != nil {
		fmt.Printf("go build: %v\n%s", err, output)
	} else {
		status = m.Run()
	}
	os.RemoveAll(folder)
	os.Exit(status)
}

// A demo is one running process and its window.
type demo struct {
	t      *testing.T
	window string
	lines  chan []byte   // from its standard output
	ended  chan struct{} // closed once err is set
	err    error
}

// A line is what F2 prints. S is the scene's state, or the part that a test reads.
type line[S any] struct {
	Scene, Selected       string
	Frame, Workers        int
	Paused                bool
	Hash, Notice, Problem string
	Inspector             struct {
		Open                 bool
		Tick, Shown, Moments int
		Picked               string
	}
	State S
}

// launch starts the demo, which is killed when the test ends.
func launch(t *testing.T, args ...string) *demo {
	t.Helper()
	cmd := exec.CommandContext(t.Context(), binary, args...)
	home := t.TempDir() // for the saves of F5
	cmd.Env = append(os.Environ(), "XDG_CONFIG_HOME="+home)
	cmd.Stderr = t.Output()
	stdout, err := cmd.StdoutPipe()
	if err == nil {
		err = cmd.Start()
	}
	if err != nil {
		t.Fatal(err)
	}
	d := &demo{t: t, lines: make(chan []byte, 1000), ended: make(chan struct{})}
	go func() {
		reader := bufio.NewReader(stdout)
		for text, err := reader.ReadBytes('\n'); err == nil; text, err = reader.ReadBytes('\n') {
			d.lines <- text
		}
		d.err = cmd.Wait()
		close(d.ended)
	}()
	t.Cleanup(func() { <-d.ended })
	return d
}

// open launches the demo and waits until its window takes keys.
func open(t *testing.T, args ...string) *demo {
	t.Helper()
	d := launch(t, args...)
	d.window = strings.TrimSpace(d.xdotool("search", "--sync", "--onlyvisible", "--limit", "1", "--name", "^ebimiso$"))
	d.pointAt(2, 2) // with no window manager, keys go to the window under the pointer
	d.greet()
	return d
}

// greet presses F2 until the window listens, and leaves no answer on its way.
func (d *demo) greet() {
	d.t.Helper()
	const pause = 2 * time.Second
	for tries := range int(patience / pause) {
		if d.ask(pause) == nil {
			continue
		}
		for tries > 0 && d.answer(pause) != nil {
		}
		return
	}
	d.t.Fatal("the window never answered")
}

func (d *demo) ask(within time.Duration) []byte {
	d.t.Helper()
	d.press("F2")
	return d.answer(within)
}

// answer returns the demo's next line, or nil if none comes in time.
func (d *demo) answer(within time.Duration) (text []byte) {
	d.t.Helper()
	select {
	case text = <-d.lines:
	case <-d.ended:
		d.t.Fatalf("the demo ended: %v", d.err)
	case <-time.After(within):
	}
	return text
}

// skipTo plays a scene with no window until its saved state is ready, and returns the file for -load.
func skipTo[S any](t *testing.T, ready func(S) bool, args ...string) string {
	t.Helper()
	path := filepath.Join(t.TempDir(), "save.json")
	args = append(args, "-headless", "-frames", "10", "-save", path)
	for range 2000 {
		if game.Main(args, io.Discard, t.Output()) != 0 {
			t.Fatal("the headless run failed")
		}
		var save struct{ State S }
		text, err := os.ReadFile(path)
		if err := errors.Join(err, json.Unmarshal(text, &save)); err != nil {
			t.Fatal(err)
		}
		if ready(save.State) {
			return path
		}
		if !slices.Contains(args, "-load") {
			args = append(args, "-load", path)
		}
	}
	t.Fatal("the scene never got there")
	return ""
}

// pick chooses a scene from the menu with the keys.
func (d *demo) pick(scene string) {
	d.t.Helper()
	left := ""
	await(d, scene+" to be selected on the menu", func(l line[any]) bool {
		if l.Scene == "menu" && l.Selected != scene && l.Selected != left {
			left = l.Selected
			d.press("Down")
		}
		return l.Selected == scene
	})
	d.press("Return")
	await(d, scene+" to start", func(l line[any]) bool { return l.Scene == scene })
}

// await shows the game to done until that returns true. Each line is from after all
// earlier input, however slow the machine. Done may press keys, to try something again.
func await[S any](d *demo, what string, done func(line[S]) bool) line[S] {
	d.t.Helper()
	var text []byte
	for deadline := time.Now().Add(patience); time.Now().Before(deadline); {
		text = d.ask(patience)
		var l line[S]
		if err := json.Unmarshal(text, &l); err != nil {
			d.t.Fatalf("waiting for %s, F2 printed %q: %v", what, text, err)
		}
		if done(l) {
			return l
		}
	}
	d.t.Fatalf("gave up waiting for %s; the last line was %s", what, text)
	return line[S]{}
}

// awaitExit waits for the demo to end with status 0.
func (d *demo) awaitExit() {
	d.t.Helper()
	select {
	case <-d.ended:
		if d.err != nil {
			d.t.Fatal(d.err)
		}
	case <-time.After(patience):
		d.t.Fatal("the demo did not end")
	}
}

// press taps a key, by its X11 name.
func (d *demo) press(key string) { d.xdotool("key", key) }

// holding keeps a key down while during runs.
func (d *demo) holding(key string, during func()) {
	d.xdotool("keydown", key)
	defer d.xdotool("keyup", key)
	during()
}

func (d *demo) pointAt(x, y float64) {
	d.xdotool("mousemove", "--window", d.window, fmt.Sprint(int(x)), fmt.Sprint(int(y)))
}

// click waits until the game has taken the click. Two in one slow frame would count as one, at the later place.
func (d *demo) click(x, y float64) {
	d.pointAt(x, y)
	d.xdotool("click", "1")
	d.ask(patience)
}

func (d *demo) xdotool(args ...string) string {
	d.t.Helper()
	ctx, cancel := context.WithTimeout(d.t.Context(), patience)
	defer cancel()
	cmd := exec.CommandContext(ctx, "xdotool", args...)
	cmd.Stderr = d.t.Output()
	output, err := cmd.Output()
	if err != nil {
		d.t.Fatalf("xdotool %s: %v", strings.Join(args, " "), err)
	}
	return string(output)
}
