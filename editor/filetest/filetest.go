// Package filetest runs .aitest files, in which a designer says what a behaviour's
// leaves answer and what should then happen. It is what the command ebimiso test
// calls, and lets a game run the same files from go test. See docs/testing.md.
package filetest

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"path/filepath"
	"slices"
	"strings"

	"github.com/ebimiso/ebimiso/ai"
	"github.com/ebimiso/ebimiso/ai/library"
	"github.com/ebimiso/ebimiso/editor/internal/project"
	"github.com/ebimiso/ebimiso/editor/internal/testfile"
	"github.com/ebimiso/ebimiso/internal/document"
	"github.com/ebimiso/ebimiso/systems"
)

// Options configure [Run]. The zero value works.
type Options struct {
	// Library gives the kinds, the leaves that a behaviour may name, and the graphs from
	// Go. Its leaves never run. If it is nil, the stock kinds are used, and any other
	// name is assumed to be a leaf.
	Library *library.Library
	// Kinds replace the stock kinds of the same names when Library is nil. With
	// onnx.Kind(), a policy runs its network.
	Kinds []ai.Part

	// Case, unless it is empty, keeps only the cases whose name holds this text.
	Case string
}

// Run runs test files, and those in folders and below them. It writes a line for each
// file, an account of each failure, and a summary. It returns an error if a case
// fails, if a file has errors, which it then lists, or if it finds nothing to run.
func Run(w io.Writer, options Options, paths ...string) error {
	language, err := options.language()
	if err != nil {
		return err
	}
	files, errs := find(paths)
	loader := loader{language: language, folders: map[string]*behaviours{}}
	var total score
	for _, file := range files {
		cases, err := loader.load(file)
		if err != nil {
			fmt.Fprintf(w, "%s: has errors\n", file)
			errs = append(errs, err)
			continue
		}
		cases = slices.DeleteFunc(cases, func(c *testfile.Case) bool { return !strings.Contains(c.Name, options.Case) })
		if s := runCases(w, cases); len(cases) > 0 {
			fmt.Fprintf(w, "%s: %v\n", file, s)
			total = score{total.passed + s.passed, total.failed + s.failed}
		}
	}
	switch {
	case total.failed > 0:
		errs = append(errs, fmt.Errorf("%d of %d cases failed", total.failed, total.passed+total.failed))
	case len(errs) > 0:
	case total.passed == 0:
		errs = append(errs, fmt.Errorf("no case has %q in its name", options.Case))
	case len(files) > 1:
		fmt.Fprintf(w, "%v in all\n", total)
	}
	return errors.Join(errs...)
}

type score struct{ passed, failed int }

func (s score) String() string {
	if s.failed > 0 {
		return fmt.Sprintf("%d passed, %d failed", s.passed, s.failed)
	}
	return fmt.Sprintf("%d passed", s.passed)
}

func runCases(w io.Writer, cases []*testfile.Case) (s score) {
	for _, c := range cases {
		failure := c.Run()
		if failure == nil {
			s.passed++
			continue
		}
		s.failed++
		fmt.Fprintf(w, "FAIL %s\n", c.Name)
		for _, miss := range failure.Misses {
			fmt.Fprintln(w, miss)
		}
		for _, line := range failure.Why {
			fmt.Fprintln(w, "  "+line)
		}
		fmt.Fprintln(w)
	}
	return s
}

func (o Options) language() (*project.Language, error) {
	lib := o.Library
	if lib == nil {
		return project.NewLanguage(systems.NewLibrary(o.Kinds...).Kinds(), nil)
	}
	var catalog bytes.Buffer
	if err := lib.WriteCatalog(&catalog); err != nil {
		return nil, err
	}
	return project.NewLanguage(lib.Kinds(), catalog.Bytes())
}

// find lists the test files at some paths. A path that has none is an error.
func find(paths []string) (files []string, errs []error) {
	if len(paths) == 0 {
		return nil, []error{errors.New("no file or folder is given")}
	}
	seen := map[string]bool{}
	for _, top := range paths {
		found, start := 0, filepath.Clean(top)
		if !testfile.Is(start) && isFolder(start) {
			start += string(filepath.Separator) // so that a link to a folder is followed
		}
		err := filepath.WalkDir(start, func(name string, entry fs.DirEntry, err error) error {
			switch hidden := err == nil && name != start && document.IsHidden(entry.Name()); {
			case hidden && entry.IsDir():
				return fs.SkipDir
			case err == nil && !hidden && !entry.IsDir() && testfile.Is(name):
				if found++; !seen[name] {
					seen[name], files = true, append(files, name)
				}
			}
			return err
		})
		if err != nil {
			errs = append(errs, fmt.Errorf("%s: %w", top, withoutPath(err)))
		} else if found == 0 {
			errs = append(errs, fmt.Errorf("%s: no test is there; give a file whose name ends in %s, or a folder with one", top, testfile.Extension))
		}
	}
	return files, errs
}
