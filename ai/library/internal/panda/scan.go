// Package panda reads scripts written for Panda BT 1.x.
package panda

import (
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/ebimiso/ebimiso/internal/document"
)

type tokenKind uint8

const (
	word   tokenKind = iota // a keyword, a task or an enum's name
	quoted                  // a string, without its quotes
	integer
	float
	opening
	closing
)

type token struct {
	kind tokenKind
	text string
	at   document.At
}

// line is the tokens of one line that has any.
type line struct {
	indent int
	tokens []token
}

type scanner struct {
	doc  *document.Document
	rest string
	at   document.At
}

// scan splits text that begins at a position into lines of tokens.
func scan(doc *document.Document, text string, at document.At) []line {
	s := &scanner{doc, text, at}
	var lines []line
	for s.rest != "" && !doc.Full() {
		if l := s.line(); len(l.tokens) > 0 {
			lines = append(lines, l)
		}
	}
	return lines
}

func (s *scanner) take(n int) string {
	taken := s.rest[:n]
	s.rest, s.at = s.rest[n:], s.at.After(taken)
	return taken
}

func (s *scanner) takeWhile(keep func(rune) bool) string {
	n := strings.IndexFunc(s.rest, func(r rune) bool { return !keep(r) })
	if n < 0 {
		n = len(s.rest)
	}
	return s.take(n)
}

// line scans up to a line break, in a block comment too.
func (s *scanner) line() (l line) {
	tabs, spaces := 0, 0
	for s.rest != "" {
		r, size := utf8.DecodeRuneInString(s.rest)
		switch {
		case r == '\n':
			s.take(1)
			return l
		case strings.HasPrefix(s.rest, "//"):
			s.takeWhile(func(r rune) bool { return r != '\n' })
		case strings.HasPrefix(s.rest, "/*"):
			if s.blockComment() {
				return l
			}
		case r == ',':
			s.take(1)
		case unicode.IsSpace(r):
			s.take(size)
			if r == '\t' {
				tabs++
			} else if tabs == 0 {
				spaces++
			}
		default:
			if len(l.tokens) == 0 {
				l.indent = tabs + spaces/2
			}
			if t, ok := s.token(r, size); ok {
				l.tokens = append(l.tokens, t)
			}
		}
	}
	return l
}

// blockComment skips one, and reports whether it held a line break.
func (s *scanner) blockComment() bool {
	end := strings.Index(s.rest[2:], "*/")
	if end < 0 {
		s.doc.Errorf(s.at, "this comment never ends; close it with */")
		end = len(s.rest) - 4
	}
	return strings.Contains(s.take(end+4), "\n")
}

func isWordRune(r rune) bool {
	return r == '_' || r == '.' || unicode.IsLetter(r) || unicode.IsDigit(r) || unicode.IsMark(r)
}

func (s *scanner) token(first rune, size int) (token, bool) {
	at := s.at
	switch {
	case first == '(':
		return token{opening, s.take(1), at}, true
	case first == ')':
		return token{closing, s.take(1), at}, true
	case first == '"':
		s.take(1)
		text := s.takeWhile(func(r rune) bool { return r != '"' && r != '\n' })
		if strings.HasPrefix(s.rest, `"`) {
			s.take(1)
		} else {
			s.doc.Errorf(at, `this string never ends; close it with "`)
		}
		return token{quoted, text, at}, true
	case strings.ContainsRune("+-.0123456789", first):
		return s.number(s.take(1)+s.takeWhile(isWordRune), at)
	case isWordRune(first):
		return token{word, s.takeWhile(isWordRune), at}, true
	case first == utf8.RuneError:
		s.doc.Errorf(at, "this line %s", document.NotUTF8)
	case strings.ContainsRune("'“”„‘’", first):
		s.doc.Errorf(at, `%q does not begin a string; use straight double quotes: "`, first)
	default:
		s.doc.Errorf(at, "%q has no meaning in a script; remove it, or put it in a string or a // comment", first)
	}
	s.take(size)
	s.takeWhile(func(r rune) bool { return r != '\n' })
	return token{}, false
}

func (s *scanner) number(text string, at document.At) (token, bool) {
	digits := strings.Replace(strings.TrimLeft(text[:1], "+-")+text[1:], ".", "", 1)
	switch {
	case digits == "" || strings.Trim(digits, "0123456789") != "":
		s.doc.Errorf(at, "%q is not a number; write it as 3, -2 or 0.5", text)
		return token{float, "0.0", at}, true
	case strings.Contains(text, "."):
		return token{float, text, at}, true
	}
	return token{integer, text, at}, true
}
