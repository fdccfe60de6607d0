package browser_test

import (
	"bufio"
	"bytes"
	"image/color"
	"image/png"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strconv"
	"strings"
	"testing"
	"time"

	"github.com/chromedp/cdproto/input"
	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"

	"github.com/ebimiso/ebimiso/internal/test/browser"
)

// demoPatience bounds a series of looks at the demo. Only a failing test uses it up.
const demoPatience = 3 * time.Minute

// A webDemo is the demo in a tab. Tests see it through the line of JSON that F2 writes to the console.
type webDemo struct {
	*browser.Page
	t *testing.T
}

type demoLine struct {
	Scene, Hash, Notice string
	Picked              string
	Frame               int
	Paused, Inspecting  bool
	Move                string // the knight's, in the duel
	Slashes             int    // in the raid
}

// serveDemo runs the command that users run, and returns the address that it prints.
func serveDemo(t *testing.T) string {
	program := filepath.Join(t.TempDir(), "web.exe")
	build, server := exec.CommandContext(t.Context(), "go", "build", "-o", program, "./cmd/demo/web"), exec.CommandContext(t.Context(), program)
	for _, cmd := range []*exec.Cmd{build, server} {
		cmd.Dir, cmd.Stderr = "../../..", t.Output()
	}
	if err := build.Run(); err != nil {
		t.Fatal(err)
	}
	stdout, err := server.StdoutPipe()
	if err == nil {
		err = server.Start()
	}
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _ = server.Wait() }) // killed by then
	said, _ := bufio.NewReader(stdout).ReadString('\n')
	address := regexp.MustCompile(`http://127\.0\.0\.1:\d+/`).FindString(said)
	if address == "" {
		t.Fatalf("the server said %q", said)
	}
	return address
}

func openDemo(t *testing.T, address string) webDemo {
	d := webDemo{browser.Open(t, "about:blank", chromedp.Flag("enable-unsafe-swiftshader", true)), t}
	// Few pixels keep software rendering quick.
	d.Do(chromedp.EmulateViewport(800, 450), chromedp.Navigate(address))
	d.awaitPicture("the first frame") // by when it listens to keys
	browser.Await[bool](d.Page, `(window.lines = [], console.log = (text) => text.startsWith('{') && lines.push(JSON.parse(text)), true)`)
	return d
}

// until looks at the game, after all earlier input, until done returns true.
func (d webDemo) until(what string, done func(demoLine) bool) demoLine {
	d.t.Helper()
	for deadline := time.Now().Add(demoPatience); ; {
		d.Type(kb.F2)
		l := browser.Await[demoLine](d.Page, `lines.length && (({ scene, hash, notice, frame, paused, inspector, state }) => ({
			Scene: scene, Hash: hash, Notice: notice, Frame: frame, Paused: paused, Inspecting: inspector?.open, Picked: inspector?.picked,
			Move: scene === 'duel' ? state.Fighters[0].Move : '', Slashes: state?.Counts?.Slashes }))(lines.shift())`)
		if done(l) {
			return l
		}
		if time.Now().After(deadline) {
			d.t.Fatalf("gave up waiting for %s; the last line was %+v", what, l)
		}
	}
}

func (d webDemo) press(key, what string, done func(demoLine) bool) demoLine {
	d.t.Helper()
	d.Type(key)
	return d.until(what, done)
}

// tap lifts the finger at once, so that no frame need see it down.
func (d webDemo) tap(at browser.Point) {
	d.t.Helper()
	browser.Call(d.Page, input.DispatchTouchEvent, input.DispatchTouchEventParams{Type: "touchStart", TouchPoints: []*input.TouchPoint{{X: at.X, Y: at.Y}}})
	browser.Call(d.Page, input.DispatchTouchEvent, input.DispatchTouchEventParams{Type: "touchEnd", TouchPoints: []*input.TouchPoint{}})
}

// awaitFrames waits until the game has taken all earlier input, and drawn what came of it.
func (d webDemo) awaitFrames() {
	d.t.Helper()
	for range 2 { // the browser holds a turn of the wheel back until its next frame
		d.until("a look", func(demoLine) bool { return true })
		browser.Await[float64](d.Page, "new Promise((go) => requestAnimationFrame(() => requestAnimationFrame(go)))")
	}
}

// awaitPicture waits for more colours than a blank canvas or a message has.
func (d webDemo) awaitPicture(of string) {
	d.t.Helper()
	for deadline := time.Now().Add(demoPatience); d.colours() < 2000; {
		if time.Now().After(deadline) {
			d.t.Fatalf("%s was never drawn", of)
		}
	}
}

func (d webDemo) colours() int {
	name := filepath.Join(d.t.TempDir(), "screen.png")
	if err := d.Screenshot(name); err != nil {
		d.t.Fatal(err)
	}
	file, _ := os.ReadFile(name) // Decode reports an empty one
	picture, err := png.Decode(bytes.NewReader(file))
	if err != nil {
		d.t.Fatal(err)
	}
	seen := map[color.Color]bool{}
	for y := range picture.Bounds().Dy() {
		for x := range picture.Bounds().Dx() {
			seen[picture.At(x, y)] = true
		}
	}
	return len(seen)
}

func TestTheDemoInABrowser(t *testing.T) {
	address := serveDemo(t)

	t.Run("plays with keys and clicks", func(t *testing.T) {
		d := openDemo(t, address+"?agents=300")
		d.until("the menu", func(l demoLine) bool { return l.Scene == "menu" })
		for i, scene := range []string{"tanks", "duel", "village", "swarm", "raid"} {
			d.press(strconv.Itoa(i+1), scene, func(l demoLine) bool { return l.Scene == scene && l.Frame > 0 })
			if scene == "duel" {
				d.press("4", "a block", func(l demoLine) bool { return l.Move == "block" })
			}
			if scene == "raid" {
				d.press(" ", "a slash", func(l demoLine) bool { return l.Slashes > 0 })
			}
			d.press(kb.Tab, "the inspector", func(l demoLine) bool { return l.Inspecting })
			saved := d.press("p", "a pause", func(l demoLine) bool { return l.Paused })
			d.press(kb.F5, "a save", func(l demoLine) bool { return strings.HasPrefix(l.Notice, "Saved") })
			d.awaitPicture(scene)
			d.press(".", "a step", func(l demoLine) bool { return l.Frame > saved.Frame && l.Hash != saved.Hash })
			d.press(kb.F9, "the save to load", func(l demoLine) bool { return l.Hash == saved.Hash })
			d.press(kb.Escape, "the inspector to close", func(l demoLine) bool { return !l.Inspecting })
			d.press(kb.Escape, "the menu", func(l demoLine) bool { return l.Scene == "menu" })
		}
		d.ClickAt(browser.Point{X: 160, Y: 200})
		d.until("a click to start the duel", func(l demoLine) bool { return l.Scene == "duel" })
	})

	t.Run("passes over parameters that are not its flags", func(t *testing.T) {
		d := openDemo(t, address+"?utm_source=x&scene=duel&fbclid&=&help")
		d.until("the duel", func(l demoLine) bool { return l.Scene == "duel" })
	})

	t.Run("takes a tap for a click", func(t *testing.T) {
		d := openDemo(t, address)
		d.tap(browser.Point{X: 160, Y: 200})
		d.until("a tap to start the duel", func(l demoLine) bool { return l.Scene == "duel" })
		d.tap(browser.Point{X: 80, Y: 400})
		d.until("a tap to sidestep", func(l demoLine) bool { return l.Move == "sidestep" })
	})

	t.Run("scrolls two rows for a notch of the wheel", func(t *testing.T) {
		d := openDemo(t, address+"?scene=swarm&agents=300")
		d.press("p", "a pause", func(l demoLine) bool { return l.Paused })
		d.press(kb.Tab, "the inspector", func(l demoLine) bool { return l.Inspecting })
		firstRow := browser.Point{X: 600, Y: 55}
		d.Do(chromedp.MouseEvent(chromedp.MouseMoved, firstRow.X, firstRow.Y))
		d.awaitFrames()
		// A DeltaX of 0 would be left out of the command, which needs both.
		browser.Call(d.Page, input.DispatchMouseEvent, input.DispatchMouseEventParams{Type: chromedp.MouseWheel, X: firstRow.X, Y: firstRow.Y, DeltaX: 1, DeltaY: 100})
		d.awaitFrames()
		d.ClickAt(firstRow)
		if l := d.until("a pick", func(l demoLine) bool { return l.Picked != "" }); l.Picked != "Animal 3" {
			t.Errorf("after one notch the list began with %s, want Animal 3", l.Picked)
		}
	})

	t.Run("says why it stopped", func(t *testing.T) {
		page := browser.Open(t, "about:blank")
		for query, want := range map[string]string{
			"?scene=<b>chess":               `there is no scene "<b>chess"`,
			"?save=game.json":               "a browser has no files",
			"?editor":                       "a browser has no files",
			"?scene=duel&headless&frames=1": "The demo has ended",
		} {
			page.Do(chromedp.Navigate(address + query))
			page.Sees("#status:not([hidden])", want)
		}
	})
}
