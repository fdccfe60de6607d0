package browser_test

import (
	"os"
	"path/filepath"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"

	"github.com/ebimiso/ebimiso/editor"
	"github.com/ebimiso/ebimiso/internal/test/browser"
)

// designer works the editor with the mouse and the keys, and lets each edit finish before the next.
type designer struct {
	*browser.Page
	t   testing.TB
	dir string
}

func folderWith(t testing.TB, files map[string]string) string {
	fsys, dir := fstest.MapFS{}, t.TempDir()
	for name, text := range files {
		fsys[name] = &fstest.MapFile{Data: []byte(text)}
	}
	if err := os.CopyFS(dir, fsys); err != nil {
		t.Fatal(err)
	}
	return dir
}

func serve(t testing.TB, dir string, options editor.Options) *editor.Editor {
	page, err := editor.Serve(dir, options)
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _ = page.Close() })
	return page
}

func edit(t testing.TB, files map[string]string) designer {
	dir := folderWith(t, files)
	return visit(t, dir, serve(t, dir, editor.Options{}))
}

func visit(t testing.TB, dir string, page *editor.Editor) designer {
	return visitURL(t, dir, page.URL())
}

func visitURL(t testing.TB, dir, url string) designer {
	d := designer{browser.Open(t, url), t, dir}
	d.Sees("#title", "/")
	d.settle()
	return d
}

func (d designer) settle() {
	d.t.Helper()
	browser.Await[bool](d.Page, `(async () => {
		const { inTurn } = await import('./turns.js');
		for (let i = 0; i < 2; i++) await new Promise((go) => setTimeout(() => inTurn(go)));
		return true;
	})()`)
}

// node selects the box of the node at a path in the file.
func node(path string) string { return `#world [data-id="` + path + `"] > .body` }

func (d designer) click(selector string) {
	d.t.Helper()
	d.Click(selector)
	d.settle()
}

func (d designer) press(keys string, held ...chromedp.Modifier) {
	d.t.Helper()
	d.Type(keys, held...)
	d.settle()
}

// answer types into the menu or the question that is open.
func (d designer) answer(text string) {
	d.t.Helper()
	d.Find("dialog[open] input:focus", 0, 0)
	d.Type(text + kb.Enter)
	browser.Await[bool](d.Page, "!document.querySelector('dialog')")
	d.settle()
}

func (d designer) fill(field, text string) {
	d.t.Helper()
	d.click(`#form [name="` + field + `"]`)
	browser.Await[bool](d.Page, "(document.activeElement.select(), true)")
	d.press(text + kb.Enter)
}

// drag drops one element at a fraction of another's height.
func (d designer) drag(from, to string, down float64) {
	d.t.Helper()
	d.Drag(d.Find(from, 0.5, 0.5), d.Find(to, 0.3, down))
	d.settle()
}

func (d designer) read(file string) string {
	d.t.Helper()
	data, err := os.ReadFile(filepath.Join(d.dir, file))
	if err != nil {
		d.t.Fatal(err)
	}
	return string(data)
}

func (d designer) write(file, text string) {
	d.t.Helper()
	if err := os.WriteFile(filepath.Join(d.dir, file), []byte(text), 0o666); err != nil {
		d.t.Fatal(err)
	}
}

// saves saves, and checks what a file then holds.
func (d designer) saves(file, want string) {
	d.t.Helper()
	if d.press("s", chromedp.ModifierCtrl); d.read(file) != want {
		d.t.Fatalf("%s holds\n%s\nand not\n%s", file, d.read(file), want)
	}
}

// holds checks an expression about the page as it is now.
func (d designer) holds(expression string, arguments ...any) {
	d.t.Helper()
	if !browser.Await[[]bool](d.Page, "[Boolean("+expression+")]", arguments...)[0] {
		d.t.Errorf("%s is false of %q", expression, arguments)
	}
}

func (d designer) open(file string) {
	d.t.Helper()
	d.click(`[data-file="` + file + `"]`)
}

// toEndOfText puts the caret after the open file's text, as soon as that takes typing. It waits for nothing else.
func (d designer) toEndOfText() {
	d.t.Helper()
	d.Click("#tab-text")
	browser.Await[bool](d.Page, "!text.readOnly")
	d.Click("#text")
	d.Type(kb.End, ctrl)
}

// typeInText adds to the open file's text, and does not wait for the server.
func (d designer) typeInText(text string) {
	d.t.Helper()
	d.toEndOfText()
	d.Type(strings.ReplaceAll(text, "\n", kb.Enter))
}

func (d designer) seesText(want string) {
	d.t.Helper()
	browser.Await[bool](d.Page, "text.value === %s", want)
}

// downloads returns the names and the contents of the links inside an element, parted by bars.
func (d designer) downloads(inside string) string {
	d.t.Helper()
	d.Sees(inside+" a", "")
	return strings.Join(browser.Await[[]string](d.Page, "[...document.querySelectorAll(%s)].flatMap((link) => [link.download, atob(link.href.split(',')[1])])", inside+" a"), "|")
}

func (d designer) reload() {
	d.t.Helper()
	d.Reload()
	d.Sees("#files [aria-current=true]", "")
	d.settle()
}

// awaitLook waits until the page has looked at the folder as it is now, and done what it does about that.
func (d designer) awaitLook() {
	d.t.Helper()
	browser.Await[bool](d.Page, `new Promise((go) => {
		const now = performance.now();
		new PerformanceObserver((list, observer) => {
			if (list.getEntries().some(({ name, startTime }) => name.endsWith('/api/folder') && startTime > now)) go((observer.disconnect(), true));
		}).observe({ type: 'resource' });
	})`)
	browser.Await[bool](d.Page, "import('./turns.js').then(({ takeTurn }) => takeTurn(() => true, false))")
}
