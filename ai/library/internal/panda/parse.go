package panda

import (
	"strings"

	"github.com/ebimiso/ebimiso/internal/document"
)

// Call is a keyword or a task, with its arguments and children.
type Call struct {
	name     string
	at       document.At
	args     []token
	Children []*Call
}

// Tree is a definition.
type Tree struct {
	Name     string
	At       document.At
	Root     bool
	Children []*Call
}

// Reference returns the call of the tree with that name.
func Reference(name string, at document.At) *Call {
	return &Call{name: "tree", at: at, args: []token{{quoted, name, at}}}
}

func (c *Call) keyword() string {
	if name := strings.ToLower(c.name); name == "tree" || keywords[name].translate != nil {
		return name
	}
	return ""
}

// treeName returns the name that a `tree` call gives.
func (c *Call) treeName(doc *document.Document) (string, bool) {
	if len(c.args) != 1 || c.args[0].kind != quoted || c.args[0].text == "" {
		doc.Errorf(c.at, `tree takes one name in quotes, as in tree "Root"`)
		return "", false
	}
	return c.args[0].text, true
}

// Read reads a script. hasLeaf says whether the game has a task of some name.
func Read(file string, data []byte, hasLeaf func(string) bool) *document.Document {
	doc := &document.Document{File: file}
	text, ok := doc.Text(data)
	if !ok {
		return doc
	}
	type opened struct {
		indent int
		call   *Call
	}
	var definitions []*Call
	var open []opened
	for _, l := range scan(doc, text, document.At{Line: 1, Col: 1}) {
		for len(open) > 0 && open[len(open)-1].indent >= l.indent {
			open = open[:len(open)-1]
		}
		call := parseLine(doc, l.tokens, l.indent == 0)
		switch {
		case call == nil:
			continue
		case len(open) > 0:
			parent := open[len(open)-1].call
			parent.Children = append(parent.Children, call)
		case l.indent == 0 && call.keyword() == "tree":
			definitions = append(definitions, call)
		case call.keyword() == "tree":
			doc.Errorf(call.at, "this tree is indented, but belongs to nothing; a definition begins at the start of its line")
		default:
			doc.Errorf(call.at, `%s belongs to no tree; indent it under a line such as tree "Root"`, call.name)
		}
		open = append(open, opened{l.indent, call})
	}
	var trees []Tree
	for _, call := range definitions {
		if name, ok := call.treeName(doc); ok {
			trees = append(trees, Tree{name, call.at, strings.EqualFold(name, "root"), call.Children})
		}
	}
	Assemble(doc, trees, hasLeaf)
	return doc
}

// ParseLine reads one line of script and returns its first node, or nil after an error.
func ParseLine(doc *document.Document, text string, at document.At) *Call {
	var tokens []token
	for _, l := range scan(doc, text, at) {
		tokens = append(tokens, l.tokens...)
	}
	if len(tokens) == 0 {
		doc.Errorf(at, "a node is missing here; give a keyword or a task")
		return nil
	}
	return parseLine(doc, tokens, false)
}

func parseLine(doc *document.Document, tokens []token, mayDefine bool) *Call {
	var first, parent *Call
	for len(tokens) > 0 && !doc.Full() {
		if t := tokens[0]; t.kind != word || isValue(t) {
			doc.Errorf(t.at, "found %q where a keyword or a task is expected; an argument follows its task", t.text)
			break
		}
		call := &Call{name: tokens[0].text, at: tokens[0].at}
		call.args, tokens = parseArguments(doc, tokens[1:])
		switch {
		case first == nil:
			first = call
		case parent == nil:
			doc.Errorf(call.at, "%s follows %s, which takes no children; give it a line of its own, under a keyword such as sequence", call.name, first.name)
		default:
			parent.Children = append(parent.Children, call)
		}
		if keyword := call.keyword(); keyword != "" && (keyword != "tree" || mayDefine && call == first) {
			parent = call
		}
	}
	return first
}

func isValue(t token) bool {
	if t.kind == word {
		return strings.EqualFold(t.text, "true") || strings.EqualFold(t.text, "false") || strings.Contains(t.text, ".")
	}
	return t.kind != opening && t.kind != closing
}

func parseArguments(doc *document.Document, tokens []token) (args, rest []token) {
	if len(tokens) == 0 || tokens[0].kind != opening {
		n := 0
		for n < len(tokens) && isValue(tokens[n]) {
			n++
		}
		return tokens[:n], tokens[n:]
	}
	for i, t := range tokens[1:] {
		switch {
		case t.kind == closing:
			return args, tokens[i+2:]
		case isValue(t):
			args = append(args, t)
		default:
			doc.Errorf(t.at, `%q is no value; use true, false, a number, a "string" or a dotted enum name`, t.text)
		}
	}
	doc.Errorf(tokens[0].at, "this ( is never closed; add )")
	return args, nil
}

// Placeholder stands for a node whose fault has been reported. Its children are still read.
func Placeholder(at document.At, children []*Call) *Call {
	return &Call{name: "sequence", at: at, Children: append(children, &Call{name: "Fail", at: at})}
}
