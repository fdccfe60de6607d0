package splice

import (
	"bytes"
	"cmp"
	"encoding/json"
	"regexp"
	"strings"

	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/unicode/norm"
)

const bom = "\ufeff"

var (
	anyLine = regexp.MustCompile(`(?s)[^\r\n]*(?:\r\n|\r|\n)|[^\r\n]+`)
	lineEnd = regexp.MustCompile(`\r\n|\r|\n`)
)

// Rewrite returns a file that reads as text, which has \n for line ends. It has
// the original's encoding, and each line that the original has too keeps its bytes.
func Rewrite(original []byte, text string) []byte {
	coding := encoding.Nop
	if bytes.HasPrefix(original, []byte{0xff, 0xfe}) {
		coding = unicode.UTF16(unicode.LittleEndian, unicode.IgnoreBOM)
	} else if bytes.HasPrefix(original, []byte{0xfe, 0xff}) {
		coding = unicode.UTF16(unicode.BigEndian, unicode.IgnoreBOM)
	}
	old, _ := coding.NewDecoder().String(string(original)) // it replaces, and never fails
	var out strings.Builder
	old, marked := strings.CutPrefix(old, bom)
	if marked {
		out.WriteString(bom)
	}
	end := cmp.Or(lineEnd.FindString(old), "\n")
	written := map[string][]string{} // the old lines, by how they read
	for _, line := range anyLine.FindAllString(old, -1) {
		reads, _ := unicode.UTF8.NewDecoder().String(line)
		if bare := strings.TrimRight(reads, "\r\n"); bare != reads {
			reads = bare + "\n"
		}
		reads = norm.NFC.String(reads)
		written[reads] = append(written[reads], line)
	}
	for line := range strings.Lines(text) {
		if same := written[line]; len(same) > 0 {
			out.WriteString(same[0])
			written[line] = same[1:]
		} else {
			out.WriteString(strings.Replace(line, "\n", end, 1))
		}
	}
	encoded, _ := coding.NewEncoder().String(out.String()) // likewise
	return []byte(encoded)
}

// AsJSON returns a file's values as JSON, without its comments.
func AsJSON(name string, data []byte) ([]byte, error) {
	d, err := Open(name, data)
	if err != nil {
		return nil, err
	}
	var out bytes.Buffer
	err = json.Indent(&out, []byte(flow(d.body, true)+"\n"), "", "  ")
	return out.Bytes(), err
}
