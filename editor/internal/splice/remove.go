package splice

import (
	"slices"
	"strings"

	"go.yaml.in/yaml/v3"
)

// Remove takes an entry out, with its own comments over and beside it.
func (d *Doc) Remove(path Path) {
	container, i, ok := d.locate(path)
	if !ok {
		return
	}
	for _, p := range d.tracked {
		if p.Within(path) {
			*p = nil
		}
	}
	if container.Kind == yaml.SequenceNode {
		d.shift(path.Parent(), i+1, -1)
	}
	var changes []change
	switch {
	case d.isBracketed(container):
		changes = d.removeFromFlow(container, i)
	case len(d.entries[container]) > 1 || len(path) == 1:
		changes = []change{{span: d.removeFromBlock(container, i)}}
	default:
		outer, at, _ := d.locate(path.Parent())
		changes = []change{d.removeLast(container, d.entries[outer][at])}
	}
	container.Content = slices.Delete(container.Content, i*width(container), (i+1)*width(container))
	d.commit(changes...)
}

func (s *source) removeFromBlock(container *yaml.Node, i int) span {
	entries := s.entries[container]
	gone := span{s.above(container, i), min(s.lineEnd(entries[i].end)+1, len(s.text))}
	switch blankAbove := strings.HasSuffix(s.text[:gone.start], "\n\n"); {
	case !s.beginsLine(entries[i].start): // the next entry moves up beside the dash
		gone.end = len(s.text) - len(strings.TrimLeft(s.text[gone.end:], " \n"))
	case i > 0 && blankAbove && (i == len(entries)-1 || s.is(gone.end, "\n")):
		gone.start--
	case i == 0 && s.is(gone.end, "\n"):
		gone.end++
	}
	if gone.end == len(s.text) && !strings.HasSuffix(s.text, "\n") {
		gone.start = max(0, gone.start-1)
	}
	return gone
}

// removeLast leaves empty brackets in the place of a block, which is the value of outer.
func (s *source) removeLast(container *yaml.Node, outer entry) change {
	brackets, only := flow(&yaml.Node{Kind: container.Kind, Anchor: container.Anchor}, false), s.entries[container][0]
	if s.isFlow(container) {
		return change{s.spans[container], brackets}
	}
	kept := s.comments(span{outer.after, s.above(container, 0)}, nil)
	if len(kept) > 0 {
		brackets += " " + indent(strings.Join(kept, "\n"), s.margin(only.start))
	}
	return change{span{outer.after, s.lineEnd(only.end)}, " " + brackets}
}

func (s *source) removeFromFlow(container *yaml.Node, i int) []change {
	entries := s.entries[container]
	gone := entries[i].span
	comma := s.skip(gone.end, "")
	if !s.is(comma, ",") {
		if comma = -1; i > 0 {
			comma = s.skip(entries[i-1].end, "")
		}
	}
	switch rest, own := s.beside(container, i); {
	case own:
		gone = span{s.above(container, i), rest.end + 1}
	case comma >= gone.end && isBlank(s.text[gone.end:comma]):
		if gone.end = comma + 1; s.is(gone.end, " ") && !s.isComment(s.text[gone.end:s.lineEnd(gone.end)]) {
			gone.end++
		}
	case comma >= 0 && comma < gone.start && isBlank(s.text[comma+1:gone.start]):
		gone.start = comma
	}
	switch lone := (change{span: span{comma, comma + 1}}); {
	case comma >= gone.end:
		return []change{{span: gone}, lone}
	case comma >= 0 && comma < gone.start:
		return []change{lone, {span: gone}}
	}
	return []change{{span: gone}}
}
