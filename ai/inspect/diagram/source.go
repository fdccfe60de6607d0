package diagram

import (
	"bufio"
	"fmt"
	"io"
	"maps"
	"slices"
	"strings"
	"unicode"
)

// Mermaid and DOT lay a diagram out by themselves. In both, a machine is a
// cluster, and a state is a node from which its behaviour hangs.

// nesting is what the two formats need of how boxes lie in each other.
type nesting struct {
	members map[int][]int // of each machine, and of -1
	hanging []Edge        // from a frame to each box in it that nothing else leads to
}

func (d *Diagram) nesting() nesting {
	n := nesting{members: map[int][]int{}}
	reached := map[int]bool{}
	for _, edge := range d.Edges {
		reached[edge.To] = true
	}
	for i, box := range d.Boxes {
		machine := box.In
		for machine >= 0 && d.Boxes[machine].Style != Machine {
			machine = d.Boxes[machine].In
		}
		n.members[machine] = append(n.members[machine], i)
		if box.In >= 0 && !reached[i] && (box.Style == Start || d.Boxes[box.In].Style == State) {
			n.hanging = append(n.hanging, Edge{From: box.In, To: i})
		}
	}
	return n
}

// WriteMermaid writes a Mermaid flowchart.
func (d *Diagram) WriteMermaid(w io.Writer) error {
	out, n := bufio.NewWriter(w), d.nesting()
	fmt.Fprint(out, "flowchart LR\n")
	d.writeMermaidBoxes(out, n, -1, "  ")
	for _, edge := range d.Edges {
		line := "---"
		if edge.Arrow {
			line = "-->"
		}
		if edge.Lines != nil {
			line += "|" + mermaidText(edge.Lines) + "|"
		}
		fmt.Fprintf(out, "  n%d %s n%d\n", edge.From, line, edge.To)
	}
	for _, edge := range n.hanging {
		if d.Boxes[edge.From].Style == State {
			fmt.Fprintf(out, "  n%d -.- n%d\n", edge.From, edge.To)
		}
	}
	members := map[Style][]string{}
	for i, box := range d.Boxes {
		members[box.Style] = append(members[box.Style], fmt.Sprint("n", i))
	}
	for _, style := range slices.Sorted(maps.Keys(members)) {
		fmt.Fprintf(out, "  classDef %s fill:%s,stroke:%s,color:%s\n", style, looks[style].fill, looks[style].stroke, ink)
		fmt.Fprintf(out, "  class %s %s\n", strings.Join(members[style], ","), style)
	}
	return out.Flush()
}

func (d *Diagram) writeMermaidBoxes(out *bufio.Writer, n nesting, machine int, indent string) {
	for _, i := range n.members[machine] {
		switch text := mermaidText(d.Boxes[i].Lines); d.Boxes[i].Style {
		case Machine:
			fmt.Fprintf(out, "%ssubgraph n%d[%s]\n", indent, i, text)
			d.writeMermaidBoxes(out, n, i, indent+"  ")
			fmt.Fprintf(out, "%send\n", indent)
		case Start:
			fmt.Fprintf(out, "%sn%d((%s))\n", indent, i, text)
		case Perception, Terminal:
			fmt.Fprintf(out, "%sn%d([%s])\n", indent, i, text)
		default:
			fmt.Fprintf(out, "%sn%d(%s)\n", indent, i, text)
		}
	}
}

func mermaidText(lines []Line) string {
	if len(lines) == 0 {
		return `" "`
	}
	return `"` + strings.Join(texts(lines, escapeMermaid), "<br>") + `"`
}

// Mermaid acts on these even when they are spelled as codes: a line break, a formula, an icon,
// and the marks behind which it keeps codes while it parses. An invisible word joiner breaks them up.
var splitMermaidMarkup = strings.NewReplacer(`\n`, "\\\u2060n", "$$", "$\u2060$\u2060", ":fa-", ":\u2060fa-", "ﬂ°", "ﬂ\u2060°", "¶ß", "¶\u2060ß").Replace

// escapeMermaid spells as a code whatever Mermaid, Markdown or HTML might act on.
func escapeMermaid(text string) string {
	var out strings.Builder
	runes := []rune(splitMermaidMarkup(text))
	for i, r := range runes {
		between := func(is func(rune) bool) bool { return i > 0 && i+1 < len(runes) && is(runes[i-1]) && is(runes[i+1]) }
		switch {
		case unicode.IsDigit(r), unicode.IsLetter(r), strings.ContainsRune(",(→…", r):
		case r == ' ' && !strings.HasSuffix(out.String(), "direction"): // "direction LR" takes over its line, even in quotes
		case r == ')' && i > 0 && !unicode.IsDigit(runes[0]), r == '.' && between(unicode.IsDigit), r == '_' && between(unicode.IsLetter):
		case r == '$' && i+1 < len(runes) && unicode.IsLetter(runes[i+1]):
		default:
			fmt.Fprintf(&out, "#%d;", r)
			continue
		}
		out.WriteRune(r)
	}
	return out.String()
}

// WriteDOT writes a graph for Graphviz.
func (d *Diagram) WriteDOT(w io.Writer) error {
	out, n := bufio.NewWriter(w), d.nesting()
	fmt.Fprintf(out, "digraph \"%s\" {\n  rankdir=LR\n", escapeDOT(d.Title))
	fmt.Fprint(out, "  node [shape=box, style=\"rounded,filled\", fontname=Helvetica, fontsize=11, height=0.3]\n")
	fmt.Fprintf(out, "  edge [fontname=Helvetica, fontsize=10, color=%q]\n", lineColour)
	d.writeDOTBoxes(out, n, -1, "  ")
	for _, edge := range d.Edges {
		head := "none"
		if edge.Arrow {
			head = "normal"
		}
		fmt.Fprintf(out, "  n%d -> n%d [arrowhead=%s, label=%s]\n", edge.From, edge.To, head, dotText(edge.Lines))
	}
	for _, edge := range n.hanging {
		fmt.Fprintf(out, "  n%d -> n%d [arrowhead=none, style=dashed]\n", edge.From, edge.To)
	}
	fmt.Fprint(out, "}\n")
	return out.Flush()
}

func (d *Diagram) writeDOTBoxes(out *bufio.Writer, n nesting, machine int, indent string) {
	for _, i := range n.members[machine] {
		box, inner := &d.Boxes[i], indent
		look, shape := looks[box.Style], ""
		switch box.Style {
		case Machine:
			inner += "  "
			fmt.Fprintf(out, "%ssubgraph cluster_%d {\n%sstyle=\"rounded,filled\"; fillcolor=%q; color=%q\n", indent, i, inner, look.fill, look.stroke)
		case Start:
			shape = ", shape=point, height=0.12"
		}
		fmt.Fprintf(out, "%sn%d [label=%s, fillcolor=%q, color=%q%s]\n", inner, i, dotText(box.Lines), look.fill, look.stroke, shape)
		if box.Style == Machine {
			d.writeDOTBoxes(out, n, i, inner)
			fmt.Fprintf(out, "%s}\n", indent)
		}
	}
}

func dotText(lines []Line) string { return `"` + strings.Join(texts(lines, escapeDOT), `\n`) + `"` }

// escapeDOT includes the ampersand, since Graphviz reads HTML's entities in any label.
var escapeDOT = strings.NewReplacer(`\`, `\\`, `"`, `\"`, "&", "&amp;").Replace
