package splice

import (
	"errors"
	"slices"
	"strings"
	"unicode"

	"go.yaml.in/yaml/v3"
)

// commentWidth is the column at which a new comment wraps.
const commentWidth = 110

// comments returns those in a stretch that holds n, or holds no value if n is nil.
func (s *source) comments(within span, n *yaml.Node) (found []string) {
	gap := func(to int) {
		found = append(found, s.comment().FindAllString(s.text[within.start:max(within.start, to)], -1)...)
	}
	var walk func(*yaml.Node)
	walk = func(n *yaml.Node) {
		if at := s.spans[n]; !isCollection(n) {
			if isBlockText(n) {
				at.start = s.lineEnd(s.content(at.start))
			}
			gap(at.start)
			within.start = max(within.start, at.end)
		}
		for _, inner := range n.Content {
			walk(inner)
		}
	}
	if n != nil {
		walk(n)
	}
	gap(within.end)
	return found
}

// isComment reports whether a line, or the end of one, is a comment and nothing else.
func (s *source) isComment(line string) bool {
	line = strings.TrimSpace(line)
	return line != "" && s.comment().FindString(line) == line
}

// above returns where the comment lines directly over an entry begin. Those over the
// file's first line are the file's, and those further in belong to the entry before.
func (s *source) above(container *yaml.Node, i int) int {
	start, floor := s.entries[container][i].start, 0
	if i > 0 {
		floor = s.entries[container][i-1].end
	}
	if !s.beginsLine(start) {
		return start
	}
	top := s.lineStart(start)
	for top > floor && (i > 0 || container != s.body || s.isFlow(container)) {
		previous := s.lineStart(top - 1)
		if line := s.text[previous:top]; previous < floor || !s.isComment(line) || i > 0 && len(indentOf(line)) > s.column(start) {
			break
		}
		top = previous
	}
	return top
}

// below returns the end of an entry's last line, or of the comments further in that follow it.
func (s *source) below(e entry) int {
	end := s.lineEnd(e.end)
	for end < len(s.text) {
		line := s.text[end+1 : s.lineEnd(end+1)]
		if !s.isComment(line) || len(indentOf(line)) <= s.column(e.start) {
			break
		}
		end += 1 + len(line)
	}
	return end
}

// beside returns the rest of an entry's last line, after any comma, and whether the comments
// there and above are its own. In brackets they are only if it has its lines to itself.
func (s *source) beside(container *yaml.Node, i int) (rest span, own bool) {
	e := s.entries[container][i]
	rest = span{e.end, s.lineEnd(e.end)}
	if !s.isFlow(container) {
		return rest, true
	}
	if comma := s.skip(e.end, ""); s.is(comma, ",") {
		if comma > rest.end || !isBlank(s.text[e.end:comma]) {
			return rest, false
		}
		rest.start = comma + 1
	}
	text := s.text[rest.start:rest.end]
	return rest, s.isBracketed(container) && s.beginsLine(e.start) && (isBlank(text) || s.isComment(text))
}

// restyle writes the comments of YAML for JSON, or those of JSON for YAML.
func restyle(comments []string, forJSON bool) (lines []string) {
	for _, comment := range comments {
		if forJSON {
			lines = append(lines, "//"+comment[1:])
			continue
		}
		if inner, ok := strings.CutPrefix(comment, "/*"); ok {
			comment = "//" + strings.TrimSuffix(inner, "*/")
		}
		for line := range strings.Lines(comment[2:]) {
			lines = append(lines, "#"+strings.TrimRight(line, " \t\n"))
		}
	}
	return lines
}

// TakesComments is false of a JSON file that has none, which other programs may need to read.
func (d *Doc) TakesComments() bool {
	return !d.json || len(d.Comments()) > 0
}

// commentSpans returns the lines over an entry, and the rest of its first line if no value goes on from there.
// Only an entry of a block that begins its line has room for comments.
func (d *Doc) commentSpans(path Path) (above, beside span, ok bool) {
	if len(path) == 0 {
		return above, beside, false
	}
	container, i, ok := d.locate(path)
	if !ok || d.isFlow(container) || !d.beginsLine(d.entries[container][i].start) || container == d.body && i == 0 {
		return above, beside, false
	}
	e := d.entries[container][i]
	beside = span{e.end, max(e.end, d.lineEnd(e.start))}
	if d.spans[e.value].start > d.lineEnd(e.after) {
		beside = span{e.after, d.lineEnd(e.after)}
	}
	return span{d.above(container, i), d.lineStart(e.start)}, beside, true
}

// Comment returns the words of the comments over and beside an entry, and whether it has room for any.
func (d *Doc) Comment(path Path) (words string, ok bool) {
	above, beside, ok := d.commentSpans(path)
	comments := slices.Concat(d.comments(above, nil), d.comments(beside, nil))
	for i, comment := range comments {
		comments[i] = strings.TrimSpace(comment[1:])
	}
	return strings.Join(comments, " "), ok
}

// SetComment replaces what [Doc.Comment] returns. One that stood only beside its entry stays there.
func (d *Doc) SetComment(path Path, text string) {
	above, beside, ok := d.commentSpans(path)
	if !ok {
		d.fail(errors.New("there is no room for a comment here; write it in the text"))
		return
	}
	words := strings.FieldsFunc(text, func(r rune) bool { return unicode.IsSpace(r) || unicode.IsControl(r) })
	if len(words) > 0 && above.start == above.end && len(d.comments(beside, nil)) > 0 {
		d.commit(change{beside, indentOf(d.text[beside.start:]) + "# " + strings.Join(words, " ")})
		return
	}
	lines, start := "", d.text[above.end:d.skip(above.end, "")]+"#"
	for len(words) > 0 {
		line := start
		for len(words) > 0 && (line == start || len(line)+len(words[0]) < commentWidth) {
			line, words = line+" "+words[0], words[1:]
		}
		lines += line + "\n"
	}
	d.commit(change{above, lines}, change{span: beside})
}

// Comments returns all that come with the value, as they are written.
func (v Value) Comments() []string { return slices.Concat(v.above, v.inside, v.besideComments()) }

// Comments returns all of the file's, as they are written.
func (d *Doc) Comments() []string { return d.comments(span{0, len(d.text)}, d.body) }

// AddComments writes some that were in this file over a value.
func (d *Doc) AddComments(path Path, comments []string) {
	if v := d.Copy(path); d.err == nil && len(comments) > 0 {
		v.above, v.beside = comments, ""
		d.put(path, v)
	}
}
