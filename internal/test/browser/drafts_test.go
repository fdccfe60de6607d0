package browser_test

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"

	"github.com/ebimiso/ebimiso/editor"
	"github.com/ebimiso/ebimiso/internal/test/browser"
)

const twoSteps = "root:\n  sequence:\n    - {wait: 1s}\n    - idle\n"

func twoFiles() map[string]string {
	return map[string]string{"a.yaml": twoSteps, "b.yaml": "root: idle\n"}
}

func (d designer) has(file, want string) {
	d.t.Helper()
	if got := d.read(file); got != want {
		d.t.Errorf("%s holds\n%s\nand not\n%s", file, got, want)
	}
}

func TestTheGameNeverChangesWhichFileTakesTheKeys(t *testing.T) {
	dir := folderWith(t, twoFiles())
	game := playSolo(t, dir, "a")
	d := visit(t, dir, game.page)
	d.pickAgent()
	d.typeInText("# one")
	game.swap(t, "b")
	d.Sees("#its-file", "b.yaml")
	d.Type(" two")

	next := folderWith(t, map[string]string{"a.yaml": "root: fail\n"})
	game.do(t, func() error { return game.page.Retarget(next, editor.Options{}) })
	d.Sees("#banner", "The game has moved on")
	d.Type(" three")
	d.saves("a.yaml", twoSteps+"# one two three")
	d.has("b.yaml", "root: idle\n")
	d.click("#follow-game")
	d.seesText("root: fail\n")
}

func TestASlowPickDoesNotOverruleTheUsersChoiceOfFile(t *testing.T) {
	dir := folderWith(t, twoFiles())
	link := linkTo(t, playSolo(t, dir, "b").page)
	d := visitURL(t, dir, link.url)
	d.click("#tab-live")
	agent := d.Find("#cast .line", 0.5, 0.5)
	release := link.hold(t)
	d.ClickAt(agent)
	d.Click(`[data-file="a.yaml"]`)
	release()
	d.Sees("#its-file", "b.yaml")
	d.Sees("#title", "a.yaml")
}

func TestWhatIsDoneBeforeASlowReplyStaysInItsFile(t *testing.T) {
	d, link := editSlowly(t, twoFiles())
	d.click(node("/root/sequence/0"))
	release := link.hold(t)
	d.Click("#form [name=duration]")
	d.Type("a", ctrl)
	d.Type("2s" + kb.Enter)
	d.typeInText("# mine")
	d.Click(`[data-file="b.yaml"]`)
	d.Click("#text")
	d.Type("stray")
	d.holds("text.readOnly && text.value === '' && text.placeholder.includes('b.yaml')")
	release()
	d.seesText("root: idle\n")
	d.saves("a.yaml", strings.Replace(twoSteps, "1s", "2s", 1)+"# mine")
	d.has("b.yaml", "root: idle\n")
}

func TestADraftBelongsToTheVersionThatWasShown(t *testing.T) {
	d, link := editSlowly(t, twoFiles())
	d.click(node("/root/sequence/0"))
	release := link.hold(t)
	const theirs = "root:\n  sequence:\n    - {wait: 9s}\n"
	d.write("a.yaml", theirs)
	d.typeInText("# mine")
	d.Type("s", ctrl)
	release()
	d.Sees("#conflict .added", "# mine")
	d.Sees("#conflict .added", "{wait: 9s}")
	d.Sees("#conflict .removed", "- idle")
	d.has("a.yaml", theirs)
}

func TestEachWayOutOfAConflictKeepsBothVersionsWithinReach(t *testing.T) {
	const mine, theirs = twoSteps + "# mine\n", "# theirs\n" + twoSteps
	d := edit(t, map[string]string{"merge.yaml": twoSteps, "both.yaml": twoSteps, "theirs.yaml": twoSteps, "overwrite.yaml": twoSteps})
	for _, c := range []struct{ way, disk, text, undone string }{
		{"merge", theirs, "# theirs\n" + mine, mine},
		{"both", theirs, theirs, mine},
		{"theirs", theirs, theirs, mine},
		{"overwrite", mine, mine, theirs},
	} {
		file := c.way + ".yaml"
		d.open(file)
		d.typeInText("# mine\n")
		d.write(file, theirs)
		d.press("s", ctrl)
		d.click("#" + c.way)
		d.has(file, c.disk)
		d.seesText(c.text)
		d.press("z", ctrl)
		d.seesText(c.undone)
		d.press("y", ctrl)
		d.saves(file, c.text)
	}
	d.has("both-mine.yaml", mine)
}

func TestAFileThatIsDeletedOnDiskKeepsItsDraft(t *testing.T) {
	d := edit(t, twoFiles())
	d.typeInText("# mine")
	if err := os.Remove(filepath.Join(d.dir, "a.yaml")); err != nil {
		t.Fatal(err)
	}
	d.click("[data-compare]")
	d.click("#overwrite")
	d.has("a.yaml", twoSteps+"# mine")
}

func TestSavingACopyWritesNoOtherDraft(t *testing.T) {
	d := edit(t, map[string]string{"a.yaml": twoSteps, "main.bt": "tree(\"Root\")\n\ttree(\"Fish\")\n", "moves.bt": "tree(\"Fish\")\n\tCast\n"})
	d.typeInText("{broken")
	d.open("moves.bt")
	d.Sees("#world", "Cast") // though it has no Root
	d.open("main.bt")
	d.click("#convert")
	d.answer("")
	d.Sees("#title", "main-copy.yaml")
	d.has("a.yaml", twoSteps)
	d.Sees("#save", "Save a.yaml")
	d.holds("[...document.querySelectorAll('#problems .error small')].every((place) => place.textContent.startsWith('a.yaml'))")
}

func TestWhatIsTypedWhileTheEditorIsSuspendedIsKept(t *testing.T) {
	d, link := editSlowly(t, twoFiles())
	d.click(node("/root/sequence/0"))
	release := link.hold(t)
	d.typeInText("# meanwhile")
	d.Click("#form [name=duration]")
	d.Type(kb.End + "5ms" + kb.Enter)
	d.Type("s", ctrl)
	d.Sees("#stall", "not answering")
	d.Click("#download")
	if got := d.downloads("dialog"); got != "a.yaml|"+twoSteps+"# meanwhile\n# Not applied yet: duration of wait 1s: 1s5ms\n" {
		t.Errorf("the download is %q", got)
	}
	d.Type(kb.Escape)
	release()
	d.Sees("#toast", "Saved a.yaml")
	d.has("a.yaml", strings.Replace(twoSteps, "1s", "1s5ms", 1)+"# meanwhile")
	d.Sees("#stall:empty", "")
}

func TestANoteOutlivesChangesOnDisk(t *testing.T) {
	d := edit(t, twoFiles())
	d.click(node("/root/sequence/1"))
	d.click("#form .comment")
	d.Type("At last.")
	d.write("b.yaml", "root: fail\n")
	d.write("a.yaml", "root:\n  sequence:\n    - First\n    - {wait: 1s}\n    - idle\n") // which gives the node's id to another
	d.awaitLook()
	d.press(kb.Enter)
	d.click("[data-compare]")
	d.click("#merge")
	d.saves("a.yaml", "root:\n  sequence:\n    - First\n    - {wait: 1s}\n    # At last.\n    - idle\n")
}

func TestDraftsOutliveAReload(t *testing.T) {
	d := edit(t, twoFiles())
	d.open("b.yaml")
	d.typeInText("# b")
	d.open("a.yaml")
	d.typeInText("# a")
	d.click(node("/root/sequence/1"))
	d.click("#form .comment")
	d.Type("Half a no")
	d.write("b.yaml", "root: fail\n")
	d.reload()
	d.Sees("#banner", "b.yaml has changed on disk")
	d.click(".unapplied .line")
	d.click("#form .comment")
	d.press(kb.End + "te." + kb.Enter)
	d.saves("a.yaml", strings.Replace(twoSteps, "    - idle", "    # Half a note.\n    - idle", 1)+"# a")
	d.Sees("#conflict .added", "# b")
	d.click("#theirs")
	d.reload()
	d.holds("!document.title.startsWith('•') && localStorage.length === 0")
}

func TestThePageSaysWhenTheBrowserCannotKeepADraft(t *testing.T) {
	d := edit(t, twoFiles())
	browser.Await[bool](d.Page, `(() => {
		for (let size = 1 << 22; size > 0; size >>= 1) try { localStorage.setItem('filler' + size, 'x'.repeat(size)); } catch {}
		return true;
	})()`)
	d.typeInText("# mine")
	d.Sees("#banner", "cannot keep your unsaved work")
	d.saves("a.yaml", twoSteps+"# mine")
	d.Sees("#banner:empty", "")
}

func TestATabLeavesAnothersDraftsAloneUntilThatIsClosed(t *testing.T) {
	d := edit(t, twoFiles())
	d.typeInText("# first")
	browser.Await[bool](d.Page, "localStorage.length === 1 && Boolean(window.second = open('#b.yaml'))")
	browser.Await[bool](d.Page, "second.text?.value === 'root: idle\\n'")
	d.holds("second.document.title === 'b.yaml – ebimiso'")
	browser.Await[bool](d.Page, "(second.text.value += '# second', second.text.dispatchEvent(new Event('input')))")
	browser.Await[bool](d.Page, "localStorage.length === 2 && (second.close(), true)")
	browser.Await[bool](d.Page, "navigator.locks.query().then(({ held }) => held.length === 1)")
	d.reload()
	d.saves("a.yaml", twoSteps+"# first")
	d.has("b.yaml", "root: idle\n# second")
}

func TestAKeyThatWaitsForItsTurnActsOnNoOtherNode(t *testing.T) {
	d, link := editSlowly(t, twoFiles())
	d.click(node("/root/sequence/0"))
	release := link.hold(t)
	d.Type("d", ctrl)
	d.Type(kb.Delete)
	d.Click(node("/root"))
	release()
	d.Sees("#toast", "the selection changed first")
	d.saves("a.yaml", strings.Replace(twoSteps, "    - idle", "    - {wait: 1s}\n    - idle", 1))
}

func TestUndoIsEachFilesOwn(t *testing.T) {
	d := edit(t, twoFiles())
	d.click(node("/root/sequence/0"))
	d.fill("duration", "2s")
	saved := strings.Replace(twoSteps, "1s", "2s", 1)
	d.saves("a.yaml", saved)
	d.open("b.yaml")
	d.typeInText("# b")
	d.press("zzz", ctrl)
	d.seesText("root: idle\n")
	d.holds("document.title === 'b.yaml – ebimiso'")
	d.press("z", ctrl, chromedp.ModifierShift)
	d.open("a.yaml")
	d.press("z", ctrl)
	d.saves("a.yaml", twoSteps)
	d.has("b.yaml", "root: idle\n# b")
}

func TestARefusedFieldKeepsWhatWasTyped(t *testing.T) {
	d := edit(t, twoFiles())
	d.click(node("/root/sequence/0"))
	d.fill("duration", "2,5")
	d.Sees("#form .refusal", "write 2.5 for one number")
	d.click(node("/root/sequence/1"))
	d.Sees("#problems", "duration of wait 1s: 2,5")
	d.click(node("/root/sequence/0"))
	d.click("#form [name=duration]")
	d.press(kb.End + kb.ArrowLeft + kb.Backspace + "." + kb.Enter)
	d.saves("a.yaml", strings.Replace(twoSteps, "1s", "2.5", 1))
	d.Sees("#problems", "nothing wrong")
}
