package filetest

import (
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/ebimiso/ebimiso/ai"
	"github.com/ebimiso/ebimiso/ai/library"
	"github.com/ebimiso/ebimiso/editor/internal/dryrun"
	"github.com/ebimiso/ebimiso/editor/internal/folder"
	"github.com/ebimiso/ebimiso/editor/internal/project"
	"github.com/ebimiso/ebimiso/editor/internal/testfile"
	"github.com/ebimiso/ebimiso/internal/document"
	"github.com/ebimiso/ebimiso/internal/suggest"
)

// loader finds and loads the behaviour of each test file, as the editor does for a dry run.
type loader struct {
	language *project.Language
	folders  map[string]*behaviours // by path
}

// behaviours are the files of one folder.
type behaviours struct {
	*project.Project
	dir     string
	names   []string
	skipped map[string]error
}

// load returns the cases of a test file, or all that is wrong with it.
func (l *loader) load(name string) ([]*testfile.Case, error) {
	data, err := readFile(name)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", name, withoutPath(err))
	}
	f := testfile.Read(name, data)
	if err := f.Problems.Err(); err != nil {
		return nil, err
	}
	b, file := l.locate(f)
	if err := f.Problems.Err(); err != nil {
		return nil, err
	}
	cast, err := dryrun.NewCast(func(leaves library.StandIns) (*ai.Graph, error) { return b.Rehearse(file, f.Graph.Value, leaves) })
	if problems := b.errorsOf(file, err != nil); len(problems) > 0 {
		return nil, problems
	}
	switch {
	case err != nil && f.Graph.Value == "":
		f.Errorf(f.Behaviour.At, "%v", err)
	case err != nil:
		f.Errorf(f.Graph.At, "%s", strings.TrimPrefix(err.Error(), "library: "))
	case f.Graph.Value != "" && f.Graph.Value != cast.Graph.ID():
		f.Errorf(f.Graph.At, "%s has no graph %q; use an id such as %q", file, f.Graph.Value, cast.Graph.ID())
	default:
		cases := f.Bind(cast)
		return cases, f.Problems.Err()
	}
	return nil, f.Problems
}

// locate returns the folder that a test loads, and its behaviour's path in that. Errors go to the file.
func (l *loader) locate(f *testfile.File) (b *behaviours, file string) {
	for _, setting := range []testfile.Setting{f.Folder, f.Behaviour} {
		if path.IsAbs(setting.Value) || strings.ContainsAny(setting.Value, `\:`) {
			f.Errorf(setting.At, "%q would not work on another machine; give a path from the test's folder, with / between its parts", setting.Value)
			return nil, ""
		}
	}
	here := filepath.Dir(f.File)
	beside := filepath.Join(here, path.Dir(f.Behaviour.Value))
	top, topAt := beside, f.Behaviour.At
	if f.Folder.Value != "" {
		top, topAt = filepath.Join(here, f.Folder.Value), f.Folder.At
	}
	b, err := l.folder(top)
	if err != nil {
		f.Errorf(topAt, "the folder %s cannot be read: %v", top, withoutPath(err))
		return nil, ""
	}
	inside, ok := within(top, beside)
	if !ok {
		f.Errorf(topAt, "the behaviour is not in the folder %s; give a folder that holds it", top)
		return nil, ""
	}
	var near, namesakes []string
	for _, name := range b.names {
		if base := path.Base(name); path.Dir(name) == inside {
			if near = append(near, base); f.Behaviour.Value == "" && testfile.Stem(base) == testfile.Stem(filepath.Base(f.File)) || base == path.Base(f.Behaviour.Value) {
				namesakes = append(namesakes, base)
			}
		}
	}
	switch wanted := cmp.Or(f.Behaviour.Value, testfile.Stem(filepath.Base(f.File))+".yaml"); {
	case len(namesakes) > 1:
		f.Errorf(f.Behaviour.At, "both %s and %s have the test's name; choose one, as in behaviour: %[1]s", namesakes[0], namesakes[1])
	case len(namesakes) == 0 && f.Behaviour.Value == "":
		f.Errorf(f.Behaviour.At, "no behaviour beside the test has its name, as %s would; rename the test, or give the file under behaviour", wanted)
	case len(namesakes) == 0:
		f.Errorf(f.Behaviour.At, "there is no behaviour %q; %s", wanted, suggest.Remedy(path.Base(wanted), near, "give its path from the test's folder"))
	default:
		if file = path.Join(inside, namesakes[0]); b.skipped[file] != nil {
			f.Errorf(f.Behaviour.At, "%s cannot be read: %v", file, withoutPath(b.skipped[file]))
		}
	}
	return b, file
}

// within returns the path of the folder inner from the folder outer, unless it lies outside.
func within(outer, inner string) (string, bool) {
	outer, err1 := filepath.Abs(outer)
	inner, err2 := filepath.Abs(inner)
	relative, err3 := filepath.Rel(outer, inner)
	return filepath.ToSlash(relative), errors.Join(err1, err2, err3) == nil && filepath.IsLocal(relative)
}

func (l *loader) folder(dir string) (*behaviours, error) {
	if l.folders[dir] == nil {
		files, skipped, err := folder.Folder(dir).Read()
		if err != nil {
			return nil, err
		}
		names := slices.AppendSeq(slices.Sorted(maps.Keys(files)), maps.Keys(skipped))
		l.folders[dir] = &behaviours{project.New(l.language, files).WithData(folder.Folder(dir)), dir, names, skipped}
	}
	return l.folders[dir], nil
}

// errorsOf returns a behaviour's errors, with paths as the user would type them. If it did not
// load, those of the other files come too, since it may use one of them.
func (b *behaviours) errorsOf(file string, withOthers bool) (problems ai.Problems) {
	for _, p := range b.Report().Problems {
		if !p.Warning && (withOthers || p.Place.File == file) {
			p.Place.File = filepath.Join(b.dir, p.Place.File)
			problems = append(problems, p)
		}
	}
	return problems
}

func isFolder(name string) bool {
	info, err := os.Stat(name)
	return err == nil && info.IsDir()
}

func readFile(name string) ([]byte, error) {
	if info, err := os.Stat(name); err == nil && !info.Mode().IsRegular() {
		return nil, errors.New("it is not a regular file")
	}
	file, err := os.Open(name)
	if err != nil {
		return nil, err
	}
	defer file.Close()
	return document.ReadAll(file)
}

func withoutPath(err error) error {
	if pathError, ok := errors.AsType[*fs.PathError](err); ok {
		return pathError.Err
	}
	return err
}
