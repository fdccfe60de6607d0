package browser_test

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/chromedp/chromedp/kb"
)

func (d designer) lacks(file string) {
	d.t.Helper()
	if _, err := os.Stat(filepath.Join(d.dir, file)); err == nil {
		d.t.Errorf("%s is on disk", file)
	}
}

// fromMenu takes a command from a file's menu.
func (d designer) fromMenu(file, command string) {
	d.t.Helper()
	d.click(`[data-menu="` + file + `"]`)
	d.Find("dialog[open] input:focus", 0, 0)
	d.press(command + kb.Enter)
	d.Sees("dialog[open] h2", file)
}

func TestAFileIsMovedWithItsDraftAndItsReferences(t *testing.T) {
	d := edit(t, map[string]string{"a.yaml": "root: {use: b}\n", "b.yaml": "root: idle\n", "c.yaml": "root: {use: b}\n"})
	d.typeInText("# a")
	d.open("b.yaml")
	d.typeInText("# b")
	d.fromMenu("b.yaml", "rename")
	d.press("c" + kb.Enter)
	d.Sees("dialog[open] .error", "c.yaml is there already")
	d.Type(kb.Home)
	d.answer("calm/nap_")
	d.Sees("#title", "calm/nap_c.yaml")
	d.Sees("#toast", "References followed in a.yaml, c.yaml")
	d.lacks("b.yaml")
	for file, saved := range map[string]string{"a.yaml": "root: {use: nap_c}\n", "c.yaml": "root: {use: nap_c}\n", "calm/nap_c.yaml": "root: idle\n"} {
		d.has(file, saved)
	}
	d.saves("a.yaml", "root: {use: nap_c}\n# a")
	d.has("calm/nap_c.yaml", "root: idle\n# b")
}

func TestAFileIsDeletedAndBroughtBack(t *testing.T) {
	d := edit(t, map[string]string{"a.yaml": "root: {use: b}\n", "b.yaml": "root: idle\r\n"})
	d.open("b.yaml")
	d.typeInText("# unsaved")
	d.fromMenu("b.yaml", "delete")
	d.Sees("#users", "until they are changed: a.yaml")
	d.click("dialog .primary")
	d.Sees("#problems", `no graph has the id "b"`)
	d.lacks("b.yaml")
	d.click(".deleted button")
	d.has("b.yaml", "root: idle\r\n")
	d.saves("b.yaml", "root: idle\r\n# unsaved")
}

func TestFilesAreFoundByNameAndByText(t *testing.T) {
	d := edit(t, map[string]string{"a.yaml": "root: idle\n", "guards/night_watch.yaml": "root:\n  sequence:\n    - Yawn\n", "wolf.yaml": "root: Howl\n"})
	d.press("p", ctrl)
	d.press("watch gu")
	d.holds("document.querySelectorAll('[data-file]').length === 1")
	d.press(kb.Enter)
	d.Sees("#title", "night_watch.yaml")
	d.open("wolf.yaml")
	d.press("p", ctrl)
	d.press("yawn")
	d.click("#files .hit")
	d.press(kb.End + "Loudly")
	d.saves("guards/night_watch.yaml", "root:\n  sequence:\n    - YawnLoudly\n")
}

func TestTheTextHasLineNumbersAndLeadsToItsError(t *testing.T) {
	steps := "root:\n  sequence:\n" + strings.Repeat("    - Walk\n", 40)
	d := edit(t, map[string]string{"a.yaml": steps + "    - {wait: -1s}\n", "b.yaml": "root:\n\tidle\n"})
	d.press(kb.F8)
	d.Sees("#text-status", "Line 43")
	d.Sees("#gutter .error", "43")
	d.inSight("#gutter .error")
	d.press(kb.Delete)
	d.saves("a.yaml", steps+"    - {wait: 1s}\n")
	d.holds("!document.querySelector('#gutter .error') && gutter.textContent.endsWith('43\\n44')")

	d.open("b.yaml")
	d.click("#empty button")
	d.press(kb.Delete + "  ")
	d.Sees("#world", "idle")
}
