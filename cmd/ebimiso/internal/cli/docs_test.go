package cli_test

import (
	"os"
	"regexp"
	"strings"
	"testing"
)

// blocks returns the language and the text of a page's code blocks in some languages.
func blocks(t *testing.T, page, languages string, least int) [][]string {
	text, err := os.ReadFile("../../../../docs/" + page)
	found := regexp.MustCompile("(?s)```("+languages+")\n(.*?)```").FindAllStringSubmatch(strings.ReplaceAll(string(text), "\r\n", "\n"), -1)
	if len(found) < least {
		t.Fatalf("%s has %d blocks: %v", page, len(found), err)
	}
	return found
}

func TestTheManualsFilesLoad(t *testing.T) {
	for _, block := range blocks(t, "files.md", "yaml|panda|xml", 4) {
		name := "sample." + strings.Replace(block[1], "panda", "bt", 1)
		inFolderWith(t, map[string]string{name: block[2]})
		if got := ebimiso(t, "run", name); got.status != 0 || got.stderr != "" {
			t.Errorf("%s\n%s", block[2], got.stderr)
		}
	}
}

func TestTheManualsOtherFilesPassCheck(t *testing.T) {
	for page, least := range map[string]int{"planning.md": 2, "smart-objects.md": 1, "moving-objects.md": 2, "meetings.md": 3, "claims.md": 2, "scenes/village.md": 1, "expressions.md": 1, "coming-from.md": 1} {
		t.Run(page, func(t *testing.T) {
			for _, block := range blocks(t, page, "yaml", least) {
				inFolderWith(t, map[string]string{"sample.yaml": block[2]})
				if got := ebimiso(t, "check", "sample.yaml"); got.status != 0 || got.stderr != "" {
					t.Errorf("%s\n%s", block[2], got.stderr)
				}
			}
		})
	}
}

func TestTheManualsDryRun(t *testing.T) {
	found := blocks(t, "command-line.md", "yaml|console", 3)
	inFolderWith(t, map[string]string{"guard.yaml": found[0][2], "script.yaml": found[1][2]})
	for _, run := range strings.Split(found[2][2], "$ ebimiso ")[1:] {
		line, want, _ := strings.Cut(run, "\n")
		if got := ebimiso(t, strings.Fields(line)...).succeeded(); got != want {
			t.Errorf("%s gave\n%s", line, got)
		}
	}
}

func TestTheManualsTestFile(t *testing.T) {
	found := blocks(t, "testing.md", "yaml|console", 3)
	inFolderWith(t, map[string]string{"guard.yaml": found[0][2], "guard.aitest": found[1][2]})
	_, want, _ := strings.Cut(found[2][2], "\n")
	if got := ebimiso(t, "test", "."); got.status != 1 || got.stdout+got.stderr != want {
		t.Errorf("exit status %d:\n%s%s", got.status, got.stdout, got.stderr)
	}
	if got := ebimiso(t, "test", "guard.aitest", "--case", "hurt").succeeded(); got != "guard.aitest: 1 passed\n" {
		t.Error(got)
	}
}
