// Package leveltest helps the tests of the readers of levels.
package leveltest

import (
	"io/fs"
	"iter"
	"os"
	"regexp"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/ebimiso/ebimiso/ai/nav"
)

// Draw shows a grid with a space between its rows: # blocks walking and sight, ~ walking, * sight. Other ground is its cost, or its name's first letter.
func Draw(g *nav.Grid) string {
	width, height := g.Size()
	var text strings.Builder
	for i := range width * height {
		if i > 0 && i%width == 0 {
			text.WriteByte(' ')
		}
		switch ground := g.Ground(nav.Cell{X: i % width, Y: i / width}); {
		case ground.Blocked && ground.Opaque:
			text.WriteByte('#')
		case ground.Blocked:
			text.WriteByte('~')
		case ground.Opaque:
			text.WriteByte('*')
		case ground.Cost > 1:
			text.WriteByte('0' + byte(ground.Cost))
		default:
			text.WriteByte((ground.Name + ".")[0])
		}
	}
	return text.String()
}

// Files returns a copy of the folder testdata that a test may change.
func Files(t testing.TB) fstest.MapFS {
	files, folder := fstest.MapFS{}, os.DirFS("testdata")
	err := fs.WalkDir(folder, ".", func(name string, entry fs.DirEntry, err error) error {
		if err == nil && !entry.IsDir() {
			files[name] = new(fstest.MapFile)
			files[name].Data, err = fs.ReadFile(folder, name)
		}
		return err
	})
	if err != nil {
		t.Fatal(err)
	}
	return files
}

// WithWildNumbers yields a text many times, each with one of its numbers replaced by an extreme one.
func WithWildNumbers(text string) iter.Seq[string] {
	wild := []string{"-1", "9223372036854775807", "0", "2147483647", "-9223372036854775808", "1e308", "1e-308", "NaN"}
	if testing.Short() {
		wild = wild[:2]
	}
	return func(yield func(string) bool) {
		for _, at := range regexp.MustCompile(`-?\d+`).FindAllStringIndex(text, -1) {
			for _, number := range wild {
				if !yield(text[:at[0]] + number + text[at[1]:]) {
					return
				}
			}
		}
	}
}

// Refused fails the test unless there is an error that holds some text.
func Refused(t testing.TB, err error, want string) {
	t.Helper()
	if err == nil || !strings.Contains(err.Error(), want) {
		t.Errorf("the error is %.400v\nwant one with %s", err, want)
	}
}
