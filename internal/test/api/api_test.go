package api

import (
	"errors"
	"flag"
	"go/importer"
	"go/token"
	"go/types"
	"io"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/ebimiso/ebimiso/game"
)

const (
	module     = "github.com/ebimiso/ebimiso"
	checkout   = "../../.."
	recordFile = "api.txt"
)

var record = flag.Bool("record", false, "add what is new to "+recordFile)

func TestTheAPIIsAsRecorded(t *testing.T) {
	text, err := os.ReadFile(recordFile)
	if err != nil && (!*record || !errors.Is(err, fs.ErrNotExist)) {
		t.Fatal(err)
	}
	recorded := strings.FieldsFunc(string(text), func(r rune) bool { return r == '\n' || r == '\r' })
	present := slices.Concat(describe(module, publicPackages(t)), commandLines(t), routes(t), bodies(t))
	slices.Sort(present)

	lost, added := without(recorded, present), without(present, recorded)
	switch {
	case len(lost) > 0:
		t.Errorf("programs that use these would break; keep them, and add new names beside them:\n%s", strings.Join(lost, "\n"))
		t.Logf("not recorded:\n%s", strings.Join(added, "\n"))
	case *record:
		if err := os.WriteFile(recordFile, []byte(strings.Join(present, "\n")+"\n"), 0o666); err != nil {
			t.Fatal(err)
		}
	case len(added) > 0:
		t.Errorf("these are new; to keep them in every later release, run go test ./internal/test/api -record\n%s", strings.Join(added, "\n"))
	}
}

func without(lines, others []string) []string {
	return slices.DeleteFunc(slices.Clone(lines), func(line string) bool { return slices.Contains(others, line) })
}

// publicPackages loads every package that another module can import, the examples aside.
func publicPackages(t *testing.T) []*types.Package {
	// go test keeps a result until something that the test itself read has changed.
	err := filepath.WalkDir(checkout, func(path string, entry fs.DirEntry, err error) error {
		if err == nil && entry.IsDir() && path != checkout && entry.Name()[0] == '.' {
			return fs.SkipDir
		}
		return err
	})
	if err != nil {
		t.Fatal(err)
	}
	hidden := regexp.MustCompile(`/(internal|examples)(/|$)`)
	paths := slices.DeleteFunc(goTool(t, "list", "-f", `{{if and .GoFiles (ne .Name "main")}}{{.ImportPath}}{{end}}`, "./..."), hidden.MatchString)
	return compile(t, paths...)
}

// compile returns the types of some packages.
func compile(t *testing.T, paths ...string) (packages []*types.Package) {
	exports := goTool(t, append([]string{"list", "-export", "-f", "{{.Export}}"}, paths...)...)
	compiled := importer.ForCompiler(token.NewFileSet(), "gc", func(path string) (io.ReadCloser, error) {
		return os.Open(exports[slices.Index(paths, path)])
	})
	for _, path := range paths {
		pkg, err := compiled.Import(path)
		if err != nil {
			t.Fatal(err)
		}
		packages = append(packages, pkg)
	}
	return packages
}

func goTool(t *testing.T, args ...string) []string {
	cmd := exec.CommandContext(t.Context(), "go", args...)
	cmd.Dir, cmd.Stderr = checkout, t.Output()
	output, err := cmd.Output()
	if err != nil {
		t.Fatal("go", args[0], err)
	}
	return strings.Split(strings.TrimSpace(string(output)), "\n")
}

// commandLines lists the commands and flags that the two programs offer in their help.
func commandLines(t *testing.T) (lines []string) {
	offered := func(main func([]string, io.Writer, io.Writer) int, pattern string, args ...string) (names []string) {
		var help strings.Builder
		if main(append(args, "-h"), &help, &help) != 0 {
			t.Fatal(help.String())
		}
		for _, match := range regexp.MustCompile(pattern).FindAllStringSubmatch(help.String(), -1) {
			names = append(names, match[1])
		}
		return names
	}
	for _, name := range offered(game.Main, `(?m)^  (-\S+)`) {
		lines = append(lines, "cmd/demo: flag "+name)
	}
	program := filepath.Join(t.TempDir(), "ebimiso.exe")
	goTool(t, "build", "-o", program, "./cmd/ebimiso")
	tool := func(args []string, stdout, stderr io.Writer) int {
		cmd := exec.CommandContext(t.Context(), program, args...)
		cmd.Stdout, cmd.Stderr = stdout, stderr
		_ = cmd.Run() // the exit code tells
		return cmd.ProcessState.ExitCode()
	}
	for _, command := range offered(tool, `(?m)^  (\w+)`) {
		lines = append(lines, "cmd/ebimiso: command "+command)
		for _, names := range offered(tool, `(?m)^ +((?:-\w, )?--[\w-]+)`, command) {
			for name := range strings.SplitSeq(names, ", ") {
				lines = append(lines, "cmd/ebimiso: flag "+command+" "+name)
			}
		}
	}
	return lines
}

// routes lists the patterns that the editor's server handles.
func routes(t *testing.T) (lines []string) {
	source, err := os.ReadFile(checkout + "/editor/internal/server/server.go")
	for _, match := range regexp.MustCompile(`\.Handle(?:Func)?\("(.+?)"`).FindAllSubmatch(source, -1) {
		lines = append(lines, "editor: route "+string(match[1]))
	}
	if len(lines) == 0 {
		t.Fatal("found no routes:", err)
	}
	return lines
}
