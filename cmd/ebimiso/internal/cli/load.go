package cli

import (
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strings"

	"github.com/spf13/pflag"

	"github.com/ebimiso/ebimiso/ai"
	"github.com/ebimiso/ebimiso/ai/learn/onnx"
	"github.com/ebimiso/ebimiso/ai/library"
	"github.com/ebimiso/ebimiso/systems"
)

// disk opens paths as the user typed them, so that messages repeat them that way.
type disk struct{}

func (disk) Open(name string) (fs.File, error)      { return os.Open(name) }
func (disk) Stat(name string) (fs.FileInfo, error)  { return os.Stat(name) }
func (disk) Lstat(name string) (fs.FileInfo, error) { return os.Lstat(name) }
func (disk) ReadLink(name string) (string, error)   { return os.Readlink(name) }

func catalogFlag(flags *pflag.FlagSet) *string {
	return flags.String("catalog", "", "a `file` from the game's Library.WriteCatalog; without one, any leaf is allowed")
}

// newLibrary knows the leaves in a catalog file or, if none is named, takes any on trust.
func newLibrary(catalog string) (*library.Library, error) {
	lib := systems.NewLibrary(onnx.Kind())
	if catalog == "" {
		lib.Trust(&script{})
		return lib, nil
	}
	return lib, lib.LoadCatalog(disk{}, filepath.ToSlash(catalog))
}

// load reads the files, and prints the problems.
func (call invocation) load(lib *library.Library) *library.Report {
	paths := make([]string, len(call.files))
	for i, file := range call.files {
		paths[i] = filepath.ToSlash(file)
	}
	report := lib.Load(disk{}, paths...)
	for _, problem := range report.Problems {
		fmt.Fprintln(call.stderr, problem)
	}
	return report
}

// loadGraph loads the files and returns the graph with an id, or else the first file's.
func (call invocation) loadGraph(leaves *script, id string) (*library.Library, *ai.Graph, error) {
	lib := systems.NewLibrary(onnx.Kind())
	lib.Trust(leaves)
	report := call.load(lib)
	switch {
	case report.Err() != nil:
		return nil, nil, errReported
	case len(report.Files) == 0:
		return nil, nil, fmt.Errorf("%s: it holds no behaviour file", call.files[0])
	case id != "":
	case report.Files[0].Graph == nil:
		remedy := "give it one"
		if ids := lib.IDs(); len(ids) > 0 {
			remedy = "put another file first, or give --id one of: " + strings.Join(ids, ", ")
		}
		return nil, nil, fmt.Errorf("%s:1:1: the file has no root; %s", report.Files[0].Path, remedy)
	default:
		return lib, report.Files[0].Graph, nil
	}
	graph, err := lib.Graph(id)
	return lib, graph, err
}
