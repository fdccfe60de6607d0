package splice

import (
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"go.yaml.in/yaml/v3"

	"github.com/ebimiso/ebimiso/internal/document"
)

// End is the index after a collection's last entry.
const End = 1 << 30

// Set puts a value at a path, and makes the mappings on the way that are missing.
// A single value that takes the place of another keeps its anchor, and text its quotes.
func (d *Doc) Set(path Path, v Value) {
	switch old := d.At(path); {
	case d.err != nil:
	case old != nil:
		d.put(path, d.adapt(v).like(old))
	default:
		if parent := d.At(path.Parent()); parent == nil || document.IsNull(parent) {
			d.Set(path.Parent(), Mapping())
		} else if parent.Kind == yaml.SequenceNode {
			d.fail(fmt.Errorf("the file has a list at %s, with no place for %q; change it in the text", path.Parent(), path[len(path)-1]))
		}
		d.Insert(path.Parent(), End, path[len(path)-1], v)
	}
}

// Update is Set, but it changes only the items that differ in a list that keeps its length, in a block list
// that gains or loses one item, and in a mapping that keeps its keys. The others keep their spelling and their comments.
func (d *Doc) Update(path Path, v Value) {
	switch old := d.At(path); {
	case old == nil || old.Kind != v.node.Kind || hasAnchors(v.node):
		d.Set(path, v)
	case old.Kind == yaml.SequenceNode && len(old.Content) == len(v.node.Content):
		for i, item := range v.node.Content {
			d.updateItem(path.To(strconv.Itoa(i)), item)
		}
	case old.Kind == yaml.MappingNode && slices.Equal(keysOf(old), keysOf(v.node)):
		for i, key := range keysOf(v.node) {
			d.updateItem(path.To(key), v.node.Content[2*i+1])
		}
	case old.Kind != yaml.SequenceNode || d.isFlow(old) || !d.addOrRemoveItem(path, old.Content, v.node.Content):
		d.Set(path, v)
	}
}

func (d *Doc) updateItem(path Path, item *yaml.Node) {
	if d.err == nil && !same(d.At(path), item) {
		d.Update(path, Value{node: item, text: Line(item)})
	}
}

func keysOf(mapping *yaml.Node) (keys []string) {
	for i := 0; i < len(mapping.Content); i += 2 {
		keys = append(keys, mapping.Content[i].Value)
	}
	return keys
}

// addOrRemoveItem turns one list into another, and reports false if one item more or less does not do that.
func (d *Doc) addOrRemoveItem(path Path, old, items []*yaml.Node) bool {
	i := 0
	for i < min(len(old), len(items)) && same(old[i], items[i]) {
		i++
	}
	switch {
	case len(items) == len(old)+1 && slices.EqualFunc(old[i:], items[i+1:], same):
		d.Insert(path, i, "", Value{node: items[i], text: Line(items[i])})
	case len(items) == len(old)-1 && len(items) > 0 && slices.EqualFunc(old[i+1:], items[i:], same):
		d.Remove(path.To(strconv.Itoa(i)))
	default:
		return false
	}
	return true
}

// Swap puts a value in the place of another, and returns that as [Doc.Copy] does.
func (d *Doc) Swap(path Path, v Value) Value {
	old := d.Copy(path)
	if old.beside != "" {
		end := d.spans[d.At(path)].end
		d.commit(change{span: span{end, d.lineEnd(end)}})
	}
	d.put(path, d.adapt(v))
	return old
}

func (d *Doc) put(path Path, v Value) {
	if len(path) > 0 && v.wantsBlock() {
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

func (d *Doc) replace(path Path, v Value) {
	container, i, ok := d.locate(path)
	if !ok {
		return
	}
	write := d.replaceInBlock
	if d.isFlow(container) {
		write = d.replaceInFlow
	}
	c := write(d.entries[container][i], v)
	container.Content[(i+1)*width(container)-1] = v.node
	d.commit(c)
}

func (s *source) replaceInFlow(e entry, v Value) change {
	old := s.spans[e.value]
	text := v.inFlow().withCommentsAbove("")
	switch {
	case old.start < old.end:
	case e.key != nil && e.after == s.spans[e.key].end: // as in {idle}
		text = ": " + text
	default:
		text = " " + text
	}
	return change{old, s.partedFrom(old.start, indent(text, s.margin(e.start)))}
}

// partedFrom puts the space before a comment that YAML wants, if the text at an offset would lack it.
func (s *source) partedFrom(at int, text string) string {
	if strings.HasPrefix(text, "#") && !s.is(at-1, " \t\n") {
		return " " + text
	}
	return text
}

func (s *source) replaceInBlock(e entry, v Value) change {
	old, margin, firstLine := s.spans[e.value], s.margin(e.start), s.lineEnd(e.after)
	rest := s.text[old.end:s.lineEnd(old.end)]
	comments := s.comments(span{e.after, old.start}, nil)
	beginsWithComment := s.isComment(s.text[e.after:firstLine])
	switch {
	case isBlockText(e.value):
		v.beside += besideOf(s.comments(old, e.value))
	case old.end <= firstLine && !isBlank(rest) && (v.block || isBlockText(v.node) || v.beside != "" || len(v.above) > 0):
		// It stays on the entry's line, lest it pass for the comment of something inside.
		comments, beginsWithComment, old.end = []string{strings.TrimSpace(rest)}, true, firstLine
	}
	wasBlock := isCollection(e.value) && !s.isBracketed(e.value)
	if old == s.spans[e.value] && old.start < old.end && !wasBlock && !v.block && v.text != "" && len(v.above) == 0 {
		return change{old, indent(v.text+v.beside, margin)}
	}
	text := v.inBlock(e.key != nil)
	if comments = append(comments, v.above...); len(comments) > 0 {
		lead := "\n"
		if beginsWithComment || e.key == nil && len(v.above) == len(comments) {
			lead = " "
		}
		if text = strings.TrimLeft(text, " \n"); text != "" {
			text = "\n  " + text
		}
		text = indent(lead+strings.Join(comments, "\n"), "  ") + text
	}
	return change{span{e.after, old.end}, indent(text, margin)}
}

// unfold rewrites a collection in brackets, and those around it, with an entry
// on each line. It leaves alone any that would lose a comment or an anchor.
func (d *Doc) unfold(path Path) {
	n := d.At(path)
	if d.err != nil || d.json || n == nil || !d.isFlow(n) || len(path) == 0 || !d.isBare(n) {
		return
	}
	if d.unfold(path.Parent()); d.err != nil || d.isFlow(d.At(path.Parent())) || len(n.Content) == 0 {
		return
	}
	n = d.At(path)
	var lines []string
	for _, e := range d.entries[n] {
		head, v := "-", d.value(e.value, d.column(e.start))
		if e.key != nil {
			head = d.value(e.key, 0).text + ":"
		}
		if strings.Contains(v.text, "\n") { // its lines may be indented in any way
			v.text = flow(v.node, false)
		}
		lines = append(lines, head+v.inBlock(e.key != nil))
	}
	d.replace(path, Value{node: n, text: strings.Join(lines, "\n"), block: true})
}

// isBare reports whether a collection has no anchor, tag or comment to lose.
func (s *source) isBare(n *yaml.Node) bool {
	return n.Anchor == "" && ownTag(n) == "" && len(s.comments(s.spans[n], n)) == 0
}

// Insert adds an entry to a list or, under a key, to a mapping, and returns its path.
func (d *Doc) Insert(path Path, index int, key string, v Value) Path {
	if v = d.adapt(v); v.wantsBlock() {
		d.unfold(path)
	}
	container := d.At(path)
	if d.err == nil && (container == nil || !isCollection(container)) {
		d.fail(fmt.Errorf("the file has no list or mapping at %s; if that is an alias, edit what it repeats", path))
	}
	if d.err != nil {
		return nil
	}
	index = max(0, min(index, len(d.entries[container])))
	added, head, step := []*yaml.Node{v.node}, "-", strconv.Itoa(index)
	if container.Kind == yaml.MappingNode {
		name := Text(key).node
		if d.index(container, name.Value) >= 0 {
			d.fail(errTaken(key))
			return nil
		}
		added, head, step = []*yaml.Node{name, v.node}, keyText(name, d.json)+":", name.Value
	} else {
		d.shift(path, index, 1)
	}
	lines := strings.Join(append(slices.Clone(v.above), head+v.inBlock(head != "-")), "\n")
	empty := len(d.entries[container]) == 0
	opensOut := empty && len(path) > 0 && !d.isFlow(d.At(path.Parent())) && d.isBare(container)
	container.Content = slices.Insert(container.Content, index*width(container), added...)
	switch {
	case empty && len(path) == 0 && !d.isBracketed(container):
		d.commit(d.firstEntry(lines, head, v))
	case opensOut:
		d.replace(path, Value{node: container, text: lines, block: true})
	case d.isFlow(container):
		d.commit(d.insertInFlow(container, index, head, v)...)
	default:
		d.commit(d.insertInBlock(container, index, lines))
	}
	return path.To(step)
}

func errTaken(key string) error { return fmt.Errorf("%q is there already; use another name", key) }

var documentEnd = regexp.MustCompile(`(?m)^\.\.\.`)

// firstEntry fills a file that has comments at most.
func (s *source) firstEntry(lines, head string, v Value) change {
	if s.json {
		lines = "{" + head + " " + v.text + "}"
	} else if end := documentEnd.FindStringIndex(s.text); end != nil {
		return change{span{end[0], end[0]}, lines + "\n"}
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
		at, text = s.below(entries[index-1]), indent(gap+lines, margin)
	} else if !s.beginsLine(entries[0].start) {
		text = text[len(margin):] + margin
	}
	return change{span{at, at}, text}
}

func (s *source) insertInFlow(container *yaml.Node, index int, head string, v Value) []change {
	if head == "-" {
		head = ""
	} else {
		head += " "
	}
	v = v.inFlow()
	insert := func(at int, text string) change { return change{span{at, at}, s.partedFrom(at, text)} }
	entries, whole := s.entries[container], s.spans[container]
	if len(entries) == 0 {
		return []change{insert(s.content(whole.start)+1, indent(v.withCommentsAbove(head), s.margin(whole.start)))}
	}
	near := min(index, len(entries)-1)
	margin, last := s.margin(entries[near].start), entries[len(entries)-1].end
	if rest, own := s.beside(container, near); own {
		lines := margin + indent(strings.Join(append(slices.Clone(v.above), head+v.text), "\n"), margin)
		switch {
		case index < len(entries):
			return []change{insert(s.above(container, index), lines+","+v.beside+"\n")}
		case rest.start > last: // the last entry has a comma too
			return []change{insert(rest.end, "\n"+lines+","+v.beside)}
		}
		return []change{insert(last, ","), insert(rest.end, "\n"+lines+v.beside)}
	}
	text, gap := indent(v.withCommentsAbove(head), margin), " "
	if s.beginsLine(entries[near].start) {
		gap = "\n" + margin
	}
	changes := []change{insert(last, ","+gap+text)}
	if index < len(entries) {
		changes = []change{insert(entries[index].start, text+","+gap)}
	}
	if !s.isBracketed(container) {
		changes = slices.Concat([]change{insert(whole.start, "{")}, changes, []change{insert(whole.end, "}")})
	}
	return changes
}

// Rename changes the key at the end of a path, and keeps its quotes.
func (d *Doc) Rename(path Path, key string) {
	container, i, ok := d.locate(path)
	if !ok {
		return
	}
	name, old := Text(key).node, d.entries[container][i].key
	if other := d.index(container, name.Value); old == nil || other >= 0 && other != i {
		d.fail(errTaken(key))
		return
	}
	for _, p := range d.tracked {
		if p.Within(path) {
			(*p)[len(path)-1] = name.Value
		}
	}
	name.Style, name.Anchor = old.Style&quotes, old.Anchor
	container.Content[2*i] = name
	d.commit(change{d.spans[old], flow(name, d.json)})
}
