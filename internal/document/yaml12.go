package document

import (
	"fmt"
	"regexp"
	"strings"

	"go.yaml.in/yaml/v3"
)

// The parser refuses two things that YAML 1.2 allows: that version's header, and a
// question mark in unquoted text inside brackets. Both are respelled for it, one
// character for one, so that every value keeps its line and column.

var version12 = regexp.MustCompile(`^((?:[ \t]*(?:#.*)?\n|%TAG.*\n)*%YAML[ \t]+1\.)2\b`)

// asVersion11 makes a %YAML 1.2 header say 1.1. The parser reads the rest alike under any header.
func asVersion11(text string) string { return version12.ReplaceAllString(text, "${1}1") }

// questionMark matches each ?, along with what precedes it if it may mark an explicit key, as in "? key".
var questionMark = regexp.MustCompile(`(?m)^[ \t]*(?:[-?:][ \t]+)*\?|[\[{,][ \t]*\?|(\?)`)

// maskQuestionMarks replaces each ? that can only be text with mask, a character that the
// file holds neither as itself nor as an escape. If there is no such character, it changes nothing.
func maskQuestionMarks(text string) (masked, mask string) {
	lower := strings.ToLower(text)
	for r := '\ufdd0'; r <= '\ufdef' && mask == ""; r++ { // Unicode sets these aside for a program's own use
		if !strings.ContainsRune(text, r) && !strings.Contains(lower, fmt.Sprintf("%x", r)) {
			mask = string(r)
		}
	}
	if mask == "" {
		return text, ""
	}
	var out strings.Builder
	copied := 0
	for _, match := range questionMark.FindAllStringSubmatchIndex(text, -1) {
		if at := match[2]; at >= 0 {
			out.WriteString(text[copied:at] + mask)
			copied = at + 1
		}
	}
	return out.String() + text[copied:], mask
}

// unmask puts the question marks back.
func unmask(nodes []*yaml.Node, mask string) {
	for _, n := range nodes {
		for _, text := range []*string{&n.Value, &n.HeadComment, &n.LineComment, &n.FootComment} {
			*text = strings.ReplaceAll(*text, mask, "?")
		}
		unmask(n.Content, mask)
	}
}
