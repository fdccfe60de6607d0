package document_test

import (
	"fmt"
	"reflect"
	"strings"
	"testing"
	"time"

	"github.com/ebimiso/ebimiso/ai"
	"github.com/ebimiso/ebimiso/internal/document"
)

func TestScalars(t *testing.T) {
	parse := func(text string, like any) (any, error) {
		v := reflect.New(reflect.TypeOf(like)).Elem()
		err := document.ParseScalar(text, v)
		return v.Interface(), err
	}
	for text, want := range map[string]any{
		"YES": true, "off": false, " 3 ": 3, "3.0": 3, "1e3": 1000, "010": 10, "0x1F": 31, "1_000": 1000, "+4": 4, "255": uint8(255),
		"9007199254740993": int64(9007199254740993), ".5": 0.5, " a ": " a ", "Running": ai.Running,
		"400ms": 400 * time.Millisecond, "1.5": 1500 * time.Millisecond, "1m 30S": 90 * time.Second,
	} {
		if got, err := parse(text, want); got != want || err != nil {
			t.Errorf("%q is %v, %v; want %v", text, got, err, want)
		}
	}
	for _, c := range []struct {
		text string
		like any
		want string
	}{
		{"0,5", 0.0, "a comma"}, {"1,000", 0, "a comma"}, {"1,5s", time.Second, "a comma"},
		{"1.5", 0, "whole number"}, {"256", uint8(0), "out of range"}, {"-1", uint(0), "out of range"}, {"1e39", float32(0), "out of range"},
		{"NaN", 0.0, "use a number"}, {"inf", 0.0, "use a number"}, {"NaN", time.Second, "use a duration"}, {"1e30", time.Second, "use a duration"},
		{"maybe", false, "true or false"}, {"7", ai.Entity(0), "cannot name an entity"},
	} {
		if got, err := parse(c.text, c.like); err == nil || !strings.Contains(err.Error(), c.want) {
			t.Errorf("%q as a %T is %v, %v; want an error with %q", c.text, c.like, got, err, c.want)
		}
	}
}

func TestSyntaxErrorsGiveTheirOwnLine(t *testing.T) {
	const tail = "\n\n# more\nx: 1\ny: 2\n"
	for _, c := range []struct{ file, text, want string }{
		{"a.yaml", "id: a\nroot:\n  sequence:\n    - A\n    - B\n   - C" + tail, "6:1: did not find expected key; check this line's indentation"},
		{"a.yaml", "id: a\n\nroot: {sequence: [A, B}" + tail, "3:1: did not find expected ',' or ']'"},
		{"a.yaml", "id: a\n\nroot: [A, B" + tail, "3:1: did not find expected ',' or ']'"},
		{"a.yaml", "id: a\n\nroot: *nope" + tail, "3:1: unknown anchor 'nope'"},
		{"a.yaml", "id: a\n\nroot: A\x01" + tail, "3:1: control characters"},
		{"a.yaml", "id: a\r\rroot: {log: \"abc" + tail, "3:1: found unexpected end of stream; close the quotes"},
		{"a.yaml", "id: \"abc" + tail, "1:1: found unexpected end of stream; close the quotes"},
		{"a.yaml", "id: a\nroot:\n  log: a: b" + tail, "3:1: mapping values are not allowed"},
		{"a.yaml", "id: a\nroot\n" + tail, "2:1: could not find expected ':'"},
		{"a.yaml", "id: a\nroot:\n\tlog: a" + tail, "3:1: this line is indented with a tab"},
		{"a.yaml", "# note\nformat:\u00a01\nid: a\n", "2:1: this line has a no-break space"},
		{"a.yaml", "```yaml\nid: a\n```", "1:1: this line is a Markdown code fence"},
		{"a.yaml", "id: a\n---\nid: b", "3:1: a second document begins here"},
		{"a.yaml", "i\x00d\x00", "1:1: the file has NUL bytes, as UTF-16"},
		{"a.yaml", "a: &a [*a]", "1:8: *a is inside the value that it repeats"},
		{"a.json", "{\n\t\"é\": 1\n\t\"b\": 2\n}", `3:2: invalid character '"' after object key:value pair`},
		{"a.json", "{\n\"wait\": 0,5}", "2:11: this number has a decimal comma"},
		{"a.json", "{\n\"a\": [1,", "2:8: unexpected end of JSON input"},
		{"a.json", `{"wait": NaN}`, "1:10: JSON has no NaN or Infinity"},
		{"a.json", "```json\n{}\n```", "1:1: this line is a Markdown code fence"},
		{"a.json", "{}\n/* never ends", "2:1: invalid character '/'"},
	} {
		doc := document.ReadYAML(c.file, []byte(c.text))
		if got := doc.Problems.Error(); doc.Body != nil || !strings.HasPrefix(got, c.file+":"+c.want) {
			t.Errorf("%q\n got %s\nwant %s", c.text, got, c.want)
		}
	}
}

func TestJSONValuesKnowTheirPlaces(t *testing.T) {
	doc := document.ReadYAML("a.json", []byte("{ /* \"x\" */\n\t\"é\\/\": [1, 2.5, \"\\ud83d\\ude00 // ,]\",\n true, null,], // note\n}"))
	if doc.Body == nil {
		t.Fatal(doc.Problems)
	}
	var got []string
	for _, n := range append(doc.Body.Content[:1:1], doc.Body.Content[1].Content...) {
		got = append(got, fmt.Sprintf("%d:%d %s %s", n.Line, n.Column, n.Tag, n.Value))
	}
	want := []string{"2:2 !!str é/", "2:10 !!int 1", "2:13 !!float 2.5", "2:18 !!str 😀 // ,]", "3:2 !!bool true", "3:8 !!null null"}
	if !reflect.DeepEqual(got, want) {
		t.Errorf("got %q\nwant %q", got, want)
	}
}

func TestWarningsNeverCrowdOutAnError(t *testing.T) {
	var doc document.Document
	for range 2 * document.MaxProblems {
		doc.Warnf(document.At{}, "odd")
	}
	doc.Errorf(document.At{}, "wrong")
	if err := doc.Problems.Err(); len(doc.Problems) != document.MaxProblems+1 || err == nil || err.Error() != "wrong" {
		t.Errorf("got %d problems and the error %v", len(doc.Problems), err)
	}
}
