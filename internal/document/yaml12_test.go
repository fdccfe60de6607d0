package document_test

import (
	"fmt"
	"strings"
	"testing"

	"go.yaml.in/yaml/v3"

	"github.com/ebimiso/ebimiso/internal/document"
)

// placed lists the single values of a file, each behind its place.
func placed(n *yaml.Node) (values []string) {
	if n.Kind == yaml.ScalarNode {
		return []string{fmt.Sprintf("%d:%d %s", n.Line, n.Column, n.Value)}
	}
	for _, inner := range n.Content {
		values = append(values, placed(inner)...)
	}
	return values
}

func TestYAML12LoadsWithEveryValueInItsPlace(t *testing.T) {
	for text, want := range map[string]string{
		"{log: Who goes there?}":             "1:2 log|1:7 Who goes there?",
		"[Ready?, Go]":                       "1:2 Ready?|1:10 Go",
		"{é?: a ? b, c: ???, d: $ok?}":       "1:2 é?|1:6 a ? b|1:13 c|1:16 ???|1:21 d|1:24 $ok?",
		"[Who\n  goes?, 'a, ?', \"b?\"]":     "1:2 Who goes?|2:10 a, ?|2:18 b?",
		"? a\n: [b?]\nc: |\n  ? d?\n":        "1:3 a|2:4 b?|3:1 c|3:4 ? d?\n",
		"- ? a\n  : {? b: c?}":               "1:5 a|2:8 b|2:11 c?",
		"[\"\\uFDD1\", \ufdd0?]":             "1:2 \ufdd1|1:12 \ufdd0?",
		"%YAML 1.2\n---\na: b":               "3:1 a|3:4 b",
		"# c\n\n%YAML  1.2 # c\n--- [a?, b]": "4:6 a?|4:10 b",
		"[\"a\n%YAML 1.2\"]":                 "1:2 a %YAML 1.2",
	} {
		doc := document.ReadYAML("a.yaml", []byte(text))
		if doc.Body == nil {
			t.Errorf("%q: %v", text, doc.Problems)
		} else if got := strings.Join(placed(doc.Body), "|"); got != want {
			t.Errorf("%q\n got %q\nwant %q", text, got, want)
		}
	}
}

func TestFaultsBesideYAML12NameTheirOwnCause(t *testing.T) {
	for text, want := range map[string]string{
		"a: [b?]\nc: [d}\ne: 1\n":      "2:1: did not find expected ',' or ']'",
		"a: 1\nc: [d?}\ne: 1\n":        "2:1: did not find expected ',' or ']'",
		"a: [Who\n  ? goes]\nb: 1\n":   "2:1: inside brackets, a ? that begins a line marks a key; put the text in quotes",
		"%YAML 2.0\n---\na: b\n":       "1:1: found incompatible YAML document; write %YAML 1.2",
		"# c\n%YAML 1.2\na: b\nc: d\n": "3:1: a line of --- must follow the %YAML line; add one above this",
	} {
		if got := document.ReadYAML("a.yaml", []byte(text)).Problems.Error(); !strings.HasPrefix(got, "a.yaml:"+want) {
			t.Errorf("%q\n got %s\nwant %s", text, got, want)
		}
	}
}
