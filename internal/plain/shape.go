package plain

import (
	"reflect"
	"strconv"
	"strings"
)

// shape is a parsed layout: the type that a value had when it was saved.
type shape struct {
	text    string
	kind    reflect.Kind // Slice, Array, Struct, or Invalid for all that has no parts
	version int
	length  int      // of an array
	names   []string // of a struct's fields
	parts   []*shape // those fields, or a list's one element
}

// parseLayout returns nil for text that Layout could not have given.
func parseLayout(layout string) *shape {
	p := layoutParser{rest: layout}
	if s := p.shape(); !p.failed && p.rest == "" {
		return s
	}
	return nil
}

type layoutParser struct {
	rest   string
	open   []*shape
	failed bool
}

func (p *layoutParser) shape() *shape {
	s, start := &shape{version: 1}, p.rest
	if p.skip("^") {
		if up := p.number(); up >= 1 && up <= len(p.open) {
			return p.open[len(p.open)-up]
		}
		p.failed = true
	}
	if p.failed = p.failed || len(p.open) > maxDepth; p.failed {
		return s
	}
	p.open = append(p.open, s)
	if p.skip("v") {
		s.version = p.number()
	}
	switch {
	case p.skip("[]"):
		s.kind, s.parts = reflect.Slice, []*shape{p.shape()}
	case p.skip("["):
		s.kind, s.length = reflect.Array, p.number()
		p.expect("]")
		s.parts = []*shape{p.shape()}
	case p.skip("{"):
		s.kind = reflect.Struct
		for more := true; more && !p.failed; more = p.skip(",") {
			s.names = append(s.names, p.until(":"))
			p.expect(":")
			s.parts = append(s.parts, p.shape())
		}
		p.expect("}")
	default:
		p.until(",}")
	}
	p.open, s.text = p.open[:len(p.open)-1], start[:len(start)-len(p.rest)]
	return s
}

func (p *layoutParser) skip(prefix string) (found bool) {
	p.rest, found = strings.CutPrefix(p.rest, prefix)
	return found
}

func (p *layoutParser) expect(prefix string) { p.failed = !p.skip(prefix) || p.failed }

// until takes the text before the first of the stops.
func (p *layoutParser) until(stops string) (text string) {
	end := strings.IndexAny(p.rest, stops)
	if end < 0 {
		end = len(p.rest)
	}
	text, p.rest = p.rest[:end], p.rest[end:]
	return text
}

func (p *layoutParser) number() int {
	digits := len(p.rest) - len(strings.TrimLeft(p.rest, "0123456789"))
	n, err := strconv.Atoi(p.rest[:digits])
	p.rest, p.failed = p.rest[digits:], p.failed || err != nil
	return n
}

func (s *shape) isNumber() bool {
	return strings.HasPrefix(s.text, "int") || strings.HasPrefix(s.text, "uint") || strings.HasPrefix(s.text, "float")
}
