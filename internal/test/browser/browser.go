// Package browser drives Chromium for tests. It is a module of its own, so that
// the library needs no browser; .ci/browser runs its tests.
package browser

import (
	"context"
	"encoding/json"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/chromedp/cdproto/cdp"
	"github.com/chromedp/cdproto/input"
	"github.com/chromedp/cdproto/page"
	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"
)

// patience is long, since it only decides how soon a failure is known, on a machine that may be busy.
const patience = time.Minute

// Page is a tab. Its methods end the test if they fail.
type Page struct {
	t   testing.TB
	ctx context.Context
}

// Open starts the Chromium on PATH for one test, at a URL. An exception that the
// page does not catch fails the test, and a test that fails leaves a screenshot.
func Open(t testing.TB, url string, more ...chromedp.ExecAllocatorOption) *Page {
	t.Helper()
	path, err := exec.LookPath("chromium")
	if err != nil {
		t.Fatal(err)
	}
	options := append(chromedp.DefaultExecAllocatorOptions[:], chromedp.ExecPath(path), chromedp.WSURLReadTimeout(patience),
		chromedp.DisableGPU, chromedp.Flag("disable-quic", true), chromedp.Flag("disable-component-update", true),
		chromedp.Flag("no-sandbox", os.Geteuid() == 0))
	allocator, stopBrowser := chromedp.NewExecAllocator(context.Background(), append(options, more...)...)
	ctx, closeTab := chromedp.NewContext(allocator)
	p, listening := &Page{t, ctx}, make(chan struct{})
	messages := chromedp.Console(ctx)
	go func() {
		defer close(listening)
		for message, err := range messages {
			if err == nil && message.Type == chromedp.ConsoleException {
				t.Errorf("the page threw %v", message)
			}
		}
	}()
	t.Cleanup(func() {
		if t.Failed() {
			name := filepath.Join(os.TempDir(), "ebimiso-"+strings.ReplaceAll(t.Name(), "/", "-")+".png")
			t.Logf("see %s (%v)", name, p.Screenshot(name))
		}
		closeTab()
		stopBrowser()
		<-listening
	})
	p.Do(chromedp.EmulateViewport(1440, 900), chromedp.Navigate(url))
	return p
}

// Do runs actions.
func (p *Page) Do(actions ...chromedp.Action[chromedp.Void]) {
	p.t.Helper()
	if _, err := run(p, chromedp.Steps(actions...)); err != nil {
		p.t.Fatal(err)
	}
}

func run[T any](p *Page, action chromedp.Action[T]) (T, error) {
	ctx, cancel := context.WithTimeout(p.ctx, patience)
	defer cancel()
	return chromedp.Run(ctx, action)
}

// Reload loads the page again, and agrees if the browser asks whether to leave it.
func (p *Page) Reload() {
	p.t.Helper()
	ctx, stop := context.WithCancel(p.ctx)
	defer stop()
	questions := chromedp.Events(ctx, page.JavascriptDialogOpening)
	go func() {
		for _, err := range questions {
			if err == nil { // if the answer fails, so does the reload
				_, _ = chromedp.Run(ctx, command(page.HandleJavaScriptDialog, page.HandleJavaScriptDialogParams{Accept: true}))
			}
		}
	}()
	p.Do(chromedp.Reload())
}

// Screenshot writes a PNG file.
func (p *Page) Screenshot(name string) error {
	image, err := run(p, chromedp.CaptureScreenshot())
	if err != nil {
		return err
	}
	return os.WriteFile(name, image, 0o666)
}

// Await returns the value of a JavaScript expression, which may use await, once that is truthy.
// Each %s in it takes an argument, as a literal.
func Await[T any](p *Page, expression string, arguments ...any) T {
	p.t.Helper()
	literals := make([]any, len(arguments))
	for i, argument := range arguments {
		literals[i], _ = json.Marshal(argument) // one that cannot be written breaks the script
	}
	expression = fmt.Sprintf(expression, literals...)
	script := "(async () => { for (;;) { const value = await (" + expression + "); if (value) return value; await new Promise((go) => setTimeout(go, 10)); } })()"
	value, err := run(p, chromedp.Evaluate[T](script, chromedp.EvalAwaitPromise))
	if err != nil {
		p.t.Fatalf("%s: %v", expression, err)
	}
	return value
}

// Sees waits for an element that matches a selector and whose text holds another.
func (p *Page) Sees(selector, text string) {
	p.t.Helper()
	Await[bool](p, "[...document.querySelectorAll(%s)].some((e) => e.textContent.includes(%s))", selector, text)
}

// Point is a place on the page.
type Point struct{ X, Y float64 }

// Find waits for an element, and returns the point that is some fractions of its width and height into it.
func (p *Page) Find(selector string, across, down float64) Point {
	p.t.Helper()
	return Await[Point](p, `((element) => {
		if (!element?.checkVisibility() || element.disabled) return null;
		if (element instanceof HTMLElement) element.scrollIntoView({ block: 'nearest' });
		const box = element.getBoundingClientRect();
		return { X: box.x + box.width * %s, Y: box.y + box.height * %s };
	})(document.querySelector(%s))`, across, down, selector)
}

// Click clicks the middle of an element.
func (p *Page) Click(selector string) {
	p.t.Helper()
	p.ClickAt(p.Find(selector, 0.5, 0.5))
}

// ClickAt clicks a point.
func (p *Page) ClickAt(at Point) {
	p.t.Helper()
	p.Do(chromedp.MouseClickXY(at.X, at.Y))
}

// Drag holds the left button down from one point to another.
func (p *Page) Drag(from, to Point) {
	p.t.Helper()
	const steps = 4
	p.Do(chromedp.MouseEvent(chromedp.MousePressed, from.X, from.Y, chromedp.ButtonLeft, chromedp.ClickCount(1)))
	for i := 1.0; i <= steps; i++ {
		p.Do(chromedp.MouseEvent(chromedp.MouseMoved, from.X+(to.X-from.X)*i/steps, from.Y+(to.Y-from.Y)*i/steps, chromedp.ButtonLeft))
	}
	p.Do(chromedp.MouseEvent(chromedp.MouseReleased, to.X, to.Y, chromedp.ButtonLeft, chromedp.ClickCount(1)))
}

// Type presses keys; see package kb for those that are no characters.
func (p *Page) Type(keys string, held ...chromedp.Modifier) {
	p.t.Helper()
	for _, key := range keys {
		// A character that is sent apart from its key would be typed even if the page took the key.
		events := kb.Encode(key)
		down, up := events[0], events[len(events)-1]
		if len(events) == 3 && len(held) == 0 {
			down.Text = events[1].Text
		}
		for _, event := range []*input.DispatchKeyEventParams{down, up} {
			chromedp.KeyModifiers(held...)(event)
			Call(p, input.DispatchKeyEvent, *event)
		}
	}
}

// Call sends a command of the DevTools protocol.
func Call[Params, Result any](p *Page, name cdp.Command[Params, Result], params Params) {
	p.t.Helper()
	p.Do(command(name, params))
}

func command[Params, Result any](name cdp.Command[Params, Result], params Params) chromedp.Action[chromedp.Void] {
	return chromedp.Func(func(ctx context.Context, target *chromedp.Target) error {
		_, err := cdp.Call(ctx, target, name, params)
		return err
	})
}
