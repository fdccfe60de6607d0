package diagram_test

import (
	"encoding/json"
	"encoding/xml"
	"errors"
	"fmt"
	"html"
	"io"
	"math/rand/v2"
	"os/exec"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/ebimiso/ebimiso/ai"
	"github.com/ebimiso/ebimiso/ai/bt"
	"github.com/ebimiso/ebimiso/ai/fsm"
	"github.com/ebimiso/ebimiso/ai/inspect"
	"github.com/ebimiso/ebimiso/ai/inspect/diagram"
	"github.com/ebimiso/ebimiso/internal/test/testkit"
)

const slack = 0.5

func overlaps(a, b diagram.Rect) bool {
	return a.X+slack < b.X+b.W && b.X+slack < a.X+a.W && a.Y+slack < b.Y+b.H && b.Y+slack < a.Y+a.H
}

func holds(outer, inner diagram.Rect) bool {
	return inner.X >= outer.X-slack && inner.Y >= outer.Y-slack && inner.X+inner.W <= outer.X+outer.W+slack && inner.Y+inner.H <= outer.Y+outer.H+slack
}

func dot(p ai.Vec2) diagram.Rect { return diagram.Rect{X: p.X, Y: p.Y} }

// along returns points all along an edge.
func along(e diagram.Edge) (points []ai.Vec2) {
	for i := 0; i+3 < len(e.Points); i += 3 {
		for step := range 17 {
			t, p := float64(step)/16, e.Points[i:i+4]
			u := 1 - t
			points = append(points, p[0].Scale(u*u*u).Add(p[1].Scale(3*u*u*t)).Add(p[2].Scale(3*u*t*t)).Add(p[3].Scale(t*t*t)))
		}
	}
	return points
}

// fault returns the first thing that overlaps, sticks out, or is not joined.
func fault(d *diagram.Diagram) error {
	frame := func(in int) diagram.Rect {
		if in < 0 {
			return diagram.Rect{W: d.Width, H: d.Height}
		}
		return d.Boxes[in].Rect
	}
	type thing struct {
		diagram.Rect
		edge int
	}
	siblings := map[int][]thing{}
	for _, box := range d.Boxes {
		siblings[box.In] = append(siblings[box.In], thing{box.Rect, -1})
	}
	for i, edge := range d.Edges {
		if in := d.Boxes[edge.From].In; edge.Lines != nil {
			siblings[in] = append(siblings[in], thing{edge.Label, i})
		}
	}
	for in, things := range siblings {
		for i, a := range things {
			if !holds(frame(in), a.Rect) {
				return fmt.Errorf("%v sticks out of %v", a, frame(in))
			}
			if in >= 0 && slices.ContainsFunc(d.Boxes[in].Lines, func(l diagram.Line) bool { return l.At.Y > a.Y }) {
				return fmt.Errorf("%v is over the text of %s", a, d.Boxes[in].Path)
			}
			if j := slices.IndexFunc(things[:i], func(b thing) bool { return overlaps(a.Rect, b.Rect) }); j >= 0 {
				return fmt.Errorf("%v overlaps %v", a, things[j])
			}
		}
	}
	for i, edge := range d.Edges {
		from, end := d.Boxes[edge.From], dot(edge.Points[len(edge.Points)-1])
		if len(edge.Points)%3 != 1 || !holds(from.Rect, dot(edge.Points[0])) || !holds(d.Boxes[edge.To].Rect, end) && !holds(edge.Label, end) {
			return fmt.Errorf("the edge %+v does not join its boxes", edge)
		}
		for _, p := range along(edge) {
			for _, other := range siblings[from.In] {
				if other.edge != i && overlaps(other.Rect, dot(p)) {
					return fmt.Errorf("the edge from %s runs through %v", from.Path, other)
				}
			}
			if !holds(frame(from.In), dot(p)) {
				return fmt.Errorf("the edge from %s leaves its frame", from.Path)
			}
		}
	}
	return nil
}

func randomMachine(seed uint64, size int) *ai.Graph {
	random := rand.New(rand.NewPCG(seed, 1))
	name := func(i int) string { return fmt.Sprint("s", i%size) }
	states := make([]fsm.StateDef, size)
	for i := range states {
		transitions := []fsm.Transition{fsm.To(name(i + 1))}
		for range random.IntN(3) {
			transitions = append(transitions, fsm.To(name(random.IntN(i+2))).Event(strings.Repeat("very ", random.IntN(9))+"late"))
		}
		states[i] = fsm.State(name(i), nil, transitions...)
	}
	return ai.MustCompile("m", fsm.Machine(states...))
}

func TestNothingOverlaps(t *testing.T) {
	for seed := range uint64(60) {
		for _, g := range append(testkit.New(testkit.Config{Seed: seed}).Graphs, randomMachine(seed, 1+int(seed)/3)) {
			d := diagram.Of(g)
			if err := fault(d); err != nil {
				t.Fatalf("seed %d, graph %s: %v", seed, g.ID(), err)
			}
			if _, err := json.Marshal(d); err != nil {
				t.Fatalf("seed %d, graph %s: %v", seed, g.ID(), err)
			}
		}
	}
}

func TestEveryTransitionAndEveryRunningNodeIsDrawn(t *testing.T) {
	for seed := range uint64(60) {
		outline := inspect.Describe(testkit.New(testkit.Config{Seed: seed}).Main())
		d, drawn := diagram.OfOutline(outline), map[string]bool{}
		for _, box := range d.Boxes {
			drawn[box.Path] = true
		}
		for _, edge := range d.Edges {
			drawn[edge.Path] = true
		}
		for i := 0; i < len(outline); i++ {
			n := outline[i]
			switch {
			case drawn[n.Path] && (n.Link != nil || n.Sort == inspect.Perception):
				i = n.End - 1
			case drawn[n.Path] || n.Sort == inspect.Factor || n.Sort == inspect.Targets:
			case n.Link != nil && (n.Link.To == n.Parent || n.Link.Shared != 0 && n.Link.Shared != i),
				n.Link == nil && (n.Inline || n.Role != "" && (n.Role != "do" || n.End == i+1)):
				i = n.End - 1 // it is written in the box above, or drawn once for all states
			default:
				t.Fatalf("seed %d: %s is not drawn", seed, n.Path)
			}
		}
	}
}

func TestLargeGraphsGrowInProportion(t *testing.T) {
	wide := ai.MustCompile("wide", bt.Selector(slices.Repeat([]ai.Node{bt.Sequence(slices.Repeat([]ai.Node{bt.Succeed()}, 9)...)}, 100)...))
	for _, g := range []*ai.Graph{wide, randomMachine(1, 300)} {
		d, points := diagram.Of(g), 0
		for _, edge := range d.Edges {
			points += len(edge.Points)
		}
		if err := fault(d); err != nil || points > 100*len(d.Boxes) {
			t.Errorf("%s has %d points for %d boxes; %v", g.ID(), points, len(d.Boxes), err)
		}
	}
}

var awkward = []string{`say "hi"`, `a]b[c(d)e{f}`, `<script>x</script>`, `<b>&amp;</b>`, `\N\l\`, "`**a**_b_`", `a-->b|c;%%d`, `#quot;`, `end`, `$$x$$`, `1. fa:fa-car`, `né 猫`,
	`go direction LR`, `redirection TBA`, `a\nb`, `$$$x$$$`, `ﬂ°°35¶ß`}

// withName puts a name everywhere that a user can: it is written 5 times, apart from the graph's id.
func withName(name string) *diagram.Diagram {
	leaf := ai.Do(name, func(*ai.Context) ai.Status { return ai.Running })
	return diagram.Of(ai.MustCompile(name, bt.Sequence(leaf, bt.Log(name),
		fsm.Machine(fsm.State(name, leaf, fsm.Finish(ai.Success).Event(name))))))
}

func written(t *testing.T, write func(io.Writer) error) string {
	var out strings.Builder
	if err := write(&out); err != nil {
		t.Fatal(err)
	}
	return out.String()
}

// svgText returns what a picture shows, and fails on any element that a diagram has no use for.
func svgText(t *testing.T, svg string) string {
	var text strings.Builder
	var in string
	for decoder := xml.NewDecoder(strings.NewReader(svg)); ; {
		token, err := decoder.Token()
		if errors.Is(err, io.EOF) {
			return text.String()
		} else if err != nil {
			t.Fatalf("%v in:\n%s", err, svg)
		}
		switch token := token.(type) {
		case xml.StartElement:
			if in = token.Name.Local; !slices.Contains(strings.Fields("svg title g rect text path polygon polyline ellipse"), in) {
				t.Fatalf("the picture has a <%s>", in)
			}
		case xml.CharData:
			if in == "text" {
				text.WriteString(" " + strings.TrimSpace(string(token)))
			}
		}
	}
}

func wantName(t *testing.T, text, name string) {
	t.Helper()
	if count := strings.Count(text, name); count != 5 {
		t.Errorf("%q shows %d times, not 5, in %q", name, count, text)
	}
}

func TestNamesStayTextInSVG(t *testing.T) {
	for _, name := range awkward {
		wantName(t, svgText(t, written(t, withName(name).WriteSVG)), name)
	}
	wantName(t, svgText(t, written(t, withName("a\x00b\nc\xffd").WriteSVG)), "a b c\ufffdd")
}

func TestNamesStayTextInMermaid(t *testing.T) {
	label, code := regexp.MustCompile(`"[^"]*"`), regexp.MustCompile(`#(\d+);`)
	skeleton := label.ReplaceAllString(written(t, withName("plain").WriteMermaid), `""`)
	for _, name := range awkward {
		source := written(t, withName(name).WriteMermaid)
		if got := label.ReplaceAllString(source, `""`); got != skeleton {
			t.Errorf("%q changes the chart:\n%s", name, source)
		}
		labels := strings.ReplaceAll(strings.Join(label.FindAllString(source, -1), ""), "<br>", " ")
		if bare := code.ReplaceAllString(labels, ""); strings.ContainsAny(bare, "<>&#`*[]{}|;:%\\") || strings.Contains(bare, "$$") {
			t.Errorf("%q leaves markup in %s", name, labels)
		}
		if lexerRule := regexp.MustCompile(`direction\s+(TB|TD|BT|RL|LR)`); lexerRule.MatchString(source) {
			t.Errorf("%q reads as a direction in %s", name, labels)
		}
		decoded := html.UnescapeString(code.ReplaceAllString(labels, "&#$1;"))
		if markup := regexp.MustCompile(`\\n|\$\$|:fa-|ﬂ°|¶ß`).FindString(decoded); markup != "" {
			t.Errorf("%q leaves %s, which Mermaid acts on after decoding", name, markup)
		}
		wantName(t, strings.ReplaceAll(decoded, "\u2060", ""), name)
	}
}

func TestNamesStayTextInDOT(t *testing.T) {
	quoted := regexp.MustCompile(`"(\\.|[^"\\])*"`)
	skeleton := quoted.ReplaceAllString(written(t, withName("plain").WriteDOT), `""`)
	for _, name := range awkward {
		if source := written(t, withName(name).WriteDOT); quoted.ReplaceAllString(source, `""`) != skeleton {
			t.Errorf("%q changes the graph:\n%s", name, source)
		}
	}
	if _, err := exec.LookPath("dot"); err != nil {
		t.Skip("Graphviz is not installed, so its reading of them is not checked")
	}
	for _, name := range awkward {
		cmd := exec.CommandContext(t.Context(), "dot", "-Tsvg")
		cmd.Stdin = strings.NewReader(written(t, withName(name).WriteDOT))
		svg, err := cmd.Output()
		if err != nil {
			t.Fatalf("%q: %v", name, err)
		}
		wantName(t, svgText(t, string(svg)), name)
	}
}
