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
	firstSeed = flag.Int("seed", 1, "the first seed of the random session")
	seeds     = flag.Int("seeds", 2, "how many random sessions to run")
)

// session is a user who types marks into three files while much goes on around them. A mark, such as <b12>,
// names the file that it is meant for: the one that the user opened last, whatever the page may think.
type session struct {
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

func (s *session) anyGraph() string { return graphs[s.IntN(len(graphs))] }

func (s *session) mark(graph string) string {
	s.marks = append(s.marks, fmt.Sprintf("<%s%d>", graph, len(s.marks)))
	return s.marks[len(s.marks)-1]
}

func (s *session) switchFile() {
	s.file = s.anyGraph()
	s.Click(`[data-file="` + s.file + `.yaml"]`)
}

// typeText types a line in two halves, and something happens between them.
func (s *session) typeText() {
	line := "# " + s.mark(s.file) + kb.Enter
	s.typeInText(line[:4])
	[]func(){s.swapGraph, s.changeDisk, s.setDelay, s.letThePageLook}[s.IntN(4)]()
	s.Type(line[4:])
}

// typeNote does likewise in a node's form.
func (s *session) typeNote() {
	s.settle()
	s.Click("#tab-problems")
	browser.Await[bool](s.Page, "(stage.focus(), true)")
	s.press(kb.Escape + kb.ArrowRight + kb.ArrowRight)
	s.Click("#form .comment")
	s.Type(kb.End, ctrl)
	note := " " + s.mark(s.file)
	s.Type(note[:3])
	[]func(){s.swapGraph, s.changeDisk, s.letThePageLook}[s.IntN(3)]()
	s.Type(note[3:] + kb.Enter)
}

// changeDisk adds a first line to a file, as another program would.
func (s *session) changeDisk() {
	graph := []string{s.file, s.anyGraph()}[s.IntN(2)]
	s.link.disk.Lock()
	defer s.link.disk.Unlock()
	s.write(".new", "# "+s.mark(graph)+"\n"+s.read(graph+".yaml"))
	if err := os.Rename(filepath.Join(s.dir, ".new"), filepath.Join(s.dir, graph+".yaml")); err != nil {
		s.t.Fatal(err)
	}
}

// swapGraph has the game swap the agent, and waits until the page knows.
func (s *session) swapGraph() {
	graph := s.anyGraph()
	s.game.swap(s.t, graph)
	browser.Await[bool](s.Page, "import('./state.js').then(({ run }) => run.frame?.graph === %s)", graph)
}

func (s *session) letThePageLook() {
	s.changeDisk()
	s.awaitLook()
}

func (s *session) setDelay() {
	s.link.delay.Store(int64([]time.Duration{0, 0, 30, 200}[s.IntN(4)] * time.Millisecond))
}

func (s *session) save() { s.Type("s", ctrl) }

func (s *session) reloadPage() {
	s.reload()
	s.pickAgent()
	s.switchFile()
}

// answerQuestions keeps both versions of each file that the page asks about.
func (s *session) answerQuestions() {
	s.Type(kb.Shift) // after a key, a save that is still under way asks nothing
	for browser.Await[[]bool](s.Page, "[Boolean(document.querySelector('#conflict'))]")[0] {
		s.Sees("#conflict #both", "")
		if mayMerge := browser.Await[[]bool](s.Page, "[Boolean(document.querySelector('#merge'))]")[0]; s.IntN(4) > 0 && mayMerge {
			s.click("#merge")
		} else {
			s.click("#both")
		}
		s.settle()
	}
}

// onDisk checks that no file has a mark that is meant for another, and returns the text of them all.
func (s *session) onDisk() (all string) {
	files, _ := filepath.Glob(filepath.Join(s.dir, "*.yaml")) // the pattern is sound
	for _, path := range files {
		name := filepath.Base(path)
		text := s.read(name)
		for _, mark := range marked.FindAllStringSubmatch(text, -1) {
			if mark[1] != name[:1] {
				s.t.Fatalf("after %s, %s has %s:\n%s", s.log, name, mark[0], text)
			}
		}
		if rest := strings.Join(strings.Fields(regexp.MustCompile(`#.*`).ReplaceAllString(text, "")), " "); rest != "root: sequence: - {name: <"+name[:1]+">, wait: 1h} - idle" {
			s.t.Fatalf("after %s, %s is\n%s", s.log, name, text)
		}
		all += text
	}
	return all
}

func TestARandomSessionLosesNothingAndMixesNoFiles(t *testing.T) {
	for seed := *firstSeed; seed < *firstSeed+*seeds; seed++ {
		t.Run(fmt.Sprint("seed ", seed), func(t *testing.T) { runSession(t, uint64(seed)) })
	}
}

func runSession(t *testing.T, seed uint64) {
	files := map[string]string{}
	for _, graph := range graphs {
		files[graph+".yaml"] = "\nroot:\n  sequence:\n    - {name: <" + graph + ">, wait: 1h}\n    - idle\n\n"
	}
	dir := folderWith(t, files)
	s := &session{Rand: rand.New(rand.NewPCG(seed, 15)), t: t, game: playSolo(t, dir, "a"), file: "a"}
	s.link = linkTo(t, s.game.page)
	s.designer = visitURL(t, dir, s.link.url)
	s.pickAgent()
	type action struct {
		name string
		do   func()
	}
	deck := slices.Concat(
		slices.Repeat([]action{{"type", s.typeText}, {"switch", s.switchFile}}, 10),
		slices.Repeat([]action{{"note", s.typeNote}, {"disk", s.changeDisk}, {"delay", s.setDelay}, {"swap", s.swapGraph}, {"save", s.save}, {"save", s.save}}, 3),
		[]action{{"reload", s.reloadPage}})
	s.Shuffle(len(deck), func(i, j int) { deck[i], deck[j] = deck[j], deck[i] })
	for _, next := range deck {
		s.log = append(s.log, next.name)
		s.answerQuestions()
		next.do()
		s.holds("title.textContent.endsWith(%s)", " / "+s.file+".yaml")
		s.onDisk()
	}

	s.link.delay.Store(0)
	for isUnsaved := true; isUnsaved; isUnsaved = browser.Await[[]bool](s.Page, "[document.title.startsWith('•')]")[0] {
		s.answerQuestions()
		s.press("s", ctrl)
	}
	// A note that was cut off by the reload is not in its file, but is listed to be applied.
	kept := s.onDisk() + browser.Await[string](s.Page, "problems.textContent")
	for _, mark := range s.marks {
		if !strings.Contains(kept, mark) {
			t.Errorf("after %s, %s is lost from\n%s", s.log, mark, kept)
		}
	}
}
