package diagram

import (
	"math"
	"strings"
	"unicode"

	"github.com/ebimiso/ebimiso/ai"
)

const (
	titleSize, detailSize = 12, 11
	padX, padY            = 10, 6
	maxText               = 260 // the width at which text wraps
	maxLabel              = 215
	maxLines              = 12 // of one text
)

// printable keeps a name from breaking a line, or a format that bans control characters.
func printable(text string) string {
	return strings.Map(func(r rune) rune {
		if unicode.IsControl(r) || r == 0xfffe || r == 0xffff {
			return ' '
		}
		return r
	}, text)
}

// textWidth is a little more than the width in the fonts of [FontFamily], with no font to measure.
func textWidth(text string, size float64, bold bool) float64 {
	ems := 0.0
	for _, r := range text {
		switch {
		case unicode.Is(unicode.Mn, r):
		case strings.ContainsRune("ilj.,' ", r):
			ems += 0.32
		case strings.ContainsRune(`Iftr()[]:;|!-/\"`, r):
			ems += 0.42
		case strings.ContainsRune("mMW%@", r) || r > 0x2000:
			ems += 1
		case unicode.IsUpper(r) || strings.ContainsRune("w&#+<=>^~", r):
			ems += 0.78
		default:
			ems += 0.62
		}
	}
	if bold {
		ems *= 1.13
	}
	return math.Ceil(ems * size)
}

// paragraph is lines of text that begin at 0, 0.
type paragraph struct {
	lines         []Line
	width, height float64
}

// add wraps a text between words, or inside one that is too long for a line.
func (p *paragraph) add(text string, strong bool, limit float64) {
	size := float64(detailSize)
	if strong {
		size = titleSize
	}
	var lines []string
	fits := func(line string) bool { return textWidth(line, size, strong) <= limit }
	for _, word := range strings.Fields(printable(text)) {
		if last := len(lines) - 1; last >= 0 && fits(lines[last]+" "+word) {
			lines[last] += " " + word
			continue
		}
		lines = append(lines, "")
		for _, r := range word {
			if last := len(lines) - 1; textWidth(lines[last]+string(r), size, strong) <= 2*limit {
				lines[last] += string(r)
			} else {
				lines = append(lines, string(r))
			}
		}
	}
	if len(lines) > maxLines {
		lines = append(lines[:maxLines-1], "…")
	}
	for _, line := range lines {
		p.lines = append(p.lines, Line{At: ai.Vec2{Y: p.height + size - 1}, Text: line, Size: size, Strong: strong})
		p.width, p.height = max(p.width, textWidth(line, size, strong)), p.height+lineHeight(size)
	}
}

// lineHeight is even, so that the middles of boxes fall on whole pixels.
func lineHeight(size float64) float64 { return 2*math.Floor(size/2) + 4 }

// addList breaks a list that is too long for a line between its items, if it can.
func (p *paragraph) addList(text string, limit float64) {
	line := ""
	for item := range strings.SplitAfterSeq(text, ", ") {
		if textWidth(line+item, detailSize, false) > limit {
			p.add(line, false, limit)
			line = ""
		}
		line += item
	}
	p.add(line, false, limit)
}

// label returns the text of an edge, in a rectangle at 0, 0.
func label(text string) (Rect, []Line) {
	var p paragraph
	if p.addList(text, maxLabel); p.lines == nil {
		return Rect{}, nil
	}
	for i := range p.lines {
		line := &p.lines[i]
		line.At = line.At.Add(ai.Vec2{X: 3 + (p.width-textWidth(line.Text, line.Size, false))/2, Y: 1})
	}
	return Rect{W: p.width + 6, H: p.height + 2}, p.lines
}

// box adds a box at 0, 0 that fits a title and details, and returns its index.
func (l *layout) box(b Box, title string, details ...string) int {
	var p paragraph
	p.add(title, true, maxText)
	for _, detail := range details {
		p.addList(detail, maxText)
	}
	shift(new(Rect), p.lines, nil, ai.Vec2{X: padX, Y: padY})
	b.Lines, b.W, b.H, b.Summary = p.lines, p.width+2*padX, max(p.height, lineHeight(titleSize))+2*padY, printable(b.Summary)
	l.Boxes = append(l.Boxes, b)
	return len(l.Boxes) - 1
}
