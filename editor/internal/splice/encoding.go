package splice

import (
	"bytes"
	"cmp"
	"regexp"
	"slices"
	"strings"

	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/unicode/norm"
)

const bom = "\ufeff"

var (
	anyLine = regexp.MustCompile(`(?s)[^\r\n]*(?:\r\n|\r|\n)|[^\r\n]+`)
	lineEnd = regexp.MustCompile(`\r\n|\r|\n`)
	word    = regexp.MustCompile(`[\w[:^ascii:]]+`)
)

// Rewrite returns a file that reads as text, which has \n for line ends. It has
// the original's encoding, and each line or word that the original has too keeps its bytes.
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
	out.WriteString(restore(anyLine.FindAllString(old, -1), slices.Collect(strings.Lines(text))))
	encoded, _ := coding.NewEncoder().String(out.String()) // likewise
	return []byte(encoded)
}

// reading returns some of a file's bytes as the loader sees them.
func reading(written string) string {
	text, _ := unicode.UTF8.NewDecoder().String(written) // it replaces, and never fails
	if bare := strings.TrimRight(text, "\r\n"); bare != text {
		text = bare + "\n"
	}
	return norm.NFC.String(text)
}

// spellings are pieces of a file, in order, by how they read.
type spellings map[string][]string

func (s spellings) add(written string) { s[reading(written)] = append(s[reading(written)], written) }

func (s spellings) take(text string) (written string, ok bool) {
	if len(s[text]) == 0 {
		return text, false
	}
	written, s[text] = s[text][0], s[text][1:]
	return written, true
}

// restore joins lines, with the bytes that they had among the old ones.
func restore(old, lines []string) string {
	first, last, both := 0, 0, min(len(old), len(lines))
	for first < both && reading(old[first]) == lines[first] {
		first++
	}
	for first+last < both && reading(old[len(old)-1-last]) == lines[len(lines)-1-last] {
		last++
	}
	end := "\n" // that of the first line to change, or of the nearest before it
	for _, line := range old[:min(first+1, len(old))] {
		end = cmp.Or(lineEnd.FindString(line), end)
	}
	middle := respell(old[first:len(old)-last], lines[first:len(lines)-last], end)
	var out strings.Builder
	for _, line := range slices.Concat(old[:first], middle, old[len(old)-last:]) {
		if line == "\n" && strings.HasSuffix(out.String(), "\r") {
			line = "\r" // or the two would be one line end
		}
		out.WriteString(line)
	}
	return out.String()
}

// respell gives each line its old bytes. A changed line gets those of its words, such as are not UTF-8 too.
func respell(old, lines []string, end string) []string {
	whole, words := spellings{}, spellings{}
	for _, line := range old {
		whole.add(line)
	}
	var changed []int
	for i, line := range lines {
		var kept bool
		if lines[i], kept = whole.take(line); !kept {
			changed = append(changed, i)
		}
	}
	for _, line := range old {
		if slices.Contains(whole[reading(line)], line) {
			for _, written := range word.FindAllString(line, -1) {
				words.add(written)
			}
		}
	}
	for _, i := range changed {
		lines[i] = strings.Replace(word.ReplaceAllStringFunc(lines[i], func(text string) string {
			written, _ := words.take(text)
			return written
		}), "\n", end, 1)
	}
	return lines
}
