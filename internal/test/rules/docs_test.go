package rules

import (
	"fmt"
	"io/fs"
	"path"
	"regexp"
	"slices"
	"strings"
	"testing"
)

func squeeze(code string) string { return strings.Join(strings.Fields(code), " ") }

// A snippet may join several stretches of code, with blank lines between.
func TestGoInTheManualIsCompiledCode(t *testing.T) {
	var code strings.Builder
	for _, name := range filesEndingIn(t, ".go") {
		code.WriteString(squeeze(read(t, name)) + "\n")
	}
	block := regexp.MustCompile("(?s)```go\n(.*?)```")
	for _, page := range filesEndingIn(t, ".md") {
		for _, snippet := range block.FindAllStringSubmatch(read(t, page), -1) {
			for stretch := range strings.SplitSeq(snippet[1], "\n\n") {
				if !strings.Contains(code.String(), squeeze(stretch)) {
					t.Errorf("%s shows code that no Go file has:\n%s", page, stretch)
				}
			}
		}
	}
}

var (
	fencedCode  = regexp.MustCompile("(?s)```.*?```")
	inlineCode  = regexp.MustCompile("`[^`\n]*`")
	localLink   = regexp.MustCompile(`\]\(([^)#:]*)(?:#([^)]*))?\)`)
	heading     = regexp.MustCompile(`(?m)^#{1,6} +(.*)`)
	linkTarget  = regexp.MustCompile(`\]\([^)]*\)`)
	punctuation = regexp.MustCompile(`[^\pL\pN _-]`)
)

// anchorsOf returns the anchors that GitHub gives to the headings of a page.
func anchorsOf(markdown string) (anchors []string) {
	seen := map[string]int{}
	for _, match := range heading.FindAllStringSubmatch(fencedCode.ReplaceAllString(markdown, ""), -1) {
		words := punctuation.ReplaceAllString(linkTarget.ReplaceAllString(strings.TrimSpace(match[1]), ""), "")
		anchor := strings.ReplaceAll(strings.ToLower(words), " ", "-")
		if repeats := seen[anchor]; repeats > 0 {
			anchors = append(anchors, fmt.Sprint(anchor, "-", repeats))
		} else {
			anchors = append(anchors, anchor)
		}
		seen[anchor]++
	}
	return anchors
}

func TestAnchorsAreSpeltAsOnGitHub(t *testing.T) {
	got := anchorsOf("# The game's `move_to`, and [more](a.md)\n```sh\n# a comment\n```\n## Limits\n### Limits\r\n")
	if want := []string{"the-games-move_to-and-more", "limits", "limits-1"}; !slices.Equal(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}
}

func TestLinksInTheManualLeadSomewhere(t *testing.T) {
	for _, page := range filesEndingIn(t, ".md") {
		prose := inlineCode.ReplaceAllString(fencedCode.ReplaceAllString(read(t, page), ""), "")
		for _, match := range localLink.FindAllStringSubmatch(prose, -1) {
			target, anchor := page, match[2]
			if match[1] != "" {
				target = path.Join(path.Dir(page), match[1])
			}
			if _, err := fs.Stat(checkout, target); err != nil {
				t.Errorf("%s: %v", page, err)
			} else if anchor != "" && path.Ext(target) == ".md" && !slices.Contains(anchorsOf(read(t, target)), anchor) {
				t.Errorf("%s links to #%s, but %s has no such heading", page, anchor, target)
			}
		}
	}
}

func TestTheMapsLeaveNothingOut(t *testing.T) {
	_, files, _ := strings.Cut(read(t, "ai/doc.go"), "# The files")
	architecture := read(t, "docs/architecture.md")
	for _, name := range filesEndingIn(t, ".go") {
		folder, file := path.Dir(name), strings.TrimSuffix(path.Base(name), ".go")
		if strings.HasSuffix(file, "_test") || file == "doc" {
			continue
		}
		if folder == "ai" && !regexp.MustCompile(` `+file+`[,\n]`).MatchString(files) {
			t.Errorf("ai/doc.go does not list %s", name)
		}
		if !under(folder, "examples", "bench", "game/internal", "editor/internal", "internal/test") && !strings.Contains(architecture, "`"+folder+"`") {
			t.Errorf("docs/architecture.md does not name `%s`", folder)
		}
	}
}

// The API record lists every exported name, so it tells whether a name in the prose is real.
func TestGoNamesInTheManualExist(t *testing.T) {
	packages, names := map[string]bool{}, map[string]bool{}
	declaration := regexp.MustCompile(`(?m)^(?:\S*/)?(\w+): (?:func|type|const|var) (\w+)`)
	for _, match := range declaration.FindAllStringSubmatch(read(t, "internal/test/api/api.txt"), -1) {
		packages[match[1]], names[match[1]+"."+match[2]] = true, true
	}
	mention := regexp.MustCompile("`\\*?(\\w+)\\.([A-Z]\\w*)")
	for _, page := range filesEndingIn(t, ".md") {
		for _, match := range mention.FindAllStringSubmatch(read(t, page), -1) {
			if name := match[1] + "." + match[2]; packages[match[1]] && !names[name] {
				t.Errorf("%s names %s, which is not exported", page, name)
			}
		}
	}
}
