package splice

import (
	"encoding/json"
	"path"
	"regexp"
	"strings"
	"unicode/utf8"

	"go.yaml.in/yaml/v3"

	"github.com/ebimiso/ebimiso/internal/document"
)

// source is a text, with the stretch that each value takes in it. The parser
// tells only where values begin.
type source struct {
	text    string
	json    bool
	body    *yaml.Node
	spans   map[*yaml.Node]span
	entries map[*yaml.Node][]entry

	at     document.At // of offset; values are measured in order
	offset int
}

type span struct{ start, end int }

// entry is an item of a list from its dash on, or a key with its value.
type entry struct {
	span
	after      int // the dash or the colon
	key, value *yaml.Node
}

func read(name string, data []byte) (*source, error) {
	doc := document.ReadYAML(name, data)
	if doc.Body == nil {
		return nil, doc.Problems
	}
	text, _ := doc.Text(data)
	s := &source{text: text, body: doc.Body, spans: map[*yaml.Node]span{}, entries: map[*yaml.Node][]entry{}, at: document.At{Line: 1, Col: 1}}
	s.json = isJSONName(name) || json.Valid([]byte(text))
	s.measure(s.body, 0)
	return s, nil
}

func isJSONName(name string) bool { return strings.EqualFold(path.Ext(name), ".json") }

// seek returns the offset of a position that is not before the last one sought.
func (s *source) seek(to document.At) int {
	for s.offset < len(s.text) && (s.at.Line < to.Line || s.at.Line == to.Line && s.at.Col < to.Col) {
		r, size := utf8.DecodeRuneInString(s.text[s.offset:])
		s.offset, s.at.Col = s.offset+size, s.at.Col+1
		if r == '\n' || !s.json && (r == '\u0085' || r == '\u2028' || r == '\u2029') {
			s.at = document.At{Line: s.at.Line + 1, Col: 1}
		}
	}
	return s.offset
}

var (
	yamlComment = regexp.MustCompile(`#.*`)
	jsonComment = regexp.MustCompile(`//.*|/\*(?s:.*?)\*/`)
	quoted      = regexp.MustCompile(`^(?s:"(?:[^"\\]|\\.)*"|'(?:[^']|'')*')`)
)

func (s *source) comment() *regexp.Regexp {
	if s.json {
		return jsonComment
	}
	return yamlComment
}

func (s *source) is(i int, chars string) bool {
	return i < len(s.text) && strings.IndexByte(chars, s.text[i]) >= 0
}

// skip passes over white space, comments and any of the characters in also.
func (s *source) skip(i int, also string) int {
	for {
		switch {
		case s.is(i, " \t\n") || s.is(i, also):
			i++
		case s.json && s.is(i, "/") || !s.json && s.is(i, "#"):
			i += max(1, len(s.comment().FindString(s.text[i:])))
		default:
			return i
		}
	}
}

// content passes over a value's anchor and tag.
func (s *source) content(i int) int {
	for s.is(i, "&!") {
		for i < len(s.text) && !s.is(i, " \t\n[{") {
			i++
		}
		i = s.skip(i, "")
	}
	return i
}

func (s *source) isFlow(n *yaml.Node) bool { return s.json || n.Style&yaml.FlowStyle != 0 }

func isCollection(n *yaml.Node) bool {
	return n.Kind == yaml.MappingNode || n.Kind == yaml.SequenceNode
}

func isBlockText(n *yaml.Node) bool { return n.Style&(yaml.LiteralStyle|yaml.FoldedStyle) != 0 }

// isBracketed is false of block collections, and of the pair in [a: b].
func (s *source) isBracketed(n *yaml.Node) bool {
	return s.isFlow(n) && s.is(s.content(s.spans[n].start), "[{")
}

// measure returns where a value ends. One that was left empty stands at from.
func (s *source) measure(n *yaml.Node, from int) int {
	if document.IsNull(n) && n.Value == "" {
		s.spans[n] = span{from, from}
		return from
	}
	start := s.seek(document.Of(n))
	s.spans[n] = span{start, start}
	end := s.content(start)
	switch {
	case n.Kind == yaml.AliasNode:
		end += len("*" + n.Value)
	case isCollection(n):
		end = s.measureEntries(n, end)
	case s.is(end, `"'`):
		end += len(quoted.FindString(s.text[end:]))
	default:
		end = s.measureWords(n, end)
	}
	s.spans[n] = span{start, min(end, len(s.text))}
	return s.spans[n].end
}

// isSpace is false of a no-break space, which YAML takes for a letter.
func isSpace(r rune) bool { return strings.ContainsRune(" \t\n\u0085\u2028\u2029", r) }

// measureWords follows text with no quotes, in which only white space may differ from the value.
func (s *source) measureWords(n *yaml.Node, end int) int {
	if isBlockText(n) {
		end = s.lineEnd(end)
	}
	for word := range strings.FieldsFuncSeq(n.Value, isSpace) {
		if i := strings.Index(s.text[end:], word); i >= 0 {
			end += i + len(word)
		}
	}
	if isBlockText(n) {
		return s.lineEnd(end) // spaces there are part of the value
	}
	return end
}

func (s *source) measureEntries(n *yaml.Node, end int) int {
	bracketed := s.isBracketed(n)
	if bracketed {
		end++
	}
	var entries []entry
	for i := 0; i < len(n.Content); i++ {
		e := entry{after: end}
		switch {
		case n.Kind == yaml.MappingNode:
			e.key, i = n.Content[i], i+1
			e.after = s.measure(e.key, end)
			if colon := s.skip(e.after, ""); s.is(colon, ":") {
				e.after = colon + 1
			}
			e.start = s.spans[e.key].start
		case bracketed:
			e.start = s.skip(end, ",")
			e.after = e.start
		default:
			e.start = s.skip(end, "")
			e.after = min(e.start+1, len(s.text))
		}
		e.value = n.Content[i]
		e.end = s.measure(e.value, e.after)
		entries, end = append(entries, e), e.end
	}
	if s.entries[n] = entries; bracketed {
		end = s.skip(end, ",") + 1
	}
	return end
}

func (s *source) lineStart(i int) int { return strings.LastIndexByte(s.text[:i], '\n') + 1 }

func (s *source) lineEnd(i int) int {
	if n := strings.IndexByte(s.text[i:], '\n'); n >= 0 {
		return i + n
	}
	return len(s.text)
}

func (s *source) column(i int) int { return i - s.lineStart(i) }

func (s *source) beginsLine(i int) bool { return isBlank(s.text[s.lineStart(i):i]) }

func isBlank(text string) bool { return strings.TrimSpace(text) == "" }

// margin returns the white space that puts a line under the offset i.
func (s *source) margin(i int) string {
	if s.json || s.beginsLine(i) {
		return indentOf(s.text[s.lineStart(i):i])
	}
	return strings.Repeat(" ", s.column(i))
}

func indentOf(line string) string { return line[:len(line)-len(strings.TrimLeft(line, " \t"))] }
