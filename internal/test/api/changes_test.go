package api

import (
	"go/ast"
	"go/parser"
	"go/token"
	"go/types"
	"strings"
	"testing"
)

const released = `package p
const Running Status = 1
var Default = Options{}
type Status int
type Options struct { Seed int; Name string "json:\"name\""; base }
type base struct { Depth int }
func (base) Close() {}
type Node interface { Tick(dt int) Status }
type Part interface { Name() string; sealed() }
type Key[T any] struct { value T }
func (k Key[T]) Get() (v T) { return }
type handle struct { ID int }
func Open() *handle { return nil }
func Compile(id string, nodes ...Node) error { return nil }
func Max[N ~int | ~float64](n N) {}
`

func listingOf(t *testing.T, source string) []string {
	return describe("m", []*types.Package{packageOf(t, source)})
}

func packageOf(t *testing.T, source string) *types.Package {
	files := token.NewFileSet()
	file, err := parser.ParseFile(files, "p.go", source, 0)
	if err != nil {
		t.Fatal(err)
	}
	pkg, err := new(types.Config).Check("m/p", files, []*ast.File{file}, nil)
	if err != nil {
		t.Fatal(err)
	}
	return pkg
}

func TestOnlyAnIncompatibleChangeLosesALine(t *testing.T) {
	for _, c := range []struct{ change, from, to, lost string }{
		{"a function removed", "func Compile", "func compile", "func Compile"},
		{"a method removed", "Get()", "get()", "method (Key) Get"},
		{"a field removed", "Seed int;", "", "field Options.Seed"},
		{"a promoted field removed", "Depth int", "", "field Options.Depth"},
		{"a promoted method removed", "func (base) Close() {}", "", "method (Options) Close"},
		{"a variable removed", "var Default", "var _", "var Default"},
		{"a parameter's type", "id string", "id int", "func Compile"},
		{"a result added", "error { return nil }", "(int, error) { return 0, nil }", "func Compile"},
		{"no longer variadic", "...Node", "[]Node", "func Compile"},
		{"a field's type", "Seed int", "Seed uint", "field Options.Seed"},
		{"a field's name in JSON", `\"name\"`, `\"title\"`, "field Options.Name"},
		{"a constant's value", "= 1", "= 2", "const Running"},
		{"an underlying type", "Status int", "Status uint8", "type Status"},
		{"a receiver made a pointer", "(k Key[T])", "(k *Key[T])", "method (Key) Get"},
		{"a tighter constraint", "Key[T any]", "Key[T comparable]", "type Key"},
		{"a smaller union", " | ~float64", "", "func Max"},
		{"a struct made incomparable", "Seed int;", "Seed int; tags []string;", "type Options is comparable"},
		{"a method for users to implement", "Tick(dt int) Status", "Tick(dt int) Status; Stop()", "type Node"},
		{"an interface sealed", "Tick(dt int) Status", "Tick(dt int) Status; stop()", "type Node"},
		{"a method of a sealed interface removed", "Name() string;", "", "method (Part) Name"},
		{"a field of a hidden type removed", "ID int", "", "field handle.ID"},

		{"a function added", "func Open", "func New() {}\nfunc Open", ""},
		{"a field added", "Seed int;", "Seed, Workers int;", ""},
		{"a method added", "func Open", "func (*Options) Check() {}\nfunc Open", ""},
		{"a method added to a sealed interface", "sealed()", "sealed(); Size() int", ""},
		{"a parameter renamed", "dt int", "step int", ""},
		{"a type parameter renamed", "(k Key[T]) Get() (v T)", "(k Key[V]) Get() (v V)", ""},
		{"a hidden field renamed", "value T", "held T", ""},
	} {
		changed := strings.Replace(released, c.from, c.to, 1)
		lost := strings.Join(without(listingOf(t, released), listingOf(t, changed)), "\n")
		if changed == released || !strings.Contains(lost, c.lost) || c.lost == "" && lost != "" {
			t.Errorf("%s lost %q, want %q", c.change, lost, c.lost)
		}
	}
}
