package splice

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"go.yaml.in/yaml/v3"

	"github.com/ebimiso/ebimiso/internal/document"
)

// End is the index after a collection's last entry.
const End = 1 << 30

// Set puts a value at a path, and makes the mappings on the way that are missing.
func (d *Doc) Set(path Path, v Value) {
	if d.err == nil && d.At(path) == nil {
		if parent := d.At(path.Parent()); parent == nil || document.IsNull(parent) {
			d.Set(path.Parent(), Mapping())
		}
		d.Insert(path.Parent(), End, path[len(path)-1], v)
		return
	}
	if d.err == nil && len(path) > 0 && v.wantsBlock() {
		d.unfold(path.Parent())
	}
	d.replace(path, v)
}

// Mapping returns an empty mapping.
func Mapping() Value { return Value{node: &yaml.Node{Kind: yaml.MappingNode}, text: "{}"} }

// List returns an empty list.
func List() Value { return Value{node: &yaml.Node{Kind: yaml.SequenceNode}, text: "[]"} }

func width(container *yaml.Node) int {
	if container.Kind == yaml.MappingNode {
		return 2
	}
	return 1
}

// margin returns the white space that puts a line under the offset i.
func (s *source) margin(i int) string {
	if s.json || s.beginsLine(i) {
		line := s.text[s.lineStart(i):i]
		return line[:len(line)-len(strings.TrimLeft(line, " \t"))]
	}
	return strings.Repeat(" ", s.column(i))
}

func (d *Doc) replace(path Path, v Value) {
	container, i, ok := d.locate(path)
	if !ok {
		return
	}
	e := d.entries[container][i]
	old, margin := d.spans[e.value], d.margin(e.start)
	c := change{span: old}
	if d.isFlow(container) {
		comments, text := v.inFlow(d.json)
		if c.text = indent(comments+text, margin); old.start == old.end {
			c.text = " " + c.text
		}
	} else {
		c = change{span{e.after, old.end}, v.inBlock(e.key != nil)}
		if comments := slices.Concat(d.comments(span{e.after, old.start}, nil), v.above); len(comments) > 0 {
			lead := "\n"
			if gap := d.text[e.after:old.start]; e.key == nil || strings.HasPrefix(strings.TrimLeft(gap, " \t"), "#") {
				lead = " "
			}
			c.text = indent(lead+strings.Join(comments, "\n")+"\n", "  ") + "  " + strings.TrimLeft(c.text, " \n")
		}
		c.text = indent(c.text, margin)
	}
	container.Content[(i+1)*width(container)-1] = v.node
	d.commit(c)
}

// unfold rewrites a collection in brackets, and those around it, with an entry
// on each line. It leaves alone any that would lose a comment or an anchor.
func (d *Doc) unfold(path Path) {
	n := d.At(path)
	if d.err != nil || d.json || n == nil || !d.isFlow(n) || len(path) == 0 || len(n.Content) == 0 ||
		n.Anchor != "" || ownTag(n) != "" || len(d.comments(d.spans[n], n)) > 0 {
		return
	}
	if d.unfold(path.Parent()); d.err != nil || d.isFlow(d.At(path.Parent())) {
		return
	}
	n = d.At(path)
	var lines []string
	for _, e := range d.entries[n] {
		head := "-"
		if e.key != nil {
			head = keyText(e.key, false) + ":"
		}
		lines = append(lines, head+" "+flow(e.value, false))
	}
	d.replace(path, Value{node: n, text: strings.Join(lines, "\n"), block: true})
}

// Insert adds an entry to a list or, under a key, to a mapping, and returns its path.
func (d *Doc) Insert(path Path, index int, key string, v Value) Path {
	if v.wantsBlock() {
		d.unfold(path)
	}
	container := d.At(path)
	if d.err == nil && (container == nil || !isCollection(container)) {
		d.fail(fmt.Errorf("the file has no list or mapping at %s; if an alias stands there, edit what it repeats", strings.Join(path, "/")))
	}
	if d.err != nil {
		return nil
	}
	index = max(0, min(index, len(d.entries[container])))
	added, head, step := []*yaml.Node{v.node}, "-", strconv.Itoa(index)
	if container.Kind == yaml.MappingNode {
		name := Text(key).node
		if d.index(container, name.Value) >= 0 {
			d.fail(fmt.Errorf("%q is there already; use another name", key))
			return nil
		}
		added, head, step = []*yaml.Node{name, v.node}, keyText(name, d.json)+":", name.Value
	} else {
		d.shift(path, index, 1)
	}
	lines := strings.Join(append(slices.Clone(v.above), head+v.inBlock(head != "-")), "\n")
	container.Content = slices.Insert(container.Content, index*width(container), added...)
	switch empty := len(d.entries[container]) == 0; {
	case empty && len(path) == 0 && !d.isBracketed(container):
		d.commit(d.firstEntry(lines, head, v))
	case empty && len(path) > 0 && !d.isFlow(d.At(path.Parent())) && container.Anchor == "":
		d.replace(path, Value{node: container, text: lines, block: true})
	case d.isFlow(container):
		d.commit(d.insertInFlow(container, index, head, v)...)
	default:
		d.commit(d.insertInBlock(container, index, lines))
	}
	return path.To(step)
}

// firstEntry fills a file that has comments at most.
func (s *source) firstEntry(lines, head string, v Value) change {
	if s.json {
		lines = "{" + head + " " + flow(v.node, true) + "}"
	}
	if !s.beginsLine(len(s.text)) {
		lines = "\n" + lines
	}
	return change{span{len(s.text), len(s.text)}, lines + "\n"}
}

// isSpaced reports whether blank lines part a block's entries.
func (s *source) isSpaced(container *yaml.Node) bool {
	entries := s.entries[container]
	for i := 1; i < len(entries); i++ {
		if !strings.Contains(s.text[entries[i-1].end:entries[i].start], "\n\n") {
			return false
		}
	}
	return len(entries) > 1
}

func (s *source) insertInBlock(container *yaml.Node, index int, lines string) change {
	entries, gap := s.entries[container], "\n"
	margin := s.margin(entries[0].start)
	if s.isSpaced(container) {
		gap = "\n\n"
	}
	at, text := s.above(container, 0), margin+indent(lines, margin)+gap
	if index > 0 {
		at, text = s.lineEnd(entries[index-1].end), indent(gap+lines, margin)
	} else if !s.beginsLine(entries[0].start) {
		text = text[len(margin):] + margin
	}
	return change{span{at, at}, text}
}

func (s *source) insertInFlow(container *yaml.Node, index int, head string, v Value) []change {
	comments, text := v.inFlow(s.json)
	if head != "-" {
		text = head + " " + text
	}
	insert := func(at int, text string) change { return change{span{at, at}, text} }
	entries, whole := s.entries[container], s.spans[container]
	if len(entries) == 0 {
		return []change{insert(s.content(whole.start)+1, indent(comments+text, s.margin(whole.start)))}
	}
	margin, gap := s.margin(entries[0].start), " "
	if s.beginsLine(entries[0].start) {
		gap = "\n" + margin
	}
	text = indent(comments+text, margin)
	var changes []change
	if last := entries[len(entries)-1].end; index < len(entries) {
		changes = []change{insert(entries[index].start, text+","+gap)}
	} else if rest := s.lineEnd(last); gap != " " && s.skip(last, "") > rest && !s.is(s.skip(last, ""), ",") && !strings.Contains(s.text[last:rest], "/*") {
		changes = []change{insert(last, ","), insert(rest, gap+text)} // a comment stays beside its entry
	} else {
		changes = []change{insert(last, ","+gap+text)}
	}
	if !s.isBracketed(container) {
		changes = slices.Concat([]change{insert(whole.start, "{")}, changes, []change{insert(whole.end, "}")})
	}
	return changes
}

// Rename changes the key at the end of a path.
func (d *Doc) Rename(path Path, key string) {
	container, i, ok := d.locate(path)
	if !ok {
		return
	}
	name, old := Text(key).node, d.entries[container][i].key
	if other := d.index(container, name.Value); old == nil || other >= 0 && other != i {
		d.fail(fmt.Errorf("%q is there already; use another name", key))
		return
	}
	for _, p := range d.tracked {
		if p.Within(path) {
			(*p)[len(path)-1] = name.Value
		}
	}
	container.Content[2*i] = name
	d.commit(change{d.spans[old], keyText(name, d.json)})
}
