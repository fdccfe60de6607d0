package rules

import (
	"io/fs"
	"path"
	"regexp"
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

func TestLinksInTheManualLeadSomewhere(t *testing.T) {
	link, code := regexp.MustCompile(`\]\(([^)#:]+)(#[^)]*)?\)`), regexp.MustCompile("(?s)```.*?```|`[^`\n]*`")
	for _, page := range filesEndingIn(t, ".md") {
		for _, match := range link.FindAllStringSubmatch(code.ReplaceAllString(read(t, page), ""), -1) {
			if _, err := fs.Stat(checkout, path.Join(path.Dir(page), match[1])); err != nil {
				t.Errorf("%s: %v", page, err)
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
