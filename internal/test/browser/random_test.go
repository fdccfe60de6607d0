package browser_test

import (
	"flag"
	"fmt"
	"math/rand/v2"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/chromedp/chromedp/kb"

	"github.com/ebimiso/ebimiso/internal/test/browser"
)

var (
	firstSeed = flag.Int("seed", 1, "the first seed of the random user")
	seeds     = flag.Int("seeds", 2, "how many seeds to run")
)

// typist is a user who types marks into three files while much goes on around them. A mark, such as <b12>,
// names the file that it is meant for: the one that the user opened last, whatever the page may think.
type typist struct {
	designer
	*rand.Rand
	t     *testing.T
	link  *link
	game  *soloGame
	file  string
	marks []string
	log   []string
}

var (
	graphs = []string{"a", "b", "c"}
	marked = regexp.MustCompile(`<(\w)\w*>`)
)

func (u *typist) anyGraph() string { return graphs[u.IntN(len(graphs))] }

func (u *typist) mark(graph string) string {
	u.marks = append(u.marks, fmt.Sprintf("<%s%d>", graph, len(u.marks)))
	return u.marks[len(u.marks)-1]
}

func (u *typist) switchFile() {
	u.file = u.anyGraph()
	u.Click(`[data-file="` + u.file + `.yaml"]`)
}

// typeText types a line in two halves, and something happens between them.
func (u *typist) typeText() {
	line := "# " + u.mark(u.file) + kb.Enter
	u.typeInText(line[:4])
	[]func(){u.swapGraph, u.changeDisk, u.setDelay, u.letThePageLook}[u.IntN(4)]()
	u.Type(line[4:])
}

// typeNote does likewise in a node's form.
func (u *typist) typeNote() {
	u.settle()
	u.Click("#tab-problems")
	browser.Await[bool](u.Page, "(stage.focus(), true)")
	u.press(kb.Escape + kb.ArrowRight + kb.ArrowRight)
	u.Click("#form .comment")
	u.Type(kb.End, ctrl)
	note := " " + u.mark(u.file)
	u.Type(note[:3])
	[]func(){u.swapGraph, u.changeDisk, u.letThePageLook}[u.IntN(3)]()
	u.Type(note[3:] + kb.Enter)
}

// changeDisk adds a first line to a file, as another program would.
func (u *typist) changeDisk() {
	graph := []string{u.file, u.anyGraph()}[u.IntN(2)]
	u.link.disk.Lock()
	defer u.link.disk.Unlock()
	u.write(".new", "# "+u.mark(graph)+"\n"+u.read(graph+".yaml"))
	if err := os.Rename(filepath.Join(u.dir, ".new"), filepath.Join(u.dir, graph+".yaml")); err != nil {
		u.t.Fatal(err)
	}
}

// swapGraph has the game swap the agent, and waits until the page knows.
func (u *typist) swapGraph() {
	graph := u.anyGraph()
	u.game.swap(u.t, graph)
	browser.Await[bool](u.Page, "import('./state.js').then(({ run }) => run.frame?.graph === %s)", graph)
}

func (u *typist) letThePageLook() {
	u.changeDisk()
	u.awaitLook()
}

func (u *typist) setDelay() {
	u.link.delay.Store(int64([]time.Duration{0, 0, 30, 200}[u.IntN(4)] * time.Millisecond))
}

func (u *typist) save() { u.Type("s", ctrl) }

func (u *typist) reloadPage() {
	u.reload()
	u.pickAgent()
	u.switchFile()
}

// answerQuestions keeps both versions of each file that the page asks about.
func (u *typist) answerQuestions() {
	u.Type(kb.Shift) // after a key, a save that is still under way asks nothing
	for browser.Await[[]bool](u.Page, "[Boolean(document.querySelector('#conflict'))]")[0] {
		u.Sees("#conflict #both", "")
		if mayMerge := browser.Await[[]bool](u.Page, "[Boolean(document.querySelector('#merge'))]")[0]; u.IntN(4) > 0 && mayMerge {
			u.click("#merge")
		} else {
			u.click("#both")
		}
		u.settle()
	}
}

// onDisk checks that no file has a mark that is meant for another, and returns the text of them all.
func (u *typist) onDisk() (all string) {
	files, _ := filepath.Glob(filepath.Join(u.dir, "*.yaml")) // the pattern is sound
	for _, path := range files {
		name := filepath.Base(path)
		text := u.read(name)
		for _, mark := range marked.FindAllStringSubmatch(text, -1) {
			if mark[1] != name[:1] {
				u.t.Fatalf("after %s, %s has %s:\n%s", u.log, name, mark[0], text)
			}
		}
		if rest := strings.Join(strings.Fields(regexp.MustCompile(`#.*`).ReplaceAllString(text, "")), " "); rest != "root: sequence: - {name: <"+name[:1]+">, wait: 1h} - idle" {
			u.t.Fatalf("after %s, %s is\n%s", u.log, name, text)
		}
		all += text
	}
	return all
}

func TestARandomUserLosesNothingAndMixesNoFiles(t *testing.T) {
	for seed := *firstSeed; seed < *firstSeed+*seeds; seed++ {
		t.Run(fmt.Sprint("seed ", seed), func(t *testing.T) { editAtRandom(t, uint64(seed)) })
	}
}

func editAtRandom(t *testing.T, seed uint64) {
	files := map[string]string{}
	for _, graph := range graphs {
		files[graph+".yaml"] = "\nroot:\n  sequence:\n    - {name: <" + graph + ">, wait: 1h}\n    - idle\n\n"
	}
	dir := folderWith(t, files)
	u := &typist{Rand: rand.New(rand.NewPCG(seed, 15)), t: t, game: playSolo(t, dir, "a"), file: "a"}
	u.link = linkTo(t, u.game.page)
	u.designer = visitURL(t, dir, u.link.url)
	u.pickAgent()
	type action struct {
		name string
		do   func()
	}
	deck := slices.Concat(
		slices.Repeat([]action{{"type", u.typeText}, {"switch", u.switchFile}}, 10),
		slices.Repeat([]action{{"note", u.typeNote}, {"disk", u.changeDisk}, {"delay", u.setDelay}, {"swap", u.swapGraph}, {"save", u.save}, {"save", u.save}}, 3),
		[]action{{"reload", u.reloadPage}})
	u.Shuffle(len(deck), func(i, j int) { deck[i], deck[j] = deck[j], deck[i] })
	for _, next := range deck {
		u.log = append(u.log, next.name)
		u.answerQuestions()
		next.do()
		u.holds("title.textContent.endsWith(%s)", " / "+u.file+".yaml")
		u.onDisk()
	}

	u.link.delay.Store(0)
	for isUnsaved := true; isUnsaved; isUnsaved = browser.Await[[]bool](u.Page, "[document.title.startsWith('•')]")[0] {
		u.answerQuestions()
		u.press("s", ctrl)
	}
	// A note that was cut off by the reload is not in its file, but is listed to be applied.
	kept := u.onDisk() + browser.Await[string](u.Page, "problems.textContent")
	for _, mark := range u.marks {
		if !strings.Contains(kept, mark) {
			t.Errorf("after %s, %s is lost from\n%s", u.log, mark, kept)
		}
	}
}
