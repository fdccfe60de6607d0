package library_test

import (
	"errors"
	"fmt"
	"slices"
	"strings"
	"testing"
	"testing/fstest"
	"time"

	"github.com/ebimiso/ebimiso/ai"
	"github.com/ebimiso/ebimiso/ai/aitest"
	"github.com/ebimiso/ebimiso/ai/bt"
	"github.com/ebimiso/ebimiso/ai/fsm"
	"github.com/ebimiso/ebimiso/ai/goap"
	"github.com/ebimiso/ebimiso/ai/library"
	"github.com/ebimiso/ebimiso/ai/utility"
)

type files map[string]string

func (f files) fs() fstest.MapFS {
	fsys := fstest.MapFS{}
	for name, text := range f {
		fsys[name] = &fstest.MapFile{Data: []byte(text)}
	}
	return fsys
}

// shop is a declaration, as a smart object is.
type shop struct {
	wares []ware `ai:"wares,required"`
}

type ware struct {
	name  string `ai:"name,label"`
	price int    `ai:"price" min:"0"`
	do    ai.Ref `ai:"do,required"`
}

func (*shop) Kind() ai.Kind { return ai.Kind{Name: "shop"} }

func newLibrary() *library.Library {
	return library.New(slices.Concat(ai.Kinds(), bt.Kinds(), fsm.Kinds(), utility.Kinds(), goap.Kinds(), []ai.Part{&shop{}})...)
}

type moveParams struct {
	Speed float64 `min:"0"`
	Who   ai.Key[ai.Entity]
}

func (p moveParams) Validate() error {
	if p.Speed == 13 {
		return errors.New("13 is unlucky")
	}
	return nil
}

// game has the actions A, B, C and Run (which keeps running), the perceptions
// Yes and No, the factor Half, and Move and Say, which trace their arguments.
type game struct {
	*library.Library
	t     *testing.T
	stage *aitest.Stage
}

func newGame(t *testing.T) game {
	g := game{newLibrary(), t, &aitest.Stage{}}
	s := g.stage
	g.Register(s.Action("A", ""), s.Action("B", ""), s.Action("C", ""), s.Action("Run", "R"), s.Perception("Yes", "S"), s.Perception("No", ""), s.Factor("Half", 0.5))
	g.Register(
		ai.WithParams("Move", func(p moveParams) ai.Node { return s.Action(fmt.Sprint("Move", p.Speed), "") })(moveParams{Speed: 1}),
		echo[string](s), echo[int](s), echo[float64](s), echo[bool](s),
	)
	return g
}

func echo[T any](s *aitest.Stage) ai.Node {
	type params struct{ What T }
	return ai.WithParams("Say", func(p params) ai.Node { return s.Action(fmt.Sprintf("%T:%[1]v", p.What), "") })(params{})
}

func (g game) load(f files) game {
	g.t.Helper()
	if err := g.Load(f.fs()).Err(); err != nil {
		g.t.Fatal(err)
	}
	return g
}

func (g game) graph(id string) *ai.Graph {
	g.t.Helper()
	graph, err := g.Graph(id)
	if err != nil {
		g.t.Fatal(err)
	}
	return graph
}

// plays checks a graph's first frames, of 100 ms each.
func (g game) plays(id string, want ...string) {
	g.t.Helper()
	if got := g.stage.Run(ai.NewRuntime(ai.Options{}).NewInstance(g.graph(id)), len(want), 100*time.Millisecond); !slices.Equal(got, want) {
		g.t.Errorf("%s\n got %q\nwant %q", id, got, want)
	}
}

func (g game) text(id string) string {
	g.t.Helper()
	var out strings.Builder
	if err := g.Write(&out, g.graph(id)); err != nil {
		g.t.Fatal(err)
	}
	return out.String()
}

// wantProblems holds each problem to the start that is given for it.
func wantProblems(t *testing.T, got ai.Problems, want ...string) {
	t.Helper()
	if !slices.EqualFunc(got, want, func(p ai.Problem, start string) bool { return strings.HasPrefix(p.String(), start) }) {
		t.Errorf("got\n%v\nwant\n%s", got, strings.Join(want, "\n"))
	}
}

func wantError(t *testing.T, err error, part string) {
	t.Helper()
	if err == nil || !strings.Contains(err.Error(), part) {
		t.Errorf("got %v, want an error with %q", err, part)
	}
}

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// trusting takes every leaf on trust, as the command line does.
type trusting struct{ aitest.Stage }

func (s *trusting) Action(name string) ai.Node           { return s.Stage.Action(name, "RSRF") }
func (s *trusting) Perception(name string) ai.Perception { return s.Stage.Perception(name, "FSSF") }
func (s *trusting) Factor(name string) ai.Factor         { return s.Stage.Factor(name, 0.2, 0.9) }

// machineXML puts the header on line 1, and each state and transition on a line of its own after it.
func machineXML(sort string, parts ...string) string {
	first := slices.IndexFunc(append(parts, "<Transition"), func(part string) bool { return strings.HasPrefix(part, "<Transition") })
	return fmt.Sprintf("<FSM_Machine><FSMtype Probabilistic=\"YES\">%s</FSMtype><Fsm><States>\n%s</States><Transitions>\n%s</Transitions></Fsm></FSM_Machine>",
		sort, strings.Join(parts[:first], "\n"), strings.Join(parts[first:], "\n"))
}

func stateXML(initial, name, more string) string {
	return fmt.Sprintf("<State Initial=%q><S_Name>%s</S_Name>%s</State>", initial, name, more)
}

func transitionXML(from, to, event, more string) string {
	return fmt.Sprintf("<Transition><T_Origin>%s</T_Origin><T_Destination>%s</T_Destination><Events><Event><ID>%s</ID></Event></Events>%s</Transition>", from, to, event, more)
}

func includerXML(path string) string {
	return machineXML("CLASSIC", stateXML("YES", "S", "<S_Fsm>"+path+"</S_Fsm>"))
}

func treeXML(line string) string {
	return "<BT><Bt><Trees><Tree Root=\"YES\"><Name>Main</Name><Child_Nodes><CN><CN_Type>node</CN_Type>\n<CN_Name>" + line + "</CN_Name></CN></Child_Nodes></Tree></Trees></Bt></BT>"
}
