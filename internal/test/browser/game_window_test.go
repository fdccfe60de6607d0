package browser_test

import (
	"bufio"
	"encoding/json"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"syscall"
	"testing"
	"time"
)

// A gameWindow is the demo with -editor, in a real window on a display of its own.
// Tests press its keys with xdotool, and see it through the line of JSON that F2 prints.
type gameWindow struct {
	t         *testing.T
	env       []string
	editorURL string
	lines     <-chan string // of its standard output
}

type gameLine struct {
	Scene, Hash, Notice string
	Paused              bool
	Turns               int // in the duel
	Inspector           struct{ Tick int }
}

// startProgram runs cmd until the test ends, and returns the lines of its standard output and standard error.
func startProgram(t *testing.T, cmd *exec.Cmd) (stdout, stderr <-chan string) {
	t.Helper()
	linesOf := func(pipe io.Reader, err error) <-chan string {
		if err != nil {
			t.Fatal(err)
		}
		lines := make(chan string, 1000)
		go func() {
			defer close(lines)
			reader := bufio.NewReader(pipe)
			for line, err := reader.ReadString('\n'); err == nil; line, err = reader.ReadString('\n') {
				lines <- strings.TrimSpace(line)
			}
		}()
		return lines
	}
	stdout, stderr = linesOf(cmd.StdoutPipe()), linesOf(cmd.StderrPipe())
	if err := cmd.Start(); err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() {
		_ = cmd.Process.Signal(syscall.SIGTERM) // so that Xvfb removes its socket
		_ = cmd.Wait()
		for line := range stderr {
			t.Log(line)
		}
	})
	return stdout, stderr
}

func nextLine(t *testing.T, lines <-chan string, what string) string {
	t.Helper()
	select {
	case line, ok := <-lines:
		if ok {
			return line
		}
	case <-time.After(demoPatience):
	}
	t.Fatalf("%s never came", what)
	return ""
}

func buildDemo(t *testing.T) (program string) {
	t.Helper()
	program = filepath.Join(t.TempDir(), "demo")
	build := exec.CommandContext(t.Context(), "go", "build", "-o", program, "./cmd/demo")
	build.Dir, build.Stderr = "../../..", t.Output()
	if err := build.Run(); err != nil {
		t.Fatal(err)
	}
	return program
}

// editorAddress waits for the demo to print it on its standard error.
func editorAddress(t *testing.T, said <-chan string) (url string) {
	t.Helper()
	for url == "" {
		_, url, _ = strings.Cut(nextLine(t, said, "the editor's address"), "The editor is at ")
	}
	return url
}

func openGameWindow(t *testing.T, args ...string) *gameWindow {
	t.Helper()
	program, home := buildDemo(t), t.TempDir() // the folder is for its copy of the assets and the saves of F5
	display, _ := startProgram(t, exec.Command("Xvfb", "-displayfd", "1", "-noreset", "-screen", "0", "1280x720x24"))
	g := &gameWindow{t: t, env: append(os.Environ(), "DISPLAY=:"+nextLine(t, display, "the display's number"), "XDG_CONFIG_HOME="+home, "TMPDIR="+home)}

	game := exec.Command(program, append(args, "-editor")...)
	game.Env = g.env
	lines, said := startProgram(t, game)
	g.lines, g.editorURL = lines, editorAddress(t, said)
	g.xdotool("search", "--sync", "--onlyvisible", "--name", "^ebimiso$")
	g.xdotool("mousemove", "2", "2") // with no window manager, keys go to the window under the pointer
	return g
}

func (g *gameWindow) xdotool(args ...string) {
	g.t.Helper()
	cmd := exec.Command("timeout", append([]string{"180", "xdotool"}, args...)...)
	cmd.Env = g.env
	if output, err := cmd.CombinedOutput(); err != nil {
		g.t.Fatalf("xdotool %v: %v\n%s", args, err, output)
	}
}

// until looks at the game, after all earlier keys, until done returns true.
func (g *gameWindow) until(what string, done func(gameLine) bool) gameLine {
	g.t.Helper()
	for deadline := time.Now().Add(demoPatience); ; {
		g.xdotool("key", "F2")
		var l gameLine
		if err := json.Unmarshal([]byte(nextLine(g.t, g.lines, "the answer to F2")), &l); err != nil {
			g.t.Fatal(err)
		}
		if done(l) {
			return l
		}
		if time.Now().After(deadline) {
			g.t.Fatalf("gave up waiting for %s; the last line was %+v", what, l)
		}
	}
}

// press taps a key, by its X11 name, and waits for what should come of it.
func (g *gameWindow) press(key, what string, done func(gameLine) bool) gameLine {
	g.t.Helper()
	g.xdotool("key", key)
	return g.until(what, done)
}
