// Package jsonscan reads and writes JSON that has no white space, a token at a
// time and without allocating. Saves use it for what they hold of each agent,
// where encoding/json would take most of the time.
package jsonscan

import (
	"bytes"
	"encoding/json"
	"fmt"
	"math"
)

// Reader is a place in a text. After the first error it is at the end, so every loop stops.
type Reader struct {
	Text []byte
	At   int
	Err  error
}

// Fail keeps the first error that is not nil.
func (r *Reader) Fail(err error) {
	if r.Err == nil && err != nil {
		r.Err, r.At = err, len(r.Text)
	}
}

func (r *Reader) want(what string) {
	if r.Err == nil {
		r.Fail(fmt.Errorf("it has %.20q where %s should be", r.Text[r.At:], what))
	}
}

// Take passes over c if that is next.
func (r *Reader) Take(c byte) bool {
	if r.At < len(r.Text) && r.Text[r.At] == c {
		r.At++
		return true
	}
	return false
}

// TakeText passes over text if that is next.
func (r *Reader) TakeText(text string) bool {
	if end := r.At + len(text); end <= len(r.Text) && string(r.Text[r.At:end]) == text {
		r.At = end
		return true
	}
	return false
}

// Expect passes over c, which must be next.
func (r *Reader) Expect(c byte) {
	if !r.Take(c) {
		r.want(string(rune(c)))
	}
}

// End fails unless all of the text has been read.
func (r *Reader) End() error {
	if r.At < len(r.Text) {
		r.want("the end")
	}
	return r.Err
}

// More reports whether an open list or object has another item, and otherwise passes over its closer.
func (r *Reader) More(closer byte) bool {
	if r.Take(closer) {
		return false
	}
	if r.Err == nil && r.Text[r.At-1] != '[' && r.Text[r.At-1] != '{' {
		r.Expect(',')
	}
	return r.Err == nil
}

// Field returns the name of an open object's next field that is not null, or nil at its end.
func (r *Reader) Field() []byte {
	for r.More('}') {
		name := r.String()
		if r.Expect(':'); !r.TakeText("null") {
			return name
		}
	}
	return nil
}

// structural marks the bytes at which a number or a word ends.
var structural = [256]bool{',': true, '"': true, '[': true, ']': true, '{': true, '}': true}

// Word reads a number, true, false or null, and does not check it.
func (r *Reader) Word() []byte {
	text, start, end := r.Text, r.At, r.At
	for end < len(text) && !structural[text[end]] {
		end++
	}
	r.At = end
	return text[start:end]
}

// TakeZero passes over the number 0 if that is next.
func (r *Reader) TakeZero() bool {
	if text, at := r.Text, r.At; at < len(text) && text[at] == '0' && (at+1 == len(text) || structural[text[at+1]]) {
		r.At++
		return true
	}
	return false
}

// Uint reads a whole number that is not negative.
func (r *Reader) Uint() (n uint64) {
	text, at := r.Text, r.At
	for ; at < len(text) && text[at]-'0' <= 9; at++ {
		digit := uint64(text[at] - '0')
		if n >= math.MaxUint64/10 && n > (math.MaxUint64-digit)/10 {
			break
		}
		n = n*10 + digit
	}
	if at == r.At || at < len(text) && !structural[text[at]] {
		r.want("a whole number")
		return 0
	}
	r.At = at
	return n
}

// Int reads a whole number.
func (r *Reader) Int() int64 {
	negative := r.Take('-')
	switch n := r.Uint(); {
	case negative && n <= -math.MinInt64:
		return -int64(n)
	case n <= math.MaxInt64:
		return int64(n)
	}
	r.want("a smaller number")
	return 0
}

// Bool reads true or false.
func (r *Reader) Bool() bool {
	if r.TakeText("true") {
		return true
	}
	if !r.TakeText("false") {
		r.want("true or false")
	}
	return false
}

// String reads a string. The result may be part of the text.
func (r *Reader) String() []byte {
	start := r.At
	r.Expect('"')
	if r.skipString(); r.Err != nil {
		return nil
	}
	quoted := r.Text[start:r.At]
	if bytes.IndexByte(quoted, '\\') < 0 {
		return quoted[1 : len(quoted)-1]
	}
	var s string
	r.Fail(json.Unmarshal(quoted, &s))
	return []byte(s)
}

// skipString goes past the quote that closes an open string.
func (r *Reader) skipString() {
	for text, at := r.Text, r.At; at < len(text); at++ {
		switch text[at] {
		case '\\':
			at++
		case '"':
			r.At = at + 1
			return
		}
	}
	r.want("the rest of a string")
}

// Value returns the text of the next value. It checks only that the brackets and quotes pair up.
func (r *Reader) Value() []byte {
	start := r.At
	switch {
	case r.Take('"'):
		r.skipString()
	case r.Take('['), r.Take('{'):
		r.skipItems()
	case len(r.Word()) == 0:
		r.want("a value")
	}
	return r.Text[start:r.At:r.At]
}

// Count returns the number of items in a list that has just been opened, and stays where it is.
func (r *Reader) Count() int {
	ahead := *r
	if ahead.Take(']') {
		return 0
	}
	return ahead.skipItems() + 1
}

// nesting says how a byte changes the depth.
var nesting = [256]int8{'[': 1, '{': 1, ']': -1, '}': -1}

// skipItems goes past the closer of an open list or object, and counts the commas between its items.
func (r *Reader) skipItems() (commas int) {
	for text, at, depth := r.Text, r.At, 0; at < len(text); at++ {
		c := text[at]
		if depth += int(nesting[c]); depth < 0 {
			r.At = at + 1
			return commas
		}
		if depth == 0 && c == ',' {
			commas++
		}
		if c == '"' {
			r.At = at + 1
			r.skipString()
			at = r.At - 1
		}
	}
	r.want("the rest of a list")
	return 0
}

// Decode reads the next value with encoding/json, and refuses fields that into lacks.
func (r *Reader) Decode(into any) {
	decoder := json.NewDecoder(bytes.NewReader(r.Value()))
	decoder.DisallowUnknownFields()
	r.Fail(decoder.Decode(into))
}

// AppendString quotes s just as encoding/json does, so that passing a save through that changes no byte.
func AppendString(text []byte, s string) []byte {
	for i := range len(s) {
		if c := s[i]; c < ' ' || c > '~' || c == '"' || c == '\\' || c == '<' || c == '>' || c == '&' {
			quoted, _ := json.Marshal(s) // a string cannot fail
			return append(text, quoted...)
		}
	}
	return append(append(append(text, '"'), s...), '"')
}
