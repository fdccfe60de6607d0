package panda

import (
	"math"
	"slices"
	"strconv"
	"strings"

	"go.yaml.in/yaml/v3"

	"github.com/ebimiso/ebimiso/ai"
	"github.com/ebimiso/ebimiso/internal/document"
	"github.com/ebimiso/ebimiso/internal/suggest"
)

// Assemble gives doc the body that its trees make.
func Assemble(doc *document.Document, trees []Tree, hasLeaf func(string) bool) {
	t := &translator{doc: doc, hasLeaf: hasLeaf}
	start := document.At{Line: 1, Col: 1}
	doc.Body, doc.TreesOnly = start.Map(), true
	graphs, defined := start.Map(), map[string]document.At{}
	for _, tree := range trees {
		if first, ok := defined[tree.Name]; ok {
			doc.Errorf(tree.At, "the tree %q is already defined on line %d; rename one of them", tree.Name, first.Line)
			continue
		}
		defined[tree.Name] = tree.At
		if len(tree.Children) != 1 {
			doc.Errorf(tree.At, "the tree %q has %s; give it exactly one, such as a sequence", tree.Name, childCount(len(tree.Children)))
		}
		root := placeholder(tree.At)
		for _, child := range slices.Backward(tree.Children) {
			root = t.node(child)
		}
		switch {
		case !tree.Root:
			graphs.Content = append(graphs.Content, tree.At.Text(tree.Name), document.Put(tree.At.Map(), "root", root))
		case doc.RootName != "":
			doc.Errorf(tree.At, "both %q and %q are the root; keep one", doc.RootName, tree.Name)
		default:
			doc.RootName = tree.Name
			doc.Body.Content = append(doc.Body.Content, tree.At.Text("root"), root)
		}
	}
	if document.Put(doc.Body, "graphs", graphs); t.tooDeep {
		doc.Body = nil
	}
}

func placeholder(at document.At) *yaml.Node { return at.Tagged(document.TagKind, "fail") }

type translator struct {
	doc     *document.Document
	hasLeaf func(string) bool
	depth   int
	tooDeep bool
}

// keyword says what a structural word takes, and what it is in the native format.
type keyword struct {
	children  int // exactly; 0 is one or more
	takesArgs bool
	translate func(doc *document.Document, c *Call, children []*yaml.Node) *yaml.Node
}

var keywords = map[string]keyword{
	"sequence": {translate: overList("sequence", "")},
	"fallback": {translate: overList("selector", "")},
	"parallel": {translate: overList("parallel", "failures")},
	"race":     {translate: overList("parallel", "successes")},
	"random":   {takesArgs: true, translate: random},
	"repeat":   {children: 1, takesArgs: true, translate: repeat},
	"not":      {children: 1, translate: overOne("invert")},
	"mute":     {children: 1, translate: overOne("always_succeed")},
	"while": {children: 2, translate: func(_ *document.Document, c *Call, children []*yaml.Node) *yaml.Node {
		return document.Put(c.at.Kind("guard", children[0]), "do", children[1])
	}},
}

func (t *translator) node(c *Call) *yaml.Node {
	if t.depth >= ai.MaxDepth {
		if !t.tooDeep {
			t.doc.Errorf(c.at, "%s", document.TooDeep)
		}
		t.tooDeep = true
		return placeholder(c.at)
	}
	t.depth++
	children := make([]*yaml.Node, len(c.Children))
	for i, child := range c.Children {
		children[i] = t.node(child)
	}
	t.depth--

	name := c.keyword()
	switch k := keywords[name]; {
	case k.translate == nil && len(children) > 0:
		t.doc.Errorf(c.Children[0].at, "%s is indented under %s, which takes no children; %s", c.Children[0].name, c.name, childlessRemedy(c.name))
	case name == "":
		return t.task(c)
	case name == "tree":
		if tree, ok := c.treeName(t.doc); ok {
			return c.at.Kind("use", c.args[0].at.Text(tree))
		}
	case len(c.args) > 0 && !k.takesArgs:
		t.doc.Errorf(c.args[0].at, "%s takes no arguments; remove them", name)
	case k.children == 0 && len(children) == 0:
		t.doc.Errorf(c.at, "%s has no children; indent at least one under it", name)
	case k.children != 0 && len(children) != k.children:
		t.doc.Errorf(c.at, "%s has %s; give it exactly %d", name, childCount(len(children)), k.children)
	default:
		return k.translate(t.doc, c, children)
	}
	// The children are still read, for the faults that they may have.
	return c.at.Kind("sequence", c.at.List(append(children, placeholder(c.at))...))
}

func childCount(n int) string {
	if n == 1 {
		return "1 child"
	}
	return strconv.Itoa(n) + " children"
}

func childlessRemedy(name string) string {
	if nearest, ok := suggest.Nearest(name, suggest.Keys(keywords)); ok {
		return "did you mean " + nearest + "?"
	}
	return "check the indentation"
}

func overList(kind, decidedByOne string) func(*document.Document, *Call, []*yaml.Node) *yaml.Node {
	return func(_ *document.Document, c *Call, children []*yaml.Node) *yaml.Node {
		n := c.at.Kind(kind, c.at.List(children...))
		if decidedByOne != "" {
			document.Put(n, decidedByOne, c.at.Word("1"))
		}
		return n
	}
}

func overOne(kind string) func(*document.Document, *Call, []*yaml.Node) *yaml.Node {
	return func(_ *document.Document, c *Call, children []*yaml.Node) *yaml.Node {
		return c.at.Kind(kind, children[0])
	}
}

func random(doc *document.Document, c *Call, children []*yaml.Node) *yaml.Node {
	n := c.at.Kind("random", c.at.List(children...))
	if len(c.args) == 0 {
		return n
	}
	if len(c.args) > len(children) {
		doc.Errorf(c.args[len(children)].at, "random has %d weights for %s; give no more than one each, with a point for decimals", len(c.args), childCount(len(children)))
		return n
	}
	weights, sum := c.at.List(), 0.0
	for _, arg := range c.args {
		weight, _ := strconv.ParseFloat(arg.text, 64)
		sum += math.Abs(weight)
		weights.Content = append(weights.Content, value(arg))
	}
	for len(weights.Content) < len(children) {
		weights.Content = append(weights.Content, c.at.Number(sum/float64(len(c.args))))
	}
	return document.Put(n, "weights", weights)
}

func repeat(doc *document.Document, c *Call, children []*yaml.Node) *yaml.Node {
	n := document.Put(c.at.Kind("loop", children[0]), "until", c.at.Word("failure"))
	switch {
	case len(c.args) == 0:
	case len(c.args) > 1 || c.args[0].kind != integer || c.args[0].text[0] == '-':
		doc.Errorf(c.args[0].at, "repeat takes one whole number, zero or more")
	case strings.Trim(c.args[0].text, "+0") != "":
		document.Put(n, "times", value(c.args[0]))
	}
	return n
}
