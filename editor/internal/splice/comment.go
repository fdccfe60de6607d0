package splice

import (
	"errors"
	"strings"
)

// commentWidth is the column at which a new comment wraps.
const commentWidth = 110

// commentSpans returns the lines over an entry, and the rest of its line if it has only one.
// Only an entry of a block that begins its line has room for comments.
func (d *Doc) commentSpans(path Path) (above, beside span, ok bool) {
	container, i, ok := d.locate(path)
	if !ok || d.isFlow(container) || !d.beginsLine(d.entries[container][i].start) || container == d.body && i == 0 {
		return above, beside, false
	}
	e := d.entries[container][i]
	return span{d.above(container, i), d.lineStart(e.start)}, span{e.end, max(e.end, d.lineEnd(e.start))}, true
}

// Comment returns the words of the comments over and beside an entry, and whether it has room for any.
func (d *Doc) Comment(path Path) (words string, ok bool) {
	above, beside, ok := d.commentSpans(path)
	comments := append(d.comments(above, nil), d.comments(beside, nil)...)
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
	words := strings.Fields(text)
	if len(words) > 0 && above.start == above.end && len(d.comments(beside, nil)) > 0 {
		d.commit(change{beside, " # " + strings.Join(words, " ")})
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
