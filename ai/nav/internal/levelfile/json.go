package levelfile

import (
	"bytes"
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"reflect"
	"slices"
	"strings"
	"unicode/utf8"
)

// JSON decodes the file. The lists under the bulk keys hold plain numbers, and may be of any length.
func (f File) JSON(into any, bulk ...string) error {
	if !utf8.Valid(f.text) {
		valid := bytes.ToValidUTF8(f.text, []byte{0})
		return fmt.Errorf("line %d is not valid UTF-8; save the file as UTF-8", lineAt(valid, int64(bytes.IndexByte(valid, 0))))
	}
	if err := measure(f.text, bulk); err != nil {
		return err
	}
	err := json.Unmarshal(f.text, into)
	if syntax := new(json.SyntaxError); errors.As(err, &syntax) {
		return fmt.Errorf("line %d is not valid JSON: %w", lineAt(f.text, syntax.Offset), err)
	}
	if wrong := new(json.UnmarshalTypeError); errors.As(err, &wrong) {
		return fmt.Errorf("line %d: %w", lineAt(f.text, wrong.Offset), wrongType("", wrong))
	}
	return err
}

// Part decodes the value of a key, for an UnmarshalJSON method. Its errors have no line, which it cannot know.
func Part(key string, data []byte, into any) error {
	err := json.Unmarshal(data, into)
	if wrong := new(json.UnmarshalTypeError); errors.As(err, &wrong) {
		return wrongType(key, wrong)
	}
	return err
}

func wrongType(key string, wrong *json.UnmarshalTypeError) error {
	place := cmp.Or(strings.Trim(key+"."+strings.ToLower(wrong.Field), "."), "the file")
	return fmt.Errorf("%s holds the JSON %.80s; use %s", place, wrong.Value, wanted(wrong.Type))
}

func lineAt(text []byte, offset int64) int {
	return 1 + bytes.Count(text[:min(offset, int64(len(text)))], []byte("\n"))
}

func wanted(t reflect.Type) string {
	switch t.Kind() {
	case reflect.Struct, reflect.Map:
		return "an object"
	case reflect.Slice, reflect.Array:
		return "a list"
	case reflect.String:
		return "text"
	case reflect.Bool:
		return "true or false"
	case reflect.Float64:
		return "a number"
	}
	return "a whole number, with no point"
}

// measure refuses text that would take far more memory to decode than its size suggests. It does not check syntax.
func measure(text []byte, bulk []string) error {
	open := []byte{0} // the brackets that are open, with # for that of a bulk list
	var lastString []byte
	items := 0
	for i := 0; i < len(text); i++ {
		switch c := text[i]; c {
		case '"':
			start := i + 1
			for i++; i < len(text) && text[i] != '"'; i++ {
				if text[i] == '\\' {
					i++
				}
			}
			lastString = text[start:min(i, len(text))]
		case '{', '[':
			if open[len(open)-1] == '#' {
				items++
			} else if c == '[' && slices.ContainsFunc(bulk, func(key string) bool { return key == string(lastString) }) {
				c = '#'
			}
			if open, lastString = append(open, c), nil; len(open) > maxDepth {
				return errDeep
			}
		case '}', ']':
			open, lastString = open[:max(len(open)-1, 1)], nil
		case ',':
			if lastString = nil; open[len(open)-1] == '[' {
				items++
			}
		case ':':
			if len(lastString) > 0 && (lastString[0] < 'A' || lastString[0] == '\\') { // old files list tiles by their numbers
				items++
			}
		}
		if items > maxItems {
			return errMany
		}
	}
	return nil
}

// Number returns a number of a file as a property holds it: as an int if it is whole.
func Number(x float64) any {
	if n := int(x); float64(n) == x && x > -1<<53 && x < 1<<53 {
		return n
	}
	return x
}
