package document

import (
	"bytes"
	"fmt"
	"io"
	"strings"
	"unicode/utf8"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
	"golang.org/x/text/unicode/norm"
)

// MaxFileSize is the size in bytes of the largest file.
const MaxFileSize = 2 << 20

// ReadAll reads a file's bytes, unless they are more than MaxFileSize.
func ReadAll(r io.Reader) ([]byte, error) {
	data, err := io.ReadAll(io.LimitReader(r, MaxFileSize+1))
	if len(data) > MaxFileSize {
		return nil, fmt.Errorf("the file is larger than %d MiB; split it", MaxFileSize>>20)
	}
	return data, err
}

// NotUTF8 is the remedy for U+FFFD in a value.
const NotUTF8 = "is not valid UTF-8; save the file as UTF-8"

var newlines = strings.NewReplacer("\r\n", "\n", "\r", "\n")

// Text returns a file's bytes as UTF-8 with \n for line ends and accents composed,
// so that names that look alike are alike. Bytes that are not valid become
// U+FFFD, which is harmless in a comment and is reported in a value.
func (d *Document) Text(data []byte) (string, bool) {
	return d.Decode(data, unicode.UTF8.NewDecoder())
}

// Decode is Text with another encoding for a file that has no byte-order mark.
func (d *Document) Decode(data []byte, unmarked transform.Transformer) (string, bool) {
	text, _, _ := transform.Bytes(unicode.BOMOverride(unmarked), data) // it replaces, and never fails
	if bytes.IndexByte(text[:min(2, len(text))], 0) >= 0 {
		d.Errorf(At{1, 1}, "the file has NUL bytes, as UTF-16 with no byte-order mark does; save it as UTF-8")
		return "", false
	}
	return norm.NFC.String(newlines.Replace(string(text))), true
}

// After returns the position that follows text, which begins at at.
func (at At) After(text string) At {
	if last := strings.LastIndexByte(text, '\n'); last >= 0 {
		at, text = At{at.Line + strings.Count(text, "\n"), 1}, text[last+1:]
	}
	at.Col += utf8.RuneCountInString(text)
	return at
}
